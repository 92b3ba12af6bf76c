//! The charger on a bare Cortex-M, in a `static` and ticked from the timer interrupt.
//!
//! Not every chip suits this: an nRF51 has no `SysTick`, and that of an nRF52 stops in `wfi`.

#![no_std]
#![no_main]

use core::cell::RefCell;

use bt_core::prelude::*;
use charger::{ChargeCycle, Charger, Hardware, State, TICK_MS};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{entry, exception};
use critical_section::Mutex;
use simulator::{RIG, Simulated};

type Board = Simulated<'static, Periods>;

/// The Cortex-M4F of an MPS2, or the Cortex-M3 of an LM3S6965 as QEMU runs it after a reset.
const CORE_HZ: u32 = if cfg!(target_abi = "eabihf") { 25_000_000 } else { 12_500_000 };

/// `SysTick` has only 24 bits and counts down, so the clock counts its periods instead.
struct Periods(u32);

impl Clock for Periods {
    const HZ: u32 = 1_000 / TICK_MS;

    fn now(&self) -> u32 {
        self.0
    }
}

static TREE: Mutex<RefCell<ChargeCycle<Board>>> = Mutex::new(RefCell::new(ChargeCycle::new()));
static STATE: Mutex<RefCell<State>> = Mutex::new(RefCell::new(State::new()));
/// A HAL's peripherals exist only once `main` has set them up.
static HARDWARE: Mutex<RefCell<Option<Hardware<Board>>>> = Mutex::new(RefCell::new(None));

#[entry]
fn main() -> ! {
    const RELOAD: u32 = CORE_HZ / Periods::HZ - 1;
    const { assert!(RELOAD < 1 << 24, "the period does not fit SysTick") };

    critical_section::with(|section| HARDWARE.replace(section, Some(RIG.hardware(Periods(0)))));

    let mut timer = cortex_m::Peripherals::take().expect("nothing else takes them").SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(RELOAD);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();

    loop {
        cortex_m::asm::wfi();
    }
}

#[exception]
fn SysTick() {
    critical_section::with(|section| {
        let Some(hardware) = &mut *HARDWARE.borrow_ref_mut(section) else { return };
        hardware.clock.0 = hardware.clock.0.wrapping_add(1);

        let mut charger = Charger { hardware, state: &mut STATE.borrow_ref_mut(section) };
        // Whatever the result, the next tick goes on or starts over.
        let _ = TREE.borrow_ref_mut(section).tick(&mut charger);
        simulator::after_tick(&mut charger);
    });
}
