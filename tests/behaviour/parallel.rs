//! `Parallel`, `ParallelAll` and their thresholds.

use bt_core::prelude::*;

use crate::script::{Act, World, case, play};

const TWO: usize = 2;

/// Declares a test that plays the steps with the thresholds written as literals and as constants.
macro_rules! over_four_actions {
    ($($name:ident: $($node:ident $arguments:tt),+ => $steps:expr;)+) => {$(
        #[test]
        fn $name() {$(
            let mut tree = bt! {
                for World {
                    $node $arguments {
                        Action(Act(0)),
                        Action(Act(1)),
                        Action(Act(2)),
                        Action(Act(3)),
                    }
                }
            };
            play(&mut tree, &$steps);
        )+}
    )+};
}

over_four_actions! {
    it_ends_as_soon_as_enough_succeeded_and_halts_the_rest:
        Parallel(success = 2), Parallel(success = TWO) =>
        ["tick: start0R start1S start2R start3R =R", "tick: run0R run2S halted0 halted3 =S"];

    it_ends_as_soon_as_enough_failed_and_starts_no_more:
        Parallel(failure = 2), Parallel(failure = TWO) =>
        ["tick: start0F start1R start2F halted1 =F"];

    failure_left_out_follows_from_success:
        Parallel(success = 2), Parallel(success = TWO) =>
        ["tick: start0F start1F start2R start3R =R", "tick: run2F halted3 =F"];

    success_left_out_follows_from_failure:
        Parallel(failure = 2), Parallel(failure = TWO) =>
        ["tick: start0S start1S start2F start3R =R", "tick: run3S =S"];

    it_fails_as_soon_as_success_is_out_of_reach:
        Parallel(success = 3, failure = 4), Parallel(failure = TWO * 2, success = TWO + 1) =>
        ["tick: start0F start1R start2F halted1 =F"];

    it_fails_at_its_threshold_while_success_is_within_reach:
        Parallel(success = 1, failure = 2), Parallel(success = 1, failure = TWO) =>
        ["tick: start0F start1R start2F halted1 =F"];

    a_new_run_counts_from_zero:
        Parallel(success = 2, failure = 2), Parallel(success = TWO, failure = TWO) => [
            "tick: start0S start1F start2R start3R =R",
            "halt: halted2 halted3",
            "tick: start0F start1S start2R start3S halted2 =S",
            "tick: start0S start1F start2R start3R =R",
        ];

    parallel_all_waits_for_all_and_fails_at_its_threshold:
        ParallelAll(failure = 2), ParallelAll(failure = TWO) => [
            "tick: start0F start1F start2F start3R =R",
            "tick: run3S =F",
            "tick: start0F start1S start2R start3S =R",
            "tick: run2S =S",
        ];
}

case! {
    without_thresholds_all_must_succeed { Parallel { Action(Act(0)), Action(Act(1)) } } [
        "tick: start0S start1R =R",
        "tick: run1S =S",
        "tick: start0R start1F halted0 =F",
    ]

    parallel_all_fails_on_one_failure_by_default {
        ParallelAll { Action(Act(0)), Action(Act(1)) }
    } [
        "tick: start0F start1R =R",
        "tick: run1S =F",
        "tick: start0S start1S =S",
    ]
}

#[test]
fn a_threshold_may_be_a_const_generic() {
    bt! {
        tree Quorum<const VOTES: usize> for World {
            Parallel(success = VOTES) { Action(Act(0)), Action(Act(1)) }
        }
    }
    play(&mut Quorum::<1>::new(), &["tick: start0S =S"]);
    play(&mut Quorum::<2>::new(), &["tick: start0S start1F =F"]);
}
