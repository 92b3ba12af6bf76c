//! The tree's context, with one method for each leaf.

use bt_core::{Clock, Status};
use embedded_hal::digital::OutputPin;
use embedded_hal::pwm::SetDutyCycle;

use crate::sensors::{self, Reading};
use crate::{Board, Fault, Hardware, Phase, State, cell, regulator};

/// The context of a [`ChargeCycle`](crate::ChargeCycle). It only borrows, so make one for each tick.
pub struct Charger<'a, B: Board> {
    /// The peripherals.
    pub hardware: &'a mut Hardware<B>,
    /// The same state on every tick.
    pub state: &'a mut State,
}

impl<B: Board> Clock for Charger<'_, B> {
    const HZ: u32 = B::Clock::HZ;

    fn now(&self) -> u32 {
        self.hardware.clock.now()
    }
}

/// Guards. Each is false without a reading.
impl<B: Board> Charger<'_, B> {
    /// A pin that cannot be read counts as no supply.
    #[cfg(feature = "supply-sense")]
    pub(crate) fn supply_present(&mut self) -> bool {
        embedded_hal::digital::InputPin::is_high(&mut self.hardware.supply_good).unwrap_or(false)
    }

    pub(crate) fn is_healthy(&self) -> bool {
        self.state.fault.is_none()
    }

    pub(crate) fn within_limits(&self) -> bool {
        self.reads(|now| cell::SAFE_MV.contains(&now.millivolts) && now.milliamps <= cell::MAX_MA)
    }

    pub(crate) fn temperature_safe(&self) -> bool {
        self.reads(|now| cell::SAFE_CELSIUS.contains(&now.celsius))
    }

    pub(crate) fn takes_full_current(&self) -> bool {
        self.reads(|now| now.millivolts >= cell::PRECHARGE_BELOW_MV)
    }

    fn at_full_voltage(&self) -> bool {
        self.reads(|now| now.millivolts >= cell::FULL_MV - cell::FULL_TOLERANCE_MV)
    }

    fn reads(&self, test: impl FnOnce(Reading) -> bool) -> bool {
        self.state.reading.is_some_and(test)
    }
}

/// Actions with the power stage off.
impl<B: Board> Charger<'_, B> {
    pub(crate) fn measure(&mut self) -> bool {
        self.state.reading = sensors::read(&mut self.hardware.bus).ok();
        self.state.reading.is_some()
    }

    /// Leaves a full cell alone until it has run down.
    pub(crate) fn await_demand(&mut self) -> Status {
        if self.state.phase == Phase::Full {
            self.measure();
            if !self.reads(|now| now.millivolts < cell::RECHARGE_BELOW_MV) {
                return Status::Running;
            }
        }
        self.stand_by();
        Status::Success
    }

    pub(crate) fn await_temperature(&mut self) -> Status {
        if self.reads(|now| cell::RESUME_CELSIUS.contains(&now.celsius)) {
            self.stand_by();
            return Status::Success;
        }
        self.state.phase = Phase::Paused;
        Status::Running
    }

    pub(crate) fn stand_by(&mut self) {
        self.state.phase = Phase::Idle;
        self.light(false);
    }

    pub(crate) fn finish(&mut self) {
        self.state.phase = Phase::Full;
        self.light(true);
    }

    /// Works out why the charge failed. Only a timeout leaves no trace.
    pub(crate) fn latch_fault(&mut self) {
        self.latch(match self.state.reading {
            None => Fault::Sensor,
            Some(_) if !self.within_limits() => Fault::OutOfLimits,
            Some(_) => Fault::Timeout,
        });
    }

    /// Switches off again on every tick of a fault, in case an earlier attempt failed.
    pub(crate) fn hold_off(&mut self) -> Status {
        self.power_off();
        Status::Failure
    }

    fn latch(&mut self, fault: Fault) -> Fault {
        *self.state.fault.get_or_insert(fault)
    }
}

/// The power stage.
impl<B: Board> Charger<'_, B> {
    pub(crate) fn power_on(&mut self) -> Result<(), Fault> {
        if self.set_level(0) && self.hardware.enable.set_high().is_ok() {
            return Ok(());
        }
        // A `Scope` whose `enter` fails does not call `exit`, and the pin may have moved.
        self.power_off();
        Err(self.latch(Fault::PowerStage))
    }

    /// Either output stops the current alone, so an error on one must not skip the other.
    pub(crate) fn power_off(&mut self) {
        let disabled = self.hardware.enable.set_low().is_ok();
        let zeroed = self.set_level(0);
        if !(disabled && zeroed) {
            self.latch(Fault::PowerStage);
        }
        self.state.phase = Phase::Idle;
        self.light(false);
    }

    pub(crate) fn precharge(&mut self) -> Status {
        if self.takes_full_current() {
            return Status::Success;
        }
        self.regulate(Phase::Precharge, cell::PRECHARGE_MA)
    }

    pub(crate) fn constant_current(&mut self) -> Status {
        if self.at_full_voltage() {
            return Status::Success;
        }
        self.regulate(Phase::ConstantCurrent, cell::CHARGE_MA)
    }

    pub(crate) fn constant_voltage(&mut self) -> Status {
        if self.at_full_voltage() && self.reads(|now| now.milliamps <= cell::TERMINATION_MA) {
            return Status::Success;
        }
        self.regulate(Phase::ConstantVoltage, cell::CHARGE_MA)
    }

    pub(crate) fn blink(&mut self) {
        self.light(!self.state.led_lit);
    }

    fn regulate(&mut self, phase: Phase, target_ma: i32) -> Status {
        let Some(reading) = self.state.reading else { return Status::Failure };
        self.state.phase = phase;
        if self.set_level(regulator::next_level(self.state.level, reading, target_ma)) {
            return Status::Running;
        }
        self.latch(Fault::PowerStage);
        Status::Failure
    }

    fn set_level(&mut self, level: u16) -> bool {
        self.state.level = level;
        self.hardware.setpoint.set_duty_cycle_fraction(level, u16::MAX).is_ok()
    }

    /// A broken lamp is no reason to stop charging.
    fn light(&mut self, lit: bool) {
        if self.state.led_lit != lit {
            self.state.led_lit = lit;
            let _ = self.hardware.led.set_state(lit.into());
        }
    }
}
