//! What each kind of parent does while it waits for the wind-downs of a branch that it halted.

use crate::script::{Act, Check};

everywhere! {
    a_failed_guard_gives_its_result_even_if_it_holds_again {
        ReactiveSequence { Condition(Check(0)), Finally { Action(Act(1)), Action(Act(2)) } }
    } [
        "tick: check0S start1R =R",
        "tick: check0F halted1 start2R =R",
        "tick: run2R =R",
        "tick: run2S =F",
        "tick: check0S start1R =R",
    ]

    a_waiting_timeout_can_be_halted_in_turn {
        ReactiveFallback {
            Condition(Check(0)),
            Timeout(10ms) { Finally { Action(Act(1)), Action(Act(2)) } },
        }
    } [
        "tick 0: check0F start1R =R",
        "tick 10: check0F halted1 start2R =R",
        "tick: check0F run2S =F",
        "tick 20: check0F start1R =R",
        "tick 30: check0F halted1 start2R =R",
        "tick: check0S run2R =R",
        "tick: run2S =S",
        "tick 40: check0F start1R =R",
    ]

    a_parallel_ticks_each_wind_down_once_in_the_tick_that_decides {
        Parallel(success = 1) {
            Finally { Action(Act(0)), Action(Act(1)) },
            Action(Act(2)),
            Finally { Action(Act(3)), Action(Act(4)) },
        }
    } [
        "tick: start0S start1R start2R start3S start4R =R",
        "tick: run1R run2S run4R =R",
        "tick: run1S run4R =R",
        "tick: run4F =S",
        "tick: start0R start2S halted0 start1S =S",
    ]

    a_switch_chooses_afresh_when_the_wind_down_ends {
        Switch(|w| w.mode) {
            0 => Finally { Action(Act(0)), Action(Act(1)) },
            1 => Action(Act(2)),
            _ => Action(Act(3)),
        }
    } [
        "tick 0 0: start0R =R",
        "tick 0 1: halted0 start1R =R",
        "tick 0 0: run1R =R",
        "tick 0 2: run1S start3S =S",
        "tick 0 0: start0R =R",
        "tick 0 1: halted0 start1R =R",
        "tick 0 0: run1S start0R =R",
        "tick 0 1: halted0 start1S start2R =R",
    ]

    a_while_do_else_asks_again_when_the_wind_down_ends {
        WhileDoElse {
            Condition(Check(0)),
            Finally { Action(Act(1)), Action(Act(2)) },
            Action(Act(3)),
        }
    } [
        "tick: check0S start1R =R",
        "tick: check0F halted1 start2R =R",
        "tick: run2R =R",
        "tick: run2S check0S start1R =R",
        "tick: check0F halted1 start2S start3S =S",
    ]

    a_preempted_move_gets_its_three_ticks_to_brake_beside_the_new_action {
        ReactiveFallback(start_first) {
            Sequence { Condition(Check(0)), Action(Act(1)) },
            Finally { Action(Act(2)), Action(Act(3)) },
        }
    } [
        "tick: check0F start2R =R",
        "tick: check0S start1R halted2 start3R =R",
        "tick: run1R run3R =R",
        "tick: run1R run3S =R",
        "tick: run1S =S",
        // With a result it ticks only the wind-down.
        "tick: check0F start2R =R",
        "tick: check0S start1R halted2 start3R =R",
        "tick: run1S run3R =R",
        "tick: run3S =S",
        // A child that winds down starts again in the tick after that has ended.
        "tick: check0F start2R =R",
        "tick: check0S start1R halted2 start3R =R",
        "tick: run1F run3R =R",
        "tick: check0F run3S =R",
        "tick: check0F start2R =R",
    ]

    a_reactive_node_carries_on_several_children {
        ReactiveFallback(start_first) {
            Action(Act(0)),
            Finally { Action(Act(1)), Action(Act(2)) },
            Finally { Action(Act(3)), Action(Act(4)) },
        }
    } [
        "tick: start0F start1F start2S start3R =R",
        "tick: start0F start1R halted3 start4R =R",
        "tick: start0R halted1 start2R run4R =R",
        "tick: run0R run2R run4S =R",
        "halt: halted0 halted2",
    ]
}
