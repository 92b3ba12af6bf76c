//! The lock on drivers that do next to nothing, so that its own flash can be measured.

#![no_std]
#![no_main]

use core::hint::black_box;

use bt_core::prelude::*;
use lock::{Battery, Board, Lock, Motor, Position, Reply, SmartLock, Summary};

/// Its results are hidden from the optimiser, so no path is dropped.
struct Opaque;

impl Clock for Opaque {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        black_box(0)
    }
}

impl Board for Opaque {
    fn take_command(&mut self) -> Option<Position> {
        black_box(None)
    }

    fn reply(&mut self, reply: Reply) {
        _ = black_box(reply);
    }

    fn bolt(&self) -> Option<Position> {
        black_box(None)
    }

    fn is_door_closed(&self) -> bool {
        black_box(true)
    }

    fn is_overloaded(&self) -> bool {
        black_box(false)
    }

    fn set_motor(&mut self, motor: Motor) {
        black_box(motor);
    }

    fn set_lamp(&mut self, lit: bool) {
        black_box(lit);
    }

    fn read_battery(&mut self) -> Battery {
        black_box(Battery::Good)
    }

    fn power_radio(&mut self, on: bool) {
        black_box(on);
    }

    fn transmit(&mut self, summary: Summary) {
        black_box(summary);
    }

    fn is_acknowledged(&self) -> bool {
        black_box(false)
    }

    fn random(&mut self) -> u32 {
        black_box(0)
    }
}

#[linked::entry]
fn main() -> ! {
    linked::idle_if_baseline();
    let (mut tree, mut lock) = (SmartLock::new(), Lock::new(Opaque));
    loop {
        let (tree, lock, halt) = black_box((&mut tree, &mut lock, false));
        linked::tick_or_halt(tree, lock, halt);
    }
}
