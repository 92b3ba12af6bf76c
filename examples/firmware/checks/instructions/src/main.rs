//! Counts the instructions of the lock's ticks under QEMU, whose `-icount` ties time to them.
//!
//! Two locks live through the script side by side. One is ticked by `tick_scheduled`, and the other
//! by `tick` at the same moments. Each line has a name and their instructions, the plain one first.

#![no_std]
#![no_main]
#![allow(unsafe_code, reason = "the timer's registers, and a run of `nop`s")]

use core::arch::asm;
use core::fmt::Arguments;
use core::hint::black_box;

use bt_core::NextTick;
use bt_core::prelude::*;
use door::{Door, Host, SCRIPT, Silent};
use lock::{Lock, SmartLock};
use nrf51_pac::{Peripherals, TIMER0};
use semihosting::println;

/// The end of the script's commands.
const BUSY_UNTIL_MS: u32 = 400_000;

/// Another type, so that the two locks share no generic code, just as two programs would not.
struct Twin(Silent);

impl Clock for Twin {
    const HZ: u32 = Silent::HZ;

    fn now(&self) -> u32 {
        self.0.now()
    }
}

impl Host for Twin {
    fn log(&mut self, _: Arguments<'_>) {}
}

/// `TIMER0` at its full 16 MHz, which is about a count an instruction.
struct Stopwatch {
    timer: TIMER0,
    counts_of_nothing: u32,
    counts_of_1000: u32,
}

impl Stopwatch {
    fn start(timer: TIMER0) -> Self {
        timer.bitmode.write(|mode| mode.bitmode()._32bit());
        // SAFETY: both values are valid for their registers.
        timer.prescaler.write(|rate| unsafe { rate.prescaler().bits(0) });
        timer.tasks_start.write(|task| unsafe { task.bits(1) });

        let counts_of_nothing = counts(&timer, &mut || ());
        // SAFETY: they do nothing.
        let nops = counts(&timer, &mut || unsafe { asm!(".rept 1000", "nop", ".endr") });
        Self { timer, counts_of_nothing, counts_of_1000: nops - counts_of_nothing }
    }

    fn instructions(&self, work: &mut dyn FnMut()) -> u32 {
        let counts = counts(&self.timer, work) - self.counts_of_nothing;
        (counts * 1_000 + self.counts_of_1000 / 2) / self.counts_of_1000
    }
}

#[inline(never)]
fn counts(timer: &TIMER0, work: &mut dyn FnMut()) -> u32 {
    // SAFETY: 1 triggers a task.
    timer.tasks_capture[0].write(|task| unsafe { task.bits(1) });
    black_box(work)();
    timer.tasks_capture[1].write(|task| unsafe { task.bits(1) });
    timer.cc[1].read().bits().wrapping_sub(timer.cc[0].read().bits())
}

#[derive(Default)]
struct Mean {
    ticks: u32,
    plain: u32,
    scheduled: u32,
}

impl Mean {
    fn add(&mut self, plain: u32, scheduled: u32) {
        self.ticks += 1;
        self.plain += plain;
        self.scheduled += scheduled;
    }

    fn print(&self, name: &str) {
        let mean = |sum| (sum + self.ticks / 2) / self.ticks;
        println!("{name}|{}|{}", mean(self.plain), mean(self.scheduled));
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // Keeps cortex-m linked, for its critical section.
    use cortex_m as _;

    let stopwatch = Stopwatch::start(Peripherals::take().expect("nothing else takes them").TIMER0);
    let (mut tree, mut twin_tree) = (SmartLock::new(), SmartLock::new());
    let mut lock = Lock::new(Door::new(Silent(0), SCRIPT));
    let mut twin = Lock::new(Door::new(Twin(Silent(0)), SCRIPT));

    let (mut busy, mut idle, mut longest) = (Mean::default(), Mean::default(), (0, 0));
    while lock.board.catch_up().is_continue() && twin.board.catch_up().is_continue() {
        let (mut status, mut answer) = (Status::Failure, (Status::Success, NextTick::Now));
        let plain = stopwatch.instructions(&mut || status = twin_tree.tick(&mut twin));
        let scheduled = stopwatch.instructions(&mut || answer = tree.tick_scheduled(&mut lock));
        assert_eq!((status, twin.board.last_reply), (answer.0, lock.board.last_reply));

        let mean = if lock.now() < BUSY_UNTIL_MS { &mut busy } else { &mut idle };
        mean.add(plain, scheduled);
        longest = (longest.0.max(plain), longest.1.max(scheduled));

        lock.board.host.0 += lock.board.sleep(answer.1);
        twin.board.host.0.0 = lock.now();
    }
    busy.print("a tick while commands come");
    idle.print("a tick after the last");
    println!("the longest tick|{}|{}", longest.0, longest.1);
    semihosting::process::exit(0)
}
