//! Deep trees build at rustc's default recursion limit.

use bt_core::outline::NodeInfo;
use bt_core::prelude::*;

use crate::Log;

/// Declares `Deep`, with four levels for each `x`. The next level is the child after `$siblings`.
macro_rules! nest {
    ($levels:tt $siblings:tt) => {
        nest!($levels $siblings Action(|_| Status::Running, on_halted = |log| log.push(1)));
    };
    ([] $siblings:tt $($node:tt)+) => {
        bt! { tree Deep for Log { $($node)+ } }

        fn anonymous() -> impl Tree<Log> + Send + Sync {
            bt! { for Log { $($node)+ } }
        }
    };
    ([x $($levels:tt)*] { $($siblings:tt)+ } $($node:tt)+) => {
        nest!([$($levels)*] { $($siblings)+ } Sequence {
            $($siblings)+,
            ReactiveSequence(halt_first) {
                $($siblings)+,
                Parallel { $($siblings)+, ReactiveSequence(start_first) { $($siblings)+, $($node)+ } },
            },
        });
    };
}

fn step(log: &mut Log) {
    log.push(0);
}

fn assert_reaches_the_bottom(mut tree: impl Tree<Log> + Send + Sync, depth: usize, steps: usize) {
    assert_eq!(tree.outline().nodes().map(NodeInfo::depth).max(), Some(depth + 1));
    let mut log = Log::new();
    assert_eq!(tree.tick(&mut log), Status::Running);
    assert_eq!(log.len(), steps);
    tree.reset(&mut log);
    assert_eq!(log[steps..], [1]);
}

#[test]
fn thirty_two_levels_of_three_children() {
    nest!([x x x x x x x x] { Action(step), Action(|log| log.push(0)) });
    assert_reaches_the_bottom(Deep::new(), 32, 32 * 2);
    assert_reaches_the_bottom(anonymous(), 32, 32 * 2);
}

#[test]
fn sixteen_levels_of_eight_children() {
    nest!([x x x x] {
        Action(step), Action(step), Action(step), Action(step),
        Action(step), Action(step), Action(step)
    });
    assert_reaches_the_bottom(Deep::new(), 16, 16 * 7);
    assert_reaches_the_bottom(anonymous(), 16, 16 * 7);
}

#[test]
fn forty_levels_of_children_that_run_side_by_side() {
    macro_rules! side_by_side {
        ([] $($node:tt)+) => { nest!([] {} $($node)+); };
        ([x $($levels:tt)*] $($node:tt)+) => {
            side_by_side!([$($levels)*] Parallel { Action(step), Parallel { Action(step), $($node)+ } });
        };
    }
    side_by_side! {
        [x x x x x x x x x x x x x x x x x x x x]
        Action(|_| Status::Running, on_halted = |log| log.push(1))
    }
    assert_reaches_the_bottom(Deep::new(), 40, 40);
    assert_reaches_the_bottom(anonymous(), 40, 40);
}
