//! When a scheduled tick asks for the next.

use crate::script::{Act, Check, Nap, probe, read, take};

everywhere! {
    scheduled:

    running_actions_and_guards_ask_for_nothing_until_something_changes {
        ReactiveSequence { Condition(Check(0)), WaitUntil(|_| probe(1)), Action(Act(2)) }
    } [
        "tick: check0F =F event",
        "tick: check0S probe1S start2S =S event",
        "tick: check0S probe1F =R now",
        "tick: check0S probe1F =R event",
        "tick: check0S probe1S start2R =R now",
        "tick: check0S probe1S run2R =R event",
        "tick: check0S probe1S run2S =S now",
        "tick: check0S probe1S start2R =R now",
        "tick: check0F halted2 =F now",
    ]

    a_change_inside_a_running_branch_asks_for_one_more_tick {
        Parallel { Sequence { Action(Act(0)), Action(Act(1)) }, Action(Act(2)) }
    } [
        "tick: start0R start2R =R now",
        "tick: run0R run2R =R event",
        "tick: run0R run2S =R now",
        "tick: run0R =R event",
        "tick: run0S start1R =R now",
    ]

    the_soonest_deadline_is_asked_for {
        Timeout(100ms) { Parallel { Sleep(30ms), Delay(50ms) { Action(Act(0)) } } }
    } [
        "tick 4294967286: =R now",
        "tick: =R in30",
        "tick 19: =R in1",
        "tick 20: =R now",
        "tick 20: =R in20",
        "tick 45: start0R =R now",
        "tick 45: run0R =R in45",
        "tick 90: halted0 =F now",
    ]

    a_yield_asks_for_now {
        Switch(|w| w.mode) {
            0 => Repeat(forever) { Action(Act(0)) },
            1 => KeepRunningUntilFailure { Action(Act(1)) },
            _ => AsyncFallback { Action(Act(2)), Action(Act(3)), Action(Act(4)) },
        }
    } [
        "tick 0 0: start0S =R now",
        "tick: start0S =R now",
        "tick 0 1: start1S =R now",
        "tick: start1S =R now",
        "tick 0 2: start2F =R now",
        "tick: start3F =R now",
    ]

    a_held_that_counts_asks_for_its_deadline_although_nothing_runs {
        ForceFailure { Condition(Check(0), held = 30ms) }
    } [
        "tick 0: check0F =F event",
        "tick 10: check0S =F in30",
        "tick 25: check0S =F in15",
        "tick 40: check0S =F now",
        "tick 40: check0S =F event",
    ]

    a_reading_that_starts_a_held_over_asks_for_now {
        ReactiveFallback { Probe(|_| !take(0), held = 30ms), Probe(|_| read(1), held = 50ms) }
    } [
        "tick 0: take0S read1F =F event",
        "tick 0: take0F read1F =F in30",
        "tick 10: take0S read1F =F now",
        "tick 10: take0F read1S =F in30",
        "tick 20: take0F read1R =F now",
        "tick 40: take0F =S now",
        "tick 40: take0F =S event",
        "tick 50: take0S read1F =F now",
    ]

    so_does_that_of_a_wait_until { WaitUntil(|_| !take(0), held = 30ms) } [
        "tick 0: take0F =R now",
        "tick 10: take0S =R now",
        "tick 10: take0F =R in30",
    ]

    wake_every_asks_while_its_child_runs { WakeEvery(20ms) { Action(Act(0)) } } [
        "tick 0: start0S =S event",
        "tick 0: start0R =R now",
        "tick 0: run0R =R in20",
        "tick 20: run0R =R in20",
        "tick 25: run0F =F now",
    ]

    an_action_asks_for_its_own_time { Action(Nap::new(0)) } [
        "tick 0: start0R =R now",
        "tick 5: run0R =R in7",
        "tick 12: run0S =S now",
    ]

    a_halted_timeout_asks_for_nothing_and_a_halted_wake_every_for_its_period {
        WakeEvery(500ms) {
            ReactiveSequence {
                Condition(Check(0)),
                WakeEvery(|w| w.wait()) { Timeout(20ms) { Finally { Action(Act(1)), Sleep(80ms) } } },
            }
        }
    } [
        "tick 0 3: check0S start1R =R now",
        "tick 0 1: check0S run1R =R in20",
        "tick 1: check0F halted1 =R now",
        "tick 1: =R in30",
        "cancel:",
        "tick 31: =R in30",
        "tick 61: =R in20",
        "tick 81: =F now",
    ]

    a_halted_wake_every_asks_beside_the_branch_that_took_over {
        ReactiveFallback(start_first) {
            Action(Act(0)),
            WakeEvery(10ms) { Finally { Action(Act(1)), Action(Act(2)) } },
        }
    } [
        "tick 0: start0F start1R =R now",
        "tick 0: start0R halted1 start2R =R now",
        "tick 0: run0R run2R =R in10",
        "tick 10: run0R run2S =R now",
        "tick 10: run0R =R event",
    ]

    a_sequence_with_memory_that_starts_over_asks_for_now {
        SequenceWithMemory { Action(Act(0)), Condition(Check(1)) }
    } [
        "tick: start0S =R now",
        "tick: check1F =F now",
        "tick: check1F =F event",
        "tick: check1S =S now",
        "tick: start0S =R now",
    ]
}
