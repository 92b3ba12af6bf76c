//! The pump on an nRF51. It saves its tree in flash, and finishes its programme although the chip is
//! reset twice: in a dose, and in a dwell while it is saving.

#![no_std]
#![no_main]

mod flash;
mod rig;
mod store;

use core::time::Duration;

use bt_core::NextTick;
use bt_core::prelude::*;
use cortex_m::peripheral::SCB;
use infusion_pump::{Dose, FRAME_MILLIS, Firmware, Key, Latches, Order, Pump, Step};
use nrf51_pac::interrupt;
use nrf51_support::timer::{self, Alarm};
use rig::Rig;
use semihosting::println;
use store::Store;

static ORDER: Order = Order {
    primed: 200,
    steps: &[
        Step::Infuse(Dose { rate: 2, until: 1_000 }),
        Step::Dwell(Duration::from_mins(1)),
        Step::Infuse(Dose { rate: 3, until: 2_000 }),
    ],
    limit: 2_000,
    bolus: 400,
    end: 2_100,
};

/// A reset can add this much to a dwell.
const MILLIS_A_SAVE: u32 = 1_000;
const FRAME: u32 = timer::HZ * FRAME_MILLIS / 1_000;

#[cortex_m_rt::entry]
fn main() -> ! {
    timer::start();
    let (mut rig, mut store) = (Rig::recall(), Store::open());
    let (mut tree, mut pump) =
        (Firmware::new(), Pump::new(&ORDER, Latches::default(), rig.plunger));
    let record = store.load();
    assert_eq!(record.as_ref().map_or(0, |record| record.0), rig.saves, "the last whole save");
    if let Some((_, latches, snapshot)) = record {
        // No clock runs through a reset here. To count no time makes no dwell too short.
        tree.restore(&snapshot, Duration::ZERO).expect("this firmware saved it");
        pump.latches = latches;
        println!("goes on from the last whole save, with the plunger at {}", pump.plunger);
    }

    let (mut frames, mut must_save) = (0, false);
    while pump.plunger < ORDER.end || pump.driver_on {
        pump.now = frames * FRAME_MILLIS;
        pump.turn_motor();
        rig.plunger = pump.plunger;
        play_script(&rig, &mut pump, &mut store);

        // A tree asks for `Now` when it has changed its place.
        let speed = pump.speed;
        while tree.tick_scheduled(&mut pump).1 == NextTick::Now {
            must_save = true;
        }
        if pump.speed > speed {
            println!("{:5} ms: runs at {} from {}", pump.now, pump.speed, pump.plunger);
        }

        must_save |= pump.now.is_multiple_of(MILLIS_A_SAVE);
        if let Some(snapshot) = must_save.then(|| tree.snapshot(&mut pump)).flatten() {
            store.save(&(rig.saves + 1, pump.latches, snapshot));
            (rig.saves, must_save) = (rig.saves + 1, false);
        }

        frames += 1;
        // Masked, so that an alarm before `wfi` still ends it.
        cortex_m::interrupt::free(|_| {
            Alarm::First.set(frames * FRAME);
            cortex_m::asm::wfi();
        });
    }
    println!(
        "done after {} resets, with the plunger at {} of {}",
        rig.resets, pump.plunger, ORDER.end
    );
    semihosting::process::exit(0)
}

fn play_script(rig: &Rig, pump: &mut Pump, store: &mut Store) {
    match (rig.resets, pump.now) {
        (0, 2_000) => pump.key = Some(Key::Start),
        (0, 5_500) => {
            println!("{:5} ms: RESET", pump.now);
            rig.remember();
            SCB::sys_reset();
        }
        (1, 45_000) => {
            println!("{:5} ms: RESET, four words into a save", pump.now);
            rig.remember();
            store.flash().words_before_reset = Some(4);
        }
        _ => {}
    }
}

#[interrupt]
fn TIMER0() {
    timer::acknowledge();
}
