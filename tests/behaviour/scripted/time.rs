//! `Repeat(every)` and `Retry(pause)`, with the deadlines that they ask for.

use crate::script::Act;

everywhere! {
    scheduled:

    every_keeps_its_beat_and_drops_missed_starts { Repeat(6, every = 100ms) { Action(Act(0)) } } [
        "tick 5: start0S =R now",
        "tick 5: =R in100",
        "tick 104: =R in1",
        "tick 130: start0R =R now",
        // It must see the clock often enough to count its wraps.
        "tick 140: run0R =R in2147483648",
        "tick 150: run0S =R now",
        "tick 150: =R in55",
        "tick 205: start0R =R now",
        "tick 560: run0S start0S =R now",
        "tick 560: =R in45",
        "tick 999: start0S =R now",
        "tick 999: =R in6",
        "tick 1005: start0S =S now",
    ]

    every_is_right_across_the_wrap_and_starts_over_after_a_halt {
        Repeat(forever, every = |w| w.wait()) { Action(Act(0)) }
    } [
        "tick 4294967290 1: start0S =R now",
        "tick 3 5: =R in1",
        "tick 4: start0S =R now",
        "tick 4: =R in10",
        "halt:",
        "tick 7 2: start0S =R now",
        "tick 14: =R in13",
        "tick 27: start0F =F now",
        // A period of zero still yields.
        "tick 27 0: start0S =R now",
        "tick: start0S =R now",
    ]

    every_starts_at_the_first_count_at_or_after_each_multiple {
        Repeat(forever, every = 2500us) { Action(Act(0)) }
    } [
        "tick 0: start0S =R now",
        "tick 0: =R in3",
        "tick 3: start0S =R now",
        "tick 3: =R in2",
        "tick 5: start0S =R now",
        "tick 7: =R in1",
        "tick 1003: start0S =R now",
        "tick 1003: =R in2",
    ]

    a_period_below_one_count_starts_a_run_on_each_count {
        Repeat(forever, every = 400us) { Action(Act(0)) }
    } [
        "tick 0: start0S =R now",
        "tick 0: =R in1",
        "tick 1: start0S =R now",
        "tick 1: =R in1",
        "tick 2: start0S =R now",
        "tick 2: =R in1",
    ]

    a_pause_follows_each_failed_attempt_but_the_last { Retry(3, pause = 50ms) { Action(Act(0)) } } [
        "tick 0: start0F =R now",
        "tick 49: =R in1",
        "tick 60: start0R =R now",
        "tick 200: run0R =R event",
        "tick 210: run0F =R now",
        "tick 210: =R in50",
        "tick 260: start0F =F now",
        "tick 260: start0S =S event",
    ]

    a_range_doubles_the_pause_up_to_its_end { Retry(forever, pause = 20ms..70ms) { Action(Act(0)) } } [
        "tick 0: start0F =R now",
        "tick 0: =R in20",
        "tick 20: start0F =R now",
        "tick 20: =R in40",
        "tick 60: start0F =R now",
        "tick 60: =R in70",
        "tick 130: start0F =R now",
        "tick 130: =R in70",
        "halt:",
        "tick 130: start0F =R now",
        "tick 130: =R in20",
    ]

    jitter_scales_a_pause_and_leaves_the_doubling_alone {
        Retry(forever, pause = 20ms..1000ms, jitter = |w| w.jitter()) { Action(Act(0)) }
    } [
        "tick 0 1: start0F =R now",
        "tick 0 0: =R in10",
        "tick 10: start0F =R now",
        "tick 10 1: =R in40",
        "tick 50: start0F =R now",
        "tick 50: =R in40",
    ]

    a_pause_of_zero_is_none { Retry(4, pause = |w| w.wait()) { Action(Act(0)) } } [
        "tick 0 0: start0F =R now",
        "tick: start0R =R now",
        "tick: run0F start0F =R now",
        "tick: start0F =F now",
    ]
}
