//! `held`, and what starts its time over.

use crate::script::{Act, Check, probe, read};

everywhere! {
    it_is_true_once_it_has_been_true_for_long_enough { Condition(Check(0), held = 30ms) } [
        "tick 0: check0S =F",
        "tick 29: check0S =F",
        "tick 30: check0S =S",
        // It stays so however far the counter goes.
        "tick 2147483648: check0S =S",
        "tick 4294967295: check0S =S",
        "tick 10: check0S =S",
        "tick 40: check0F =F",
        "tick 50: check0S =F",
        "tick 79: check0S =F",
        "tick 80: check0S =S",
        // A halt restarts it although the tree is not running.
        "halt:",
        "tick 100: check0S =F",
        "reset:",
        "tick 130: check0S =F",
        "cancel:",
        "tick 160: check0S =F",
        "tick 190: check0S =S",
    ]

    a_tick_that_does_not_reach_it_starts_the_time_over {
        Sequence { Condition(Check(0)), Probe(|_| read(1), held = 30ms), Action(Act(2)) }
    } [
        "tick 0: check0S read1S =F",
        "tick 10: check0F =F",
        "tick 30: check0S read1S =F",
        "tick 40: check0S read1R =F",
        "tick 60: check0S read1S =F",
        "tick 90: check0S read1S start2S =S",
        "tick 91: check0S read1S start2R =R",
        "tick 92: run2S =S",
        "tick 93: check0S read1S =F",
    ]

    wait_until_runs_while_it_counts { WaitUntil(|_| probe(0), held = |w| w.wait()) } [
        "tick 4294967290 2: probe0S =R",
        "tick 13: probe0S =R",
        "tick 14: probe0S =S",
        "tick 14: probe0F =R",
        "tick 20: probe0S =R",
        "halt:",
        "tick 40: probe0S =R",
        "tick 60: probe0S =S",
        "tick 60 0: probe0F =R",
        "tick 60: probe0S =S",
    ]

    ticks_spent_on_a_wind_down_keep_the_time {
        ReactiveFallback {
            Condition(Check(0), held = 30ms),
            Finally { Action(Act(1)), Action(Act(2)) },
        }
    } [
        "tick 0: check0S start1R =R",
        "tick 30: check0S halted1 start2R =R",
        "tick 40: run2R =R",
        "tick 50: run2S =S",
        "tick 60: check0S =S",
    ]

    a_branch_that_waits_for_a_wind_down_finds_its_time_kept {
        WhileDoElse {
            Condition(Check(0), held = 30ms),
            Action(Act(1)),
            Finally { Action(Act(2)), Action(Act(3)) },
        }
    } [
        "tick 0: check0S start2R =R",
        "tick 30: check0S halted2 start3R =R",
        "tick 40: run3R =R",
        "tick 50: run3S check0S start1R =R",
    ]

    cancel_leaves_a_running_wind_down_its_time {
        Finally { Action(Act(0)), WaitUntil(|_| probe(1), held = 30ms) }
    } [
        "tick 0: start0S probe1S =R",
        "cancel:",
        "tick 20: probe1S =R",
        "cancel:",
        "tick 30: probe1S =F",
    ]

    afresh_starts_it_over { Afresh { Condition(Check(0), held = 30ms) } } [
        "tick 0: check0S =F",
        "tick 30: check0S =F",
    ]
}
