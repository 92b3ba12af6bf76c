use core::ops::DerefMut;
use core::pin::Pin;
use core::task::{Context, Waker};

use crate::engine::env::{BaseEnv, Env};
use crate::engine::root::{Rooted, report_halt};
use crate::event::Unobserved;
use crate::outline::Outline;
use crate::{Event, NodeId, NodeState, Observer, Status};

/// A tree for the context `C` that may have to be pinned, because it holds an `Async` leaf.
///
/// A function returns such a tree as `impl Node<C>`. After [`pin!`](core::pin::pin) or `Box::pin`
/// it is a [`Tree`]. Only [`bt!`](crate::bt) implements this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree for `{C}`",
    label = "not a tree for this context",
    note = "`bt!` makes trees; to embed one written for a part of `{C}`, add `context = |c| &mut c.part`"
)]
pub trait Node<C>: Rooted {
    #[doc(hidden)]
    fn __tick<E: Env<C>>(self: Pin<&mut Self>, id: usize, env: &mut E) -> Status
    where
        Self: Sized;

    #[doc(hidden)]
    fn __halt(self: Pin<&mut Self>, id: usize, context: &mut C, observer: &mut impl Observer)
    where
        Self: Sized;

    #[doc(hidden)]
    fn __reset(self: Pin<&mut Self>)
    where
        Self: Sized;
}

#[diagnostic::do_not_recommend]
impl<C, P: DerefMut<Target: Node<C> + Sized>> Node<C> for Pin<P> {
    #[inline]
    fn __tick<E: Env<C>>(self: Pin<&mut Self>, id: usize, env: &mut E) -> Status {
        self.as_deref_mut().__tick(id, env)
    }

    #[inline]
    fn __halt(self: Pin<&mut Self>, id: usize, context: &mut C, observer: &mut impl Observer) {
        self.as_deref_mut().__halt(id, context, observer);
    }

    #[inline]
    fn __reset(self: Pin<&mut Self>) {
        self.as_deref_mut().__reset();
    }
}

/// A behaviour tree for the context `C`, as [`bt!`](crate::bt) makes it.
///
/// `&mut dyn Tree<C>` offers `tick`, `poll_tick`, `halt`, `reset` and `state`.
///
/// Dropping a tree has no context, so it calls no `on_halted` and no `exit`. [Halt](Self::halt) a
/// running tree before you drop or replace it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree for `{C}` that can be ticked where it is",
    label = "not a `Tree` for this context",
    note = "a tree with an `Async` leaf must be pinned first: `core::pin::pin!(tree)`"
)]
pub trait Tree<C>: Node<C> + Unpin {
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
    /// The next tick starts over. Halting a tree that is not running does nothing.
    fn halt(&mut self, context: &mut C);

    /// Halts, then forgets what `RunOnce` and `SequenceWithMemory` remember, calls every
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
        tick_root(self, context, Waker::noop(), observer)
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
        tick_root(self, context, task.waker(), observer)
    }

    /// [`halt`](Self::halt), reporting every node's events.
    #[inline]
    fn halt_observed(&mut self, context: &mut C, observer: &mut impl Observer)
    where
        Self: Sized,
    {
        if self.root_state() == NodeState::Running {
            report_halt(ROOT, observer, |observer| Pin::new(self).__halt(ROOT, context, observer));
        }
    }

    /// The tree's kinds, labels and shape. A program that never asks contains none of them.
    #[inline]
    fn outline(&self) -> Outline
    where
        Self: Sized,
    {
        Outline::of::<Self::Layout>()
    }
}

#[diagnostic::do_not_recommend]
impl<C, T: Node<C> + Unpin> Tree<C> for T {
    #[inline]
    fn tick(&mut self, context: &mut C) -> Status {
        tick_root(self, context, Waker::noop(), &mut Unobserved)
    }

    #[inline]
    fn poll_tick(&mut self, context: &mut C, task: &mut Context<'_>) -> Status {
        tick_root(self, context, task.waker(), &mut Unobserved)
    }

    #[inline]
    fn halt(&mut self, context: &mut C) {
        self.halt_observed(context, &mut Unobserved);
    }

    #[inline]
    fn reset(&mut self, context: &mut C) {
        self.halt(context);
        Pin::new(self).__reset();
    }

    #[inline]
    fn state(&self) -> NodeState {
        self.root_state()
    }
}

const ROOT: usize = 0;

/// Shared by `tick` and `poll_tick`, so that a program using both holds the tree's code once.
#[inline]
fn tick_root<C>(
    tree: &mut (impl Node<C> + Unpin),
    context: &mut C,
    waker: &Waker,
    observer: &mut impl Observer,
) -> Status {
    // Even an unused read of the state costs a plain tick of a large tree a few instructions.
    if observer.__listens() && tree.root_state() != NodeState::Running {
        observer.on_event(NodeId(ROOT), Event::Started);
    }
    let status = Pin::new(tree).__tick(ROOT, &mut BaseEnv { context, observer, waker });
    observer.on_event(NodeId(ROOT), Event::Returned(status));
    status
}
