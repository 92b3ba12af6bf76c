//! The context: the pump's inputs and outputs, and what its leaves do with them.

use bt_core::{Clock, Status};

use crate::order::{Dose, Order};

/// The motor is given its steps for so long at a time.
pub const FRAME_MILLIS: u32 = 20;

/// The battery is low. Of all the alarms, only this one lets the therapy go on.
pub const BATTERY: u8 = 1;
/// The line is blocked.
pub const OCCLUSION: u8 = 2;
/// There is air in the line.
pub const AIR: u8 = 4;
/// The pump has a [`Fault`]. This cannot be acknowledged.
pub const FAULT: u8 = 8;

/// A key of the front panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is its legend")]
pub enum Key {
    Start,
    Pause,
    Bolus,
    Mute,
    Acknowledge,
}

/// What a self-test or the calibration found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the part at fault")]
pub enum Fault {
    Ram,
    Sensor,
    Calibration,
}

/// What the pump knows beside its place in the therapy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Latches {
    /// One bit for each alarm.
    pub alarms: u8,
    /// Whether the operator has paused it.
    pub paused: bool,
    /// The pressure of an open line.
    pub baseline: u8,
}

/// The pump's process image.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::struct_excessive_bools, reason = "they are pins")]
pub struct Pump {
    /// What to give.
    pub order: &'static Order,
    /// What it has learned.
    pub latches: Latches,
    /// Why [`FAULT`] is latched.
    pub fault: Option<Fault>,
    /// Where the bolus that was asked for ends.
    bolus_until: Option<u32>,

    /// Input: milliseconds.
    pub now: u32,
    /// Input: the plunger's position, from an absolute encoder.
    pub plunger: u32,
    /// Input: the pressure in the line.
    pub pressure: u8,
    /// Input: the bubble detector.
    pub air: bool,
    /// Input: the battery's comparator.
    pub low_battery: bool,
    /// Input: the result of a memory test.
    pub ram_bad: bool,
    /// Input: a key that was pressed since the last tick.
    pub key: Option<Key>,

    /// Output: steps a frame.
    pub speed: u8,
    /// Output: the steps that the motor has yet to make. It stops by itself after them.
    pub steps_due: u8,
    /// Output: the motor's power.
    pub driver_on: bool,
    /// Output: the lamp that says that the therapy is paused.
    pub pause_lamp: bool,
    /// Output: the alarm that sounds, or 0.
    pub buzzer: u8,
    /// Output: the lamp that says that an alarm is muted.
    pub mute_lamp: bool,
}

impl Clock for Pump {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.now
    }
}

impl Pump {
    /// A pump after a reset, with its outputs off and its inputs quiet.
    #[must_use]
    pub const fn new(order: &'static Order, latches: Latches, plunger: u32) -> Self {
        Self {
            order,
            latches,
            fault: None,
            bolus_until: None,
            now: 0,
            plunger,
            pressure: 10,
            air: false,
            low_battery: false,
            ram_bad: false,
            key: None,
            speed: 0,
            steps_due: 0,
            driver_on: false,
            pause_lamp: false,
            buzzer: 0,
            mute_lamp: false,
        }
    }

    /// Does what the motor does in one frame, for a simulation.
    pub fn turn_motor(&mut self) {
        let steps = core::mem::take(&mut self.steps_due);
        self.plunger += if self.driver_on { steps.into() } else { 0 };
    }

    /// Whether neither an alarm nor the operator keeps the therapy paused.
    #[must_use]
    pub fn may_run(&self) -> bool {
        !self.is_latched(OCCLUSION | AIR | FAULT) && !self.latches.paused
    }

    pub(crate) fn take(&mut self, key: Key) -> bool {
        self.key.take_if(|pressed| *pressed == key).is_some()
    }

    pub(crate) fn is_occluded(&self) -> bool {
        self.pressure > self.latches.baseline.max(10).saturating_add(30)
    }

    pub(crate) fn is_latched(&self, alarms: u8) -> bool {
        self.latches.alarms & alarms != 0
    }

    pub(crate) fn top_alarm(&self) -> u8 {
        self.latches.alarms.checked_ilog2().map_or(0, |bit| 1 << bit)
    }

    pub(crate) fn latch_fault(&mut self, fault: Fault) {
        self.fault = Some(fault);
        self.latches.alarms |= FAULT;
    }

    pub(crate) fn read_inputs(&mut self) -> Status {
        let live = (AIR * u8::from(self.air)) | (BATTERY * u8::from(self.low_battery));
        self.latches.alarms |= live;
        if self.take(Key::Acknowledge) {
            // The operator must restart after an alarm that stopped the pump.
            self.latches.paused |= self.is_latched(OCCLUSION | AIR);
            self.latches.alarms &= live | FAULT | (OCCLUSION * u8::from(self.is_occluded()));
        }
        self.latches.paused ^= self.take(Key::Pause);
        Status::Running
    }

    pub(crate) fn calibrate(&mut self) -> bool {
        if self.pressure > 30 {
            self.latch_fault(Fault::Calibration);
            return false;
        }
        self.latches.baseline = self.pressure;
        true
    }

    pub(crate) fn wants_bolus(&mut self) -> bool {
        if self.take(Key::Bolus) && self.bolus_until.is_none() {
            self.bolus_until = Some(self.plunger.saturating_add(self.order.bolus));
        }
        self.bolus_until.is_some()
    }

    pub(crate) fn bolus(&self) -> Dose {
        self.order.bolus_until(self.bolus_until.unwrap_or(0))
    }

    pub(crate) fn end_bolus(&mut self) {
        self.bolus_until = None;
    }

    /// Runs for as long as the dose has room for one more frame, and for the ramp after it.
    pub(crate) fn drive(&mut self, Dose { rate, until }: Dose) -> Status {
        let frame = u32::from(rate);
        if until.saturating_sub(self.plunger) < frame * (frame + 1) / 2 {
            return Status::Success;
        }
        self.set_speed(rate);
        Status::Running
    }

    pub(crate) fn set_speed(&mut self, speed: u8) {
        (self.speed, self.steps_due) = (speed, speed);
    }
}
