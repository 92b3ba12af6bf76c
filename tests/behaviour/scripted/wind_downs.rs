//! `Finally`, the steps of a halt that meets one, and `cancel`.

use crate::script::{Act, Check, abort, enter, exit};

everywhere! {
    the_wind_down_follows_either_result_and_keeps_it { Finally { Action(Act(0)), Action(Act(1)) } } [
        "tick: start0S start1S =S",
        "tick: start0F start1S =F",
        "tick: start0R =R",
        "tick: run0S start1R =R",
        "tick: run1R =R",
        "tick: run1S =S",
        "tick: start0F start1R =R",
        "tick: run1S =F",
        // One that fails makes the node fail.
        "tick: start0S start1F =F",
        "tick: start0S start1R =R",
        "tick: run1F =F",
    ]

    a_halt_stops_the_rest_first_and_then_ticks_wind_downs_left_to_right {
        ReactiveSequence {
            Condition(Check(0)),
            Parallel {
                Finally { Action(Act(1)), Action(Act(2)) },
                Action(Act(3)),
                Finally { Action(Act(4)), Action(Act(5)) },
            },
        }
    } [
        "tick: check0S start1R start3R start4R =R",
        "tick: check0F halted1 halted3 halted4 start2R start5R =R",
        "tick: run2R run5S =R",
        "tick: run2S =F",
        // One that was running goes on, and its failure changes nothing.
        "tick: check0S start1S start2R start3R start4R =R",
        "tick: check0F halted3 halted4 run2F start5R =R",
        "tick: run5S =F",
        // Wind-downs that end in the halt's own tick cost no tick.
        "tick: check0S start1R start3S start4R =R",
        "tick: check0F halted1 halted4 start2S start5F =F",
    ]

    an_inner_wind_down_ends_before_the_outer_starts {
        ReactiveFallback {
            Condition(Check(0)),
            Finally {
                Finally { Action(Act(1)), Action(Act(2)) },
                Finally { Action(Act(3)), Action(Act(4)) },
            },
        }
    } [
        "tick: check0F start1R =R",
        "tick: check0S halted1 start2R =R",
        "tick: run2R =R",
        "tick: run2F start3R =R",
        "tick: run3S start4R =R",
        "tick: run4F =S",
    ]

    nodes_above_finish_their_halt_after_the_wind_down_and_their_timers_rest {
        ReactiveSequence {
            Condition(Check(0)),
            Scope(enter = |_| enter(8), on_halted = |_| abort(8), exit = |_| exit(8)) {
                Timeout(50ms) {
                    ReactiveSequence {
                        Condition(Check(1)),
                        Scope(exit = |_| exit(9)) {
                            Finally { Action(Act(2)), Sequence { Action(Act(3)), Sleep(80ms) } }
                        },
                    }
                }
            },
        }
    } [
        "tick 0: check0S enter8S check1S start2R =R",
        "tick 10: check0F halted2 start3S =R",
        "tick 89: =R",
        "tick 90: exit9 abort8 exit8 =F",
        "halt:",
    ]

    a_node_above_sends_halting_once_and_halted_at_the_end {
        Timeout(10ms) { Inverter { Finally { Action(Act(0)), Action(Act(1)) } } }
    } [
        "tick 0: start0R =R",
        "tick 10: Halting#2 Halting#3 Halting#4 halted0 Halted#4 Started#5 start1R Returned#5R \
         Returned#1R Returned#0R =R",
        "tick: run1R Returned#5R Returned#1R Returned#0R =R",
        "tick: run1S Returned#5S Halted#3 Halted#2 Returned#1F Returned#0F =F",
    ]

    cancel_halts_and_leaves_the_wind_downs_to_later_ticks {
        Parallel {
            Scope(exit = |_| exit(9)) { Finally { Action(Act(0)), Action(Act(1)) } },
            Action(Act(2)),
        }
    } [
        "cancel:",
        "tick: start0R start2R =R",
        "cancel: halted0 halted2",
        "cancel:",
        "tick: start1R =R",
        "cancel:",
        "tick: run1S exit9 =F",
        // A running wind-down is left alone.
        "tick: start0S start1R start2R =R",
        "cancel: halted2",
        "tick: run1S exit9 =F",
        // With none to run it is `halt`.
        "tick: start0S start1S exit9 start2R =R",
        "cancel: halted2",
        "tick: start0R start2R =R",
    ]

    after_cancel_the_root_sends_only_halted { Finally { Action(Act(0)), Action(Act(1)) } } [
        "tick: start0R =R",
        "cancel: Halting#0 Halting#1 Halting#2 halted0 Halted#2",
        "tick: Started#3 start1R Returned#3R =R",
        "tick: run1S Returned#3S Halted#1 Halted#0 =F",
        "tick: start0R =R",
        "cancel: halted0",
        "tick: start1R =R",
        "halt: Halting#3 halted1 Halted#3 Halted#1 Halted#0",
    ]

    halt_and_reset_start_no_wind_down_and_halt_one_that_runs {
        ReactiveSequence {
            Condition(Check(0)),
            Scope(exit = |_| exit(9)) { Finally { Action(Act(1)), Action(Act(2)) } },
        }
    } [
        "tick: check0S start1R =R",
        "halt: halted1 exit9",
        "tick: check0S start1S start2R =R",
        "halt: halted2 exit9",
        "tick: check0S start1R =R",
        "tick: check0F halted1 start2R =R",
        "reset: halted2 exit9 reset1 reset2",
        "tick: check0S start1R =R",
        "cancel: halted1",
        "halt: exit9",
        "tick: check0S start1S start2S exit9 =S",
    ]
}
