//! What a `Suspend` stops, what it keeps, and how its work goes on. Mode 1 suspends.

#![allow(unused_variables, reason = "some locals are there only to be dropped")]

use crate::script::{
    Act, Check, Fault, Heed, Token, abort, caught, enter, exit, probe, read, token,
};

everywhere! {
    work_goes_on_from_its_place_and_count {
        Suspend(while = |w| w.mode == 1) {
            Repeat(2) { Sequence { Action(Act(0)), Action(Act(1)) } }
        }
    } [
        "tick 0 0: start0S start1R =R",
        "tick: run1S start0S start1R =R",
        "tick 0 1: halted1 =R",
        "tick: =R",
        "tick 0 0: again1R =R",
        "tick: run1S =S",
    ]

    an_action_starts_again_by_default_and_its_parent_does_not {
        Suspend(while = |w| w.mode == 1) { Inverter { Action(Heed(0)) } }
    } ["tick 0 0: parent0 start0R =R", "tick 0 1: halted0 =R", "tick 0 0: start0S =F"]

    a_leaf_is_halted_and_the_other_nodes_are_suspended {
        Suspend(while = |w| w.mode == 1) { Parallel { Action(Act(0)), Sleep(10ms) } }
    } [
        "tick 0 0: start0R =R",
        "tick 0 1: Halting#3 halted0 Halted#3 Suspended#4 Suspended#2 Returned#1R Returned#0R =R",
        "tick 0 0: Resumed#2 Started#3 again0R Returned#3R Resumed#4 Returned#4R Returned#2R Returned#1R Returned#0R =R",
        "tick 0 1: halted0 =R",
        "halt: Halting#0 Halting#1 Halting#2 Halting#4 Halted#4 Halted#2 Halted#1 Halted#0",
    ]

    clean_up_runs_once_for_each_start_or_resumption {
        Suspend(while = |w| w.mode == 1) {
            Scope(enter = |_| enter(0), on_halted = |_| abort(0), exit = |_| exit(0)) {
                Action(Act(1))
            }
        }
    } [
        "tick 0 0: enter0S start1R =R",
        "tick 0 1: halted1 abort0 exit0 =R",
        "tick 0 0: enter0S again1R =R",
        "halt: halted1 abort0 exit0",
        "tick: enter0S start1R =R",
        "tick 0 1: halted1 abort0 exit0 =R",
        "cancel:",
        "tick 0 0: enter0S start1R =R",
        "tick 0 1: halted1 abort0 exit0 =R",
        "tick 0 0: enter0F =F",
        "tick: enter0S start1S exit0 =S",
    ]

    guards_are_asked_before_anything_starts_again {
        Suspend(while = |w| w.mode == 1) {
            ReactiveSequence { Condition(Check(0)), Action(Act(1)) }
        }
    } [
        "tick 0 0: check0S start1R =R",
        "tick 0 1: halted1 =R",
        "tick 0 0: check0F =F",
        "tick: check0S start1R =R",
    ]

    finished_children_stay_finished {
        Suspend(while = |w| w.mode == 1) {
            Parallel { Action(Act(0)), IfThenElse { Condition(Check(1)), Action(Act(2)) } }
        }
    } ["tick 0 0: start0S check1S start2R =R", "tick 0 1: halted2 =R", "tick 0 0: again2S =S"]

    a_local_lives_through_a_suspension {
        Suspend(while = |w| w.mode == 1) {
            Let(local: Token = |_| token(0)) {
                WaitUntil(|_| {
                    local.touch();
                    probe(1)
                })
            }
        }
    } [
        "tick 0 0: make0 local0 touches1 probe1F =R",
        "tick 0 1: =R",
        "tick 0 0: local0 touches2 probe1F =R",
        "tick 0 1: =R",
        "halt: dropped0",
    ]

    meanwhile_starts_anew_for_each_suspension {
        Suspend(while = |w| w.mode == 1) { Action(Act(0)), Action(Act(1)) }
    } [
        "tick 0 1: start1R =R",
        "tick 0 0: halted1 start0R =R",
        "tick 0 1: halted0 start1S =R",
        "tick: =R",
        "tick 0 0: again0R =R",
        "tick 0 1: halted0 start1F =F",
        "tick 0 0: start0F =F",
    ]

    an_err_halts_both_children {
        OnError(|_, fault: Fault| caught(9, fault)) {
            Suspend(while = |_| read(0)) { Action(Act(1)), Action(Act(2)) }
        }
    } [
        "tick: read0F start1R =R",
        "tick: read0R caught9 fault0 halted1 =F",
        "tick: read0F start1R =R",
        "tick: read0S halted1 start2R =R",
        "tick: read0R caught9 fault0 halted2 =F",
        "tick: read0F start1S =S",
    ]

    an_outer_one_stops_meanwhile_and_leaves_suspended_work_alone {
        Suspend(while = |w| w.mode == 1) {
            Suspend(while = |_| probe(0)) { Action(Act(1)), Action(Act(2)) }
        }
    } [
        "tick 0 0: probe0F start1R =R",
        "tick: probe0S halted1 start2R =R",
        "tick 0 1: halted2 =R",
        "tick 0 0: probe0S again2R =R",
        "tick 0 1: halted2 =R",
        "tick 0 0: probe0F again1S =S",
    ]

    it_is_no_command {
        ReactiveFallback(halt_first) {
            Suspend(while = |w| w.mode == 1) { Condition(Check(0)) },
            Action(Act(1)),
        }
    } ["tick 0 0: check0F start1R =R", "tick: check0F run1R =R"]

    a_command_that_is_held_back_stays_so {
        ReactiveFallback(halt_first) {
            Suspend(while = |w| w.mode == 1) { Action(Act(0)) },
            Finally { Action(Act(1)), Action(Act(2)) },
        }
    } [
        "tick 0 0: start0F start1R =R",
        "tick: halted1 start2R =R",
        "tick 0 1: run2R =R",
        "tick 0 0: run2R =R",
        "tick: run2S start0R =R",
    ]

    a_held_that_was_counting_starts_over {
        Suspend(while = |w| w.mode == 1) { WaitUntil(|_| probe(0), held = 10ms) }
    } [
        "tick 0 0: probe0S =R",
        "tick 5 1: =R",
        "tick 20 0: probe0S =R",
        "tick 29: probe0S =R",
        "tick 30: probe0S =S",
    ]

    a_held_that_had_ended_stays_so {
        Suspend(while = |w| w.mode == 1) {
            ReactiveSequence { WaitUntil(|_| probe(0), held = 10ms), Action(Act(1)) }
        }
    } [
        "tick 0 0: probe0S =R",
        "tick 10: probe0S start1R =R",
        "tick 11 1: halted1 =R",
        "tick 12: =R",
        "tick 13 0: probe0S again1R =R",
    ]
}

everywhere! {
    scheduled:

    timers_keep_the_time_that_they_had_left_and_ask_for_no_tick {
        Suspend(while = |w| w.mode == 1) { Timeout(50ms) { Delay(10ms) { Sleep(100ms) } } }
    } [
        "tick 0 0: =R now",
        "tick 4 1: =R now",
        "tick: =R event",
        "tick 1000 0: =R now",
        "tick: =R in6",
        "tick 1006: =R now",
        "tick 1016 1: =R now",
        "tick 2000 0: =R now",
        "tick: =R in30",
        "tick 2030: =F now",
    ]

    a_sleep_that_is_all_the_work_keeps_its_time {
        Suspend(while = |w| w.mode == 1) { Sleep(10ms) }
    } [
        "tick 100 0: =R now",
        "tick 104 1: =R now",
        "tick 500 0: =R now",
        "tick: =R in6",
        "tick 506: =S now",
    ]

    a_period_and_a_pause_keep_theirs {
        Suspend(while = |w| w.mode == 1) {
            Repeat(2, every = 100ms) { Retry(2, pause = 10ms) { Action(Act(0)) } }
        }
    } [
        "tick 0 0: start0F =R now",
        "tick 3 1: =R now",
        "tick 500 0: =R now",
        "tick: =R in7",
        "tick 507: start0S =R now",
        "tick: =R in90",
        "tick 597: start0S =S now",
    ]
}
