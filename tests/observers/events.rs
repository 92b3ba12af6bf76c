//! Which events come, in which order, and with which ids.

use std::future::pending;
use std::pin::pin;
use std::task::{Context, Waker};

use bt_core::outline::Outline;
use bt_core::prelude::*;
use bt_core::{Event, NodeId, Observer};

use crate::{Arm, Journal, Pick, Work};

struct Scribe {
    outline: Outline,
    journal: Journal,
}

impl Scribe {
    fn new(outline: Outline, arm: &Arm) -> Self {
        Self { outline, journal: arm.journal.clone() }
    }

    /// Checks what happened since the last check.
    #[track_caller]
    fn saw(&self, lines: &[&str]) {
        assert_eq!(self.journal.take(), lines);
    }
}

impl Observer for Scribe {
    fn on_event(&mut self, node: NodeId, event: Event) {
        let label = self.outline.get(node).unwrap().label();
        self.journal.borrow_mut().push(format!("{} {label} {event:?}", node.index()));
    }
}

fn picking() -> (Pick, Arm, Scribe) {
    let (mut tree, mut arm) = (Pick::new(), Arm::default());
    assert_eq!(tree.tick(&mut arm), Status::Running);
    let scribe = Scribe::new(tree.outline(), &arm);
    (tree, arm, scribe)
}

const SEQUENCE_IS_HALTED: [&str; 10] = [
    "3 Sequence Halting",
    "5 Parallel Halting",
    "6 Monitor Halting",
    "Monitor on_halted",
    "6 Monitor Halted",
    "7 PickObject Halting",
    "PickObject on_halted",
    "7 PickObject Halted",
    "5 Parallel Halted",
    "3 Sequence Halted",
];

#[test]
fn a_first_tick_starts_nodes_on_the_way_down() {
    let (mut tree, mut arm) = (Pick::new(), Arm::default());
    let mut scribe = Scribe::new(tree.outline(), &arm);
    assert_eq!(tree.tick_observed(&mut arm, &mut scribe), Status::Running);
    scribe.saw(&[
        "0 Pick Started",
        "1 ReactiveSequence Started",
        "2 IsSafe Started",
        "2 IsSafe Returned(Success)",
        "3 Sequence Started",
        "4 MoveToA Started",
        "4 MoveToA Returned(Success)",
        "5 Parallel Started",
        "6 Monitor Started",
        "6 Monitor Returned(Running)",
        "7 PickObject Started",
        "7 PickObject Returned(Running)",
        "5 Parallel Returned(Running)",
        "3 Sequence Returned(Running)",
        "1 ReactiveSequence Returned(Running)",
        "0 Pick Returned(Running)",
    ]);
}

#[test]
fn a_later_tick_starts_only_the_condition() {
    let (mut tree, mut arm, mut scribe) = picking();
    assert_eq!(tree.tick_observed(&mut arm, &mut scribe), Status::Running);
    scribe.saw(&[
        "2 IsSafe Started",
        "2 IsSafe Returned(Success)",
        "6 Monitor Returned(Running)",
        "7 PickObject Returned(Running)",
        "5 Parallel Returned(Running)",
        "3 Sequence Returned(Running)",
        "1 ReactiveSequence Returned(Running)",
        "0 Pick Returned(Running)",
    ]);
}

#[test]
fn a_halt_goes_down_to_each_running_leaf_and_back_up() {
    let (mut tree, mut arm, mut scribe) = picking();
    tree.halt_observed(&mut arm, &mut scribe);
    let down = ["0 Pick Halting", "1 ReactiveSequence Halting"];
    let up = ["1 ReactiveSequence Halted", "0 Pick Halted"];
    scribe.saw(&[&down[..], &SEQUENCE_IS_HALTED, &up].concat());

    tree.halt_observed(&mut arm, &mut scribe);
    scribe.saw(&[]);
}

#[test]
fn a_failed_guard_halts_in_the_same_order() {
    let (mut tree, mut arm, mut scribe) = picking();
    arm.stopped = true;
    assert_eq!(tree.tick_observed(&mut arm, &mut scribe), Status::Failure);
    let before = ["2 IsSafe Started", "2 IsSafe Returned(Failure)"];
    let after = ["1 ReactiveSequence Returned(Failure)", "0 Pick Returned(Failure)"];
    scribe.saw(&[&before[..], &SEQUENCE_IS_HALTED, &after].concat());

    tree.halt_observed(&mut arm, &mut scribe);
    scribe.saw(&[]);
}

bt! { tree Hold for Arm { ForceSuccess { Action(Work("Work")) } } }

#[test]
fn ids_count_through_subtrees_whose_root_is_the_subtree_node() {
    struct Cell {
        arm: Arm,
    }
    let inner = bt! { for Arm { "Inner": SubTree(Hold::new()) } };
    let mut tree = bt! {
        for Cell {
            Parallel { "Outer": SubTree(inner, context = |c| &mut c.arm), "After": AlwaysRunning }
        }
    };
    let mut cell = Cell { arm: Arm::default() };
    let mut scribe = Scribe::new(tree.outline(), &cell.arm);
    assert_eq!(tree.tick_observed(&mut cell, &mut scribe), Status::Running);
    tree.halt_observed(&mut cell, &mut scribe);
    scribe.saw(&[
        "0 Root Started",
        "1 Parallel Started",
        "2 Outer Started",
        "3 Inner Started",
        "4 ForceSuccess Started",
        "5 Work Started",
        "5 Work Returned(Running)",
        "4 ForceSuccess Returned(Running)",
        "3 Inner Returned(Running)",
        "2 Outer Returned(Running)",
        "6 After Started",
        "6 After Returned(Running)",
        "1 Parallel Returned(Running)",
        "0 Root Returned(Running)",
        "0 Root Halting",
        "1 Parallel Halting",
        "2 Outer Halting",
        "3 Inner Halting",
        "4 ForceSuccess Halting",
        "5 Work Halting",
        "Work on_halted",
        "5 Work Halted",
        "4 ForceSuccess Halted",
        "3 Inner Halted",
        "2 Outer Halted",
        "6 After Halting",
        "6 After Halted",
        "1 Parallel Halted",
        "0 Root Halted",
    ]);
}

#[test]
fn a_users_node_reports_its_children_and_the_halt_that_is_done_for_it() {
    struct LastThenLeave;
    impl Control<Arm> for LastThenLeave {
        fn on_running(&mut self, children: &mut impl Children<Arm>, arm: &mut Arm) -> Status {
            let _ = children.tick(1, arm);
            Status::Success
        }
    }
    let mut tree = bt! {
        for Arm { Control(LastThenLeave) { SubTree(Hold::new()), "Last": Action(Work("Last")) } }
    };
    let mut arm = Arm::default();
    let mut scribe = Scribe::new(tree.outline(), &arm);
    assert_eq!(tree.tick_observed(&mut arm, &mut scribe), Status::Success);
    scribe.saw(&[
        "0 Root Started",
        "1 LastThenLeave Started",
        "5 Last Started",
        "5 Last Returned(Running)",
        "5 Last Halting",
        "Last on_halted",
        "5 Last Halted",
        "1 LastThenLeave Returned(Success)",
        "0 Root Returned(Success)",
    ]);
}

#[test]
fn halt_first_reports_the_halt_before_the_start_that_causes_it() {
    let mut tree = bt! {
        for Arm {
            ReactiveFallback(halt_first) {
                Sequence { "Stopped": Condition(|arm| arm.stopped), "Brake": Action(|_| true) },
                "Drive": Action(Work("Drive")),
            }
        }
    };
    let mut arm = Arm::default();
    assert_eq!(tree.tick(&mut arm), Status::Running);
    arm.stopped = true;
    let mut scribe = Scribe::new(tree.outline(), &arm);
    assert_eq!(tree.tick_observed(&mut arm, &mut scribe), Status::Success);
    scribe.saw(&[
        "2 Sequence Started",
        "3 Stopped Started",
        "3 Stopped Returned(Success)",
        "5 Drive Halting",
        "Drive on_halted",
        "5 Drive Halted",
        "4 Brake Started",
        "4 Brake Returned(Success)",
        "2 Sequence Returned(Success)",
        "1 ReactiveFallback Returned(Success)",
        "0 Root Returned(Success)",
    ]);
}

#[test]
fn an_async_tree_is_observed_like_any_other() {
    let mut tree = pin!(bt! {
        for Arm { Sequence { "Ready": Async(|_| async {}), "Never": Async(|_| pending::<()>()) } }
    });
    let mut arm = Arm::default();
    let mut scribe = Scribe::new(tree.outline(), &arm);
    let task = &mut Context::from_waker(Waker::noop());
    assert_eq!(tree.poll_tick_observed(&mut arm, task, &mut scribe), Status::Running);
    tree.halt_observed(&mut arm, &mut scribe);
    scribe.saw(&[
        "0 Root Started",
        "1 Sequence Started",
        "2 Ready Started",
        "2 Ready Returned(Success)",
        "3 Never Started",
        "3 Never Returned(Running)",
        "1 Sequence Returned(Running)",
        "0 Root Returned(Running)",
        "0 Root Halting",
        "1 Sequence Halting",
        "3 Never Halting",
        "3 Never Halted",
        "1 Sequence Halted",
        "0 Root Halted",
    ]);
}
