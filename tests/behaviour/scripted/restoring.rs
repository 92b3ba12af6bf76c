//! What a restored tree goes on with, and what it owes.

use crate::script::{Act, Check, Token, abort, enter, exit, probe, token};

restored! {
    what_finished_after_the_snapshot_runs_again {
        Repeat(2) { Sequence { Action(Act(0)), Action(Act(1)), Action(Act(2)) } }
    } [
        "tick: start0S start1R =R",
        "tick: run1S start2S start0S start1R =R",
        "save: =S",
        "tick: run1S start2R =R",
        "restart 0:",
        "tick: Resumed#0 Resumed#1 Resumed#2 Started#4 again1R Returned#4R Returned#2R Returned#1R Returned#0R =R",
        "tick: run1S start2S =S",
    ]

    the_time_asleep_comes_off_the_timers_on_a_new_clock {
        Sleep(100ms)
    } [
        "tick 5000: =R",
        "save 5030: =S",
        "restart 50:",
        "tick 7: =R",
        "tick 26: =R",
        "tick 27: =S",
        "restart 4000000:",
        "tick 0: =S",
    ]

    there_is_no_snapshot_while_a_branch_that_was_left_winds_down {
        Switch(|w| w.mode) { 0 => Finally { AlwaysRunning, Action(Act(0)) }, _ => AlwaysRunning }
    } [
        "tick 0 0: =R",
        "save: =S",
        "tick 0 1: start0R =R",
        "save: =F",
        "tick: run0S =R",
        "save: =S",
    ]

    there_is_none_while_a_stop_or_a_cancel_waits {
        Suspend(while = |w| w.mode == 1) { Finally { AlwaysRunning, Action(Act(0)) } }
    } [
        "tick 0 0: =R",
        "tick 0 1: start0R =R",
        "save: =F",
        "tick: run0S =R",
        "save: =S",
        "tick 0 0: =R",
        "cancel:",
        "save: =F",
        "tick: start0S =F",
        "save: =S",
    ]

    a_tree_that_no_tick_has_resumed_is_saved_as_it_was {
        Sleep(100ms)
    } [
        "tick 5000: =R",
        "save 5030: =S",
        "restart 10:",
        "save 700: =S",
        "restart 10:",
        "tick 0: =R",
        "tick 49: =R",
        "tick 50: =S",
    ]

    work_that_was_suspended_keeps_its_time_and_owes_nothing {
        Suspend(while = |w| w.mode == 1) { Scope(exit = |_| exit(0)) { Sleep(100ms) } }
    } [
        "tick 0 0: =R",
        "tick 30 1: exit0 =R",
        "save 60: =S",
        "restart 500:",
        "cancel:",
        "restart 500:",
        "tick 0 0: =R",
        "tick 69: =R",
        "tick 70: exit0 =S",
    ]

    a_set_up_that_runs_is_saved_with_what_it_owes {
        Using {
            Let(local: Token = |_| token(0)) { Scope(exit = |_| exit(1)) { Sleep(100ms) } },
            AlwaysRunning,
            Action(Act(2)),
        }
    } ["tick 0: make0 =R", "save 30: =S", "restart 0:", "cancel: exit1 dropped0", "tick: start2S =F"]

    a_restored_node_owes_what_it_owed {
        Suspend(while = |w| w.mode == 1) {
            Scope(enter = |_| enter(0), on_halted = |_| abort(0), exit = |_| exit(0)) {
                Action(Act(1))
            }
        }
    } [
        "tick 0 0: enter0S start1R =R",
        "save: =S",
        "restart 0:",
        "halt: halted1 abort0 exit0",
        "restart 0:",
        "tick 0 1: halted1 abort0 exit0 =R",
        "halt:",
        "restart 0:",
        "tick 0 0: enter0S again1S exit0 =S",
    ]

    a_wind_down_that_is_owed_first_enters_the_scopes_above_it {
        ReactiveSequence {
            Condition(Check(0)),
            Scope(enter = |_| enter(1), exit = |_| exit(1)) {
                Finally { Action(Act(2)), Action(Act(3)) }
            },
        }
    } [
        "tick: check0S enter1S start2R =R",
        "save: =S",
        "restart 0:",
        "tick: check0F enter1S halted2 start3R =R",
        "save: =F",
        "tick: run3S exit1 =F",
        "restart 0:",
        "halt: halted2 exit1",
    ]

    using_sets_up_again {
        Using { Sequence { Action(Act(0)), Action(Act(1)) }, Action(Act(2)), Action(Act(3)) }
    } [
        "tick: start0S start1R =R",
        "save: =S",
        "restart 0:",
        "tick: halted1 start0S start1S start2R =R",
        "save: =S",
        "restart 0:",
        "tick: start0S start1S again2S start3R =R",
        "save: =F",
        "restart 0:",
        "tick: start0F halted2 start3S =F",
    ]

    locals_and_memories_are_saved {
        Sequence {
            RunOnce { Action(Act(0)) },
            SequenceWithMemory {
                Action(Act(1)),
                Let(local: Token = |_| token(2)) {
                    WaitUntil(|_| {
                        local.touch();
                        probe(3)
                    })
                },
            },
        }
    } [
        "tick: start0S start1S =R",
        "tick: make2 local2 touches1 probe3F =R",
        "save: =S",
        "restart 0:",
        "tick: local2 touches2 probe3F =R",
        "halt: dropped2",
        "save: =S",
        "restart 0:",
        "tick: make2 local2 touches1 probe3S dropped2 =S",
    ]

    a_held_that_had_ended_stays_so_and_one_that_counted_starts_over {
        ReactiveSequence { WaitUntil(|_| probe(0), held = 10ms), Action(Act(1)) }
    } [
        "tick 0: probe0S =R",
        "save 5: =S",
        "restart 50:",
        "tick 0: probe0S =R",
        "tick 9: probe0S =R",
        "tick 10: probe0S start1R =R",
        "save: =S",
        "restart 0:",
        "tick 0: probe0S again1R =R",
    ]
}
