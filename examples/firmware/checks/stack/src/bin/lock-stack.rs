//! Prints the bytes of the lock's tree and state, and the most stack that a tick of the script uses.

#![no_std]
#![no_main]

use bt_core::NextTick;
use bt_core::prelude::*;
use door::{Door, SCRIPT, Silent};
use lock::{Lock, SmartLock};
use stack::{entry, stack_bytes};

#[entry]
fn main() -> ! {
    let mut tree = SmartLock::new();
    let mut lock = Lock::new(Door::new(Silent(0), SCRIPT));

    let (mut stack, mut next) = (0, NextTick::Now);
    while lock.board.catch_up().is_continue() {
        stack = stack.max(stack_bytes(&mut || next = tree.tick_scheduled(&mut lock).1));
        lock.board.host.0 += lock.board.sleep(next);
    }
    semihosting::println!("{} {} {stack}", size_of_val(&tree), size_of::<Lock<()>>());
    semihosting::process::exit(0)
}
