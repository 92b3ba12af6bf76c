//! Timers and futures that never run together share their RAM, and those that do stay apart.

use std::future::poll_fn;
use std::hint::black_box;
use std::pin::pin;
use std::task::Poll;

use bt_core::prelude::*;

use crate::footprint::size;
use crate::own_nodes::StartAll;
use crate::script::{Act, Check, Job, World, case, play};

#[test]
fn timers_that_never_run_together_take_four_bytes_in_all() {
    let one = size!(Sleep(1s));
    let many = size! {
        Sequence {
            Sleep(1s),
            Fallback { Timeout(2s) { AlwaysRunning }, Delay(3s) { Sleep(4s) } },
            Switch(|w| w.mode) { 0 => Sleep(5s), _ => Sleep(6s) },
            IfThenElse { Sleep(7s), Sleep(8s), Sleep(9s) },
            TryCatch { Sleep(10s), Sleep(11s) },
        }
    };
    let anonymous = bt! { for World { Sequence { Sleep(1s), Sleep(2s), Sleep(3s), Sleep(4s) } } };
    assert_eq!([many, size_of_val(&anonymous)], [one; 2]);
    assert_eq!(
        size!(Finally { Sleep(1s), Sleep(2s) }),
        size!(Finally { Sleep(1s), AlwaysRunning })
    );
}

#[test]
fn the_timers_of_loops_are_shared_too() {
    let many = size! {
        Sequence {
            Repeat(forever, every = 1s) { AlwaysSuccess },
            Retry(forever, pause = 2s) { Sleep(3s) },
            Repeat(forever, every = 4s) { AlwaysSuccess },
            Sleep(5s),
        }
    };
    assert_eq!(many, size!(Retry(forever, pause = 1s) { AlwaysFailure }));
}

/// A future with so many bytes of its own, which it checks after it has been suspended.
async fn fill<const BYTES: usize>(byte: u8) -> bool {
    let bytes = black_box([byte; BYTES]);
    let mut first = true;
    poll_fn(move |_| if std::mem::take(&mut first) { Poll::Pending } else { Poll::Ready(()) })
        .await;
    black_box(&bytes).iter().all(|&kept| kept == byte)
}

#[test]
fn futures_that_never_run_together_take_little_more_than_the_largest() {
    let tree = bt! {
        for World {
            Sequence {
                Async(|_| fill::<256>(1)),
                Async(|_| fill::<255>(2)),
                Fallback { Inverter { Async(|_| fill::<254>(3)) }, Async(|_| fill::<253>(4)) },
                Switch(|w| w.mode) {
                    0 => Async(|_| fill::<252>(5)),
                    _ => Async(|_| fill::<251>(6)),
                },
                Finally { Async(|_| fill::<250>(7)), Async(|_| fill::<249>(8)) },
            }
        }
    };
    let (size, largest) = (size_of_val(&tree), size_of_val(&fill::<256>(0)));
    assert!(size * 10 <= largest * 11, "{size} bytes beside {largest}");
    let (mut tree, mut world) = (pin!(tree), World::at(0, 0));
    assert_eq!([(); 7].map(|()| tree.tick(&mut world)), [Status::Running; 7]);
    assert_eq!(tree.tick(&mut world), Status::Success);
}

case! {
    a_timer_in_a_guard_leaves_the_later_timer_alone {
        ReactiveSequence { Timeout(5ms) { Condition(Check(0)) }, Sleep(20ms) }
    } ["tick 0: check0S =R", "tick 19: check0S =R", "tick 20: check0S =S"]

    a_timer_in_a_question_leaves_the_branchs_timer_alone {
        WhileDoElse { Sleep(5ms), Sleep(12ms), Sleep(1s) }
    } ["tick 0: =R", "tick 5: =R", "tick 11: =R", "tick 16: =R", "tick 16: =R", "tick 21: =S"]

    parallel_timers_keep_their_own_starts {
        Parallel { Sleep(20ms), Sequence { Sleep(5ms), Sleep(5ms), Sleep(5ms) } }
    } ["tick 0: =R", "tick 5: =R", "tick 10: =R", "tick 15: =R", "tick 19: =R", "tick 20: =S"]

    timers_below_a_users_node_keep_their_own_starts {
        Control(StartAll(9)) { Delay(20ms) { Action(Act(0)) }, Sleep(5ms) }
    } ["tick 0: return9R =R", "tick 5: return9R =R", "tick 6: return9R =R", "tick 20: start0S return9S =S"]

    a_wind_downs_timer_and_a_guards_stay_apart {
        ReactiveFallback(halt_first) {
            Sequence { Condition(Check(0)), Sleep(5ms), Sleep(30ms), Action(Act(1)) },
            Finally { Sleep(1s), Delay(20ms) { Action(Act(2)) } },
        }
    } [
        "tick 0: check0F =R",
        "tick 10: check0S =R",
        "tick 15: =R",
        "tick 29: =R",
        "tick 30: start2S =R",
        "tick 44: =R",
        "tick 45: start1S =S",
    ]

    a_loops_period_outlasts_the_timers_of_its_runs {
        Repeat(2, every = 20ms) { Sequence { Action(Act(0)), Sleep(5ms), Sleep(5ms) } }
    } ["tick 0: start0S =R", "tick 5: =R", "tick 10: =R", "tick 19: =R", "tick 20: start0F =F"]

    a_held_time_outlasts_the_timers_after_it {
        Fallback { Condition(Check(0), held = 20ms), Timeout(5ms) { Action(Act(1)) } }
    } ["tick 0: check0S start1S =S", "tick 19: check0S start1S =S", "tick 20: check0S =S"]
}

#[test]
fn futures_that_overlap_are_not_dropped_for_each_other() {
    let mut tree = pin!(bt! {
        for World {
            ReactiveFallback(start_first) {
                Async(|_| Job::new(0)),
                WhileDoElse(start_first) {
                    Async(|_| Job::new(1)),
                    Parallel {
                        Async(|_| Job::new(2)),
                        Finally { Async(|_| Job::new(3)), Async(|_| Job::new(4)) },
                    },
                },
            }
        }
    });
    let steps = [
        "tick: start0F start1S start2R start3R =R",
        "tick: start0F start1R =R",
        "tick: start0F run1S run2R run3R =R",
        "tick: start0R halted2 halted3 start4R =R",
        "tick: run0R run4R =R",
        "tick: run0S run4S =S",
    ];
    play(&mut tree, &steps);
}
