//! The decorators that take neither a count nor a duration.

use std::convert::Infallible;

use crate::script::{Act, Check, case, enter, exit};

case! {
    inverter { Inverter { Action(Act(0)) } } [
        "tick: start0R =R",
        "tick: run0S =F",
        "tick: start0F =S",
    ]

    force_success { ForceSuccess { Action(Act(0)) } } [
        "tick: start0R =R",
        "tick: run0F =S",
        "tick: start0S =S",
    ]

    force_failure { ForceFailure { Action(Act(0)) } } [
        "tick: start0R =R",
        "tick: run0S =F",
        "tick: start0F =F",
    ]

    keep_running_until_failure_starts_its_child_again_on_the_next_tick {
        KeepRunningUntilFailure { Action(Act(0)) }
    } [
        "tick: start0R =R",
        "tick: run0S =R",
        "tick: start0S =R",
        "halt:",
        "tick: start0R =R",
        "halt: halted0",
        "tick: start0F =F",
    ]

    run_once_remembers_either_result_until_a_reset { RunOnce { Action(Act(0)) } } [
        "tick: start0F =F",
        "tick: =F",
        "halt:",
        "tick: =F",
        "reset: reset0",
        "tick: start0R =R",
        "tick: run0S =S",
        "tick: =S",
    ]

    run_once_does_not_count_a_halted_run { RunOnce { Action(Act(0)) } } [
        "tick: start0R =R",
        "halt: halted0",
        "tick: start0S =S",
    ]

    scope_enters_once_and_exits_once_after_success_failure_or_halt {
        Scope(enter = |_| enter(0), exit = |_| exit(0)) { Action(Act(1)) }
    } [
        "tick: enter0S start1R =R",
        "tick: run1R =R",
        "tick: run1S exit0 =S",
        "tick: enter0S start1F exit0 =F",
        "tick: enter0S start1R =R",
        "halt: halted1 exit0",
        "halt:",
        "tick: enter0S start1R =R",
        "reset: halted1 exit0 reset1",
    ]

    scope_that_cannot_enter_runs_neither_child_nor_exit {
        Scope(enter = |_| enter(0), exit = |_| exit(0)) { Action(Act(1)) }
    } ["tick: enter0F =F", "halt:"]

    scope_without_exit_and_with_an_enter_that_cannot_fail {
        Scope(enter = |_| exit(0)) { Action(Act(1)) }
    } ["tick: exit0 start1R =R", "halt: halted1"]

    scope_without_enter_and_with_an_infallible_exit {
        Scope(exit = |_| { exit(0); Ok::<(), Infallible>(()) }) { Condition(Check(1)) }
    } ["tick: check1S exit0 =S", "tick: check1F exit0 =F"]

    scope_exits_when_halted_while_its_child_waits {
        Timeout(5ms) { Scope(exit = |_| exit(0), enter = |_| enter(0)) { Sleep(10ms) } }
    } ["tick 0: enter0S =R", "tick 5: exit0 =F"]

    scope_exits_and_enters_again_for_each_run {
        Repeat(2) { Scope(enter = |_| enter(0), exit = |_| exit(0)) { Action(Act(1)) } }
    } ["tick: enter0S start1R =R", "tick: run1S exit0 enter0S start1S exit0 =S"]
}
