//! Halts that take many ticks.

use bt_core::NextTick;
use bt_core::NodeState::{Idle, Running, Success};
use bt_core::observe::{ChangesOnly, Monitor, Recorder};
use bt_core::prelude::*;

use crate::changes::{Changes, take};

#[derive(Default)]
struct Cart {
    blocked: bool,
    rattles: bool,
    stopped: bool,
}

bt! {
    tree Drive for Cart {
        ReactiveSequence {
            "Clear": Condition(|cart| !cart.blocked),
            Finally {
                "Roll": AlwaysRunning,
                "Stop": ReactiveSequence {
                    "Powered": AlwaysSuccess,
                    ForceSuccess {
                        Sequence { Condition(|cart| cart.rattles), "Beep": AlwaysSuccess },
                    },
                    "Brake": WaitUntil(|cart| cart.stopped),
                },
            },
        }
    }
}

#[test]
fn a_monitor_shows_nodes_as_running_until_their_wind_down_ends() {
    let (mut tree, mut cart) = (Drive::new(), Cart::default());
    let mut monitor = Monitor::<{ Drive::NODE_COUNT }>::new(&tree);
    let states = |monitor: &Monitor<{ Drive::NODE_COUNT }>| {
        let id = |label| Drive::new().outline().find(label).unwrap().id();
        ["Drive", "Finally", "Roll", "Brake"].map(|label| monitor.state(id(label)))
    };
    let _ = tree.tick_observed(&mut cart, &mut monitor);
    tree.cancel_observed(&mut cart, &mut monitor);
    assert_eq!(states(&monitor), [Running, Running, Idle, Idle]);
    let _ = tree.tick_observed(&mut cart, &mut monitor);
    assert_eq!(states(&monitor), [Running, Running, Idle, Running]);
    cart.stopped = true;
    let _ = tree.tick_observed(&mut cart, &mut monitor);
    assert_eq!(states(&monitor), [Idle, Idle, Idle, Success]);
}

/// After `cancel`, the root does not mark where a tick ends.
#[test]
fn ticks_within_a_wind_down_pass_on_their_changes_alone() {
    for cancels in [false, true] {
        let (mut tree, mut cart) = (Drive::new(), Cart::default());
        let mut changes = Changes::new(&tree, Recorder::new());
        let _ = tree.tick_observed(&mut cart, &mut changes);
        if cancels {
            tree.cancel_observed(&mut cart, &mut changes);
        }
        let mut tick = |rattles, stopped| {
            let mut cart = Cart { blocked: true, rattles, stopped };
            let _ = tree.tick_observed(&mut cart, &mut changes);
            take(&mut changes, tree.outline())
        };
        assert!(tick(false, false).contains("Finally Halting, Roll Halting, Roll Halted, Stop St"));
        for _ in 0..2 {
            assert_eq!([tick(false, false), tick(false, false)], ["", ""]);
            assert_eq!(tick(true, false), "Condition Success, Beep Success, Sequence Success");
            assert_eq!(tick(false, false), "Condition Failure, Sequence Failure");
        }
        let end = if cancels { "Halted, Drive Halted" } else { "Failure, Drive Failure" };
        assert_eq!(
            tick(false, true),
            format!("Brake Success, Stop Success, Finally Halted, ReactiveSequence {end}")
        );
    }
}

struct Millis(u32);

impl Clock for Millis {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.0
    }
}

bt! {
    tree Park for Millis {
        Finally { AlwaysRunning, Retry(5, pause = 1s) { "Latch": Action(|_| false) } }
    }
}

bt! {
    tree ParkAll for Millis {
        Parallel {
            Finally { AlwaysRunning, Sleep(1s) },
            SubTree(Park::new()),
            Finally { Finally { AlwaysRunning, Sleep(2s) }, SubTree(Steady::new()) },
            SubTree(Park::new()),
        }
    }
}

bt! { tree Steady for Millis { ReactiveSequence { "Guard": AlwaysSuccess, Sleep(5s) } } }

/// What is passed on after a cancel, with a tick every `period` milliseconds, or else as scheduled.
fn cancelled(mut tree: impl Tree<Millis>, period: Option<u32>) -> String {
    let mut changes = ChangesOnly::<32, _>::new(&tree, Recorder::<256>::new());
    let mut clock = Millis(0);
    let _ = tree.tick_observed(&mut clock, &mut changes);
    tree.cancel_observed(&mut clock, &mut changes);
    loop {
        let (status, next) = tree.tick_scheduled_observed(&mut clock, &mut changes);
        if status != Status::Running {
            break;
        }
        clock.0 += period.unwrap_or(if let NextTick::In(counts) = next { counts } else { 0 });
    }
    let label = |node| tree.outline().get(node).unwrap().label();
    changes
        .inner()
        .events()
        .map(|(node, event)| format!("{} {event:?}", label(node)))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn a_cancelled_tree_passes_on_every_attempt_of_its_wind_downs_and_no_repeat() {
    for period in [Some(10), Some(250), Some(334), Some(500), None] {
        let one = cancelled(Park::new(), period);
        assert_eq!(one.matches("Latch Returned(Failure)").count(), 5, "{period:?}: {one}");
        let several = cancelled(ParkAll::new(), period);
        assert_eq!(several.matches("Latch Returned(Failure)").count(), 10, "{period:?}");
        assert_eq!(several.matches("Guard Returned(Success)").count(), 1, "{period:?}");
    }
}
