//! `run_scheduled`, mostly on tokio's paused clock.

use std::cell::{Cell, RefCell};
use std::future::pending;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::observe::Recorder;
use bt_core::prelude::*;
use bt_core::{NodeState, run_scheduled, run_scheduled_in_counts};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use crate::Wakes;
use crate::runner::{Board, after, busy_for};

const LIMIT: Duration = Duration::from_secs(3_600);

/// Notes the time of every tick, until `tree` finishes.
fn timed(tree: impl Node<Board>) -> impl Node<Board> {
    bt! {
        for Board {
            ReactiveSequence {
                Probe(|b| {
                    b.ticks.push(b.now());
                    true
                }),
                SubTree(tree),
            }
        }
    }
}

/// The times at which it woke. A tick may ask for another at once.
fn wake_ups(mut board: Board) -> Vec<u32> {
    board.ticks.dedup();
    board.ticks
}

#[tokio::test(start_paused = true)]
async fn a_sleep_in_counts_gets_what_is_left_of_the_next_deadline() {
    let (mut board, mut asked) = (Board::new(), Vec::new());
    let mut tree = pin!(bt! { for Board { Parallel { Sleep(25ms), Async(|_| after(7)) } } });
    let sleep = |counts: u32| {
        asked.push(counts);
        after(counts.into())
    };
    assert_eq!(run_scheduled_in_counts(&mut tree, &mut board, sleep).await, Success);
    assert_eq!((asked, board.now()), (vec![25, 18], 25));
}

#[tokio::test(start_paused = true)]
async fn wakes_at_deadlines_and_for_futures_and_at_no_other_time() {
    let mut board = Board::new();
    let mut tree = pin!(timed(bt! {
        for Board {
            Sequence {
                Sleep(25ms),
                Timeout(1min) { Async(|_| after(7)) },
                Sleep(10min),
                Timeout(40ms) { AlwaysRunning },
            }
        }
    }));
    assert_eq!(timeout(LIMIT, run_scheduled(&mut tree, &mut board, sleep)).await, Ok(Failure));
    assert_eq!(wake_ups(board), [0, 25, 32, 600_032, 600_072]);
}

#[tokio::test(start_paused = true)]
async fn a_wake_up_neither_puts_a_deadline_off_nor_hides_an_earlier_one() {
    let mut board = Board::new();
    let mut tree = pin!(timed(bt! {
        for Board { Parallel { Sleep(100ms), Sequence { Async(|_| after(30)), Sleep(5ms) } } }
    }));
    assert_eq!(timeout(LIMIT, run_scheduled(&mut tree, &mut board, sleep)).await, Ok(Success));
    assert_eq!(wake_ups(board), [0, 30, 35, 100]);
}

#[tokio::test(start_paused = true)]
async fn a_yield_does_not_stall_a_loop_over_messages_that_are_waiting() {
    let (sender, mut receiver) = mpsc::channel(3);
    for message in 1..=3 {
        sender.send(message).await.unwrap();
    }
    let mut board = Board::new();
    let mut tree = bt! {
        for Board {
            Repeat(3) { PollFn(|b, task| receiver.poll_recv(task).map(|m| b.ticks.extend(m))) }
        }
    };
    assert_eq!(timeout(LIMIT, run_scheduled(&mut tree, &mut board, sleep)).await, Ok(Success));
    assert_eq!((board.now(), board.ticks), (0, vec![1, 2, 3]));
}

#[tokio::test(start_paused = true)]
async fn a_future_whose_output_is_running_is_followed_by_the_next_at_once() {
    let mut board = Board::new();
    let mut tree = pin!(bt! {
        for Board {
            Async(|_| after(10), on_done = |b, ()| if b.now() < 30 { Running } else { Success })
        }
    });
    assert_eq!(timeout(LIMIT, run_scheduled(&mut tree, &mut board, sleep)).await, Ok(Success));
    assert_eq!(board.now(), 30);
}

#[tokio::test(start_paused = true)]
async fn sleep_may_borrow_a_timer_which_it_gets_back_from_a_sleep_cut_short() {
    let mut board = Board::new();
    let mut tree = pin!(bt! { for Board { Parallel { Sleep(100ms), Async(|_| after(30)) } } });
    let mut timer = pin!(after(0));
    let mut ended = Vec::new();
    let runner = run_scheduled(&mut tree, &mut board, async |time| {
        timer.as_mut().reset(Instant::now() + time);
        timer.as_mut().await;
        ended.push(time.as_millis());
    });
    assert_eq!(timeout(LIMIT, runner).await, Ok(Success));
    assert_eq!((board.now(), ended), (100, vec![70]));
}

#[tokio::test(start_paused = true)]
async fn a_sleep_finishes_before_the_tick_so_it_may_drive_the_clock() {
    struct Simulated<'a>(&'a Cell<u32>);

    impl Clock for Simulated<'_> {
        const HZ: u32 = 1;

        fn now(&self) -> u32 {
            self.0.get()
        }
    }

    let seconds = Cell::new(0);
    let mut clock = Simulated(&seconds);
    let mut tree = bt! { for Simulated<'_> { Sequence { Sleep(1min), Sleep(5s) } } };
    let runner = run_scheduled(&mut tree, &mut clock, async |time| {
        sleep(time).await;
        seconds.set(seconds.get() + u32::try_from(time.as_secs()).unwrap());
    });
    assert_eq!((timeout(LIMIT, runner).await, seconds.get()), (Ok(Success), 65));
}

#[tokio::test(start_paused = true)]
async fn dropping_it_halts_the_tree() {
    let mut board = Board::new();
    let mut tree = pin!(busy_for(50));
    let runner = run_scheduled(&mut tree, &mut board, sleep);
    timeout(Duration::from_millis(20), runner).await.unwrap_err();
    assert_eq!((tree.state(), board.halts), (NodeState::Idle, 1));
}

bt! { tree Pause for Board { Sleep(15ms) } }

#[tokio::test(start_paused = true)]
async fn runs_in_a_spawned_task_with_any_kind_of_sleep() {
    let task = tokio::spawn(async {
        let (mut board, mut recorder) = (Board::new(), Recorder::<8>::new());
        let mut tree = pin!(timed(Pause::new()));
        let mut timer = Box::pin(after(0));
        let owning = async move |time| {
            timer.as_mut().reset(Instant::now() + time);
            timer.as_mut().await;
        };
        let statuses = [
            run_scheduled(&mut Pause::new(), &mut board, sleep).await,
            run_scheduled(&mut tree, &mut board, async |time| sleep(time).await).await,
            run_scheduled(&mut tree, &mut board, owning).observed(&mut recorder).await,
        ];
        (statuses, board.now())
    });
    assert_eq!(task.await.unwrap(), ([Success; 3], 45));
}

/// A clock that stands still.
struct Stopped<const HZ: u32>;

impl<const HZ: u32> Clock for Stopped<HZ> {
    const HZ: u32 = HZ;

    fn now(&self) -> u32 {
        0
    }
}

/// How often the third poll, when the tree has settled, wakes its own task.
fn self_wakes(runner: impl Future<Output = Status>) -> usize {
    let mut runner = pin!(runner);
    let counters = [(); 3].map(|()| Arc::new(Wakes::default()));
    for counter in &counters {
        let waker = Waker::from(counter.clone());
        assert_eq!(runner.as_mut().poll(&mut Context::from_waker(&waker)), Poll::Pending);
    }
    counters[2].count()
}

#[test]
fn only_a_yield_or_a_sleep_that_is_over_at_once_wakes_its_own_task() {
    let clock = &mut Stopped::<1_000>;
    let never = async |time| unreachable!("a sleep of {time:?}");
    let mut yields = bt! { for Stopped<1_000> { Repeat(forever) { AlwaysSuccess } } };
    assert_eq!(self_wakes(run_scheduled(&mut yields, clock, never)), 1);
    let mut waits = bt! { for Stopped<1_000> { AlwaysRunning } };
    assert_eq!(self_wakes(run_scheduled(&mut waits, clock, never)), 0);

    let mut sleeps = bt! { for Stopped<1_000> { Sleep(1s) } };
    assert_eq!(self_wakes(run_scheduled(&mut sleeps, clock, |_| pending())), 0);
    assert_eq!(self_wakes(run_scheduled(&mut sleeps, clock, async |_| {})), 1);
}

#[test]
fn counts_become_a_duration_rounded_up() {
    fn asked<const HZ: u32>(time: Duration) -> Duration {
        let mut tree = bt! { for Stopped<HZ> { Sleep(time) } };
        let asked = RefCell::default();
        self_wakes(run_scheduled(&mut tree, &mut Stopped, async |time| _ = asked.replace(time)));
        asked.take()
    }

    assert_eq!(asked::<32_768>(Duration::from_micros(1)), Duration::from_nanos(30_518));
    assert_eq!(asked::<32_768>(Duration::from_secs(2)), Duration::from_secs(2));
    assert_eq!(asked::<1>(Duration::from_secs(1 << 31)), Duration::from_secs(1 << 31));
}
