//! What `docs/async.md` warns of does happen, and what it advises instead works.

use std::future::{pending, poll_fn};
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use bt_core::Status::{Failure, Success};
use bt_core::prelude::*;
use bt_core::{run, run_scheduled};
use tokio::sync::Mutex;
use tokio::task::{consume_budget, unconstrained, yield_now};
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use crate::runner::{Board, after};

const LIMIT: Duration = Duration::from_secs(1);

#[tokio::test(start_paused = true)]
async fn a_period_that_never_ends_stalls_at_a_yield() {
    let mut board = Board::new();
    let mut tree = pin!(bt! { for Board { Repeat(3) { Async(|_| async {}) } } });
    timeout(LIMIT, run(&mut tree, &mut board, pending)).await.unwrap_err();
    assert_eq!(timeout(LIMIT, run_scheduled(&mut tree, &mut board, sleep)).await, Ok(Success));
}

#[tokio::test(start_paused = true)]
async fn a_ticker_that_catches_up_spends_every_attempt_at_once() {
    for (behaviour, attempts) in [
        (MissedTickBehavior::Burst, [95, 95, 95, 95]),
        (MissedTickBehavior::Skip, [95, 95, 100, 110]),
    ] {
        let mut board = Board::new();
        let mut ticker = interval(Duration::from_millis(10));
        ticker.set_missed_tick_behavior(behaviour);
        after(95).await;
        let mut tree = bt! {
            for Board {
                Retry(4) {
                    Action(|b| {
                        b.ticks.push(b.now());
                        false
                    }),
                }
            }
        };
        assert_eq!(run(&mut tree, &mut board, async || _ = ticker.tick().await).await, Failure);
        assert_eq!(board.ticks, attempts);
    }
}

async fn hold(driver: &Mutex<()>, millis: u64) {
    let _driver = driver.lock().await;
    after(millis).await;
}

#[tokio::test(start_paused = true)]
async fn a_guard_that_locks_its_branchs_driver_deadlocks_and_a_reading_beside_it_does_not() {
    let (driver, mut board) = (&Mutex::new(()), Board::new());
    {
        let mut guarded = pin!(bt! {
            for Board {
                WhileDoElse(start_first) {
                    Async(|_| hold(driver, 1)),
                    Async(|_| hold(driver, 20)),
                }
            }
        });
        timeout(LIMIT, run(&mut guarded, &mut board, || after(10))).await.unwrap_err();
    }
    let mut beside = pin!(bt! {
        for Board {
            Parallel(success = 1, failure = 1) {
                Repeat(forever, every = 10ms) { Async(|_| hold(driver, 1)) },
                WhileDoElse { Condition(|b| b.halts == 0), Async(|_| hold(driver, 20)) },
            }
        }
    });
    assert_eq!(timeout(LIMIT, run(&mut beside, &mut board, || after(10))).await, Ok(Success));
}

#[tokio::test(start_paused = true)]
async fn a_spent_budget_suspends_a_guard_which_restarts_the_guarded_action() {
    async fn is_busy() {
        for _ in 0..1_000 {
            consume_budget().await;
        }
    }

    let driver = &Mutex::new(());
    let mut tree = pin!(bt! {
        for Board {
            Parallel {
                Sequence { Sleep(10ms), Async(|_| is_busy()) },
                ReactiveSequence(start_first) {
                    Async(|_| async { drop(driver.lock().await) }),
                    Async(|_| after(50), on_halted = |b| b.halts += 1),
                },
            }
        }
    });
    let mut board = Board::new();
    assert_eq!(run(&mut tree, &mut board, || after(10)).await, Success);
    assert_eq!(board.halts, 1);
    assert_eq!(unconstrained(run(&mut tree, &mut board, || after(10))).await, Success);
    assert_eq!(board.halts, 1);
}

#[tokio::test(start_paused = true)]
async fn a_reading_starves_behind_a_busy_sibling_and_not_before_it() {
    async fn stay_busy() -> bool {
        loop {
            consume_budget().await;
        }
    }

    let (driver, mut board) = (&Mutex::new(()), Board::new());
    let read = |_: &mut Board| async { drop(driver.lock().await) };
    let mut behind =
        pin!(bt! { for Board { Parallel(success = 1) { Async(|_| stay_busy()), Async(read) } } });
    let mut first =
        pin!(bt! { for Board { Parallel(success = 1) { Async(read), Async(|_| stay_busy()) } } });
    {
        let mut runner = pin!(run(&mut behind, &mut board, pending));
        for _ in 0..100 {
            assert!(poll_fn(|task| Poll::Ready(runner.as_mut().poll(task))).await.is_pending());
            yield_now().await;
        }
    }
    assert_eq!(run(&mut first, &mut board, pending).await, Success);
}
