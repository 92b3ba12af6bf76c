//! The charger on the bare RISC-V of an FE310, in a `static` and ticked from the main loop.

#![no_std]
#![no_main]

use core::cell::RefCell;

use bt_core::prelude::*;
use charger::{ChargeCycle, Charger, State, TICK_MS};
use critical_section::Mutex;
use simulator::{RIG, Simulated};

type Board = Simulated<'static, MachineTime>;

riscv_peripheral::clint_codegen!(Clint, base 0x0200_0000, mtime_freq 32_768);

const MTIME_HZ: u64 = Clint::new().0.mtimer().mtime_freq() as u64;

/// Reads the CLINT, because the `time` CSR traps on this core.
fn mtime() -> u64 {
    let register = Clint::new().mtimer().mtime();
    loop {
        // A read is two loads, and a carry between them would tear it.
        let (before, time, after) = (register.read(), register.read(), register.read());
        if before >> 32 == after >> 32 {
            return time;
        }
    }
}

/// The 64-bit machine timer, in milliseconds.
struct MachineTime;

impl Clock for MachineTime {
    const HZ: u32 = 1_000;

    #[allow(clippy::cast_possible_truncation, reason = "dividing first makes it wrap at 2³²")]
    fn now(&self) -> u32 {
        (mtime() * 1_000 / MTIME_HZ) as u32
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

    let mut next_ms = u64::from(MachineTime.now());
    loop {
        next_ms += u64::from(TICK_MS);
        let next_tick = (next_ms * MTIME_HZ).div_ceil(1_000);
        timer.mtimecmp0().write(next_tick);
        while mtime() < next_tick {
            riscv::asm::wfi();
        }
        // Whatever the result, the next tick goes on or starts over.
        let _ = critical_section::with(|section| TREE.borrow_ref_mut(section).tick(&mut charger));
        simulator::after_tick(&mut charger);
    }
}
