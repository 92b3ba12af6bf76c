//! Right trees that look like the mistakes for which the macro has an error.

use std::cell::Cell;
use std::pin::pin;

use bt_core::prelude::*;

use crate::{Log, Push, logged};

mod sensors {
    #[derive(Clone, Debug)]
    #[allow(clippy::upper_case_acronyms)]
    pub struct GPS;

    impl bt_core::Condition<crate::Log> for GPS {
        fn check(&self, log: &crate::Log) -> bool {
            log.is_empty()
        }
    }
}

#[test]
fn a_unit_struct_in_capitals_is_no_constant() {
    use sensors::GPS;
    bt! {
        #[derive(Clone)]
        const tree Fix for Log {
            Sequence { Condition(GPS), Condition(sensors::GPS), Condition(GPS), Action(Push(1)) }
        }
    }
    assert_eq!(logged(Fix::new().clone()), [1]);
}

#[test]
fn a_constant_or_a_namesake_may_be_a_subtree() {
    mod inner {
        bt_core::bt! { pub const tree Both for crate::Log { Action(|log| log.push(1)) } }
    }
    const READY: inner::Both = inner::Both::new();
    bt! {
        tree Both for Log {
            Sequence { SubTree(inner::Both::new()), SubTree::<inner::Both>(READY) }
        }
    }
    let tree = bt! { for Log { Sequence { SubTree(READY), SubTree(Both::new()) } } };
    assert_eq!(logged(tree), [1, 1, 1]);
}

#[test]
fn a_future_may_reach_through_the_context_to_what_outlives_it() {
    struct Board<'a> {
        count: &'a Cell<u8>,
    }
    let count = Cell::new(0);
    let mut tree = pin!(bt! {
        for Board<'_> {
            Sequence {
                Async(|board| async { board.count.set(1) }),
                Async(|board| {
                    let board = board.count;
                    async move { board.set(board.get() + 1) }
                }),
            }
        }
    });
    assert_eq!(tree.tick(&mut Board { count: &count }), Status::Success);
    assert_eq!(count.get(), 2);
}

#[test]
fn a_value_may_leave_the_loop_around_its_tree() {
    let mut logs = Log::new();
    for number in [Some(1), None, Some(2)] {
        let tree = bt! {
            for Log { Action(match number { Some(number) => Push(number), None => continue }) }
        };
        logs.extend(logged(tree));
    }
    assert_eq!(logs, [1, 2]);
}

#[test]
fn a_reference_to_a_trait_object_is_a_context() {
    bt! { tree Drain for &mut dyn Iterator<Item = u8> { Probe(|numbers| numbers.next() == Some(4)) } }
    let mut numbers: &mut dyn Iterator<Item = u8> = &mut (4..);
    assert_eq!(Drain::new().tick(&mut numbers), Status::Success);
}
