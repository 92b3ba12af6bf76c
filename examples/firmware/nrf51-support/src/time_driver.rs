//! An embassy-time driver with no periodic interrupt. On a real chip, the Embassy HAL provides one.

use core::cell::RefCell;
use core::task::Waker;

use critical_section::Mutex;
use embassy_time_driver::{Driver, TICK_HZ, time_driver_impl};
use embassy_time_queue_utils::Queue;
use nrf51_pac::interrupt;

use crate::timer::{self, Alarm, HZ, MAX_WAIT};

struct Timer0Driver(Mutex<RefCell<Schedule>>);

struct Schedule {
    /// The counter, widened.
    counts: u64,
    waiting: Queue,
}

time_driver_impl!(
    static DRIVER: Timer0Driver =
        Timer0Driver(Mutex::new(RefCell::new(Schedule { counts: 0, waiting: Queue::new() })))
);

#[allow(clippy::cast_possible_truncation, reason = "the low 32 bits are the hardware's counter")]
impl Schedule {
    fn now(&mut self) -> u64 {
        self.counts += u64::from(timer::now().wrapping_sub(self.counts as u32));
        self.counts * TICK_HZ / u64::from(HZ)
    }

    /// With nothing to wait for it still sets the alarm, so that `now` sees every wrap.
    fn wake_and_set_alarm(&mut self) {
        let now = self.now();
        let next = self.waiting.next_expiration(now).saturating_mul(HZ.into()).div_ceil(TICK_HZ);
        Alarm::First.set(next.min(self.counts + u64::from(MAX_WAIT)) as u32);
    }
}

/// Starts the counter, and the alarm that watches for its wrap even if no timer is ever made.
pub fn start() {
    timer::start();
    critical_section::with(|section| DRIVER.0.borrow_ref_mut(section).wake_and_set_alarm());
}

impl Driver for Timer0Driver {
    fn now(&self) -> u64 {
        critical_section::with(|section| self.0.borrow_ref_mut(section).now())
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        critical_section::with(|section| {
            let schedule = &mut *self.0.borrow_ref_mut(section);
            if schedule.waiting.schedule_wake(at, waker) {
                schedule.wake_and_set_alarm();
            }
        });
    }
}

#[interrupt]
fn TIMER0() {
    timer::acknowledge();
    critical_section::with(|section| DRIVER.0.borrow_ref_mut(section).wake_and_set_alarm());
}
