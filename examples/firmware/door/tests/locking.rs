//! The lock on the simulated door, asleep for as long as its tree allows.

use std::fmt::Arguments;

use bt_core::NextTick;
use bt_core::prelude::*;
use door::{Door, Host, Mishap, SCRIPT, Script};
use lock::Position::{Locked, Unlocked};
use lock::{Battery, Lock, SmartLock};

const DAY_MS: u32 = 24 * 3_600_000;

struct Bench {
    ms: u32,
    log: Vec<String>,
}

impl Clock for Bench {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.ms
    }
}

impl Host for Bench {
    fn log(&mut self, line: Arguments<'_>) {
        self.log.push(line.to_string());
    }
}

struct Rig {
    tree: SmartLock<Door<Bench>>,
    lock: Lock<Door<Bench>>,
    ticks: u32,
    deadlines: u32,
    interrupts: u32,
}

impl Rig {
    /// The clock wraps during the first stroke of every script here.
    fn new(script: Script) -> Self {
        let bench = Bench { ms: u32::MAX - 10_200, log: Vec::new() };
        let lock = Lock::new(Door::new(bench, script));
        Self { tree: SmartLock::new(), lock, ticks: 0, deadlines: 0, interrupts: 0 }
    }

    /// Plays the script to its end, ticking only when asked to or interrupted.
    fn played(script: Script) -> Self {
        let mut rig = Self::new(script);
        while rig.lock.board.catch_up().is_continue() {
            rig.tick_and_sleep();
        }
        rig
    }

    fn tick_and_sleep(&mut self) {
        let (status, next) = self.tree.tick_scheduled(&mut self.lock);
        assert_eq!(status, Status::Running);
        self.ticks += 1;
        let sleep = self.lock.board.sleep(next);
        match next {
            NextTick::Now => {}
            NextTick::In(deadline) if deadline == sleep => self.deadlines += 1,
            NextTick::In(_) | NextTick::OnEvent => self.interrupts += 1,
        }
        self.pass(sleep);
    }

    fn pass(&mut self, ms: u32) {
        self.lock.board.host.ms = self.lock.now().wrapping_add(ms);
    }

    fn log(&self) -> &[String] {
        &self.lock.board.host.log
    }

    /// The log's lines about the motor and the replies, without the hours and minutes.
    fn strokes(&self) -> Vec<&str> {
        let wanted = |line: &&String| line.contains("motor") || line.contains("reply");
        self.log().iter().filter(wanted).map(|line| &line[6..]).collect()
    }
}

#[test]
fn the_host_logs_what_the_boards_do() {
    let expected: Vec<_> = include_str!("../../expected/lock.txt").lines().collect();
    assert_eq!(Rig::played(SCRIPT).log(), expected);
}

#[test]
fn an_idle_day_wakes_it_for_its_deadlines_and_the_radio_alone() {
    let rig = Rig::played(&[(DAY_MS, Mishap::End)]);
    // A reading every minute. Each report starts with one, warms the radio up and gets an answer.
    assert_eq!((rig.deadlines, rig.interrupts), (24 * 60 + 24, 24));
    // After a change, one more tick shows that nothing follows from it.
    assert!(rig.ticks <= 2 * (rig.deadlines + rig.interrupts), "{} ticks", rig.ticks);
    assert!(rig.lock.board.is_at_rest());
}

#[test]
fn sleeping_changes_nothing_beside_ticking_all_the_time() {
    const BUSY_MS: u32 = 400_000;
    let mut awake = Rig::new(SCRIPT);
    for _ in 0..BUSY_MS {
        assert!(awake.lock.board.catch_up().is_continue());
        for _ in 0..3 {
            assert_eq!(awake.tree.tick(&mut awake.lock), Status::Running);
        }
        awake.pass(1);
    }
    let asleep = Rig::played(SCRIPT);
    let (busy, later) = asleep.log().split_at(awake.log().len());
    assert_eq!(busy, awake.log());
    assert!(later[0].starts_with(" 0:59:"), "{}", later[0]);
}

#[test]
fn a_starting_current_is_no_stall() {
    let rig = Rig::played(&[(10_000, Mishap::Command(Unlocked)), (20_000, Mishap::End)]);
    let expected = [
        "10.00  motor: Toward(Unlocked)",
        "10.60  motor: Brake",
        "10.68  motor: Off",
        "10.68  reply: Ok(Unlocked)",
    ];
    assert_eq!(rig.strokes(), expected);
}

#[test]
fn a_jam_that_clears_is_not_reported() {
    const SCRIPT: Script = &[
        (10_000, Mishap::Command(Unlocked)),
        (20_000, Mishap::Obstacle(true)),
        (20_000, Mishap::Command(Locked)),
        (20_700, Mishap::Obstacle(false)),
        (30_000, Mishap::End),
    ];
    let expected = [
        "20.00  motor: Toward(Locked)",
        "20.40  motor: Brake",
        "20.48  motor: Off",
        "20.98  motor: Toward(Locked)",
        "21.28  motor: Brake",
        "21.36  motor: Off",
        "21.36  reply: Ok(Locked)",
    ];
    assert_eq!(Rig::played(SCRIPT).strokes()[4..], expected);
}

#[test]
fn a_relock_that_fails_is_not_tried_again() {
    const SCRIPT: Script = &[
        (0, Mishap::Battery(Battery::Low)),
        (10_000, Mishap::Command(Unlocked)),
        (DAY_MS, Mishap::End),
    ];
    assert_eq!(Rig::played(SCRIPT).strokes()[4..], ["40.98  reply: Err(Battery)"]);
}

#[test]
fn a_cancel_brakes_the_motor_and_a_halt_cuts_it() {
    const SCRIPT: Script = &[(10_000, Mishap::Command(Unlocked)), (10_300, Mishap::End)];

    let mut rig = Rig::played(SCRIPT);
    rig.tree.halt(&mut rig.lock);
    assert_eq!(rig.strokes()[1..], ["10.30  motor: Off"]);
    assert!(rig.lock.board.is_at_rest());

    let mut rig = Rig::played(SCRIPT);
    rig.tree.cancel(&mut rig.lock);
    while let (Status::Running, next) = rig.tree.tick_scheduled(&mut rig.lock) {
        match next {
            NextTick::Now => {}
            NextTick::In(ms) => rig.pass(ms),
            NextTick::OnEvent => panic!("the brake would stay on"),
        }
        let _ = rig.lock.board.catch_up();
    }
    assert_eq!(rig.strokes()[1..], ["10.30  motor: Brake", "10.38  motor: Off"]);
    assert!(rig.lock.board.is_at_rest());
}
