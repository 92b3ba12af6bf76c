//! Cases that other behaviour tree libraries have got wrong.

use crate::script::{Act, Check, case};

case! {
    halt_first_halts_b_before_a_starts_and_leaves_b_alone_until_then {
        ReactiveFallback(halt_first) {
            Sequence { Condition(Check(0)), Action(Act(1)) },
            Action(Act(2)),
        }
    } ["tick: check0F start2R =R", "tick: check0F run2R =R", "tick: check0S halted2 start1R =R"]

    retry_halted_after_two_failures_has_three_attempts_again { Retry(3) { Action(Act(0)) } } [
        "tick: start0F =R",
        "tick: start0F =R",
        "halt:",
        "tick: start0F =R",
        "tick: start0F =R",
        "tick: start0F =F",
    ]

    retry_forever_over_an_instant_failure_makes_one_attempt_a_tick {
        Retry(forever) { Action(Act(0)) }
    } ["tick: start0F =R", "tick: start0F =R", "tick: start0F =R", "tick: start0S =S"]

    timeout_halted_at_ninety_percent_gets_its_full_time_again {
        Timeout(100ms) { Action(Act(0)) }
    } [
        "tick 0: start0R =R",
        "tick 90: run0R =R",
        "halt: halted0",
        "tick 90: start0R =R",
        "tick 189: run0R =R",
        "tick 190: halted0 =F",
    ]

    preempted_run_once_runs_its_child_again_and_then_never {
        ReactiveSequence { Condition(Check(0)), RunOnce { Action(Act(1)) } }
    } [
        "tick: check0S start1R =R",
        "tick: check0F halted1 =F",
        "tick: check0S start1R =R",
        "tick: check0S run1S =S",
        "tick: check0S =S",
        "tick: check0F =F",
        "tick: check0S =S",
    ]

    preempted_nested_parallels_halt_each_running_leaf_once {
        ReactiveSequence {
            Condition(Check(0)),
            Parallel {
                Action(Act(1)),
                Parallel { Action(Act(2)), Action(Act(3)), Action(Act(4)) },
                Action(Act(5)),
            },
        }
    } [
        "tick: check0S start1R start2R start3S start4R start5R =R",
        "tick: check0F halted1 halted2 halted4 halted5 =F",
        "halt:",
    ]

    sequence_under_a_reactive_sequence_does_not_run_a_again {
        ReactiveSequence { Condition(Check(0)), Sequence { Action(Act(1)), Action(Act(2)) } }
    } ["tick: check0S start1S start2R =R", "tick: check0S run2R =R", "tick: check0S run2S =S"]

    if_then_else_starts_a_again_after_it_failed { IfThenElse { Action(Act(0)), Action(Act(1)) } } [
        "tick: start0F =F",
        "tick: start0S start1S =S",
    ]

    while_do_else_starts_a_again_while_b_runs { WhileDoElse(start_first) { Action(Act(0)), Action(Act(1)) } } [
        "tick: start0S start1R =R",
        "tick: start0S run1R =R",
    ]
}
