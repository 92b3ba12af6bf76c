//! `until`, the graceful `select`. Each case runs at both paces.

use std::future::ready;
use std::time::Duration;

use bt_core::Status::{Failure, Success};
use bt_core::observe::Recorder;
use bt_core::prelude::*;
use bt_core::{Event, run, run_scheduled};
use tokio::time::{sleep, timeout};

use crate::runner::{Board, after};

// It works for 100 ms and then brakes for 30, and notes when that and the scope end.
bt! {
    tree Ride for Board {
        Scope(exit = |b| b.ticks.push(b.now())) {
            Finally {
                Async(|_| after(100), on_halted = |b| b.halts += 1),
                Async(|_| after(30), on_done = |b, ()| b.ticks.push(b.now())),
            },
        }
    }
}

/// An `async fn`, which panics if it is polled after its end.
async fn stop_after(millis: u64) -> &'static str {
    after(millis).await;
    "stop"
}

macro_rules! at_the_pace_of {
    ($run:ident, $pace:expr) => {
        mod $run {
            use super::*;

            async fn ride(millis: u64) -> (Result<Status, &'static str>, u32, Vec<u32>) {
                let (mut board, mut tree) = (Board::new(), Ride::new());
                let result = $run(&mut tree, &mut board, $pace).until(stop_after(millis)).await;
                assert_eq!(board.ticks.last(), Some(&board.now()));
                (result, board.halts, board.ticks)
            }

            #[tokio::test(start_paused = true)]
            async fn a_tree_that_finishes_first_gives_its_status() {
                assert_eq!(ride(500).await, (Ok(Success), 0, vec![130, 130]));
                let mut tree = bt! { for Board { AlwaysFailure } };
                let result = $run(&mut tree, &mut Board::new(), $pace).until(stop_after(1)).await;
                assert_eq!(result, Ok(Failure));
            }

            #[tokio::test(start_paused = true)]
            async fn a_stop_cancels_the_tree_and_awaits_the_wind_down() {
                assert_eq!(ride(45).await, (Err("stop"), 1, vec![75, 75]));
            }

            #[tokio::test(start_paused = true)]
            async fn a_wind_down_that_is_running_goes_on_to_its_end() {
                assert_eq!(ride(110).await, (Err("stop"), 0, vec![130, 130]));
            }

            #[tokio::test(start_paused = true)]
            async fn with_no_wind_down_it_ends_at_once() {
                let (mut board, mut tree) = (Board::new(), bt! { for Board { Sleep(1min) } });
                assert_eq!($run(&mut tree, &mut board, $pace).until(ready(3)).await, Err(3));
                let result = $run(&mut tree, &mut board, $pace).until(stop_after(7)).await;
                assert_eq!((result, board.now()), (Err("stop"), 7));
            }

            #[tokio::test(start_paused = true)]
            async fn dropping_it_halts_the_tree_as_dropping_a_runner_does() {
                let (mut board, mut tree) = (Board::new(), Ride::new());
                let stopping = $run(&mut tree, &mut board, $pace).until(stop_after(45));
                timeout(Duration::from_millis(50), stopping).await.unwrap_err();
                assert_eq!((board.halts, board.ticks), (1, vec![50]));
            }

            #[tokio::test(start_paused = true)]
            async fn an_observer_sees_the_cancellation_in_a_spawned_task() {
                let task = tokio::spawn(async {
                    let (mut board, mut tree) = (Board::new(), Ride::new());
                    let mut recorder = Recorder::<8>::new();
                    let runner = $run(&mut tree, &mut board, $pace).observed(&mut recorder);
                    assert_eq!(runner.until(stop_after(45)).await, Err("stop"));
                    recorder.events().last().map(|(node, event)| (node.index(), event))
                });
                assert_eq!(task.await.unwrap(), Some((0, Event::Halted)));
            }
        }
    };
}

at_the_pace_of!(run, || after(1_000));
at_the_pace_of!(run_scheduled, sleep);
