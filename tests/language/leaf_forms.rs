//! Every way to name a leaf, a user's node or a subtree.

#![allow(unused_qualifications, reason = "paths are among the forms under test")]

use std::convert::identity;

use bt_core::prelude::*;

use crate::{Log, Push, both_ways, logged};

struct One;

impl Action<Log> for One {
    fn on_running(&mut self, log: &mut Log) -> Status {
        Push(1).on_running(log)
    }
}

struct Length {
    at_least: usize,
}

impl Condition<Log> for Length {
    fn check(&self, log: &Log) -> bool {
        log.len() >= self.at_least
    }
}

struct Fixed<const NUMBER: u8>;

impl<const NUMBER: u8> Fixed<NUMBER> {
    fn new() -> Self {
        Self
    }
}

impl<const NUMBER: u8> Action<Log> for Fixed<NUMBER> {
    fn on_running(&mut self, log: &mut Log) -> Status {
        Push(NUMBER).on_running(log)
    }
}

enum Order {
    Rest,
    Once(u8),
    Twice { number: u8 },
}

impl Order {
    const NINE: Self = Self::Once(9);
}

impl Action<Log> for Order {
    fn on_running(&mut self, log: &mut Log) -> Status {
        match *self {
            Self::Rest => {}
            Self::Once(number) => log.push(number),
            Self::Twice { number } => log.extend([number; 2]),
        }
        Status::Success
    }
}

/// Ticks its last child, or its only one.
struct Last;

impl<C> Control<C> for Last {
    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        children.tick(children.len() - 1, context)
    }
}

impl<C> Decorator<C> for Last {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        child.tick(context)
    }
}

fn push_two(log: &mut Log) {
    log.push(2);
}

fn push<const NUMBER: u8>(log: &mut Log) {
    log.push(NUMBER);
}

fn pushing(number: u8) -> Push {
    Push(number)
}

fn anything<T>(_: &T) -> bool {
    true
}

const SEVEN: Push = Push(7);
const LENGTH: Length = Length { at_least: 0 };

bt! { tree Inner(number: u8) for Log { Action(Push(number)) } }
bt! { tree Plain for Log { Action(One) } }

both_ways! {
    a_unit_struct { Action(One) } => Success, [1];
    a_tuple_struct { Action(Push(2 + 1)) } => Success, [3];
    a_struct_with_fields { Condition(Length { at_least: 1 }) } => Failure, [];
    a_constructor { Action(Push::new(4)) } => Success, [4];
    a_path_to_a_type {
        Sequence { Action(crate::Push::new(5)), Action(super::Push(6)), Action(self::One) }
    } => Success, [5, 6, 1];
    a_generic_type {
        Sequence { Action(Fixed::<3>), Action(Fixed::<4>::new()) }
    } => Success, [3, 4];

    a_variant_or_an_associated_constant {
        Sequence {
            Action(Order::Rest),
            Action(Order::Once(1)),
            Action(Order::Twice { number: 2 }),
            Action(Order::NINE),
        }
    } => Success, [1, 2, 2, 9];

    a_given_type {
        Sequence {
            Action::<Push>(pushing(6)),
            Action::<Push>(SEVEN),
            Action::<Fixed<8>>(Fixed),
            Condition::<Length>(LENGTH),
            Action::<Push>(if LENGTH.at_least == 0 { Push(9) } else { SEVEN }),
        }
    } => Success, [6, 7, 8, 9];

    a_function {
        Sequence {
            Action(push_two),
            Action(self::push_two),
            Action(push::<3>),
            Condition(anything),
        }
    } => Success, [2, 2, 3];

    a_method {
        Sequence {
            Action(One),
            Action(Log::clear),
            Condition(Vec::is_empty),
            Condition(<Log>::is_empty),
        }
    } => Success, [];

    a_function_in_place_of_any_closure {
        Scope(enter = push::<1>, exit = push::<3>) {
            Parallel(success = 1) {
                Action(|_| Status::Running, on_halted = push_two),
                Switch(Vec::len) { 1 => AlwaysSuccess, _ => AlwaysFailure },
            }
        }
    } => Success, [1, 2, 3];

    users_nodes {
        Control(Last) { AlwaysFailure, Decorator::<Last>(identity(Last)) { Action(One) } }
    } => Success, [1];

    subtrees {
        Sequence {
            SubTree(Inner::new(2)),
            SubTree(Plain::default()),
            SubTree::<Inner>([3].map(Inner::new).into_iter().next().unwrap()),
            SubTree(self::Inner::new(4), context = |log| log),
        }
    } => Success, [2, 1, 3, 4];

    trailing_commas { Sequence { Action(One,), Retry(2,) { Action(One), }, }, } => Success, [1, 1];
}

#[test]
fn an_anonymous_tree_takes_any_expression() {
    let (local, closure) = (Push(1), |log: &mut Log| log.push(2));
    let boxed: Box<dyn FnMut(&mut Log) -> bool> = Box::new(|log| log.len() == 5);
    let pointer: fn(&mut Log) = push::<3>;
    let tree = bt! {
        for Log {
            Sequence {
                Action(local),
                Action(closure),
                Action(pointer),
                Action(pushing(4)),
                Action(SEVEN),
                Action(boxed),
                Condition(LENGTH),
            }
        }
    };
    assert_eq!(logged(tree), [1, 2, 3, 4, 7]);
}

#[test]
fn values_are_made_once_in_the_order_written_when_the_tree_is_built() {
    let mut numbers = 1..;
    let mut next = || Push(numbers.next().unwrap());
    let mut tree = bt! {
        for Log {
            Sequence { Action(next()), Sequence { Action(next()), Action(next()) }, Action(next()) }
        }
    };
    let mut log = Log::new();
    assert_eq!([tree.tick(&mut log), tree.tick(&mut log)], [Status::Success; 2]);
    assert_eq!(log, [1, 2, 3, 4, 1, 2, 3, 4]);
}
