//! After a panic a tree no longer knows what runs, so its runner must leave it alone.

use std::future::pending;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use bt_core::Status::{Failure, Running, Success};
use bt_core::observe::Recorder;
use bt_core::prelude::*;
use bt_core::{run, run_observed, run_scheduled};

#[derive(Default)]
struct Log {
    lines: Vec<&'static str>,
    has_ticked: bool,
}

impl Clock for Log {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        0
    }
}

fn broken(_: &mut Log) {
    panic!("a leaf is broken");
}

bt! {
    tree BreaksOnItsSecondTick for Log {
        Sequence {
            Scope(exit = |log| log.lines.push("exit A")) {
                Action(
                    |log| {
                        if std::mem::replace(&mut log.has_ticked, true) { Success } else { Running }
                    },
                    on_halted = |log| log.lines.push("halt a"),
                ),
            },
            Scope(exit = |log| log.lines.push("exit B")) { Action(|log| broken(log)) },
        }
    }
}

bt! {
    tree BreaksWhenHalted for Log {
        Scope(exit = |log| log.lines.push("exit")) {
            Action(
                |_| Running,
                on_halted = |log| {
                    log.lines.push("halt");
                    broken(log);
                },
            ),
        }
    }
}

fn poll(runner: Pin<&mut impl Future<Output = Status>>) -> Poll<Status> {
    runner.poll(&mut Context::from_waker(Waker::noop()))
}

#[track_caller]
fn panics<R>(call: impl FnOnce() -> R) {
    assert!(catch_unwind(AssertUnwindSafe(call)).is_err());
}

#[test]
fn a_runner_that_a_panic_in_a_tick_drops_calls_no_clean_up() {
    fn unwinds(runner: impl Future<Output = Status>) {
        let mut runner = Box::pin(runner);
        assert_eq!(poll(runner.as_mut()), Poll::Pending);
        panics(move || poll(runner.as_mut()));
    }

    let tree = BreaksOnItsSecondTick::new;
    let recorder = &mut Recorder::<1>::new();
    let mut logs: [Log; 4] = Default::default();
    let [a, b, c, d] = &mut logs;
    unwinds(run(&mut tree(), a, pending));
    unwinds(run_observed(&mut tree(), b, pending, recorder));
    unwinds(run_scheduled(&mut tree(), c, |_| pending()));
    unwinds(run_scheduled(&mut tree(), d, |_| pending()).observed(recorder));
    assert_eq!(logs.map(|log| log.lines), [["exit A"]; 4]);
}

#[test]
fn a_runner_that_outlives_the_panic_fails_and_still_lends_the_context() {
    let (mut tree, mut log) = (BreaksOnItsSecondTick::new(), Log::default());
    {
        let mut runner = pin!(run(&mut tree, &mut log, pending));
        assert_eq!(poll(runner.as_mut()), Poll::Pending);
        panics(|| poll(runner.as_mut()));
        runner.as_mut().cancel();
        assert_eq!(poll(runner.as_mut()), Poll::Ready(Failure));
        runner.context().lines.push("stopped by hand");
    }
    assert_eq!(log.lines, ["exit A", "stopped by hand"]);
}

#[test]
fn a_clean_up_that_panics_is_not_called_again() {
    for cancels in [false, true] {
        let (mut tree, mut log) = (BreaksWhenHalted::new(), Log::default());
        let mut recorder = Recorder::<1>::new();
        panics(|| {
            let mut runner = pin!(run(&mut tree, &mut log, pending).observed(&mut recorder));
            assert_eq!(poll(runner.as_mut()), Poll::Pending);
            if cancels {
                runner.cancel();
            }
        });
        assert_eq!(log.lines, ["halt"]);
    }
}

#[test]
fn a_panic_outside_the_tree_still_halts_it() {
    let (mut tree, mut log) = (BreaksOnItsSecondTick::new(), Log::default());
    assert_eq!(tree.tick(&mut log), Running);
    panics(|| poll(pin!(run(&mut tree, &mut log, async || panic!("the timer is broken")))));
    assert_eq!(log.lines, ["halt a", "exit A"]);
}
