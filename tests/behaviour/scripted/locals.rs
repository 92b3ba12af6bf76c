//! When the value of a `Let` is made, lent and dropped.

#![allow(unused_variables, reason = "some locals are there only to be dropped")]

use crate::script::{Act, Check, Fault, Token, caught, exit, probe, token, try_token};

everywhere! {
    it_is_made_at_each_start_and_dropped_at_each_end {
        Let(local: Token = |_| token(0)) {
            Sequence {
                WaitUntil(|_| {
                    local.touch();
                    probe(1)
                }),
                Action(Act(2)),
            }
        }
    } [
        "tick: make0 local0 touches1 probe1F =R",
        "tick: local0 touches2 probe1S start2F dropped0 =F",
        "tick: make0 local0 touches1 probe1S start2R =R",
        "halt: halted2 dropped0",
        "halt:",
        "tick: make0 local0 touches1 probe1S start2R =R",
        "cancel: halted2 dropped0",
        "tick: make0 local0 touches1 probe1S start2R =R",
        "reset: halted2 dropped0 reset2",
    ]

    an_err_fails_it_and_reaches_the_handler {
        OnError(|_, fault: Fault| caught(9, fault)) {
            Let(local: Token = |_| try_token(0)) { Action(Act(1)) }
        }
    } ["tick: try0F caught9 fault0 =F", "halt:", "tick: try0S make0 start1S dropped0 =S"]

    the_inner_of_two_shadows_the_outer_and_is_dropped_first {
        Let(local: Token = |_| token(0)) {
            Scope(exit = |_| {
                local.touch();
                exit(1);
            }) {
                Let(local: Token = |_| token(2)) {
                    Scope(exit = |_| {
                        local.touch();
                        exit(3);
                    }) { Action(Act(4)) }
                }
            }
        }
    } [
        "tick: make0 make2 start4R =R",
        "halt: halted4 local2 touches1 exit3 dropped2 local0 touches1 exit1 dropped0",
    ]

    it_outlives_a_wind_down_below_it {
        ReactiveSequence {
            Condition(Check(0)),
            Let(local: Token = |_| token(1)) {
                Finally {
                    Action(Act(2)),
                    WaitUntil(|_| {
                        local.touch();
                        probe(3)
                    }),
                }
            },
        }
    } [
        "tick: check0S make1 start2R =R",
        "tick: check0F halted2 local1 touches1 probe3F =R",
        "tick: local1 touches2 probe3S dropped1 =F",
        "tick: check0S make1 start2R =R",
        "cancel: halted2",
        "tick: local1 touches1 probe3F =R",
        "halt: dropped1",
    ]

    it_is_a_command_and_is_not_made_while_it_is_held_back {
        ReactiveFallback(halt_first) {
            Sequence { Condition(Check(0)), Let(local: Token = |_| token(1)) { AlwaysRunning } },
            Let(local: Token = |_| token(2)) { Finally { Action(Act(3)), Action(Act(4)) } },
        }
    } [
        "tick: check0F make2 start3R =R",
        "tick: check0S halted3 start4R =R",
        "tick: run4S dropped2 make1 =R",
    ]

    unless_it_says_otherwise {
        ReactiveSequence(halt_first) {
            Let(local: Token = |_| token(0), preempts = false) { Condition(Check(1)) },
            Action(Act(2)),
        }
    } ["tick: make0 check1S dropped0 start2R =R", "tick: make0 check1S dropped0 run2R =R"]

    two_live_at_once_when_the_new_branch_starts_first {
        ReactiveFallback(start_first) {
            Sequence { Condition(Check(0)), Let(local: Token = |_| token(1)) { Action(Act(2)) } },
            Let(local: Token = |_| token(3)) { Finally { AlwaysRunning, Action(Act(4)) } },
        }
    } [
        "tick: check0F make3 =R",
        "tick: check0S make1 start2R start4R =R",
        "tick: run2R run4S dropped3 =R",
        "tick: run2S dropped1 =S",
    ]

    a_loop_drops_one_before_it_makes_the_next {
        Repeat(2) { Let(local: Token = |_| token(0)) { Action(Act(1)) } }
    } ["tick: make0 start1R =R", "tick: run1S dropped0 make0 start1S dropped0 =S"]
}
