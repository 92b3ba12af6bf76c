//! `Async::<F>`: futures in named trees.

use std::future::{Ready, ready};
use std::pin::Pin;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_core::run;

use crate::leaves::Rig;
use crate::runner::{Board, after};

type Boxed<T> = Pin<Box<dyn Future<Output = T>>>;

bt! {
    const tree Job(name: &'static str) for Rig {
        Async::<Boxed<()>>(|r| Box::pin(r.job(name, 1)), on_halted = |r| r.note("on_halted"))
    }
}

bt! { tree Both for Rig { Sequence { SubTree(Job::new("a")), SubTree(Job::new("b")) } } }

#[test]
fn it_needs_no_pinning_and_may_move_while_its_future_waits() {
    let mut rig = Rig::default();
    let mut tree = Both::new();
    assert_eq!(tree.tick(&mut rig), Running);
    let mut moved = Box::new(tree);
    assert_eq!(moved.tick(&mut rig), Running);
    moved.halt(&mut rig);
    rig.saw(&["make a", "poll a", "poll a", "drop a", "make b", "poll b", "drop b", "on_halted"]);
}

bt! {
    tree Read(limit: u8) for Vec<u8> {
        OnError(|log, code: u8| log.push(100 + code)) {
            Sequence {
                Async::<Ready<u8>>(
                    |_| ready(5),
                    on_done = |log, value| {
                        log.push(value);
                        value <= limit
                    },
                    else = 1,
                ),
                Async::<Ready<Result<(), u8>>>(|_| ready(Err(2))),
            },
        }
    }
}

#[test]
fn its_output_and_errors_go_where_they_do_in_an_anonymous_tree() {
    let mut log = Vec::new();
    assert_eq!([4, 5].map(|limit| Read::new(limit).tick(&mut log)), [Failure; 2]);
    assert_eq!(log, [5, 101, 5, 102]);
}

bt! {
    tree Wait for Board {
        Async::<Pin<Box<dyn Future<Output = ()> + Send>>>(|_| Box::pin(after(15)))
    }
}

#[tokio::test(start_paused = true)]
async fn its_future_wakes_a_runner_in_a_spawned_task() {
    let task = tokio::spawn(async {
        let mut board = Board::new();
        let status = run(&mut Wait::new(), &mut board, || after(1_000)).await;
        (status, board.now())
    });
    assert_eq!(task.await.unwrap(), (Success, 15));
}
