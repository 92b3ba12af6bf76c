//! The nodes that take their children one after another.

use crate::script::{Act, Check, case};

case! {
    sequence_goes_on_until_a_failure_and_resumes_at_the_running_child {
        Sequence { Action(Act(0)), Action(Act(1)), Action(Act(2)) }
    } [
        "tick: start0S start1R =R",
        "tick: run1R =R",
        "tick: run1F =F",
        "tick: start0S start1S start2S =S",
    ]

    fallback_goes_on_until_a_success_and_resumes_at_the_running_child {
        Fallback { Action(Act(0)), Action(Act(1)), Action(Act(2)) }
    } ["tick: start0F start1R =R", "tick: run1S =S", "tick: start0F start1F start2F =F"]

    reactive_sequence_starts_from_its_first_child_and_halts_a_later_one {
        ReactiveSequence(start_first) { Condition(Check(0)), Action(Act(1)), Action(Act(2)) }
    } [
        "tick: check0S start1S start2R =R",
        "tick: check0S start1S run2R =R",
        "tick: check0S start1R halted2 =R",
        "tick: check0F halted1 =F",
        "tick: check0S start1S start2S =S",
    ]

    reactive_fallback_starts_from_its_first_child_and_halts_a_later_one {
        ReactiveFallback(start_first) { Action(Act(0)), Condition(Check(1)), Action(Act(2)) }
    } [
        "tick: start0F check1F start2R =R",
        "tick: start0R halted2 =R",
        "tick: run0F check1F start2R =R",
        "tick: start0F check1S halted2 =S",
        "tick: start0F check1F start2F =F",
    ]

    sequence_with_memory_keeps_its_place_through_failure_and_halt_until_it_succeeds {
        SequenceWithMemory { Action(Act(0)), Action(Act(1)) }
    } [
        "tick: start0S =R",
        "tick: start1F =F",
        "tick: start1R =R",
        "halt: halted1",
        "tick: start1S =S",
        "tick: start0R =R",
        "tick: run0S start1S =S",
    ]

    sequence_with_memory_halted_while_it_yields_halts_no_child {
        SequenceWithMemory { Action(Act(0)), Action(Act(1)) }
    } ["tick: start0S =R", "halt:", "tick: start1R =R"]

    sequence_with_memory_forgets_on_reset {
        SequenceWithMemory { Condition(Check(0)), Condition(Check(1)) }
    } ["tick: check0S =R", "tick: check1F =F", "reset:", "tick: check0S =R"]

    async_sequence_yields_only_after_an_instant_child_that_is_not_its_last {
        AsyncSequence { Action(Act(0)), Action(Act(1)), Action(Act(2)) }
    } [
        "tick: start0S =R",
        "tick: start1R =R",
        "tick: run1S start2S =S",
        "tick: start0S =R",
        "tick: start1F =F",
        "tick: start0R =R",
    ]

    async_fallback_yields_in_the_same_way_and_keeps_no_place_through_a_halt {
        AsyncFallback { Condition(Check(0)), Action(Act(1)), Action(Act(2)) }
    } [
        "tick: check0F =R",
        "halt:",
        "tick: check0F =R",
        "tick: start1R =R",
        "tick: run1F start2F =F",
        "tick: check0S =S",
    ]

    try_catch_skips_the_last_child_when_the_others_succeed {
        TryCatch { Action(Act(0)), Action(Act(1)), Action(Act(2)) }
    } ["tick: start0S start1R =R", "tick: run1S =S"]

    try_catch_runs_the_last_child_on_failure_and_then_fails {
        TryCatch { Action(Act(0)), Action(Act(1)), Action(Act(2)) }
    } ["tick: start0F start2R =R", "tick: run2S =F", "tick: start0S start1F start2F =F"]

    try_catch_does_not_catch_a_halt { TryCatch { Action(Act(0)), Action(Act(1)) } } [
        "tick: start0R =R",
        "halt: halted0",
        "tick: start0F start1R =R",
        "halt: halted1",
        "tick: start0S =S",
    ]
}
