//! What a runner borrows: a tree, its context and perhaps an observer.

use core::mem;
use core::pin::Pin;
use core::task::{Context, Waker};

use pin_project_lite::pin_project;

use super::handle::Handle;
use crate::runtime::listener::Deaf;
use crate::runtime::pass::{ClockOf, Unscheduled};
use crate::runtime::steps::How;
use crate::{Clock, NextTick, NodeState, Observer, Status};

/// A tree with all that its calls need. Dropping it halts the tree, if that runs.
pub trait Driven {
    /// The tree's context.
    type Context;
    /// The tree.
    type Tree: ?Sized;

    fn context(self: Pin<&mut Self>) -> &mut Self::Context;

    fn tree_and_context(self: Pin<&mut Self>) -> (&Self::Tree, &mut Self::Context);

    /// False if a tick would start a run after a cancellation, or follow a panic.
    fn may_tick(&self) -> bool;

    fn tick(self: Pin<&mut Self>, task: &mut Context<'_>) -> Status;

    fn tick_scheduled(self: Pin<&mut Self>, waker: &Waker) -> (Status, NextTick)
    where
        Self::Tree: Sized,
        Self::Context: Clock;

    fn cancel(self: Pin<&mut Self>);
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// Only wind-downs are left to tick.
    Cancelled,
    /// The tree is not to be called again.
    Closed,
}

pin_project! {
    pub struct Plain<'a, C, H: Handle<C>> {
        #[pin]
        tree: H,
        context: &'a mut C,
        phase: Phase,
    }

    impl<'a, C, H: Handle<C>> PinnedDrop for Plain<'a, C, H> {
        fn drop(this: Pin<&mut Self>) {
            this.close_by(|tree, context| tree.halt(How::AT_ONCE, context));
        }
    }
}

impl<'a, C, H: Handle<C>> Plain<'a, C, H> {
    pub(super) fn new(tree: H, context: &'a mut C) -> Self {
        Self { tree, context, phase: Phase::Open }
    }

    /// Stays closed if `call` panics. The tree then no longer knows what runs, so a halt would
    /// clean up the wrong nodes.
    fn call<R>(self: Pin<&mut Self>, call: impl FnOnce(Pin<&mut H>, &mut C) -> R) -> R {
        let this = self.project();
        let phase = mem::replace(this.phase, Phase::Closed);
        let result = call(this.tree, this.context);
        *this.phase = phase;
        result
    }

    fn cancel_by(mut self: Pin<&mut Self>, cancel: impl FnOnce(Pin<&mut H>, &mut C)) {
        if self.phase == Phase::Open {
            *self.as_mut().project().phase = Phase::Cancelled;
            self.call(cancel);
        }
    }

    /// Leaves a finished tree alone, since a halt would restart its `held` times for the next run.
    fn close_by(self: Pin<&mut Self>, halt: impl FnOnce(Pin<&mut H>, &mut C)) {
        let this = self.project();
        let phase = mem::replace(this.phase, Phase::Closed);
        if phase != Phase::Closed && this.tree.state() == NodeState::Running {
            halt(this.tree, this.context);
        }
    }
}

impl<C, H: Handle<C>> Driven for Plain<'_, C, H> {
    type Context = C;
    type Tree = H::Tree;

    fn context(self: Pin<&mut Self>) -> &mut C {
        self.project().context
    }

    fn tree_and_context(self: Pin<&mut Self>) -> (&H::Tree, &mut C) {
        let this = self.project();
        (this.tree.into_ref().get_ref().tree(), this.context)
    }

    fn may_tick(&self) -> bool {
        match self.phase {
            Phase::Open => true,
            Phase::Cancelled => self.tree.state() == NodeState::Running,
            Phase::Closed => false,
        }
    }

    fn tick(self: Pin<&mut Self>, task: &mut Context<'_>) -> Status {
        self.call(|tree, context| tree.tick(context, task))
    }

    fn tick_scheduled(self: Pin<&mut Self>, waker: &Waker) -> (Status, NextTick)
    where
        H::Tree: Sized,
        C: Clock,
    {
        self.call(|tree, context| tree.tick_with::<ClockOf<C>>(context, waker, &mut Deaf))
    }

    fn cancel(self: Pin<&mut Self>) {
        self.cancel_by(|tree, context| tree.halt(How::BEGIN, context));
    }
}

/// A tree that can be observed.
pub trait SizedHandle<C>: Handle<C, Tree: Sized> {}

impl<C, H: Handle<C, Tree: Sized>> SizedHandle<C> for H {}

pin_project! {
    pub struct Observed<'a, C, H: SizedHandle<C>, O: Observer> {
        #[pin]
        plain: Plain<'a, C, H>,
        observer: &'a mut O,
    }

    impl<'a, C, H: SizedHandle<C>, O: Observer> PinnedDrop for Observed<'a, C, H, O> {
        fn drop(this: Pin<&mut Self>) {
            let this = this.project();
            this.plain.close_by(|tree, context| tree.halt_with(How::AT_ONCE, context, *this.observer));
        }
    }
}

impl<'a, C, H: SizedHandle<C>, O: Observer> Observed<'a, C, H, O> {
    pub(super) fn new(plain: Plain<'a, C, H>, observer: &'a mut O) -> Self {
        Self { plain, observer }
    }

    pub(super) fn observer(self: Pin<&mut Self>) -> &mut O {
        self.project().observer
    }
}

impl<C, H: SizedHandle<C>, O: Observer> Driven for Observed<'_, C, H, O> {
    type Context = C;
    type Tree = H::Tree;

    fn context(self: Pin<&mut Self>) -> &mut C {
        self.project().plain.context()
    }

    fn tree_and_context(self: Pin<&mut Self>) -> (&H::Tree, &mut C) {
        self.project().plain.tree_and_context()
    }

    fn may_tick(&self) -> bool {
        self.plain.may_tick()
    }

    fn tick(self: Pin<&mut Self>, task: &mut Context<'_>) -> Status {
        let (this, waker) = (self.project(), task.waker());
        this.plain
            .call(|tree, context| tree.tick_with::<Unscheduled>(context, waker, *this.observer).0)
    }

    fn tick_scheduled(self: Pin<&mut Self>, waker: &Waker) -> (Status, NextTick)
    where
        C: Clock,
    {
        let this = self.project();
        this.plain
            .call(|tree, context| tree.tick_with::<ClockOf<C>>(context, waker, *this.observer))
    }

    fn cancel(self: Pin<&mut Self>) {
        let this = self.project();
        this.plain.cancel_by(|tree, context| tree.halt_with(How::BEGIN, context, *this.observer));
    }
}
