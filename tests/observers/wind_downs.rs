//! Halts that take many ticks.

use bt_core::NodeState::{Idle, Running, Success};
use bt_core::observe::{Monitor, Recorder};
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
