use core::task::Context;

use crate::outline::Outline;
use crate::runtime::listener::Deaf;
use crate::runtime::marks::state;
use crate::runtime::node::{Node, outline_of};
use crate::runtime::outermost::{forget, halt, tick};
use crate::runtime::pass::{ClockOf, Unscheduled};
use crate::runtime::placement::{FuturesInside, Placed};
use crate::runtime::steps::How;
use crate::{Clock, NextTick, NodeState, Observer, Status};

/// A behaviour tree for the context `C`, as [`bt!`](crate::bt) makes it.
///
/// `&mut dyn Tree<C>` offers `tick`, `poll_tick`, `halt`, `cancel`, `reset` and `state`.
///
/// Dropping a tree has no context, so it calls no `on_halted` and no `exit`. [Halt](Self::halt) a
/// running tree before you drop or replace it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree for `{C}` that can be ticked where it is",
    label = "not a `Tree` for this context",
    note = "a tree with an `Async` leaf must be pinned first: `core::pin::pin!(tree)`, or for a named one `pin!(tree.with_futures())`"
)]
pub trait Tree<C>: Node<C> + Placed<Futures = FuturesInside> + Unpin {
    /// Makes one bounded pass over the tree. After `Success` or `Failure` the next tick starts over.
    ///
    /// Futures get a waker that does nothing, which some timer queues reject with a panic. Tick a
    /// tree that has `Async` leaves with [`poll_tick`](Self::poll_tick) or [`run`](crate::run).
    fn tick(&mut self, context: &mut C) -> Status;

    /// [`tick`](Self::tick) with the caller's waker, which reaches every future in the tree.
    ///
    /// Only futures wake it. Other running nodes still need to be ticked periodically.
    fn poll_tick(&mut self, context: &mut C, task: &mut Context<'_>) -> Status;

    /// Stops what is running, depth first and left to right, leaves before their parents.
    ///
    /// It starts no wind-down, and halts one that runs. The next tick starts over. Halting a tree
    /// that is not running only restarts its `held` times.
    fn halt(&mut self, context: &mut C);

    /// [`halt`](Self::halt), except that a running `Finally` gets its wind-down.
    ///
    /// While wind-downs remain, [`state`](Self::state) is `Running` and ticks only carry them on.
    /// The last of those gives `Failure` and leaves the tree `Idle`. A further tick would start a
    /// new run, so tick on only while the state is `Running`.
    fn cancel(&mut self, context: &mut C);

    /// Halts, then forgets what `RunOnce`, `SequenceWithMemory` and `held` remember, calls every
    /// `on_reset`, and leaves the tree `Idle`.
    fn reset(&mut self, context: &mut C);

    /// The root's state.
    fn state(&self) -> NodeState;

    /// [`tick`](Self::tick), reporting every node's events.
    #[inline]
    fn tick_observed(&mut self, context: &mut C, observer: &mut impl Observer) -> Status
    where
        Self: Sized,
    {
        tick::<Unscheduled, _, _, _>()(self, context, None, observer).0
    }

    /// [`poll_tick`](Self::poll_tick), reporting every node's events.
    #[inline]
    fn poll_tick_observed(
        &mut self,
        context: &mut C,
        task: &mut Context<'_>,
        observer: &mut impl Observer,
    ) -> Status
    where
        Self: Sized,
    {
        tick::<Unscheduled, _, _, _>()(self, context, Some(task.waker()), observer).0
    }

    /// [`halt`](Self::halt), reporting every node's events.
    #[inline]
    fn halt_observed(&mut self, context: &mut C, observer: &mut impl Observer)
    where
        Self: Sized,
    {
        halt(How::AT_ONCE, self, context, observer);
    }

    /// [`cancel`](Self::cancel), reporting every node's events.
    #[inline]
    fn cancel_observed(&mut self, context: &mut C, observer: &mut impl Observer)
    where
        Self: Sized,
    {
        halt(How::BEGIN, self, context, observer);
    }

    /// [`tick`](Self::tick), which also says when the tree needs the next one, so that the caller
    /// can sleep until then.
    ///
    /// Running actions and guards ask for nothing: what they wait for must wake the caller.
    #[inline]
    fn tick_scheduled(&mut self, context: &mut C) -> (Status, NextTick)
    where
        Self: Sized,
        C: Clock,
    {
        tick::<ClockOf<C>, _, _, _>()(self, context, None, &mut Deaf)
    }

    /// [`tick_scheduled`](Self::tick_scheduled), reporting every node's events.
    #[inline]
    fn tick_scheduled_observed(
        &mut self,
        context: &mut C,
        observer: &mut impl Observer,
    ) -> (Status, NextTick)
    where
        Self: Sized,
        C: Clock,
    {
        tick::<ClockOf<C>, _, _, _>()(self, context, None, observer)
    }

    /// [`tick_scheduled`](Self::tick_scheduled) with the caller's waker.
    #[inline]
    fn poll_tick_scheduled(&mut self, context: &mut C, task: &mut Context<'_>) -> (Status, NextTick)
    where
        Self: Sized,
        C: Clock,
    {
        tick::<ClockOf<C>, _, _, _>()(self, context, Some(task.waker()), &mut Deaf)
    }

    /// [`poll_tick_scheduled`](Self::poll_tick_scheduled), reporting every node's events.
    #[inline]
    fn poll_tick_scheduled_observed(
        &mut self,
        context: &mut C,
        task: &mut Context<'_>,
        observer: &mut impl Observer,
    ) -> (Status, NextTick)
    where
        Self: Sized,
        C: Clock,
    {
        tick::<ClockOf<C>, _, _, _>()(self, context, Some(task.waker()), observer)
    }

    /// The tree's kinds, labels and shape. A program that never asks contains none of them.
    #[inline]
    fn outline(&self) -> Outline
    where
        Self: Sized,
    {
        outline_of(self)
    }
}

/// One bound for two, since rustc shows this message for a missing method only if it is alone.
#[diagnostic::on_unimplemented(
    message = "this is not a tree that can be ticked where it is",
    label = "not a `Tree`",
    note = "an anonymous tree with an `Async` leaf, or an `impl Node`, must be pinned first: `let mut tree = core::pin::pin!(tree);`",
    note = "a named one needs a store for its futures: pass it to `bt_core::run` or `run_scheduled`, or pin `tree.with_futures()`"
)]
pub trait UnpinnedNode<C>: Node<C> + Placed<Futures = FuturesInside> + Unpin {}

#[diagnostic::do_not_recommend]
impl<C, T: Node<C> + Placed<Futures = FuturesInside> + Unpin> UnpinnedNode<C> for T {}

/// Every [`Node`] that is `Unpin`.
#[diagnostic::do_not_recommend]
impl<C, T: UnpinnedNode<C>> Tree<C> for T {
    #[inline]
    fn tick(&mut self, context: &mut C) -> Status {
        tick::<Unscheduled, _, _, _>()(self, context, None, &mut Deaf).0
    }

    #[inline]
    fn poll_tick(&mut self, context: &mut C, task: &mut Context<'_>) -> Status {
        tick::<Unscheduled, _, _, _>()(self, context, Some(task.waker()), &mut Deaf).0
    }

    #[inline]
    fn halt(&mut self, context: &mut C) {
        halt(How::AT_ONCE, self, context, &mut Deaf);
    }

    #[inline]
    fn cancel(&mut self, context: &mut C) {
        halt(How::BEGIN, self, context, &mut Deaf);
    }

    #[inline]
    fn reset(&mut self, context: &mut C) {
        self.halt(context);
        forget(self);
    }

    #[inline]
    fn state(&self) -> NodeState {
        state(self.__mark())
    }
}
