//! The charger on a bare RISC-V, in a `static` and ticked from the main loop.

#![no_std]
#![no_main]

use core::cell::RefCell;

use bt_core::prelude::*;
use charger::{ChargeCycle, Charger, State, TICK_MS};
use critical_section::Mutex;
use riscv::register::time;
use simulator::{RIG, Simulated};

type Board = Simulated<'static, MachineTime>;

riscv_peripheral::clint_codegen!(Clint, base 0x0200_0000, mtime_freq 10_000_000);

const COUNTS_PER_MS: u64 = Clint::new().0.mtimer().mtime_freq() as u64 / 1_000;

/// The 64-bit machine timer, in milliseconds.
struct MachineTime;

impl Clock for MachineTime {
    const HZ: u32 = 1_000;

    #[allow(clippy::cast_possible_truncation, reason = "dividing first makes it wrap at 2³²")]
    fn now(&self) -> u32 {
        (time::read64() / COUNTS_PER_MS) as u32
    }
}

static TREE: Mutex<RefCell<ChargeCycle<Board>>> = Mutex::new(RefCell::new(ChargeCycle::new()));

#[riscv_rt::entry]
fn main() -> ! {
    let mut hardware = RIG.hardware(MachineTime);
    let mut state = State::new();
    let mut charger = Charger { hardware: &mut hardware, state: &mut state };

    let timer = Clint::new().mtimer();
    // SAFETY: interrupts stay off globally, so this only lets the timer end a `wfi`.
    #[allow(unsafe_code)]
    unsafe {
        timer.enable();
    }

    let mut next_tick = time::read64();
    loop {
        next_tick += u64::from(TICK_MS) * COUNTS_PER_MS;
        timer.mtimecmp0().write(next_tick);
        while time::read64() < next_tick {
            riscv::asm::wfi();
        }
        // Whatever the result, the next tick goes on or starts over.
        let _ = critical_section::with(|section| TREE.borrow_ref_mut(section).tick(&mut charger));
        simulator::after_tick(&mut charger);
    }
}
