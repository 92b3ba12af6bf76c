//! Futures as the work and the wind-down of a `Finally`.

use std::future::ready;
use std::pin::pin;
use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_core::{NodeState, run};
use tokio::time::timeout;

use crate::leaves::Rig;
use crate::runner::{Board, after};

fn travel() -> impl Node<Rig> {
    bt! {
        for Rig {
            Finally {
                Async(|r| r.job("work", 9)),
                Async(|r| r.job("brake", 1), on_halted = |r| r.note("brake halted")),
            }
        }
    }
}

#[test]
fn a_preempting_future_is_made_only_when_the_wind_down_has_been_dropped() {
    let mut rig = Rig::default();
    let mut tree = pin!(bt! {
        for Rig {
            ReactiveFallback(halt_first) {
                Sequence { Condition(|r| r.alarm), Async(|r| r.job("flee", 0)) },
                SubTree(travel()),
            }
        }
    });
    assert_eq!(tree.tick(&mut rig), Running);
    rig.saw(&["make work", "poll work"]);
    rig.alarm = true;
    assert_eq!(tree.tick(&mut rig), Running);
    rig.saw(&["drop work", "make brake", "poll brake"]);
    assert_eq!(tree.tick(&mut rig), Success);
    rig.saw(&["poll brake", "drop brake", "make flee", "poll flee", "drop flee"]);
}

#[test]
fn a_future_that_runs_beside_a_wind_down_does_not_disturb_it() {
    let mut rig = Rig::default();
    let mut tree = pin!(bt! {
        for Rig {
            ReactiveFallback(start_first) {
                Sequence { Condition(|r| r.alarm), Async(|r| r.job("flee", 9)) },
                Finally { Async(|r| r.job("work", 9)), Async(|r| r.job("brake", 1)) },
            }
        }
    });
    assert_eq!(tree.tick(&mut rig), Running);
    rig.saw(&["make work", "poll work"]);
    rig.alarm = true;
    assert_eq!(tree.tick(&mut rig), Running);
    rig.saw(&["make flee", "poll flee", "drop work", "make brake", "poll brake"]);
    assert_eq!([tree.tick(&mut rig), tree.tick(&mut rig)], [Running; 2]);
    rig.saw(&["poll flee", "poll brake", "drop brake", "poll flee"]);
}

#[test]
fn cancel_drops_the_work_and_leaves_the_wind_down_to_the_ticks() {
    let (mut rig, mut tree) = (Rig::default(), pin!(travel()));
    assert_eq!(tree.tick(&mut rig), Running);
    tree.cancel(&mut rig);
    rig.saw(&["make work", "poll work", "drop work"]);
    assert_eq!([tree.tick(&mut rig), tree.tick(&mut rig)], [Running, Failure]);
    rig.saw(&["make brake", "poll brake", "poll brake", "drop brake"]);
}

#[test]
fn halt_drops_a_wind_down_that_runs_and_makes_none() {
    let (mut rig, mut tree) = (Rig::default(), pin!(travel()));
    assert_eq!(tree.tick(&mut rig), Running);
    tree.halt(&mut rig);
    rig.saw(&["make work", "poll work", "drop work"]);

    assert_eq!(tree.tick(&mut rig), Running);
    tree.cancel(&mut rig);
    rig.saw(&["make work", "poll work", "drop work"]);
    assert_eq!(tree.tick(&mut rig), Running);
    tree.halt(&mut rig);
    rig.saw(&["make brake", "poll brake", "drop brake", "brake halted"]);
    assert_eq!(tree.state(), NodeState::Idle);
}

#[test]
fn the_error_of_a_halted_wind_down_is_reported_and_changes_no_result() {
    let mut tree = pin!(bt! {
        for Vec<u8> {
            OnError(|codes, code: u8| codes.push(code)) {
                Parallel(success = 1) {
                    Finally { AlwaysRunning, Async(|_| ready(Err::<(), u8>(3))) },
                    AlwaysSuccess,
                },
            }
        }
    });
    let mut codes = Vec::new();
    assert_eq!((tree.tick(&mut codes), codes), (Success, vec![3]));
}

#[tokio::test(start_paused = true)]
async fn a_wind_down_that_a_halt_began_gets_the_runners_waker() {
    let mut board = Board::new();
    let mut tree = pin!(bt! {
        for Board {
            Parallel(success = 1) {
                Finally { AlwaysRunning, Async(|_| after(30)) },
                Async(|_| after(10)),
            }
        }
    });
    let runner = run(&mut tree, &mut board, std::future::pending);
    assert_eq!(timeout(Duration::from_secs(1), runner).await, Ok(Success));
    assert_eq!(board.now(), 40);
}
