//! Prints the instructions that each machine takes for each script. Under QEMU's `-icount`, the
//! system timer advances by a fixed amount for every instruction.

#![no_std]
#![no_main]

use cortex_m::peripheral::{Peripherals, SYST, syst::SystClkSource};
use machines::script::{Script, settle};
use semihosting::{println, process};

const COUNTER_MAX: u32 = 0xFF_FFFF;
/// An instruction takes 2¹⁰ ns with `shift=10`, and the timer counts at 16 MHz.
const COUNTS_PER_1000_INSTRUCTIONS: u32 = 16_384;

#[inline(never)]
fn instructions(work: &mut dyn FnMut()) -> u32 {
    let before = SYST::get_current();
    work();
    let counts = before.wrapping_sub(SYST::get_current()) & COUNTER_MAX;
    (counts * 1_000 + COUNTS_PER_1000_INSTRUCTIONS / 2) / COUNTS_PER_1000_INSTRUCTIONS
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut timer = Peripherals::take().expect("taken once").SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(COUNTER_MAX);
    timer.clear_current();
    timer.enable_counter();

    machines::for_each(|(tree, side), machine| {
        for script in Script::ALL {
            let mut world = settle(machine);
            let count = |step: machines::script::Step| {
                instructions(&mut || _ = step.perform(machine, &mut world))
            };
            let total: u32 = script.steps().map(count).sum();
            println!("{tree}, {side}, {}\t{total}", script.name());
        }
    });
    process::exit(0)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    semihosting::eprintln!("{info}");
    semihosting::process::abort()
}
