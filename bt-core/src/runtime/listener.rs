//! Who hears a tick: nobody, an observer, or bt-check, which also steers it.

use core::any::Any;

use crate::{Event, NodeId, Observer, Status, Value};

/// Code of the user's that sends no event of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Enter,
    Exit,
    OnHalted,
    Handler,
}

/// Hears a tree's events. Every [`Observer`] is one.
#[allow(unused_variables)]
pub trait Listener {
    /// False only for a plain tick, which then has no code for events.
    const LISTENS: bool = true;
    /// Whether the methods from [`replaces`](Self::replaces) on are called.
    const STEERS: bool = false;
    /// True only for the stop of a copy for a snapshot, which calls none of the user's nodes.
    const ONLY_FREEZES: bool = false;

    fn hear(&mut self, node: NodeId, event: Event);
    fn hear_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {}
    fn hear_error(&mut self, node: NodeId) {}

    /// What takes the answers to `Notice::Spares`.
    fn spares(&mut self) -> Option<&mut dyn Spares> {
        None
    }

    /// Whether none of this leaf's code is to be run. Its `else` is still reported.
    fn replaces(&self, leaf: NodeId) -> bool {
        false
    }

    /// The same, when a leaf is about to be ticked or halted, or a closure that can fail called.
    fn takes_turn(&mut self, leaf: NodeId) -> bool {
        false
    }

    /// The status of such a leaf in this tick.
    fn stand_in(&mut self, leaf: NodeId) -> Status {
        Status::Failure
    }

    /// Asked first of such a leaf if a handler could get an `Err` from it. `error` is an `Option`
    /// of the handler's type to fill in, unless that type may not be `'static`.
    fn stand_in_error(&mut self, leaf: NodeId, error: Option<&mut dyn Any>, name: &'static str) {}

    /// A built-in timer has read the clock.
    fn reads_clock(&mut self, node: NodeId, now: u32) {}

    /// Whether a timer that the clock has not ended ends all the same.
    fn ends_timer(&mut self, node: NodeId) -> bool {
        false
    }

    /// This code is about to run.
    fn calls(&mut self, node: NodeId, call: Call) {}

    /// A user's node has answered `NextTick::In`.
    fn asks_for_time(&mut self, node: NodeId) {}

    /// A future is reached where [`Steers`] cannot be asked.
    fn cannot_steer(&mut self, leaf: NodeId) {}
}

/// Goes through the timers that a `Suspend` puts aside, in the same order each time.
pub trait Spares {
    /// Takes a slot's value, and gives the one that the slot is to have.
    fn exchange(&mut self, value: u64) -> u64;
    fn skip(&mut self, slots: usize);
}

/// A listener that plays the futures of a tree whose outermost context is `C`. That is out of
/// reach below a user's node in a subtree on a part of it.
pub trait Steers<C>: Listener {
    /// A tick of the leaf. `output` is an `Option` of its future's output, empty while it is pending.
    fn future(
        &mut self,
        leaf: NodeId,
        context: Option<&mut C>,
        output: &mut dyn Any,
        type_name: &'static str,
    );

    /// The leaf is halted, and its `on_halted` comes next.
    fn future_halted(&mut self, leaf: NodeId, context: Option<&mut C>);
}

/// A question for [`Steers`], on its way out to the outermost context.
pub struct FutureCall<'a> {
    pub leaf: NodeId,
    /// The place for the output and the name of its type. A halt has none.
    pub output: Option<(&'a mut dyn Any, &'static str)>,
}

impl<O: Observer + ?Sized> Listener for O {
    #[inline]
    fn hear(&mut self, node: NodeId, event: Event) {
        self.on_event(node, event);
    }

    #[inline]
    fn hear_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        self.on_value(node, index, value);
    }

    #[inline]
    fn hear_error(&mut self, node: NodeId) {
        self.on_error(node);
    }
}

/// The listener of a plain tick.
pub struct Deaf;

impl Listener for Deaf {
    const LISTENS: bool = false;

    #[inline]
    fn hear(&mut self, _: NodeId, _: Event) {}
}

/// The listener of the stop of a copy for a snapshot.
pub struct Freezer;

impl Listener for Freezer {
    const LISTENS: bool = false;
    const ONLY_FREEZES: bool = true;

    #[inline]
    fn hear(&mut self, _: NodeId, _: Event) {}
}
