//! These run on tokio's paused clock, so the times are exact and nothing sleeps.

use std::future::pending;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use bt_core::observe::Recorder;
use bt_core::prelude::*;
use bt_core::{Event, NodeState, run, run_observed};
use tokio::time::{Instant, Sleep, interval, sleep, timeout};

use crate::Wakes;

pub struct Board {
    start: Instant,
    /// When each tick came.
    pub ticks: Vec<u32>,
    pub halts: u32,
}

impl Board {
    pub fn new() -> Self {
        Self { start: Instant::now(), ticks: Vec::new(), halts: 0 }
    }
}

impl Clock for Board {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.start.elapsed().as_millis().try_into().unwrap()
    }
}

pub fn after(millis: u64) -> Sleep {
    sleep(Duration::from_millis(millis))
}

/// Notes every tick, until `tree` finishes.
pub fn timed(tree: impl Node<Board>) -> impl Node<Board> {
    bt! {
        for Board {
            ReactiveSequence(start_first) { Action(|b| b.ticks.push(b.now())), SubTree(tree) }
        }
    }
}

pub fn busy_for(millis: u64) -> impl Node<Board> {
    timed(bt! { for Board { "Work": Async(move |_| after(millis), on_halted = |b| b.halts += 1) } })
}

#[tokio::test(start_paused = true)]
async fn ticks_when_a_future_wakes_it_and_at_no_other_time() {
    let mut board = Board::new();
    let mut tree = pin!(timed(bt! {
        for Board { Sequence { Async(|_| after(30)), Async(|_| after(45)), AlwaysFailure } }
    }));
    assert_eq!(run(&mut tree, &mut board, pending).await, Status::Failure);
    assert_eq!(board.ticks, [0, 30, 75]);
}

#[tokio::test(start_paused = true)]
async fn ticks_every_period_for_nodes_that_wake_nothing() {
    let mut board = Board::new();
    let mut tree = pin!(timed(bt! { for Board { Sleep(25ms) } }));
    assert_eq!(run(&mut tree, &mut board, || after(10)).await, Status::Success);
    assert_eq!(board.ticks, [0, 10, 20, 30]);
}

#[tokio::test(start_paused = true)]
async fn a_wake_up_does_not_put_the_period_off() {
    let mut board = Board::new();
    let mut tree =
        pin!(timed(bt! { for Board { Sequence { Async(|_| after(7)), Async(|_| after(17)) } } }));
    assert_eq!(run(&mut tree, &mut board, || after(10)).await, Status::Success);
    assert_eq!(board.ticks, [0, 7, 10, 20, 24]);
}

#[tokio::test(start_paused = true)]
async fn the_period_may_borrow_a_ticker() {
    let mut board = Board::new();
    let mut ticker = interval(Duration::from_millis(10));
    ticker.reset();
    let status = run(&mut pin!(busy_for(25)), &mut board, async || _ = ticker.tick().await).await;
    assert_eq!(status, Status::Success);
    assert_eq!(board.ticks, [0, 10, 20, 25]);
}

#[test]
fn a_period_that_is_over_at_once_gives_one_tick_a_poll() {
    let mut ticks = 0;
    let mut tree = bt! { for u32 { Repeat(3) { Action(|ticks| *ticks += 1) } } };
    let counter = Arc::new(Wakes::default());
    let waker = Waker::from(counter.clone());
    let mut runner = Box::pin(run(&mut tree, &mut ticks, async || {}));
    for poll in 1..=2 {
        assert_eq!(runner.as_mut().poll(&mut Context::from_waker(&waker)), Poll::Pending);
        assert_eq!(counter.count(), poll);
    }
    drop(runner);
    assert_eq!(ticks, 2);
}

#[tokio::test(start_paused = true)]
async fn dropping_it_halts_the_tree_and_finishing_does_not() {
    let mut board = Board::new();
    let mut tree = pin!(busy_for(50));
    let tree: &mut dyn Tree<Board> = &mut tree;

    timeout(Duration::from_millis(20), run(tree, &mut board, pending)).await.unwrap_err();
    assert_eq!((tree.state(), board.halts), (NodeState::Idle, 1));

    assert_eq!(run(tree, &mut board, pending).await, Status::Success);
    assert_eq!((tree.state(), board.halts, board.now()), (NodeState::Success, 1, 70));
}

#[tokio::test(start_paused = true)]
async fn a_held_time_goes_on_from_one_finished_runner_to_the_next() {
    let mut board = Board::new();
    let mut tree = bt! { for Board { Condition(|b| b.halts == 0, held = 20ms) } };
    assert_eq!(run(&mut tree, &mut board, pending).await, Status::Failure);
    after(20).await;
    assert_eq!(run(&mut tree, &mut board, pending).await, Status::Success);
}

#[tokio::test(start_paused = true)]
async fn dropping_it_unpolled_halts_a_tree_that_was_running() {
    let mut board = Board::new();
    let mut tree = pin!(busy_for(50));
    assert_eq!(tree.tick(&mut board), Status::Running);
    drop(run(&mut tree, &mut board, pending));
    assert_eq!((board.ticks.len(), board.halts), (1, 1));
}

#[tokio::test(start_paused = true)]
async fn run_observed_reports_ticks_and_the_halt_on_drop() {
    let mut board = Board::new();
    let mut tree = pin!(busy_for(50));
    let mut recorder = Recorder::<128>::new();
    let runner = run_observed(&mut tree, &mut board, || after(10), &mut recorder);
    timeout(Duration::from_millis(15), runner).await.unwrap_err();

    let work = tree.outline().find("Work").unwrap().id();
    let events = recorder.events().filter(|(node, _)| *node == work).map(|(_, event)| event);
    // The timeout's own wake-up of the task is the third tick.
    let running = Event::Returned(Status::Running);
    let expected = [Event::Started, running, running, running, Event::Halting, Event::Halted];
    assert_eq!(events.collect::<Vec<_>>(), expected);
}

bt! { tree Pause for Board { Sleep(15ms) } }

#[tokio::test(start_paused = true)]
async fn runs_in_a_spawned_task() {
    let task = tokio::spawn(async {
        let (mut board, mut recorder) = (Board::new(), Recorder::<8>::new());
        let mut ticker = interval(Duration::from_millis(10));
        let mut inline = pin!(bt! {
            for Board {
                Sequence {
                    Condition(|b| b.halts == 0),
                    Async(|_| async { after(5).await }),
                    SubTree(Pause::new(), context = |b| b),
                }
            }
        });
        let mut returned = pin!(busy_for(25));
        [
            run(&mut Pause::new(), &mut board, || after(10)).await,
            run(&mut inline, &mut board, async || after(10).await).await,
            run(&mut returned, &mut board, async move || _ = ticker.tick().await).await,
            run_observed(&mut inline, &mut board, || after(10), &mut recorder).await,
            run_observed(&mut returned, &mut board, pending, &mut |_, _| {}).await,
        ]
    });
    assert_eq!(task.await.unwrap(), [Status::Success; 5]);
}

#[tokio::test(start_paused = true)]
async fn aborting_its_task_halts_the_tree() {
    let (sender, halted) = tokio::sync::oneshot::channel();
    let task = tokio::spawn(async {
        let mut sender = Some(sender);
        let mut tree = bt! {
            for () {
                Action(|()| Status::Running, on_halted = |()| _ = sender.take().unwrap().send(7))
            }
        };
        run(&mut tree, &mut (), || after(10)).await
    });
    after(25).await;
    task.abort();
    assert_eq!(halted.await, Ok(7));
}
