//! A 32-bit counter and alarms on the nRF51's `TIMER0`, which keeps counting in `wfi`.
//!
//! `TIMER0` needs the 16 MHz crystal. A product would use an RTC, which draws far less, but QEMU
//! emulates none.

use cortex_m::peripheral::NVIC;
use nrf51_pac::{Interrupt, Peripherals, TIMER0, timer0};

/// Counts a second: the slowest rate there is.
pub const HZ: u32 = 16_000_000 >> PRESCALER;

/// The furthest ahead that an alarm can be set. Anything later looks like the past.
pub const MAX_WAIT: u32 = 1 << 31;

const PRESCALER: u8 = 9;

/// The counter can be read only by copying it into a channel.
const CAPTURE_CHANNEL: usize = 3;

/// A compare channel. Each raises the interrupt `TIMER0`.
#[derive(Clone, Copy, Debug)]
pub enum Alarm {
    /// Channel 0.
    First,
    /// Channel 1.
    Second,
}

impl Alarm {
    /// Rings when the counter reaches `count`, in place of whatever it was set to.
    pub fn set(self, count: u32) {
        let (timer, channel) = (registers(), self as usize);
        // SAFETY: a channel holds any 32 bits, and the mask is that of its own interrupt.
        timer.cc[channel].write(|cc| unsafe { cc.bits(count) });
        timer.events_compare[channel].reset();
        timer.intenset.write(|interrupts| unsafe { interrupts.bits(self.mask()) });
        // A compare matches only on equality, so one that was written too late waits for the wrap.
        if !(1..=MAX_WAIT).contains(&count.wrapping_sub(now())) {
            NVIC::pend(Interrupt::TIMER0);
        }
    }

    /// Keeps it from ringing.
    pub fn clear(self) {
        // SAFETY: the mask is that of the channel's own interrupt.
        registers().intenclr.write(|interrupts| unsafe { interrupts.bits(self.mask()) });
    }

    const fn mask(self) -> u32 {
        1 << (16 + self as u32)
    }
}

/// Starts the crystal and the counter, from zero, and unmasks its interrupt.
///
/// # Panics
///
/// If the peripherals have been taken.
pub fn start() {
    let Peripherals { CLOCK: clock, TIMER0: timer, .. } =
        Peripherals::take().expect("nothing else takes them");
    // Until then the timer would count an RC oscillator, which is far less exact.
    clock.events_hfclkstarted.reset();
    // SAFETY: 1 triggers a task.
    clock.tasks_hfclkstart.write(|task| unsafe { task.bits(1) });
    while clock.events_hfclkstarted.read().bits() == 0 {}

    timer.bitmode.write(|mode| mode.bitmode()._32bit());
    // SAFETY: the prescaler goes up to 9, and no critical section relies on this mask.
    timer.prescaler.write(|rate| unsafe { rate.prescaler().bits(PRESCALER) });
    timer.tasks_start.write(|task| unsafe { task.bits(1) });
    unsafe { NVIC::unmask(Interrupt::TIMER0) };
}

/// The counter, which wraps at 2³².
#[must_use]
pub fn now() -> u32 {
    // SAFETY: 1 triggers a task.
    registers().tasks_capture[CAPTURE_CHANNEL].write(|task| unsafe { task.bits(1) });
    registers().cc[CAPTURE_CHANNEL].read().bits()
}

/// Clears the alarms that have rung, which ends the interrupt. Its handler must call this.
pub fn acknowledge() {
    for alarm in [Alarm::First, Alarm::Second] {
        if registers().events_compare[alarm as usize].read().bits() != 0 {
            alarm.clear();
        }
    }
}

fn registers() -> &'static timer0::RegisterBlock {
    // SAFETY: no register is read, changed and written back, so an interrupt may use them too.
    unsafe { &*TIMER0::ptr() }
}
