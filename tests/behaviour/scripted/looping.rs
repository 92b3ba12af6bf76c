//! Forgetting, waiting and looping.

use crate::script::{Act, Check, Heed, abort, enter, exit, read};

everywhere! {
    run_once_under_afresh_runs_at_each_entry_of_its_arm {
        Switch(|w| w.mode) {
            0 => Afresh { ReactiveSequence(start_first) { RunOnce { Action(Act(0)) }, Action(Act(1)) } },
            _ => AlwaysRunning,
        }
    } [
        "tick 0 0: reset0 reset1 start0S start1R =R",
        "tick: run1R =R",
        "tick 0 1: halted1 =R",
        "tick 0 0: reset0 reset1 start0S start1R =R",
    ]

    remedy_a_comes_first_again_in_a_later_run {
        Afresh {
            Retry(3) {
                Fallback {
                    Condition(Check(0)),
                    ForceFailure {
                        SequenceWithMemory { Action(Act(1)), Action(Act(2)), Action(Act(3)) }
                    },
                }
            }
        }
    } [
        "tick: reset1 reset2 reset3 check0F start1S =R",
        "tick: start2S =R",
        "tick: start3F check0S =S",
        "tick: reset1 reset2 reset3 check0F start1S =R",
    ]

    on_parent_start_comes_before_any_child_is_ticked_and_goes_no_deeper {
        Sequence { Action(Heed(0)), Repeat(2) { Action(Heed(1)) }, Action(Heed(2)) }
    } [
        "tick: parent0 parent2 start0R =R",
        "tick: run0S parent1 start1S =R",
        "tick: start1F =F",
        "tick: parent0 parent2 start0F =F",
    ]

    on_parent_start_comes_from_a_root { Action(Heed(0)) } [
        "tick: parent0 start0R =R",
        "tick: run0S =S",
        "tick: parent0 start0R =R",
    ]

    on_parent_start_precedes_what_the_parent_does_itself {
        Sequence {
            Scope(enter = |_| enter(9)) { Action(Heed(0)) },
            Afresh { Action(Heed(1)) },
            Repeat(|w| w.mode) { Action(Heed(2)) },
            Switch(|w| w.mode) { 0 => Action(Heed(3)), _ => Action(Heed(4)) },
        }
    } [
        "tick 0 0: parent0 enter9F =F",
        "tick: parent0 enter9S start0S parent1 reset1 start1S parent2 parent3 parent4 start3R =R",
        "tick 0 1: halted3 start4S =S",
    ]

    a_scopes_on_halted_runs_only_on_a_halt_and_before_exit {
        Scope(on_halted = |_| abort(9), exit = |_| exit(9)) { Action(Act(0)) }
    } [
        "tick: start0S exit9 =S",
        "tick: start0R =R",
        "tick: run0F exit9 =F",
        "tick: start0R =R",
        "halt: halted0 abort9 exit9",
    ]

    wait_until_runs_while_false_and_is_no_command {
        ReactiveSequence(halt_first) { WaitUntil(|_| read(0)), Action(Act(1)) }
    } [
        "tick: read0F =R",
        "tick: read0S start1R =R",
        "tick: read0S run1R =R",
        "tick: read0F halted1 =R",
        "tick: read0R =F",
    ]

    repeat_asks_before_each_run_and_not_during_one { Repeat(while = |_| read(0)) { Action(Act(1)) } } [
        "tick: read0F =S",
        "tick: read0S start1R =R",
        "tick: run1R =R",
        "tick: run1S read0S start1S =R",
        "tick: read0S start1F =F",
        "tick: read0S start1S =R",
        "tick: read0R =F",
        "tick: read0S start1R =R",
        "tick: run1S read0F =S",
    ]

    repeat_asks_after_its_wait_and_not_after_its_last_run {
        Repeat(2, while = |_| read(0), every = 10ms) { Action(Act(1)) }
    } [
        "tick 0: read0S start1S =R",
        "tick 9: =R",
        "tick 10: read0S start1S =S",
        "tick 10: read0S start1S =R",
        "tick 20: read0F =S",
    ]
}
