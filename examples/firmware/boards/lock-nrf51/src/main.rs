//! The lock on a bare nRF51. It sleeps in `wfi` until a timer's compare interrupt, or the door's.
//!
//! After a jam it dumps its flight record to `lock.btr`, for `cargo bt replay`.

#![no_std]
#![no_main]

use core::fmt::Arguments;
use core::sync::atomic::{AtomicBool, Ordering};

use bt_core::NextTick;
use bt_core::observe::FlightRecorder;
use bt_core::prelude::*;
use door::{Door, Host, SCRIPT};
use lock::{Fault, Lock, SmartLock};
use nrf51_pac::interrupt;
use nrf51_support::timer::{self, Alarm};
use semihosting::fs::File;
use semihosting::io::Write;

type LockTree = SmartLock<Door<Chip>>;

const TREE_ALARM: Alarm = Alarm::First;
/// Stands in for the interrupts of the switches and the radio.
const DOOR_ALARM: Alarm = Alarm::Second;

/// Set by every interrupt that may have changed what the tree reads.
static NEEDS_TICK: AtomicBool = AtomicBool::new(false);

struct Chip;

impl Clock for Chip {
    const HZ: u32 = timer::HZ;

    fn now(&self) -> u32 {
        timer::now()
    }
}

impl Host for Chip {
    fn log(&mut self, line: Arguments<'_>) {
        semihosting::println!("{line}");
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    timer::start();
    let mut lock = Lock::new(Door::new(Chip, SCRIPT));
    let mut tree = LockTree::new();
    let mut recorder = FlightRecorder::<{ LockTree::NODE_COUNT }, 256>::new(&tree, Chip::HZ);

    loop {
        // Before the tick, so that an interrupt during it is not forgotten.
        NEEDS_TICK.store(false, Ordering::SeqCst);
        if lock.board.catch_up().is_break() {
            semihosting::process::exit(0);
        }
        let (_, next) = tree.tick_scheduled_observed(&mut lock, recorder.at(timer::now()));

        if lock.board.last_reply.take() == Some(Err(Fault::Jammed)) {
            let mut file = File::create(c"lock.btr").expect("the host allows it");
            recorder.dump(tree.outline(), |bytes| file.write_all(bytes)).expect("it has room");
        }
        DOOR_ALARM.set(lock.board.next_interrupt());

        match next {
            NextTick::Now => continue,
            NextTick::In(counts) => TREE_ALARM.set(timer::now().wrapping_add(counts)),
            NextTick::OnEvent => TREE_ALARM.clear(),
        }
        sleep();
    }
}

/// An interrupt between the look at the flag and `wfi` would be slept through. So they are masked
/// for both: a pending one still ends `wfi`, and is handled right after.
fn sleep() {
    cortex_m::interrupt::free(|_| {
        if !NEEDS_TICK.load(Ordering::SeqCst) {
            cortex_m::asm::wfi();
        }
    });
}

#[interrupt]
fn TIMER0() {
    timer::acknowledge();
    NEEDS_TICK.store(true, Ordering::SeqCst);
}
