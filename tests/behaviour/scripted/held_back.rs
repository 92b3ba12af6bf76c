//! What counts as a command under `halt_first`, and how commands wait for a wind-down.

use crate::script::{Act, Check, Heed, enter, probe};

everywhere! {
    a_new_action_waits_for_the_three_ticks_of_the_brake {
        ReactiveFallback(halt_first) {
            Condition(Check(0)),
            Sequence { Probe(|_| probe(1)), Action(Act(2)) },
            Finally { Action(Act(3)), Action(Act(4)) },
        }
    } [
        // The probe is not asked again, so a flag that it took is not lost.
        "tick: check0F probe1F start3R =R",
        "tick: check0F probe1S halted3 start4R =R",
        "tick: run4R check0F =R",
        "tick: run4S check0F start2R =R",
        "halt: halted2",
        // Guards stay live, and a command that never started gets no `on_halted`.
        "tick: check0F probe1F start3R =R",
        "tick: check0F probe1S halted3 start4R =R",
        "tick: run4R check0S =R",
        "tick: run4S =S",
        "tick: check0F probe1F start3R =R",
        "tick: check0F probe1S halted3 start4R =R",
        "halt: halted4",
        // The last tick need not reach the command.
        "tick: check0F probe1F start3R =R",
        "tick: check0F probe1S halted3 start4R =R",
        "tick: run4S check0S =S",
        // A wind-down that ends at once holds nothing back.
        "tick: check0F probe1F start3R =R",
        "tick: check0F probe1S halted3 start4S start2S =S",
    ]

    a_held_back_command_sends_no_events_until_it_starts {
        ReactiveFallback(halt_first) { Action(Act(0)), Finally { Action(Act(1)), Action(Act(2)) } }
    } [
        "tick: start0F start1R =R",
        "tick: halted1 start2R =R",
        "tick: run2R Returned#5R Returned#1R Returned#0R =R",
        "tick: run2S Returned#5S Halted#3 Started#2 start0S Returned#2S Returned#1S Returned#0S =S",
    ]

    a_child_that_wound_down_starts_again_in_the_same_tick {
        ReactiveSequence(halt_first) {
            WaitUntil(|_| probe(0)),
            Finally { Action(Act(1)), Action(Act(2)) },
        }
    } [
        "tick: probe0S start1R =R",
        "tick: probe0F halted1 start2R =R",
        "tick: run2R probe0S =R",
        "tick: run2S probe0S start1R =R",
    ]

    finally_and_scope_are_commands {
        ReactiveFallback(halt_first) {
            Switch(|w| w.mode) {
                0 => AlwaysFailure,
                1 => Finally { Condition(Check(0)), AlwaysSuccess },
                _ => Scope(enter = |_| enter(9)) { AlwaysSuccess },
            },
            Finally { Action(Act(1)), Action(Act(2)) },
        }
    } [
        "tick 0 0: start1R =R",
        "tick 0 1: halted1 start2R =R",
        "tick: run2S check0S =S",
        "tick 0 0: start1R =R",
        "tick 0 2: halted1 start2R =R",
        "tick: run2S enter9S =S",
    ]

    a_held_back_command_that_ends_at_once_makes_its_parent_yield {
        ReactiveFallback(halt_first) {
            IfThenElse { Condition(Check(0)), Repeat(2) { Action(Act(1)) } },
            Finally { Action(Act(2)), Action(Act(3)) },
        }
    } [
        "tick: check0F start2R =R",
        "tick: check0S halted2 start3R =R",
        "tick: run3S start1S =R",
        "tick: start1S =S",
    ]

    a_check_with_state_leaves_the_action_undisturbed_and_starts_over_with_its_parent {
        ReactiveSequence(halt_first) { Action(Heed(0), preempts = false), Action(Act(1)) }
    } [
        "tick: parent0 start0R =R",
        "tick: run0S start1R =R",
        "tick: start0S run1R =R",
        "tick: start0F halted1 =F",
        "tick: parent0 start0S start1R =R",
        "tick: start0R halted1 =R",
    ]

    what_is_no_command_is_not_held_back {
        ReactiveFallback(halt_first) {
            Sequence { Action(Act(0), preempts = false), Action(Act(1)) },
            Finally { Action(Act(2)), Action(Act(3)) },
        }
    } [
        "tick: start0F start2R =R",
        "tick: start0R halted2 start3R =R",
        "tick: run3R run0F =R",
        "tick: run3R start0S =R",
        "tick: run3S start1R =R",
    ]
}
