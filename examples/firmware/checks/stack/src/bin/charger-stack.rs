//! Prints the bytes of the charger's tree and state, and the most stack that a tick of the script uses.

#![no_std]
#![no_main]

use bt_core::prelude::*;
use charger::{ChargeCycle, Charger, State, TICK_MS};
use simulator::{RIG, Simulated};
use stack::{entry, stack_bytes};

type Board = Simulated<'static, Ticks>;

struct Ticks(u32);

impl Clock for Ticks {
    const HZ: u32 = 1_000 / TICK_MS;

    fn now(&self) -> u32 {
        self.0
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
