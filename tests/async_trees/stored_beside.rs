//! Named trees whose futures have no written type, and are stored beside them.

use std::future::ready;
use std::hint::black_box;
use std::pin::pin;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_core::{Fallible, NodeState, run, run_scheduled};
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};

use crate::leaves::Rig;
use crate::runner::{Board, after};

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    const tree Travel(name: &'static str) for Rig {
        Finally {
            Async(|r| r.job(name, 9), on_halted = |r| r.note("on_halted")),
            Async(|r| r.job("brake", 1)),
        }
    }
}

#[test]
fn a_future_is_made_polled_and_dropped_as_in_an_anonymous_tree() {
    let (mut rig, mut tree) = (Rig::default(), pin!(Travel::new("work").with_futures()));
    assert_eq!([tree.tick(&mut rig), tree.tick(&mut rig)], [Running; 2]);
    tree.cancel(&mut rig);
    rig.saw(&["make work", "poll work", "poll work", "drop work", "on_halted"]);
    assert_eq!([tree.tick(&mut rig), tree.tick(&mut rig)], [Running, Failure]);
    rig.saw(&["make brake", "poll brake", "poll brake", "drop brake"]);
}

#[test]
fn dropping_the_store_drops_a_pending_future() {
    let mut rig = Rig::default();
    assert_eq!(pin!(Travel::new("work").with_futures()).tick(&mut rig), Running);
    rig.saw(&["make work", "poll work", "drop work"]);
}

struct Forward;

impl<C> Decorator<C> for Forward {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        child.tick(context)
    }
}

#[test]
fn each_use_of_a_subtree_has_futures_of_its_own() {
    bt! {
        tree Named for Rig {
            Parallel {
                Decorator(Forward) { SubTree(Travel::new("a")) },
                SubTree(|_| Travel::new("b")),
            }
        }
    }
    let anonymous = bt! {
        for Rig {
            Parallel {
                Decorator(Forward) { SubTree(Travel::new("a").with_futures()) },
                SubTree(|_| Travel::new("b").with_futures()),
            }
        }
    };
    let trees: [&mut dyn Tree<Rig>; 2] =
        [&mut pin!(Named::new().with_futures()), &mut pin!(anonymous)];
    for tree in trees {
        let mut rig = Rig::default();
        assert_eq!([tree.tick(&mut rig), tree.tick(&mut rig)], [Running; 2]);
        rig.saw(&["make a", "poll a", "make b", "poll b", "poll a", "poll b"]);
        tree.halt(&mut rig);
        rig.saw(&["drop a", "on_halted", "drop b", "on_halted"]);
    }
}

#[test]
fn a_command_in_one_subtree_waits_for_the_futures_of_another() {
    bt! { tree Flee for Rig { Sequence { Condition(|r| r.alarm), Async(|r| r.job("flee", 0)) } } }
    bt! {
        tree Host for Rig {
            ReactiveFallback(halt_first) { SubTree(Flee::new()), SubTree(Travel::new("work")) }
        }
    }
    let (mut rig, mut tree) = (Rig::default(), pin!(Host::new().with_futures()));
    assert_eq!(tree.tick(&mut rig), Running);
    rig.alarm = true;
    assert_eq!(tree.tick(&mut rig), Running);
    rig.saw(&["make work", "poll work", "drop work", "on_halted", "make brake", "poll brake"]);
    assert_eq!(tree.tick(&mut rig), Success);
    rig.saw(&["poll brake", "drop brake", "make flee", "poll flee", "drop flee"]);
}

/// A future with 200 bytes of its own, which it checks after it has been suspended.
async fn fill(byte: u8) -> bool {
    let bytes = black_box([byte; 200]);
    tokio::task::yield_now().await;
    black_box(&bytes).iter().all(|&kept| kept == byte)
}

#[test]
fn futures_that_never_run_together_share_ram_and_the_tree_holds_none() {
    bt! { tree Two for () { Sequence { Async(|()| fill(1)), Async(|()| fill(2)) } } }
    bt! {
        tree InTurn for () {
            Sequence { SubTree(Two::new()), Async(|()| fill(3)), SubTree(Two::new()) }
        }
    }
    bt! { tree Beside for () { Parallel { SubTree(Two::new()), SubTree(InTurn::new()) } } }
    let one = size_of_val(&fill(0));
    assert!(size_of::<Beside>() < 32);
    assert!(size_of_val(&InTurn::new().with_futures()) < one + 48);
    let mut tree = pin!(Beside::new().with_futures());
    assert_eq!([(); 6].map(|()| tree.tick(&mut ()))[4..], [Running, Success]);
}

bt! { const tree Nap for Board { Async(|_| after(15), on_halted = |b| b.halts += 1) } }

#[tokio::test(start_paused = true)]
async fn the_runners_take_it_as_it_is_also_in_a_spawned_task() {
    let task = tokio::spawn(async {
        let (mut board, mut tree) = (Board::new(), const { Nap::new() });
        let periodic = run(&mut tree, &mut board, || after(1_000)).await;
        let mut events = 0;
        let mut count = |_, _| events += 1;
        let scheduled = run_scheduled(&mut tree, &mut board, sleep).observed(&mut count).await;
        (periodic, scheduled, board.now(), events > 0)
    });
    assert_eq!(task.await.unwrap(), (Success, Success, 30, true));
}

#[tokio::test(start_paused = true)]
async fn dropping_a_runner_halts_the_tree_and_the_next_makes_a_new_future() {
    let (mut board, mut tree) = (Board::new(), Nap::new());
    let limit = std::time::Duration::from_millis(10);
    timeout(limit, run_scheduled(&mut tree, &mut board, sleep)).await.unwrap_err();
    assert_eq!(board.halts, 1);
    assert_eq!(run_scheduled(&mut tree, &mut board, sleep).await, Success);
    assert_eq!(board.now(), 25);
}

#[derive(Default)]
struct Modem {
    is_on: bool,
}

impl Modem {
    async fn attach(&mut self) -> Result<(), u8> {
        self.is_on = true;
        after(10).await;
        Err(1)
    }

    async fn power_down(&mut self) -> Result<(), u8> {
        after(5).await;
        self.is_on = false;
        Err(2)
    }
}

#[derive(Debug, PartialEq)]
struct ModemError(u8);

impl From<u8> for ModemError {
    fn from(code: u8) -> Self {
        Self(code)
    }
}

/// It borrows from the tracker for one use, and its modem outlives the futures.
struct Link<'a, 'view> {
    modem: &'a Mutex<Modem>,
    sessions: &'view mut u8,
}

struct Tracker<'a> {
    modem: &'a Mutex<Modem>,
    sessions: u8,
    errors: Vec<ModemError>,
}

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    tree Online<'a> for Link<'a, '_> else ModemError {
        Scope(enter = |l| *l.sessions += 1) {
            Finally {
                Async(|l| async { l.modem.lock().await.attach().await }),
                Async(|l| async { l.modem.lock().await.power_down().await }),
            },
        }
    }
}

#[tokio::test(start_paused = true)]
async fn futures_and_their_errors_work_through_a_view_that_borrows() {
    bt! {
        tree Report<'a> for Tracker<'a> {
            OnError(|t, error: ModemError| t.errors.push(error)) {
                SubTree(
                    Online::<'a>::new(),
                    view = |t| Link { modem: t.modem, sessions: &mut t.sessions },
                ),
            }
        }
    }
    let modem = &Mutex::default();
    let (mut tree, mut tracker) = (Report::new(), Tracker { modem, sessions: 0, errors: vec![] });
    assert_eq!(run(&mut tree, &mut tracker, || after(1_000)).await, Failure);
    assert_eq!((tracker.sessions, tracker.errors), (1, vec![ModemError(1), ModemError(2)]));
    assert!(!modem.lock().await.is_on);
}

#[test]
fn with_futures_lets_errors_out() {
    bt! { tree Attach for Vec<u8> else u8 { Async(|_| async { Err::<(), u8>(3) }) } }
    fn attach() -> impl Fallible<Vec<u8>, u8> {
        Attach::new().with_futures()
    }
    let mut tree = pin!(
        bt! { for Vec<u8> { OnError(|codes, code: u8| codes.push(code)) { SubTree(attach()) } } }
    );
    let mut codes = Vec::new();
    assert_eq!((tree.tick(&mut codes), codes), (Failure, vec![3]));
    assert_eq!(tree.state(), NodeState::Failure);
}

#[test]
fn an_output_travels_in_a_local_which_outlives_the_futures_below_it() {
    struct Noisy(Rig, u8);
    impl Drop for Noisy {
        fn drop(&mut self) {
            self.0.note(format!("drop fix {}", self.1));
        }
    }
    bt! {
        tree Locate for Rig {
            Let(fix: Noisy = |r| Noisy(r.clone(), 0)) {
                Sequence {
                    Async(|_| ready(4), on_done = |_, found: u8| fix.1 = found),
                    Async(|_| ready(fix.1 + 1), on_done = |_, next: u8| fix.1 = next),
                    Async(|r| r.job("send", 9)),
                },
            }
        }
    }
    let (mut rig, mut tree) = (Rig::default(), pin!(Locate::new().with_futures()));
    assert_eq!(tree.tick(&mut rig), Running);
    tree.halt(&mut rig);
    rig.saw(&["make send", "poll send", "drop send", "drop fix 5"]);
}
