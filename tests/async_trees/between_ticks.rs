//! What a runner's caller can do between ticks. Each case runs at both paces.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Waker};
use std::time::Duration;

use bt_core::Status::{Failure, Success};
use bt_core::observe::Recorder;
use bt_core::prelude::*;
use bt_core::{Event, NodeState, run, run_scheduled};
use tokio::time::{sleep, timeout};

use crate::Wakes;
use crate::runner::{Board, after, busy_for};

/// Works for a second, and then brakes for 30 ms. It notes when the brake and the scope end.
fn braking() -> impl Node<Board> {
    bt! {
        for Board {
            Scope(exit = |b| b.ticks.push(b.now())) {
                Finally {
                    Async(|_| after(1_000), on_halted = |b| b.halts += 1),
                    Sequence {
                        Async(|_| after(10)),
                        Sleep(20ms),
                        Action(|b| b.ticks.push(b.now())),
                    },
                },
            }
        }
    }
}

bt! {
    #[derive(Clone, serde::Serialize)]
    tree Errand for Board { Sequence { Async(|_| after(20)), Sleep(100ms), Async(|_| after(10)) } }
}

/// Drives `runner` for some milliseconds, in which it must not finish.
async fn drive(millis: u64, runner: impl Future<Output = Status>) {
    timeout(Duration::from_millis(millis), runner).await.unwrap_err();
}

/// Lets a runner settle, with a new waker at each poll, and then cancels it.
macro_rules! assert_cancel_wakes {
    ($runner:ident) => {
        let tasks = [(); 3].map(|()| Arc::new(Wakes::default()));
        for task in &tasks {
            let waker = Waker::from(task.clone());
            assert!($runner.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
        }
        assert_eq!(tasks[2].count(), 0);
        $runner.as_mut().cancel();
        assert_ne!(tasks[2].count(), 0);
    };
}

macro_rules! at_the_pace_of {
    ($run:ident, $pace:expr) => {
        mod $run {
            use super::*;

            #[tokio::test(start_paused = true)]
            async fn the_tree_sees_a_change_of_the_context_at_the_next_poll() {
                let mut board = Board::new();
                let mut tree = bt! { for Board { WaitUntil(|b| b.halts == 7) } };
                let mut runner = pin!($run(&mut tree, &mut board, $pace));
                drive(25, runner.as_mut()).await;
                runner.as_mut().context().halts = 7;
                assert_eq!(runner.as_mut().await, Success);
                assert_eq!(runner.context().now(), 25);
            }

            #[tokio::test(start_paused = true)]
            async fn a_snapshot_has_what_is_left_to_do() {
                let (mut board, mut tree) = (Board::new(), Errand::new());
                let snapshot = {
                    let mut runner = pin!($run(&mut tree, &mut board, $pace));
                    drive(60, runner.as_mut()).await;
                    runner.snapshot().unwrap()
                };
                let (mut board, mut tree) = (Board::new(), Errand::new());
                tree.restore(&snapshot, Duration::ZERO).unwrap();
                assert_eq!($run(&mut tree, &mut board, $pace).await, Success);
                assert_eq!(board.now(), 70, "what was left of the sleep, and the last future");
            }

            #[tokio::test(start_paused = true)]
            async fn one_poll_is_one_tick_and_the_observer_can_be_read_after_each() {
                let (mut board, mut recorder) = (Board::new(), Recorder::<16>::new());
                let mut tree = bt! { for Board { Sleep(20ms) } };
                let mut runner = pin!($run(&mut tree, &mut board, $pace).observed(&mut recorder));
                let status = poll_fn(|task| {
                    let poll = runner.as_mut().poll(task);
                    let recorder = runner.as_mut().observer();
                    let results = recorder.events().filter(|e| matches!(e.1, Event::Returned(_)));
                    assert_eq!(results.count(), 2, "the root's and the leaf's");
                    recorder.clear();
                    poll
                });
                assert_eq!(status.await, Success);
            }

            #[tokio::test(start_paused = true)]
            async fn cancelling_halts_the_work_at_once_and_waits_for_the_wind_down() {
                let (mut board, mut tree) = (Board::new(), pin!(braking()));
                let mut runner = pin!($run(&mut tree, &mut board, $pace));
                drive(50, runner.as_mut()).await;
                runner.as_mut().cancel();
                assert_eq!(runner.as_mut().context().halts, 1);
                drive(15, runner.as_mut()).await;
                runner.as_mut().cancel();

                // Neither the second `cancel` nor a poll after the end starts anything.
                assert_eq!([runner.as_mut().await, runner.as_mut().await], [Failure; 2]);
                let board = runner.context();
                assert_eq!((board.halts, &board.ticks[..], board.now()), (1, &[80, 80][..], 80));
            }

            #[tokio::test(start_paused = true)]
            async fn cancelling_wakes_the_task_that_polled_it_last() {
                let (mut board, mut recorder) = (Board::new(), Recorder::<64>::new());
                let mut tree = pin!(braking());
                {
                    let mut runner = pin!($run(&mut tree, &mut board, $pace));
                    assert_cancel_wakes!(runner);
                }
                // With no wind-down, the runner has its result to give.
                let mut tree = bt! { for Board { AlwaysRunning } };
                let mut runner = pin!($run(&mut tree, &mut board, $pace).observed(&mut recorder));
                assert_cancel_wakes!(runner);
            }

            #[tokio::test(start_paused = true)]
            async fn cancelling_never_starts_a_run() {
                let (mut board, mut tree) = (Board::new(), pin!(busy_for(50)));
                for millis in [None, Some(20), Some(70)] {
                    let mut runner = pin!($run(&mut tree, &mut board, $pace));
                    if let Some(millis) = millis {
                        let limit = Duration::from_millis(millis);
                        assert_eq!(timeout(limit, runner.as_mut()).await.is_ok(), millis > 50);
                    }
                    runner.as_mut().context().ticks.clear();
                    runner.as_mut().cancel();
                    assert_eq!(runner.as_mut().await, Failure);
                    assert_eq!(runner.context().ticks, []);
                }
                assert_eq!(board.halts, 1);
            }

            #[tokio::test(start_paused = true)]
            async fn a_new_runner_winds_down_a_tree_that_was_cancelled_already() {
                let (mut board, mut tree) = (Board::new(), pin!(braking()));
                assert_eq!(tree.tick(&mut board), Status::Running);
                tree.cancel(&mut board);
                let mut runner = pin!($run(&mut tree, &mut board, $pace));
                runner.as_mut().cancel();
                assert_eq!(runner.as_mut().await, Failure);
                assert_eq!(runner.context().ticks, [30, 30]);
            }

            #[tokio::test(start_paused = true)]
            async fn dropping_it_starts_no_wind_down_and_cuts_a_running_one_short() {
                for (cancels, end) in [(false, 50), (true, 55)] {
                    let (mut board, mut tree) = (Board::new(), pin!(braking()));
                    {
                        let mut runner = pin!($run(&mut tree, &mut board, $pace));
                        drive(50, runner.as_mut()).await;
                        if cancels {
                            runner.as_mut().cancel();
                            drive(5, runner).await;
                        }
                    }
                    assert_eq!((tree.state(), board.ticks), (NodeState::Idle, vec![end]));
                }
            }

            #[tokio::test(start_paused = true)]
            async fn the_observer_sees_a_cancellation_as_one_halt_of_the_root() {
                let (mut board, mut tree) = (Board::new(), pin!(braking()));
                let mut recorder = Recorder::<64>::new();
                {
                    let runner = $run(&mut tree, &mut board, $pace).observed(&mut recorder);
                    let mut runner = pin!(runner);
                    drive(50, runner.as_mut()).await;
                    runner.as_mut().observer().clear();
                    runner.as_mut().cancel();
                    assert_eq!(runner.await, Failure);
                }
                let root = recorder.events().filter(|(node, _)| node.index() == 0);
                assert_eq!(root.map(|e| e.1).collect::<Vec<_>>(), [Event::Halting, Event::Halted]);
            }
        }
    };
}

at_the_pace_of!(run, || after(10));
at_the_pace_of!(run_scheduled, sleep);

#[tokio::test(start_paused = true)]
async fn a_tree_behind_dyn_can_be_cancelled_in_a_spawned_task() {
    let task = tokio::spawn(async {
        let (mut board, mut tree) = (Board::new(), pin!(braking()));
        let tree: &mut (dyn Tree<Board> + Send) = &mut tree;
        let mut runner = pin!(run(tree, &mut board, || after(10)));
        drive(50, runner.as_mut()).await;
        runner.as_mut().cancel();
        (runner.as_mut().await, runner.context().now())
    });
    assert_eq!(task.await.unwrap(), (Failure, 80));
}
