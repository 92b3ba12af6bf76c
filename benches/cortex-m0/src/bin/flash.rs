//! An image that can tick and halt the sample, which it keeps in a `static`.

#![no_std]
#![no_main]

use core::hint::black_box;

use machines::Machine;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MACHINE: sample::Sample = sample::NEW;
    black_box::<&mut dyn Machine>(MACHINE);
    semihosting::process::exit(0)
}

/// One that printed would add its formatting to every sample that can panic.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    semihosting::process::abort()
}
