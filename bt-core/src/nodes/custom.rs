//! Holds users' own nodes to the halting rules, by tracking their children for them.

use core::pin::Pin;
use core::task::Waker;

use crate::custom::Sealed;
use crate::engine::behavior::{At, Behavior};
use crate::engine::branch::{ControlRule, DecoratorRule};
use crate::engine::env::{BaseEnv, Env};
use crate::engine::mark::{Entry, Rest};
use crate::engine::mask::Mask;
use crate::engine::pass::{Edge, Only};
use crate::engine::siblings::{Halves, Siblings};
use crate::{Child, Children, Control, Decorator, Observer, Status};

pub struct UserControl<T, M> {
    node: T,
    running: M,
}

impl<T, M: Mask> UserControl<T, M> {
    #[inline]
    pub const fn new(node: T) -> Self {
        Self { node, running: M::EMPTY }
    }
}

impl<C, P, T: Control<C>, M: Mask> ControlRule<C, P> for UserControl<T, M> {
    // The user's node holds the context once it has started, so this is the last chance.
    const IS_COMMAND: bool = true;
    const TRACKS_CHILDREN: bool = true;

    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry.starts() {
            self.running = M::EMPTY;
        }
        let BaseEnv { context, observer, waker } = env.base();
        let mut lent = Lent { below: children, running: &mut self.running, at, observer, waker };
        let status = if entry.starts() {
            self.node.on_start(&mut lent, context)
        } else {
            self.node.on_running(&mut lent, context)
        };
        if status != Status::Running {
            lent.below.halt(Edge::APART, *lent.running, at, context, lent.observer);
        }
        entry.leave(status)
    }

    #[inline]
    fn halt<S: Siblings<C, P>>(
        &mut self,
        _: Rest,
        mut children: S,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        children.halt(Edge::APART, self.running, at, context, observer);
        self.node.on_halted(context);
    }

    #[inline]
    fn reset(&mut self) {
        self.node.on_reset();
    }
}

pub struct UserDecorator<T> {
    node: T,
    child_is_running: bool,
}

impl<T> UserDecorator<T> {
    #[inline]
    pub const fn new(node: T) -> Self {
        Self { node, child_is_running: false }
    }
}

impl<C, P, T: Decorator<C>> DecoratorRule<C, P> for UserDecorator<T> {
    const IS_COMMAND: bool = true;
    const TRACKS_CHILD: bool = true;
    const CLEANS_UP: bool = true;

    #[inline(always)]
    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        child: Pin<&mut N>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry.starts() {
            self.child_is_running = false;
        }
        let BaseEnv { context, observer, waker } = env.base();
        let mut lent =
            Lent { below: child, running: &mut self.child_is_running, at, observer, waker };
        let status = if entry.starts() {
            self.node.on_start(&mut lent, context)
        } else {
            self.node.on_running(&mut lent, context)
        };
        if status != Status::Running {
            Child::halt(&mut lent, context);
        }
        entry.leave(status)
    }

    #[inline(always)]
    fn child_rest(&self, _: Rest) -> Rest {
        Rest::apart(self.child_is_running)
    }

    #[inline]
    fn halted(&mut self, _: &P, context: &mut C) {
        self.node.on_halted(context);
    }

    #[inline]
    fn reset(&mut self) {
        self.node.on_reset();
    }
}

/// What a user's node is lent for one tick: all that its children need, except the context.
struct Lent<'a, S, R, P, O> {
    below: S,
    running: &'a mut R,
    at: At<'a, P>,
    observer: &'a mut O,
    waker: &'a Waker,
}

impl<S, R, P, O> Sealed for Lent<'_, S, R, P, O> {}

#[inline]
#[cfg_attr(debug_assertions, track_caller)]
fn in_range(index: usize, len: usize) -> bool {
    debug_assert!(index < len, "child index {index} is out of range: this node has {len} children");
    index < len
}

impl<C, P, S: Siblings<C, P>, M: Mask, O: Observer> Children<C> for Lent<'_, S, M, P, O> {
    #[inline(always)]
    fn len(&self) -> usize {
        S::LEN
    }

    #[inline(always)]
    fn is_running(&self, index: usize) -> bool {
        in_range(index, S::LEN) && self.running.contains(index)
    }

    // Not always inlined, or each call in the user's node would get a copy of the children.
    #[inline]
    fn tick(&mut self, index: usize, context: &mut C) -> Status {
        if !in_range(index, S::LEN) {
            return Status::Failure;
        }
        let mut env = BaseEnv { context, observer: self.observer, waker: self.waker };
        let status = self.below.tick_apart(index, self.running.contains(index), self.at, &mut env);
        self.running.set(index, status == Status::Running);
        status
    }

    #[inline]
    fn halt(&mut self, index: usize, context: &mut C) {
        if in_range(index, S::LEN) && self.running.contains(index) {
            self.below.halt(Edge::APART, Only(index), self.at, context, self.observer);
            self.running.set(index, false);
        }
    }

    #[inline]
    fn reset(&mut self, index: usize, context: &mut C) {
        if in_range(index, S::LEN) {
            self.halt(index, context);
            self.below.reset(Edge::APART, Only(index), self.at.params);
        }
    }
}

impl<C, P, N: Behavior<C, P>, O: Observer> Child<C> for Lent<'_, Pin<&mut N>, bool, P, O> {
    #[inline(always)]
    fn is_running(&self) -> bool {
        *self.running
    }

    #[inline]
    fn tick(&mut self, context: &mut C) -> Status {
        let mut env = BaseEnv { context, observer: self.observer, waker: self.waker };
        let status = self.below.as_mut().tick(Entry::apart(*self.running), self.at, &mut env);
        *self.running = status == Status::Running;
        status
    }

    #[inline]
    fn halt(&mut self, context: &mut C) {
        if *self.running {
            self.below.as_mut().halt(Rest::apart(true), self.at, context, self.observer);
            *self.running = false;
        }
    }

    #[inline]
    fn reset(&mut self, context: &mut C) {
        Child::halt(self, context);
        self.below.as_mut().reset(self.at.params);
    }
}
