//! Prints the bytes of the charger's tree and state, and the most stack that a tick of the script uses.

#![no_std]
#![no_main]

use core::arch::asm;
use core::hint::black_box;

use bt_core::prelude::*;
use charger::{ChargeCycle, Charger, State, TICK_MS};
use simulator::{RIG, Simulated};
#[cfg(target_arch = "arm")]
use {cortex_m as _, cortex_m_rt::entry};
#[cfg(target_arch = "riscv32")]
use {riscv as _, riscv_rt::entry};

type Board = Simulated<'static, Ticks>;

const PAINT: u32 = 0xC5A3_3A5C;
const PAINTED_WORDS: usize = 256;

struct Ticks(u32);

impl Clock for Ticks {
    const HZ: u32 = 1_000 / TICK_MS;

    fn now(&self) -> u32 {
        self.0
    }
}

/// Paints the free stack, calls `work`, and gives the depth of the last word that changed.
#[inline(never)]
#[allow(unsafe_code)]
fn stack_bytes(work: &mut dyn FnMut()) -> usize {
    // SAFETY: the words lie in the stack's region and below its top, and no interrupt is enabled.
    // The loops must make no call, which holds in the release builds that `measure` makes.
    unsafe {
        let top: *mut u32;
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top);

        let mut depth = 0;
        while depth < PAINTED_WORDS {
            depth += 1;
            top.wrapping_sub(depth).write_volatile(PAINT);
        }
        black_box(work)();
        while depth > 0 && top.wrapping_sub(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        assert!(0 < depth && depth < PAINTED_WORDS, "the paint was untouched, or all used");
        depth * size_of::<u32>()
    }
}

#[entry]
fn main() -> ! {
    let mut tree = ChargeCycle::<Board>::new();
    let mut hardware = RIG.hardware(Ticks(0));
    let mut state = State::new();
    let mut charger = Charger { hardware: &mut hardware, state: &mut state };

    let mut stack = 0;
    while simulator::play(&RIG, &mut charger, |_| {}).is_continue() {
        charger.hardware.clock.0 += 1;
        stack = stack.max(stack_bytes(&mut || _ = tree.tick(&mut charger)));
    }
    semihosting::println!("{} {} {stack}", size_of_val(&tree), size_of::<State>());
    semihosting::process::exit(0)
}
