//! What sees the local of a `Let`. `scripted/locals.rs` has when it is made and dropped.

#![allow(unused_variables, reason = "some locals are there only to be dropped")]

use std::rc::Rc;
use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use crate::everywhere::Forward;

#[derive(Default)]
struct Log {
    seconds: u32,
    seen: Vec<u32>,
}

impl Clock for Log {
    const HZ: u32 = 1;

    fn now(&self) -> u32 {
        self.seconds
    }
}

/// Ticks once a second until the tree has a result.
fn finish(mut tree: impl Tree<Log>) -> (Status, Vec<u32>) {
    let mut log = Log::default();
    let mut statuses = (0..20).map(|second| {
        log.seconds = second;
        tree.tick(&mut log)
    });
    (statuses.find(|&status| status != Running).expect("it ends"), log.seen)
}

/// Declares tests of a tree's result and log, as a named tree and as an anonymous one.
macro_rules! logs {
    ($($name:ident $node:tt => $status:ident $seen:tt)+) => {$(
        #[test]
        fn $name() {
            bt! { tree Named for Log $node }
            assert_eq!(finish(Named::new()), ($status, vec! $seen));
            assert_eq!(finish(bt! { for Log $node }), ($status, vec! $seen));
        }
    )+};
}

fn seven(_: &mut Log) -> u32 {
    7
}

struct Measuring<'a> {
    log: &'a mut Log,
    result: &'a mut u32,
}

bt! { tree Measure for Measuring<'_> { Action(|m| *m.result += 10 + m.log.seconds) } }
bt! { tree Note(value: u32) for Log { Action(|log| log.seen.push(value)) } }

logs! {
    closures_that_write_get_it_mutably_and_the_others_shared {
        Let(n: u32 = seven) {
            Scope(enter = |_| *n += 1, exit = |log| log.seen.push(*n)) {
                Sequence {
                    Action(|_| *n += 1),
                    Probe(|_| std::mem::replace(n, 20) == 9),
                    Condition(|_| *n == 20),
                    Repeat(while = |_| *n < 22) { Action(move |_| *n += 1) },
                    Timeout(1s) { Action(|_| Running, on_halted = |_| *n += 100) },
                }
            }
        }
    } => Failure [122]

    counts_and_durations_see_it {
        Let(n: u32 = |_| 2) {
            Repeat(|_| *n, every = |_| Duration::from_secs(3) * *n) {
                Sequence {
                    Sleep(|_| Duration::from_secs(u64::from(*n))),
                    Action(|log| log.seen.push(log.seconds)),
                }
            }
        }
    } => Success [2, 8]

    a_switch_and_its_guards_see_it {
        Let(n: u32 = seven) {
            Switch(|log| log.seconds + *n) {
                sum if sum < *n + 2 => AlwaysRunning,
                n if n == 9 => AlwaysRunning,
                _ => Action(|log| log.seen.push(log.seconds)),
            }
        }
    } => Success [3]

    an_else_and_a_handler_see_it {
        Let(n: u32 = seven) {
            OnError(|log, code: u32| log.seen.push(code + std::mem::take(n))) {
                Fallback { Condition(|_| false, else = *n * 10), Action(|_| false, else = *n + 1) }
            }
        }
    } => Failure [77, 1]

    names_are_scoped_and_shadowed_as_in_rust {
        Let(n: u32 = seven) {
            Sequence {
                Let(n: String = |_| format!("{n}1")) {
                    Let(other: u32 = |_| 2) {
                        Action(|log| log.seen.push(n.parse::<u32>().unwrap() + *other))
                    }
                },
                Action(|log| log.seen.push(*n)),
                Action(|n| n.seen.push(0)),
            }
        }
    } => Success [73, 7, 0]

    it_is_seen_below_users_nodes {
        Let(n: u32 = seven) {
            Decorator(Forward) {
                Let(m: u32 = |_| *n + 1) {
                    Decorator(Forward) { Action(|log| log.seen.extend([*n, *m])) }
                }
            }
        }
    } => Success [7, 8]

    a_subtree_takes_it_as_an_argument_and_gives_a_result_through_a_view {
        Let(n: u32 = seven) {
            Sequence {
                SubTree(|_| Note::new(*n)),
                SubTree(Measure::new(), view = |log| Measuring { log, result: n }),
                SubTree(|_| Note::new(*n)),
            }
        }
    } => Success [7, 17]

    a_result_is_unwrapped_unless_it_is_the_type {
        Let(n: u32 = |_| "3".parse::<u32>()) {
            Let(kept: Result<u32, u8> = |_| Err::<u32, u8>(1)) {
                Action(|log| log.seen.push(kept.unwrap_or(*n)))
            }
        }
    } => Success [3]

    with_no_handler_an_err_just_fails {
        Let(n: u32 = |_| "three".parse::<u32>()) { Action(|log| log.seen.push(*n)) }
    } => Failure []
}

#[test]
fn it_hides_a_parameter_or_a_variable_but_not_from_its_own_function() {
    bt! {
        tree Named(n: u32) for Log { Let(n: u32 = |_| n + 1) { Action(|log| log.seen.push(*n)) } }
    }
    let n = 1;
    let anonymous = bt! { for Log { Let(n: u32 = |_| n + 1) { Action(|log| log.seen.push(*n)) } } };
    assert_eq!(finish(Named::new(1)), (Success, vec![2]));
    assert_eq!(finish(anonymous), (Success, vec![2]));
}

#[test]
fn dropping_a_running_tree_drops_it() {
    bt! { tree Hold for Rc<()> { Let(share: Rc<()> = |shared| shared.clone()) { AlwaysRunning } } }
    let (mut tree, mut shared) = (Hold::new(), Rc::new(()));
    assert_eq!((tree.tick(&mut shared), Rc::strong_count(&shared)), (Running, 2));
    drop(tree);
    assert_eq!(Rc::strong_count(&shared), 1);
}

#[test]
fn derives_count_it_only_while_it_lives() {
    bt! {
        #[derive(Clone, PartialEq)]
        const tree Chase for u8 { Let(goal: u8 = |now| *now + 5) { WaitUntil(|now| now == goal) } }
    }
    let [mut first, mut second] = [const { Chase::new() }; 2];
    assert_eq!([first.tick(&mut 0), second.tick(&mut 1)], [Running; 2]);
    assert_ne!(first, second);
    assert_eq!([first.clone().tick(&mut 5), second.tick(&mut 5)], [Success, Running]);
    second.halt(&mut 0);
    assert_eq!(second, Chase::new());
}

type Page = [u8; 100];

#[test]
fn those_that_never_run_together_share_their_ram() {
    bt! {
        tree InTurn for () {
            Sequence {
                Let(page: Page = |()| [1; 100]) { Condition(|()| *page == [1; 100]) },
                Fallback {
                    Let(page: [i8; 100] = |()| [2; 100]) { Condition(|()| *page != [2; 100]) },
                    Let(page: Page = |()| [3; 100]) { Condition(|()| *page == [3; 100]) },
                },
            }
        }
    }
    assert!(size_of::<InTurn>() < 120, "{}", size_of::<InTurn>());
    assert_eq!(InTurn::new().tick(&mut ()), Success);
}

#[test]
fn those_below_a_users_control_stay_apart() {
    struct Both;
    impl<C> Control<C> for Both {
        fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
            let _ = children.tick(0, context);
            children.tick(1, context)
        }
    }
    let mut tree = bt! {
        for Vec<u8> {
            Control(Both) {
                Let(page: Page = |_| [1; 100]) {
                    Action(|_| Running, on_halted = |seen| seen.push(page[99])),
                },
                Let(page: Page = |_| [2; 100]) {
                    Action(|_| Running, on_halted = |seen| seen.push(page[99])),
                },
            }
        }
    };
    let mut seen = Vec::new();
    let _ = tree.tick(&mut seen);
    tree.halt(&mut seen);
    assert_eq!(seen, [1, 2]);
}
