//! `(halt_first)` halts the running child just before something earlier starts.

use std::pin::pin;

use bt_core::prelude::*;
use bt_core::{Event, NodeId};

use crate::own_nodes::StartAll;
use crate::script::{Act, Check, Core, Job, Part, World, case, enter, exit, play, probe};

bt! { tree Grip for Part { Sequence { Condition(Check(0)), Action(Act(1)) } } }

case! {
    without_it_the_new_action_starts_before_the_halt {
        ReactiveFallback(start_first) { Action(Act(0)), Action(Act(1)) }
    } ["tick: start0F start1R =R", "tick: start0R halted1 =R"]

    an_action_preempts_even_if_it_then_lets_the_later_child_go_on {
        ReactiveSequence(halt_first) { Action(Act(0)), Action(Act(1)) }
    } ["tick: start0S start1R =R", "tick: halted1 start0S start1R =R", "tick: halted1 start0F =F"]

    the_running_child_does_not_preempt_itself {
        ReactiveSequence(halt_first) {
            Condition(Check(0)),
            Sequence { Action(Act(1)), Action(Act(2)) },
            Action(Act(3)),
        }
    } [
        "tick: check0S start1R =R",
        "tick: check0S run1S start2R =R",
        "tick: check0S run2S start3R =R",
    ]

    the_later_child_is_halted_once_however_many_actions_start {
        ReactiveFallback(halt_first) {
            Sequence { Condition(Check(0)), Action(Act(1)), Action(Act(2)) },
            Action(Act(3)),
            Action(Act(4)),
        }
    } ["tick: check0F start3F start4R =R", "tick: check0S halted4 start1S start2F start3R =R"]

    conditions_and_probes_preempt_nothing {
        ReactiveSequence(halt_first) { Condition(Check(0)), Probe(|_| probe(1)), Action(Act(2)) }
    } [
        "tick: check0S probe1S start2R =R",
        "tick: check0S probe1S run2R =R",
        "tick: check0S probe1F halted2 =F",
    ]

    a_waiting_node_halts_the_later_child_once_it_is_running {
        ReactiveFallback(halt_first) {
            Sequence { Condition(Check(0)), Sleep(10ms) },
            Action(Act(1)),
        }
    } ["tick: check0F start1R =R", "tick: check0S halted1 =R", "halt:"]

    a_scope_preempts_before_it_enters {
        ReactiveFallback(halt_first) {
            Scope(enter = |_| enter(0), exit = |_| exit(0)) { Condition(Check(1)) },
            Action(Act(2)),
        }
    } ["tick: enter0F start2R =R", "tick: halted2 enter0S check1S exit0 =S"]

    a_control_preempts_before_it_starts {
        ReactiveFallback(halt_first) {
            Control(StartAll(9)) { Condition(Check(0)), Condition(Check(1)) },
            Action(Act(2)),
        }
    } ["tick: check1F check0F return9F start2R =R", "tick: halted2 check1F check0F return9S =S"]

    a_decorator_preempts_before_it_starts {
        ReactiveFallback(halt_first) {
            Decorator(StartAll(9)) { Condition(Check(0)) },
            Action(Act(1)),
        }
    } ["tick: check0F return9F start1R =R", "tick: halted1 check0F return9S =S"]

    it_works_below_a_users_node {
        Decorator(StartAll(9)) { ReactiveSequence(halt_first) { Action(Act(0)), Action(Act(1)) } }
    } ["tick: start0S start1R return9R =R", "tick: halted1 start0R return9R =R"]

    a_remembered_run_once_starts_nothing {
        ReactiveSequence(halt_first) { RunOnce { Action(Act(0)) }, Action(Act(1)) }
    } ["tick: start0S start1R =R", "tick: run1R =R"]

    it_reaches_out_of_a_subtree_on_a_part_of_the_context {
        ReactiveFallback(halt_first) {
            SubTree(Grip::new(), context = |w| &mut w.part),
            Action(Act(2)),
        }
    } ["tick: check0F start2R =R", "tick: check0F run2R =R", "tick: check0S halted2 start1R =R"]

    an_inner_one_leaves_the_outer_child_to_a_plain_parent {
        ReactiveFallback(start_first) {
            ReactiveSequence(halt_first) { Condition(Check(0)), Action(Act(1)) },
            Action(Act(2)),
        }
    } ["tick: check0F start2R =R", "tick: check0S start1R halted2 =R"]

    an_outer_one_reaches_through_an_inner_one {
        ReactiveFallback(halt_first) {
            ReactiveSequence(halt_first) { Condition(Check(0)), Action(Act(1)), Action(Act(2)) },
            Action(Act(3)),
        }
    } [
        "tick: check0F start3R =R",
        "tick: check0S halted3 start1S start2R =R",
        "tick: check0S halted2 start1F start3R =R",
    ]

    a_sibling_outside_the_node_is_not_preempted {
        Parallel { ReactiveSequence(halt_first) { Action(Act(0)), Action(Act(1)) }, Action(Act(2)) }
    } ["tick: start0S start1R start2R =R", "tick: halted1 start0R run2R =R"]
}

#[test]
fn an_async_leaf_preempts_before_its_future_is_made() {
    let make = || probe(0).then(|| Job::new(1)).unwrap();
    let mut tree = pin!(bt! {
        for World { ReactiveFallback(halt_first) { Async(|_| make()), Action(Act(2)) } }
    });
    play(&mut tree, &["tick: probe0S start1F start2R =R", "tick: halted2 probe0S start1S =S"]);
}

#[test]
fn clean_up_gets_the_whole_context_and_cannot_undo_a_command_two_subtrees_down() {
    let command = bt! {
        for Core { Sequence { Condition(|core| core.millis > 0), Action(|core| core.mode = 7) } }
    };
    let part = bt! { for Part { SubTree(command, context = |part| &mut part.part) } };
    let mut tree = bt! {
        for World {
            ReactiveFallback(halt_first) {
                SubTree(part, context = |w| &mut w.part),
                Action(|_| Status::Running, on_halted = |w| (w.mode, w.part.part.mode) = (-1, -1)),
            }
        }
    };
    assert_eq!(tree.tick(&mut World::at(0, 0)), Status::Running);
    let mut world = World::at(1, 0);
    assert_eq!(tree.tick(&mut world), Status::Success);
    assert_eq!((world.mode, world.part.part.mode), (-1, 7));
}

#[test]
fn observers_see_the_halt_before_the_start() {
    let mut tree = bt! {
        for bool { ReactiveFallback(halt_first) { Action(|on| *on), AlwaysRunning } }
    };
    assert_eq!(tree.tick(&mut false), Status::Running);
    let mut events = Vec::new();
    let mut observer = |node: NodeId, event| events.push((node.index(), event));
    assert_eq!(tree.tick_observed(&mut true, &mut observer), Status::Success);
    assert_eq!(events[..3], [(3, Event::Halting), (3, Event::Halted), (2, Event::Started)]);
}

#[test]
fn rivals_with_values_of_their_own_may_stand_beside_a_pinned_subtree() {
    let tree = bt! {
        for World {
            ReactiveFallback(halt_first) {
                SubTree(bt! { for World { Condition(Check(0)) } }),
                Action(Act(1)),
                Action(Act(2)),
            }
        }
    };
    let steps = ["tick: check0F start1F start2R =R", "tick: check0F halted2 start1R =R"];
    play(&mut pin!(tree), &steps);
}
