//! An embassy-time driver on `SysTick`. On a real chip, the Embassy HAL provides one.

use core::cell::RefCell;
use core::task::Waker;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use critical_section::Mutex;
use embassy_time_driver::{Driver, TICK_HZ, time_driver_impl};
use embassy_time_queue_utils::Queue;

/// The Cortex-M0 of a micro:bit.
const CORE_HZ: u64 = 16_000_000;

/// The periods so far, and the tasks that wait for a later one.
struct SysTickDriver(Mutex<RefCell<(u64, Queue)>>);

time_driver_impl!(
    static DRIVER: SysTickDriver = SysTickDriver(Mutex::new(RefCell::new((0, Queue::new()))))
);

impl Driver for SysTickDriver {
    fn now(&self) -> u64 {
        critical_section::with(|section| self.0.borrow_ref(section).0)
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        // There is no alarm to move: the interrupt comes every period anyway.
        critical_section::with(|section| self.0.borrow_ref_mut(section).1.schedule_wake(at, waker));
    }
}

pub fn start(mut timer: SYST) {
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(u32::try_from(CORE_HZ / TICK_HZ - 1).expect("the period fits SysTick"));
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();
}

#[cortex_m_rt::exception]
fn SysTick() {
    critical_section::with(|section| {
        let (now, queue) = &mut *DRIVER.0.borrow_ref_mut(section);
        *now += 1;
        queue.next_expiration(*now);
    });
}
