//! Wind-downs and held-back commands beside users' nodes, futures and subtrees.

use std::pin::pin;

use bt_core::NodeState;
use bt_core::prelude::*;

use crate::everywhere::Forward;
use crate::own_nodes::{Remote, StartAll};
use crate::script::{Act, Check, Job, Part, View, World, case, play, probe};

bt! { tree Stroke for Part { Finally { Action(Act(0)), Action(Act(1)) } } }
bt! { tree Look for View<'_> { Condition(Check(0)) } }
bt! {
    tree Checked for Part {
        Decorator(Forward, preempts = false) { Sequence { Condition(Check(0)), Action(Act(1)) } }
    }
}

// `Remote` ticks its child in mode 0, halts it in 1, resets it in 2, and asks after it in 3.
case! {
    the_tree_carries_on_what_a_users_node_has_halted {
        Control(Remote(0)) { Finally { Action(Act(0)), Action(Act(1)) }, AlwaysSuccess }
    } [
        "tick 0 0: start0R =R",
        "tick 0 1: halted0 start1R =R",
        "tick 0 3: run1R running0 =R",
        "tick 0 0: run1R =R",
        "tick 0 1: run1R =R",
        "tick 0 0: run1S start0R =R",
    ]

    a_child_that_is_reset_winds_down_and_then_forgets {
        Control(Remote(0)) { Finally { Action(Act(0)), Action(Act(1)) }, AlwaysSuccess }
    } [
        "tick 0 0: start0R =R",
        "tick 0 2: halted0 start1S reset0 reset1 =R",
        "tick 0 0: start0R =R",
        "tick 0 2: halted0 start1R =R",
        "tick 0 3: run1S reset0 reset1 running0 =R",
        "tick 0 0: start0R =R",
        "tick 0 2: halted0 start1R =R",
        "cancel:",
        "tick: run1S reset0 reset1 =F",
        "tick 0 0: start0R =R",
        "tick 0 2: halted0 start1R =R",
        "halt: halted1 reset0 reset1",
    ]

    a_command_that_is_held_back_counts_as_running {
        ReactiveFallback(halt_first) {
            Sequence {
                Condition(Check(2)),
                Control(Remote(0), preempts = false) { Action(Act(3)), AlwaysSuccess },
            },
            Finally { Action(Act(0)), Action(Act(1)) },
        }
    } [
        "tick 0 0: check2F start0R =R",
        "tick 0 0: check2S halted0 start1R =R",
        "tick 0 3: run1R running1 =R",
    ]

    a_users_node_keeps_its_result_while_it_waits {
        Decorator(StartAll(9)) { Finally { Action(Act(0)), Action(Act(1)) } }
    } [
        "tick: start0R return9S halted0 start1R =R",
        "tick: run1R =R",
        "tick: run1F =S",
        // Having given its result, it gets no `on_halted`.
        "tick: start0R return9F halted0 start1R =R",
        "halt: halted1",
        // Otherwise that comes after the wind-down.
        "tick: start0R return9R =R",
        "cancel: halted0",
        "tick: start1R =R",
        "tick: run1S halted9 =F",
    ]

    a_wind_down_in_a_subtree_holds_back_a_users_node {
        ReactiveFallback(halt_first) {
            Decorator(StartAll(9)) { Condition(Check(2)) },
            SubTree(Stroke::new(), context = |w| &mut w.part),
        }
    } [
        "tick: check2F return9F start0R =R",
        "tick: halted0 start1R =R",
        "tick: run1S check2S return9R =R",
    ]

    below_a_node_that_does_not_preempt_commands_still_do {
        ReactiveFallback(halt_first) {
            Decorator(Forward, preempts = false) {
                Sequence { Condition(Check(0)), Action(Act(1)) }
            },
            Finally { Action(Act(2)), Action(Act(3)) },
        }
    } [
        "tick: check0F start2R =R",
        "tick: check0F run2R =R",
        "tick: check0S halted2 start3R =R",
        "tick: run3S start1R =R",
    ]

    in_a_part_such_a_node_over_commands_is_a_command_itself {
        ReactiveFallback(halt_first) {
            SubTree(Checked::new(), context = |w| &mut w.part),
            Action(Act(2)),
        }
    } ["tick: check0F start2R =R", "tick: halted2 check0F start2R =R"]

    a_view_is_a_command {
        ReactiveFallback(halt_first) {
            SubTree(Look::new(), view = |w| View { millis: w.millis, mode: 0, part: &w.mode }),
            Finally { Action(Act(1)), Action(Act(2)) },
        }
    } ["tick: check0F start1R =R", "tick: halted1 start2R =R", "tick: run2S check0S =S"]
}

#[test]
fn a_held_back_future_is_not_made_until_it_starts() {
    let make = || probe(0).then(|| Job::new(1)).unwrap();
    let mut tree = pin!(bt! {
        for World {
            ReactiveFallback(halt_first) {
                Async(|_| make()),
                Finally { Async(|_| Job::new(2)), Async(|_| Job::new(3)) },
            }
        }
    });
    let steps = [
        "tick: probe0S start1F start2R =R",
        "tick: halted2 start3R =R",
        "tick: run3S probe0S start1R =R",
    ];
    play(&mut tree, &steps);
}

#[test]
fn a_cancelled_tree_is_running_until_its_last_wind_down_ends() {
    let mut tree = bt! {
        for u8 {
            Finally {
                AlwaysRunning,
                WaitUntil(|speed| {
                    *speed -= 1;
                    *speed == 0
                }),
            }
        }
    };
    let (tree, speed): (&mut dyn Tree<u8>, _) = (&mut tree, &mut 2);
    tree.cancel(speed);
    assert_eq!(tree.state(), NodeState::Idle);
    assert_eq!(tree.tick(speed), Status::Running);
    tree.cancel(speed);
    assert_eq!((tree.state(), *speed), (NodeState::Running, 2));
    assert_eq!((tree.tick(speed), tree.state()), (Status::Running, NodeState::Running));
    let task = &mut std::task::Context::from_waker(std::task::Waker::noop());
    assert_eq!((tree.poll_tick(speed, task), tree.state()), (Status::Failure, NodeState::Idle));
}
