//! The six halting rules.

use bt_core::prelude::*;
use bt_core::{Event, NodeId, NodeState};

use crate::own_nodes::StartAll;
use crate::script::{Act, Check, World, case, enter, exit, journal, play};

const IS_SAFE: Check = Check(0);
const MOVE_TO_A: Act = Act(1);
const MONITOR: Act = Act(2);
const PICK_OBJECT: Act = Act(3);

fn pick_tree() -> impl Tree<World> {
    bt! {
        for World {
            ReactiveSequence {
                Condition(IS_SAFE),
                Sequence { Action(MOVE_TO_A), Parallel { Action(MONITOR), Action(PICK_OBJECT) } },
            }
        }
    }
}

fn stop_the_pick_tree_with(step: &str) {
    let picking = "tick: check0S run1S start2R start3R =R";
    let moving = "tick: check0S start1R =R";
    play(&mut pick_tree(), &[moving, picking, step, moving]);
}

#[test]
fn pick_tree_halt_reaches_monitor_then_pick_object_and_restarts_at_move_to_a() {
    stop_the_pick_tree_with("halt: halted2 halted3");
}

#[test]
fn pick_tree_is_safe_turning_false_does_the_same() {
    stop_the_pick_tree_with("tick: check0F halted2 halted3 =F");
}

case! {
    rule_1_a_halt_reaches_running_nodes_only_depth_first_left_to_right {
        ParallelAll {
            Sequence {
                Action(Act(0)),
                Parallel { Action(Act(1)), Action(Act(2)) },
                Action(Act(3)),
            },
            Action(Act(4)),
            Inverter { Action(Act(5)) },
            Action(Act(6)),
        }
    } [
        "tick: start0S start1R start2R start4F start5R start6R =R",
        "halt: halted1 halted2 halted5 halted6",
    ]

    rule_2_a_parent_stops_after_all_its_children {
        Scope(exit = |_| exit(0)) {
            Parallel { Scope(exit = |_| exit(1)) { Action(Act(2)) }, Action(Act(3)) }
        }
    } ["tick: start2R start3R =R", "halt: halted2 exit1 halted3 exit0"]

    rule_3_a_run_ends_once_by_its_result_or_by_on_halted {
        Timeout(10ms) { Parallel(success = 1) { Action(Act(0)), Action(Act(1)) } }
    } [
        "tick 0: start0R start1R =R",
        "tick 1: run0S halted1 =S",
        "halt:",
        "tick 2: start0F start1R =R",
        "tick 12: halted1 =F",
        "halt:",
        "tick: start0R start1R =R",
        "halt: halted0 halted1",
        "halt:",
        "reset: reset0 reset1",
    ]

    rule_4_a_finished_node_leaves_nothing_running {
        Sequence { Parallel(success = 1) { Action(Act(0)), Action(Act(1)) }, Action(Act(2)) }
    } ["tick: start0R start1S halted0 start2R =R", "halt: halted2"]

    rule_4_holds_for_a_users_node_that_halts_nothing {
        Sequence { Control(StartAll(9)) { Action(Act(0)), Action(Act(1)) }, Action(Act(2)) }
    } ["tick: start1R start0R return9S halted0 halted1 start2R =R", "halt: halted2"]

    rule_5_a_halted_node_starts_afresh {
        Scope(enter = |_| enter(0)) {
            Sequence { Action(Act(1)), Delay(10ms) { Repeat(2) { Action(Act(2)) } } }
        }
    } [
        "tick 0: enter0S start1S =R",
        "tick 10: start2S =R",
        "halt:",
        "tick 20: enter0S start1S =R",
        "tick 29: =R",
        "tick 30: start2S =R",
        "tick 31: start2S =S",
    ]

    rule_5_only_run_once_and_sequence_with_memory_remember {
        ParallelAll {
            RunOnce { Action(Act(0)) },
            SequenceWithMemory { Action(Act(1)), Action(Act(2)) },
            AsyncSequence { Action(Act(3)), Action(Act(4)) },
        }
    } ["tick: start0S start1S start3S =R", "halt:", "tick: start2R start3R =R"]
}

#[test]
fn rule_2_on_halted_runs_before_the_leaf_is_reported_idle() {
    let mut tree = bt! { for World { Action(Act(7)) } };
    play(&mut tree, &["tick: start7R =R"]);
    tree.halt_observed(&mut World::at(0, 0), &mut |node: NodeId, event: Event| {
        if event == Event::Halted {
            journal::record("idle", node.index(), None);
        }
    });
    assert_eq!(journal::words(&journal::take()), "halted7 idle1 idle0");
}

/// The benchmarks count the instructions; this counts the nodes that are visited.
#[test]
fn rule_6_a_halt_visits_only_the_running_path() {
    let mut tree = bt! {
        for () {
            Sequence {
                Parallel { AlwaysSuccess, Action(|()| true), Inverter { AlwaysFailure } },
                Fallback { Action(|()| false), AlwaysRunning, Action(|()| true) },
                Parallel { AlwaysRunning, AlwaysRunning },
            }
        }
    };
    assert_eq!(tree.tick(&mut ()), Status::Running);
    let mut visited = Vec::new();
    tree.halt_observed(&mut (), &mut |node: NodeId, _: Event| visited.push(node.index()));
    assert_eq!(visited, [0, 1, 7, 9, 9, 7, 1, 0]);
}

#[test]
fn rule_6_halting_an_idle_tree_does_nothing() {
    let mut tree = bt! { for World { Scope(exit = |_| exit(0)) { Action(Act(1)) } } };
    play(&mut tree, &["halt:", "tick: start1F exit0 =F", "halt:"]);
    tree.halt_observed(&mut World::at(0, 0), &mut |_: NodeId, event: Event| panic!("{event:?}"));
    assert_eq!(tree.state(), NodeState::Failure);
}

#[test]
fn dropping_a_running_tree_calls_no_on_halted_and_no_exit() {
    {
        let mut tree = bt! { for World { Scope(exit = |_| exit(0)) { Action(Act(1)) } } };
        play(&mut tree, &["tick: start1R =R"]);
    }
    assert_eq!(journal::take(), []);
}
