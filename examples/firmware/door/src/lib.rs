//! Stands in for the lock's hardware on the host and under QEMU, and plays a script of mishaps.
//!
//! Call [`Door::catch_up`] before every tick. After it, raise an interrupt when
//! [`Door::next_interrupt`] says, as the switches and the radio of a real lock would.

#![no_std]

mod bolt;
mod script;

use core::fmt::Arguments;
use core::mem::replace;
use core::ops::ControlFlow;

use bolt::Bolt;
use bt_core::{Clock, NextTick};
use heapless::Deque;
use lock::{Battery, Board, Motor, Position, Reply, Summary};
pub use script::{Mishap, SCRIPT, Script};

const ROUND_TRIP_MS: u32 = 30;
/// Keeps an interrupt within the range of a timer. The lock never sleeps this long.
const LOOK_AHEAD_MS: u32 = 3_600_000;

/// What the simulation runs on.
pub trait Host: Clock {
    /// Prints one line.
    fn log(&mut self, line: Arguments<'_>);
}

/// A door with its lock, which starts closed and locked.
pub struct Door<H> {
    /// The clock and the log.
    pub host: H,
    /// The lock's latest reply.
    pub last_reply: Option<Reply>,
    script: Script,
    /// The clock at the start, and widened at the last `catch_up`.
    counts: (u64, u64),
    /// Since the start.
    ms: u32,
    wake_ups: u32,
    commands: Deque<Position, 4>,
    closed: bool,
    bolt: Bolt,
    lamp_lit: bool,
    battery: Battery,
    radio_on: bool,
    answer_at_ms: Option<u32>,
    reports_to_lose: u8,
    seed: u32,
}

impl<H: Host> Door<H> {
    /// The script's times count from now.
    pub fn new(host: H, script: Script) -> Self {
        let start = host.now().into();
        Self {
            host,
            last_reply: None,
            script,
            counts: (start, start),
            ms: 0,
            wake_ups: 0,
            commands: Deque::new(),
            closed: true,
            bolt: Bolt::LOCKED,
            lamp_lit: false,
            battery: Battery::Good,
            radio_on: false,
            answer_at_ms: None,
            reports_to_lose: 0,
            // Ends no pause near a hundredth of a second, where clocks would log it differently.
            seed: 11,
        }
    }

    /// Lets everything happen that is due by the clock. Breaks at the end of the script.
    #[allow(clippy::cast_possible_truncation, reason = "no script lasts 49 days")]
    pub fn catch_up(&mut self) -> ControlFlow<()> {
        let (start, counts) = &mut self.counts;
        *counts += u64::from(self.host.now().wrapping_sub(*counts as u32));
        let ms = ((*counts - *start) * 1_000 / u64::from(H::HZ)) as u32;
        let elapsed = ms - replace(&mut self.ms, ms);
        self.bolt.advance(elapsed);

        // Ticks that follow each other at once may still fall either side of a millisecond.
        let mut woke_itself = elapsed > 1;
        while let Some((&(at_ms, mishap), rest)) = self.script.split_first() {
            if ms < at_ms {
                self.wake_ups += u32::from(woke_itself);
                return ControlFlow::Continue(());
            }
            (self.script, woke_itself) = (rest, false);
            self.suffer(mishap);
        }
        ControlFlow::Break(())
    }

    /// The clock's reading at the next change that wakes the lock.
    #[allow(clippy::cast_possible_truncation, reason = "it wraps as the clock does")]
    pub fn next_interrupt(&self) -> u32 {
        let mishap = self.script.first().map_or(self.ms, |(at_ms, _)| *at_ms);
        let mishap = mishap.min(self.ms + LOOK_AHEAD_MS);
        let bolt = self.bolt.next_change().map(|wait| self.ms + wait);
        let answer = self.answer_at_ms.filter(|at_ms| *at_ms > self.ms);
        let at_ms = [bolt, answer].into_iter().flatten().fold(mishap, u32::min);
        (self.counts.0 + (u64::from(at_ms) * u64::from(H::HZ)).div_ceil(1_000)) as u32
    }

    /// For a clock that is set by hand: the counts until the next tick, as asked for or interrupted.
    pub fn sleep(&self, next: NextTick) -> u32 {
        let interrupt = self.next_interrupt().wrapping_sub(self.host.now());
        match next {
            NextTick::Now => 0,
            NextTick::In(counts) => counts.min(interrupt),
            NextTick::OnEvent => interrupt,
        }
    }

    /// Whether the motor, the lamp and the radio are all off.
    pub fn is_at_rest(&self) -> bool {
        self.bolt.motor() == Motor::Off && !self.lamp_lit && !self.radio_on
    }

    fn suffer(&mut self, mishap: Mishap) {
        self.log(format_args!("-- {mishap}"));
        match mishap {
            Mishap::Command(goal) => self.commands.push_back(goal).expect("the queue has room"),
            Mishap::DoorClosed(closed) => self.closed = closed,
            Mishap::Obstacle(there) => self.bolt.obstructed = there,
            Mishap::GearSlips(slips) => self.bolt.slipping = slips,
            Mishap::Battery(battery) => self.battery = battery,
            Mishap::LoseReports(count) => self.reports_to_lose = count,
            Mishap::StartCounting => self.wake_ups = 0,
            Mishap::End => {
                let wake_ups = self.wake_ups;
                self.log(format_args!("{wake_ups} wake-ups, besides those of the script"));
            }
        }
    }

    fn log(&mut self, line: Arguments<'_>) {
        self.host.log(format_args!("{}  {line}", script::Time(self.ms)));
    }
}

impl<H: Host> Clock for Door<H> {
    const HZ: u32 = H::HZ;

    fn now(&self) -> u32 {
        self.host.now()
    }
}

impl<H: Host> Board for Door<H> {
    fn take_command(&mut self) -> Option<Position> {
        self.commands.pop_front()
    }

    fn reply(&mut self, reply: Reply) {
        self.last_reply = Some(reply);
        self.log(format_args!("reply: {reply:?}"));
    }

    fn bolt(&self) -> Option<Position> {
        self.bolt.end_switch()
    }

    fn is_door_closed(&self) -> bool {
        self.closed
    }

    fn is_overloaded(&self) -> bool {
        self.bolt.is_overloaded()
    }

    fn set_motor(&mut self, motor: Motor) {
        if motor != self.bolt.motor() {
            self.bolt.set_motor(motor);
            self.log(format_args!("motor: {motor:?}"));
        }
    }

    fn set_lamp(&mut self, lit: bool) {
        self.lamp_lit = lit;
    }

    fn read_battery(&mut self) -> Battery {
        self.battery
    }

    fn power_radio(&mut self, on: bool) {
        (self.radio_on, self.answer_at_ms) = (on, None);
    }

    fn transmit(&mut self, Summary { battery, bolt }: Summary) {
        assert!(self.radio_on, "a report was sent with the radio off");
        if let Some(left) = self.reports_to_lose.checked_sub(1) {
            self.reports_to_lose = left;
            self.log(format_args!("report lost"));
        } else {
            self.answer_at_ms = Some(self.ms + ROUND_TRIP_MS);
            self.log(format_args!("report: {battery:?}, {bolt:?}"));
        }
    }

    fn is_acknowledged(&self) -> bool {
        self.answer_at_ms.is_some_and(|at_ms| at_ms <= self.ms)
    }

    fn random(&mut self) -> u32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.seed
    }
}

/// A host for measuring: a clock in milliseconds that is set by hand, and no log.
pub struct Silent(pub u32);

impl Clock for Silent {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.0
    }
}

impl Host for Silent {
    fn log(&mut self, _: Arguments<'_>) {}
}
