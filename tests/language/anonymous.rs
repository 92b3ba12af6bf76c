//! Anonymous trees are expressions: they capture locals, and functions return them.

use std::future::ready;
use std::pin::pin;
use std::time::Duration;

use bt_core::prelude::*;

use crate::{Log, Push, logged};

#[test]
fn closures_borrow_change_and_consume_locals() {
    let (borrowed, mut changed, owned) = (Log::from([1]), 0, Log::from([2]));
    let tree = bt! {
        for Log {
            Sequence {
                Action(|log| log.extend(&borrowed)),
                Action(|_| changed += 1),
                Action(move |log| log.extend(&owned)),
                Condition(|log| log.starts_with(&borrowed)),
            }
        }
    };
    assert_eq!(logged(tree), [1, 2]);
    assert_eq!((borrowed, changed), (vec![1], 1));
}

#[test]
fn a_move_closure_keeps_its_state_between_ticks() {
    let mut ticks = 0;
    let mut tree = bt! { for Log { Action(move |log| { ticks += 1; log.push(ticks); }) } };
    let mut log = Log::new();
    assert_eq!([tree.tick(&mut log), tree.tick(&mut log)], [Status::Success; 2]);
    assert_eq!(log, [1, 2]);
}

struct Stopped;

impl Clock for Stopped {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        0
    }
}

#[test]
fn a_returned_tree_keeps_its_local_counts_and_durations() {
    fn patient(tries: u8, pause: Duration) -> impl Tree<Stopped> {
        bt! { for Stopped { Retry(tries) { Delay(pause) { AlwaysFailure } } } }
    }
    let mut tree = patient(2, Duration::ZERO);
    assert_eq!([(); 2].map(|()| tree.tick(&mut Stopped)), [Status::Running, Status::Failure]);
}

#[test]
fn a_returned_tree_may_borrow_and_be_embedded() {
    fn extend(numbers: &[u8]) -> impl Tree<Log> {
        bt! { for Log { Action(move |log| log.extend(numbers)) } }
    }
    let tree = bt! { for Log { Sequence { SubTree(extend(&[1, 2])), SubTree(extend(&[3])) } } };
    assert_eq!(logged(tree), [1, 2, 3]);
}

#[test]
fn a_tree_with_a_future_is_returned_as_a_node_and_pinned() {
    fn later(number: u8) -> impl Node<Log> {
        bt! {
            for Log {
                Sequence {
                    Async(move |_| async move { ready(number > 0).await }),
                    Action(Push(number)),
                }
            }
        }
    }
    assert_eq!(logged(pin!(later(1))), [1]);
    assert_eq!(logged(Box::pin(bt! { for Log { SubTree(later(2)) } })), [2]);
}

#[test]
fn a_method_builds_a_tree_from_self() {
    struct Plan {
        number: u8,
        times: usize,
    }
    impl Plan {
        const EXTRA: u8 = 9;

        fn tree(&self) -> impl Tree<Log> {
            bt! {
                for Log {
                    Sequence {
                        Repeat(self.times) { Action(|log| log.push(self.number)) },
                        Retry(Self::EXTRA) { Action(Push(Self::EXTRA)) },
                    }
                }
            }
        }
    }
    assert_eq!(logged(Plan { number: 4, times: 1 }.tree()), [4, 9]);
}

#[test]
fn the_context_may_be_self() {
    struct Robot(u8);
    impl Robot {
        const VOTES: usize = 1;
        const PAUSE: Duration = Duration::from_millis(1);

        fn step(&mut self) {
            self.0 += 1;
        }

        fn behaviour() -> impl Tree<Self> {
            bt! {
                for Self {
                    Parallel(success = Self::VOTES) {
                        Sleep(Self::PAUSE),
                        Sleep(1s),
                        Action(Self::step),
                    }
                }
            }
        }
    }
    impl Clock for Robot {
        const HZ: u32 = 1_000;

        fn now(&self) -> u32 {
            self.0.into()
        }
    }
    let mut robot = Robot(0);
    assert_eq!((Robot::behaviour().tick(&mut robot), robot.0), (Status::Success, 1));
}

#[test]
fn building_a_leaf_may_leave_the_function() {
    fn parsed(text: &str) -> Option<impl Tree<Log>> {
        Some(bt! { for Log { Action(Push(text.parse().ok()?)) } })
    }
    assert_eq!(parsed("7").map(logged), Some(vec![7]));
    assert_eq!(parsed("seven").map(logged), None);
}

#[test]
fn trees_of_different_types_go_in_one_collection() {
    let mut trees: Vec<Box<dyn Tree<Log>>> = vec![
        Box::new(bt! { for Log { Action(Push(1)) } }),
        Box::new(bt!(for Log { AlwaysRunning })),
    ];
    let statuses: Vec<_> = trees.iter_mut().map(|tree| tree.tick(&mut Log::new())).collect();
    assert_eq!(statuses, [Status::Success, Status::Running]);
}
