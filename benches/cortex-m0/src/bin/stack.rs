//! Prints the most stack that a step of the eventful script takes on the sample.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::ptr;

use machines::Machine;
use machines::script::{STEPS, Script, Step};
use machines::world::World;

const PAINT: u8 = 0xC5;
const PAINTED_BYTES: usize = 128 * 1024;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MACHINE: sample::Sample = sample::NEW;
    // Rolled beforehand, because the dice take stack too.
    static mut SCRIPT: [Step; STEPS] = [Step::Halt; STEPS];
    SCRIPT.iter_mut().zip(Script::Eventful.steps()).for_each(|(slot, step)| *slot = step);

    let bytes = deepest(SCRIPT, black_box(MACHINE), &mut World::default());
    assert!(0 < bytes && bytes < PAINTED_BYTES, "the paint was untouched, or all used");
    semihosting::println!("{bytes}");
    semihosting::process::exit(0)
}

#[inline(never)]
#[allow(unsafe_code)]
fn deepest(steps: &[Step], machine: &mut dyn Machine, world: &mut World) -> usize {
    let top = cortex_m::register::msp::read() as usize;
    let byte_at = |depth: usize| ptr::with_exposed_provenance_mut::<u8>(top - depth);
    for depth in 1..=PAINTED_BYTES {
        // SAFETY: the byte is in the free part of the stack, and no interrupt is enabled.
        unsafe { byte_at(depth).write_volatile(PAINT) };
    }
    for step in steps {
        step.perform(machine, world);
    }
    let mut depth = PAINTED_BYTES;
    // SAFETY: as above.
    while depth > 0 && unsafe { byte_at(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    depth
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    semihosting::eprintln!("{info}");
    semihosting::process::abort()
}
