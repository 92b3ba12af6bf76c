//! Reads Embassy's time for the first time after the 32-bit counter has wrapped, at 38 hours.

#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{entry, exception};
use embassy_time::Instant;

const HOURS: u32 = 40;

/// Counted by `SysTick`, which the time driver knows nothing of.
static SECONDS: AtomicU32 = AtomicU32::new(0);

#[entry]
fn main() -> ! {
    nrf51_support::executor::run(count_seconds().expect("it is not running yet"))
}

#[allow(clippy::unused_async, reason = "a task must be async")]
#[embassy_executor::task]
async fn count_seconds() {
    let mut ticker = cortex_m::Peripherals::take().expect("nothing else takes them").SYST;
    ticker.set_clock_source(SystClkSource::Core);
    ticker.set_reload(16_000_000 - 1);
    ticker.enable_interrupt();
    ticker.enable_counter();
}

#[exception]
fn SysTick() {
    SECONDS.store(SECONDS.load(Relaxed) + 1, Relaxed);
    if SECONDS.load(Relaxed) == HOURS * 3_600 {
        // No exact time, since QEMU drops some of these interrupts while it skips the sleep.
        let hours = Instant::now().as_secs().div_ceil(3_600);
        assert!(hours >= HOURS.into(), "the clock shows {hours} hours");
        semihosting::process::exit(0);
    }
}
