//! A tree's size in RAM, and its `Send` and `Sync`. These hold if the file compiles.

use std::cell::Cell;
use std::rc::Rc;

use bt_core::prelude::*;
use static_assertions::{assert_impl_all, assert_not_impl_any, const_assert, const_assert_eq};

use crate::script::World;

/// An action without fields.
struct Work;

impl<C> Action<C> for Work {
    fn on_running(&mut self, _: &mut C) -> Status {
        Status::Running
    }
}

macro_rules! size {
    ($($node:tt)+) => {{
        bt! { tree Measured for World { $($node)+ } }
        size_of::<Measured>()
    }};
}
pub(crate) use size;

/// The root's `NodeState`.
const ROOT: usize = 1;

const GUARD: usize = size! {
    ReactiveSequence {
        Condition(|w| w.mode > 0),
        Condition(|w| w.mode < 9),
        Sequence { Action(Work), Action(Work), Parallel { Action(Work), Action(Work) } },
    }
};
const_assert!(GUARD <= 4);

// Conditions, stateless actions and mapping decorators take nothing.
const_assert_eq!(size!(Action(Work)), ROOT);
const_assert_eq!(size!(Action(|w| w.mode += 1, on_halted = |w| w.mode = 0)), ROOT);
const_assert_eq!(size!(Inverter { ForceSuccess { ForceFailure { Action(Work) } } }), ROOT);
const_assert_eq!(size!(Sequence { Condition(|w| w.mode > 0), Probe(|w| w.mode < 9) }), ROOT);
const_assert_eq!(size!(ReactiveSequence { Condition(|w| w.mode > 0), Action(Work) }), ROOT);
const_assert_eq!(size!("A label": Action(Work)), ROOT);

// A place among children shares the root's byte.
const_assert_eq!(size!(Sequence { Action(Work), Action(Work), Action(Work) }), ROOT);

// A timer takes four bytes, plus padding.
const_assert!(size!(Sleep(1s)) <= 8);
const_assert!(size!(Timeout(1s) { Action(Work) }) <= 8);
const_assert!(size!(Delay(1s) { Action(Work) }) <= 8);
const_assert_eq!(size!(Timeout(2s) { Timeout(1s) { Sleep(1s) } }), size!(Sleep(1s)) + 2 * 4);

// A counter is as narrow as its literal allows.
const_assert_eq!(size!(Repeat(forever) { Action(Work) }), ROOT);
const_assert_eq!(size!(Repeat(255) { Action(Work) }), ROOT + 1);
const_assert!(size!(Retry(65_535) { Action(Work) }) <= 4);
const_assert!(size!(Retry(65_536) { Action(Work) }) <= 8);

#[test]
fn an_anonymous_tree_is_as_small_as_a_named_one() {
    let guard = bt! {
        for World {
            ReactiveSequence {
                Condition(|w| w.mode > 0),
                Condition(|w| w.mode < 9),
                Sequence {
                    Action(|_| ()),
                    Action(Work),
                    Parallel { Action(Work), Action(|_| ()) },
                },
            }
        }
    };
    assert_eq!(size_of_val(&guard), GUARD);
}

struct Holding<T>(T);

impl<C, T> Action<C> for Holding<T> {
    fn on_running(&mut self, _: &mut C) -> Status {
        Status::Success
    }
}

bt! {
    tree Holder<C, T: Unpin>(leaf: Holding<T>) for C {
        Sequence { Condition(|_| true), Retry(2) { Action(leaf) } }
    }
}

// A tree is as `Send` and `Sync` as its leaves. It holds no context, so that has no say.
assert_impl_all!(Holder<Rc<()>, u8>: Send, Sync, Unpin);
assert_impl_all!(Holder<(), Cell<u8>>: Send);
assert_not_impl_any!(Holder<(), Cell<u8>>: Sync);
assert_not_impl_any!(Holder<(), Rc<()>>: Send, Sync);
assert_impl_all!(Status: Copy, Send, Sync);

#[test]
fn an_anonymous_tree_moves_to_another_thread_whatever_its_context() {
    fn assert_sync(_: &impl Sync) {}
    let mut tree = bt! { for Rc<u8> { Condition(|shared| **shared == 7) } };
    assert_sync(&tree);
    let status = std::thread::spawn(move || tree.tick(&mut Rc::new(7))).join().unwrap();
    assert_eq!(status, Status::Success);
}
