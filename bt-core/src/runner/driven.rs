//! What a runner borrows: a tree, its context and perhaps an observer.
//!
//! They are two types because only a sized tree can be observed, and `run` takes a `dyn Tree`.

use core::mem;
use core::task::Context;

use crate::{Clock, NextTick, NodeState, Observer, Status, Tree};

/// A tree with all that its calls need. Dropping it halts the tree, if that runs.
pub trait Driven {
    /// The tree's context.
    type Context;
    /// The tree.
    type Tree: ?Sized;

    fn context(&mut self) -> &mut Self::Context;

    /// False if a tick would start a run after a cancellation, or follow a panic.
    fn may_tick(&self) -> bool;

    fn tick(&mut self, task: &mut Context<'_>) -> Status;

    fn tick_scheduled(&mut self, task: &mut Context<'_>) -> (Status, NextTick)
    where
        Self::Tree: Sized,
        Self::Context: Clock;

    fn cancel(&mut self);
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// Only wind-downs are left to tick.
    Cancelled,
    /// The tree is not to be called again.
    Closed,
}

pub struct Plain<'a, C, T: Tree<C> + ?Sized> {
    tree: &'a mut T,
    context: &'a mut C,
    phase: Phase,
}

impl<'a, C, T: Tree<C> + ?Sized> Plain<'a, C, T> {
    pub(super) fn new(tree: &'a mut T, context: &'a mut C) -> Self {
        Self { tree, context, phase: Phase::Open }
    }

    /// Stays closed if `call` panics. The tree then no longer knows what runs, so a halt would
    /// clean up the wrong nodes.
    fn call<R>(&mut self, call: impl FnOnce(&mut T, &mut C) -> R) -> R {
        let phase = mem::replace(&mut self.phase, Phase::Closed);
        let result = call(self.tree, self.context);
        self.phase = phase;
        result
    }

    fn cancel_by(&mut self, cancel: impl FnOnce(&mut T, &mut C)) {
        if self.phase == Phase::Open {
            self.phase = Phase::Cancelled;
            self.call(cancel);
        }
    }

    /// Leaves a finished tree alone, since a halt would restart its `held` times for the next run.
    fn close_by(&mut self, halt: impl FnOnce(&mut T, &mut C)) {
        let phase = mem::replace(&mut self.phase, Phase::Closed);
        if phase != Phase::Closed && self.tree.state() == NodeState::Running {
            halt(self.tree, self.context);
        }
    }
}

impl<C, T: Tree<C> + ?Sized> Driven for Plain<'_, C, T> {
    type Context = C;
    type Tree = T;

    fn context(&mut self) -> &mut C {
        self.context
    }

    fn may_tick(&self) -> bool {
        match self.phase {
            Phase::Open => true,
            Phase::Cancelled => self.tree.state() == NodeState::Running,
            Phase::Closed => false,
        }
    }

    fn tick(&mut self, task: &mut Context<'_>) -> Status {
        self.call(|tree, context| tree.poll_tick(context, task))
    }

    fn tick_scheduled(&mut self, task: &mut Context<'_>) -> (Status, NextTick)
    where
        T: Sized,
        C: Clock,
    {
        self.call(|tree, context| tree.poll_tick_scheduled(context, task))
    }

    fn cancel(&mut self) {
        self.cancel_by(T::cancel);
    }
}

impl<C, T: Tree<C> + ?Sized> Drop for Plain<'_, C, T> {
    fn drop(&mut self) {
        self.close_by(T::halt);
    }
}

pub struct Observed<'a, C, T: Tree<C>, O: Observer> {
    pub(super) plain: Plain<'a, C, T>,
    pub(super) observer: &'a mut O,
}

impl<C, T: Tree<C>, O: Observer> Driven for Observed<'_, C, T, O> {
    type Context = C;
    type Tree = T;

    fn context(&mut self) -> &mut C {
        self.plain.context
    }

    fn may_tick(&self) -> bool {
        self.plain.may_tick()
    }

    fn tick(&mut self, task: &mut Context<'_>) -> Status {
        self.plain.call(|tree, context| tree.poll_tick_observed(context, task, self.observer))
    }

    fn tick_scheduled(&mut self, task: &mut Context<'_>) -> (Status, NextTick)
    where
        C: Clock,
    {
        let observer = &mut *self.observer;
        self.plain.call(|tree, context| tree.poll_tick_scheduled_observed(context, task, observer))
    }

    fn cancel(&mut self) {
        self.plain.cancel_by(|tree, context| tree.cancel_observed(context, self.observer));
    }
}

impl<C, T: Tree<C>, O: Observer> Drop for Observed<'_, C, T, O> {
    fn drop(&mut self) {
        self.plain.close_by(|tree, context| tree.halt_observed(context, self.observer));
    }
}
