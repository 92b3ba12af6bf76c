//! Embassy's executor in a software interrupt, over a `wfi`.
//!
//! On a real chip `#[embassy_executor::main]` does as well. That sleeps in `wfe`, which QEMU
//! emulates by spinning.

use embassy_executor::{InterruptExecutor, SpawnToken};
use nrf51_pac::{Interrupt, interrupt};

static EXECUTOR: InterruptExecutor = InterruptExecutor::new();

/// Starts Embassy's time, and runs `task`.
pub fn run(task: SpawnToken<impl Send>) -> ! {
    crate::time_driver::start();
    EXECUTOR.start(Interrupt::SWI0).spawn(task);
    loop {
        cortex_m::asm::wfi();
    }
}

#[interrupt]
fn SWI0() {
    // SAFETY: this is the interrupt that it was started with, which is masked until then.
    unsafe { EXECUTOR.on_interrupt() };
}
