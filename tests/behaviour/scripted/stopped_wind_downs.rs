//! Wind-downs in and beside suspended work, and `Using`. Mode 1 suspends.

use crate::script::{Act, Check, enter, exit};

everywhere! {
    meanwhile_starts_when_the_stop_is_complete {
        Suspend(while = |w| w.mode == 1) {
            Scope(enter = |_| enter(0), exit = |_| exit(0)) {
                Finally { Action(Act(1)), Action(Act(2)) }
            },
            Action(Act(3)),
        }
    } [
        "tick 0 0: enter0S start1R =R",
        "tick 0 1: halted1 start2R =R",
        "tick: run2F exit0 start3R =R",
        "tick 0 0: halted3 enter0S again1S start2S exit0 =S",
    ]

    a_stop_runs_to_its_end_and_is_not_paid_twice {
        Suspend(while = |w| w.mode == 1) {
            Finally { Action(Act(0)), Action(Act(1)) },
            Action(Act(2)),
        }
    } [
        "tick 0 0: start0R =R",
        "tick 0 1: halted0 start1R =R",
        "tick 0 0: run1R =R",
        "tick: run1S again0R =R",
        "tick 0 1: halted0 start1R =R",
        "cancel:",
        "tick: run1S =F",
        "tick 0 0: start0R =R",
        "tick 0 1: halted0 start1S start2S =R",
        "cancel:",
        "tick 0 0: start0R =R",
    ]

    work_that_had_finished_keeps_its_result {
        Suspend(while = |w| w.mode == 1) { Finally { Action(Act(0)), Action(Act(1)) } }
    } [
        "tick 0 0: start0S start1R =R",
        "tick 0 1: run1S =R",
        "tick 0 0: =S",
        "tick: start0S start1R =R",
        "tick 0 1: run1F =R",
        "tick 0 0: =F",
    ]

    a_halt_that_had_begun_completes {
        Suspend(while = |w| w.mode == 1) {
            ReactiveSequence { Condition(Check(0)), Finally { Action(Act(1)), Action(Act(2)) } }
        }
    } [
        "tick 0 0: check0S start1R =R",
        "tick: check0F halted1 start2R =R",
        "tick 0 1: run2S =R",
        "tick 0 0: =F",
    ]

    work_waits_for_the_wind_down_of_meanwhile {
        Suspend(while = |w| w.mode == 1) {
            Action(Act(0)),
            Finally { Action(Act(1)), Action(Act(2)) },
        }
    } [
        "tick 0 0: start0R =R",
        "tick 0 1: halted0 start1R =R",
        "tick 0 0: halted1 start2R =R",
        "tick 0 1: run2S start1R =R",
        "tick 0 0: halted1 start2R =R",
        "tick: run2S again0R =R",
    ]

    using_is_a_finally_around_a_sequence {
        Using { Action(Act(0)), Action(Act(1)), Action(Act(2)) }
    } [
        "tick: start0S start1S start2S =S",
        "tick: start0F start2S =F",
        "tick: start0S start1S start2F =F",
        "tick: start0R =R",
        "cancel: halted0",
        "tick: start2S =F",
    ]

    using_sets_up_again_before_its_work_goes_on {
        Suspend(while = |w| w.mode == 1) {
            Using {
                Sequence { Action(Act(0)), Action(Act(1)) },
                Sequence { Action(Act(2)), Action(Act(3)) },
                Action(Act(4)),
            }
        }
    } [
        "tick 0 0: start0S start1S start2S start3R =R",
        "tick 0 1: halted3 start4S =R",
        "tick 0 0: start0S start1R =R",
        "tick 0 1: halted1 start4S =R",
        "tick 0 0: start0S start1S again3R =R",
        "tick 0 1: halted3 start4S =R",
        "tick 0 0: start0F start4S =F",
        "tick: start0S start1S start2R =R",
    ]

    the_time_of_the_work_stands_still_during_the_set_up {
        Suspend(while = |w| w.mode == 1) { Using { Action(Act(0)), Sleep(10ms), AlwaysSuccess } }
    } [
        "tick 0 0: start0S =R",
        "tick 4 1: =R",
        "tick 50 0: start0R =R",
        "tick 80: run0S =R",
        "tick 85: =R",
        "tick 86: =S",
    ]
}
