//! A tick that is kept from a `Condition` or `Probe` only by a built-in wait keeps its `held` time.

use crate::script::{Act, Check, probe};

everywhere! {
    between_the_runs_of_every {
        Repeat(forever, every = 20ms) { Inverter { Condition(Check(0), held = 40ms) } }
    } [
        "tick 0: check0S =R",
        "tick 10: =R",
        "tick 20: check0S =R",
        "tick 30: =R",
        "tick 40: check0S =F",
        // A false reading and a halt still start it over.
        "tick 40: check0F =R",
        "tick 60: check0S =R",
        "tick 70: =R",
        "halt:",
        "tick 100: check0S =R",
    ]

    in_a_pause_and_in_a_delay {
        Retry(forever, pause = 10ms) { Delay(10ms) { Probe(|_| probe(0), held = 20ms) } }
    } [
        "tick 0: =R",
        "tick 10: probe0S =R",
        "tick 15: =R",
        "tick 20: =R",
        "tick 25: =R",
        "tick 30: probe0S =S",
    ]

    before_and_after_a_sleep {
        Repeat(forever) {
            Sequence {
                Inverter { Condition(Check(0), held = 40ms) },
                ForceSuccess { Sleep(10ms) },
                Inverter { Condition(Check(1), held = 15ms) },
            }
        }
    } [
        "tick 0: check0S =R",
        "tick 5: =R",
        "tick 10: check1S check0S =R",
        "tick 15: =R",
        "tick 25: check1S =F",
        "tick 30: check0S =R",
        "tick 35: =R",
        "tick 40: check1F check0S =F",
    ]

    but_not_while_an_action_runs {
        Repeat(forever) {
            Sequence { Inverter { Condition(Check(0), held = 20ms) }, Sleep(10ms), Action(Act(1)) }
        }
    } [
        "tick 0: check0S =R",
        "tick 10: start1R =R",
        "tick 20: run1S check0S =R",
        // One that finishes at once does no harm.
        "tick 30: start1S check0S =R",
        "tick 40: start1S check0S =F",
    ]

    nor_while_one_runs_beside_the_wait {
        Retry(forever) {
            Fallback {
                Condition(Check(0), held = 10ms),
                Parallel { Inverter { Sleep(10ms) }, Action(Act(1)) },
            }
        }
    } [
        "tick 0: check0S start1R =R",
        "tick 5: run1R =R",
        "tick 10: halted1 check0S start1S =R",
        "tick 15: =R",
        "tick 20: check0S =S",
    ]

    an_action_in_another_branch_does_not_count {
        Parallel {
            Action(Act(0)),
            Repeat(forever, every = 20ms) { Inverter { Condition(Check(1), held = 20ms) } },
        }
    } ["tick 0: start0R check1S =R", "tick 10: run0R =R", "tick 20: run0R check1S halted0 =F"]

    a_yield_is_no_wait {
        AsyncSequence { Condition(Check(0)), Condition(Check(1), held = 10ms) }
    } ["tick 0: check0S =R", "tick 0: check1S =F", "tick 5: check0S =R", "tick 10: check1S =F"]

    a_wait_until_waits_anew_in_each_run {
        Repeat(2, every = 50ms) { WaitUntil(|_| probe(0), held = 10ms) }
    } [
        "tick 0: probe0S =R",
        "tick 10: probe0S =R",
        "tick 20: =R",
        "tick 50: probe0S =R",
        "tick 60: probe0S =S",
    ]

    a_run_that_goes_another_way_starts_it_over {
        Retry(forever, pause = 10ms) {
            Sequence { Condition(Check(0)), Condition(Check(1), held = 20ms) }
        }
    } [
        "tick 0: check0S check1S =R",
        "tick 10: check0F =R",
        "tick 20: check0S check1S =R",
        "tick 35: check0S check1S =R",
        "tick 40: =R",
        "tick 45: check0S check1S =S",
    ]

    one_tick_of_a_node_that_passes_over_it_is_enough {
        Repeat(forever) {
            Sequence {
                Sleep(10ms),
                Inverter { Condition(Check(0), held = 10ms) },
                Action(Act(1)),
            }
        }
    } [
        "tick 0: =R",
        "tick 10: check0S start1R =R",
        // The first run passes over it, though the second only waits.
        "tick 10: run1S =R",
        "tick 20: check0S start1S =R",
        "tick 30: check0S =F",
    ]

    a_parallel_excuses_children_that_had_finished {
        Repeat(forever) { Parallel { Inverter { Condition(Check(0), held = 20ms) }, Sleep(20ms) } }
    } ["tick 0: check0S =R", "tick 10: =R", "tick 20: check0S =F"]

    a_reactive_node_excuses_the_children_after_the_wait {
        Retry(forever) {
            ReactiveFallback { Inverter { Sleep(10ms) }, Condition(Check(0), held = 10ms) }
        }
    } ["tick 0: =R", "tick 10: check0S =R", "tick 15: =R", "tick 20: check0S =S"]

    if_then_else_excuses_its_question_and_not_its_other_branch {
        Repeat(forever) {
            IfThenElse {
                Condition(Check(0), held = 10ms),
                Inverter { Condition(Check(1), held = 20ms) },
                Sleep(10ms),
            }
        }
    } [
        "tick 0: check0S =R",
        "tick 5: =R",
        "tick 10: check0S check1S =R",
        "tick 10: check0F =R",
        "tick 20: check0S =R",
        "tick 30: check0S check1S =R",
    ]

    while_do_else_excuses_its_branches_while_its_question_waits {
        Repeat(forever) {
            WhileDoElse { Sleep(10ms), Inverter { Condition(Check(0), held = 10ms) } }
        }
    } ["tick 0: =R", "tick 10: check0S =R", "tick 15: =R", "tick 20: check0S =F"]

    try_catch_and_finally_excuse_as_sequences_do {
        Retry(forever) {
            TryCatch {
                Finally { Condition(Check(0), held = 20ms), Sleep(10ms) },
                Sequence { Sleep(10ms), Condition(Check(1)) },
            }
        }
    } [
        "tick 0: check0S =R",
        "tick 10: =R",
        "tick 15: =R",
        "tick 20: check1S check0S =R",
        "tick 30: =S",
    ]

    a_switch_excuses_no_other_arm {
        Switch(|w| w.mode) { 0 => Condition(Check(0), held = 10ms), _ => Sleep(50ms) }
    } ["tick 0 0: check0S =F", "tick 5 1: =R", "tick 10 0: check0S =F", "tick 20: check0S =S"]

    a_halted_branchs_wind_down_decides_for_itself {
        ReactiveFallback(start_first) {
            Action(Act(0)),
            Finally {
                Action(Act(1)),
                Retry(forever, pause = 10ms) { Condition(Check(2), held = 10ms) },
            },
        }
    } [
        "tick 0: start0F start1R =R",
        "tick 0: start0R halted1 check2S =R",
        "tick 5: run0R =R",
        "tick 10: run0R check2S =R",
        "tick 20: run0S =S",
    ]
}
