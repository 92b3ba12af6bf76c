//! Walks over a node's children.
//!
//! Children are stored four to a struct and walked as a balanced tree of halves, which gives
//! straight-line code going forward and a binary search to resume or halt.

// The views must dissolve, or they would be passed around in memory.
#![allow(clippy::inline_always)]

use core::cell::Cell;
use core::ops::{ControlFlow, Range};
use core::pin::Pin;

use super::behavior::{At, Behavior, Entry};
use super::env::{BaseEnv, Env};
use super::pass::{Only, Onward, Pass, Selection};
use crate::outline::shape::Shape;
use crate::{Observer, Status};

/// The child of a reactive node that was running before this tick, until it is resumed or halted.
pub type Incumbent = Cell<Option<usize>>;

/// A borrowed run of siblings. `first` is the index of its first member, and `at` that one's place.
pub trait Siblings<C, P> {
    const LEN: usize;
    const NODES: usize;

    fn walk(
        &mut self,
        first: usize,
        pass: &mut impl Pass,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<Status>;

    /// Walks from the first child, and lets each halt an `incumbent` that comes after it.
    #[inline(always)]
    fn walk_preempting(
        &mut self,
        first: usize,
        pass: &mut impl Pass,
        _incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<Status> {
        self.walk(first, pass, at, env)
    }

    /// Halts the selected children, all of which are running.
    fn halt(
        &mut self,
        first: usize,
        which: impl Selection + Copy,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    );

    fn reset(&mut self, first: usize, which: impl Selection + Copy, params: &P);

    #[inline(always)]
    fn tick_one(
        &mut self,
        index: usize,
        entry: Entry,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let leave = |_, _, status| ControlFlow::Break(status);
        let walk = self.walk(0, &mut Onward { from: index, entry, leave }, at, env);
        walk.break_value().unwrap_or(Status::Failure)
    }

    /// `halt` in the middle of a tick.
    #[inline(always)]
    fn interrupt(&mut self, which: impl Selection + Copy, at: At<'_, P>, env: &mut impl Env<C>) {
        let BaseEnv { context, observer, .. } = env.base();
        self.halt(0, which, at, context, observer);
    }
}

/// A field that holds children: one node, a group of them, or none.
pub trait Slot<C, P> {
    const LEN: usize;
    const NODES: usize;
    const SHAPE: &'static Shape;

    type View<'a>: Siblings<C, P>
    where
        Self: 'a;

    fn view(self: Pin<&mut Self>) -> Self::View<'_>;
}

/// An unused slot.
pub struct Nil;

impl<C, P> Slot<C, P> for Nil {
    const LEN: usize = 0;
    const NODES: usize = 0;
    const SHAPE: &'static Shape = &Shape::NOTHING;

    type View<'a> = Nil;

    #[inline(always)]
    fn view(self: Pin<&mut Self>) -> Nil {
        Nil
    }
}

impl<C, P> Siblings<C, P> for Nil {
    const LEN: usize = 0;
    const NODES: usize = 0;

    #[inline(always)]
    fn walk(
        &mut self,
        _: usize,
        _: &mut impl Pass,
        _: At<'_, P>,
        _: &mut impl Env<C>,
    ) -> ControlFlow<Status> {
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn halt(
        &mut self,
        _: usize,
        _: impl Selection,
        _: At<'_, P>,
        _: &mut C,
        _: &mut impl Observer,
    ) {
    }

    #[inline(always)]
    fn reset(&mut self, _: usize, _: impl Selection, _: &P) {}
}

/// One node. The half above it has already checked that it is selected.
pub struct One<'a, N>(Pin<&'a mut N>);

impl<C, P, N: Behavior<C, P>> Slot<C, P> for N {
    const LEN: usize = 1;
    const NODES: usize = <N as Behavior<C, P>>::NODES;
    const SHAPE: &'static Shape = <N as Behavior<C, P>>::SHAPE;

    type View<'a>
        = One<'a, N>
    where
        N: 'a;

    #[inline(always)]
    fn view(self: Pin<&mut Self>) -> One<'_, N> {
        One(self)
    }
}

impl<C, P, N: Behavior<C, P>> Siblings<C, P> for One<'_, N> {
    const LEN: usize = 1;
    const NODES: usize = <N as Behavior<C, P>>::NODES;

    #[inline(always)]
    fn walk(
        &mut self,
        index: usize,
        pass: &mut impl Pass,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<Status> {
        let status = self.0.as_mut().tick(pass.enter(index), at, env);
        pass.leave(index, status)
    }

    #[inline(always)]
    fn halt(
        &mut self,
        _: usize,
        _: impl Selection,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        self.0.as_mut().halt(at, context, observer);
    }

    #[inline(always)]
    fn reset(&mut self, _: usize, _: impl Selection, params: &P) {
        self.0.as_mut().reset(params);
    }
}

/// Two runs of siblings, one after the other. Only the back may be empty on its own.
pub struct Halves<F, B> {
    pub front: F,
    pub back: B,
}

impl<C, P, F: Siblings<C, P>, B: Siblings<C, P>> Siblings<C, P> for Halves<F, B> {
    const LEN: usize = F::LEN + B::LEN;
    const NODES: usize = F::NODES + B::NODES;

    #[inline(always)]
    fn walk(
        &mut self,
        first: usize,
        pass: &mut impl Pass,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<Status> {
        let middle = first + F::LEN;
        if B::LEN == 0 || pass.in_front(first..middle) {
            self.front.walk(first, pass, at, env)?;
        }
        if B::LEN != 0 && pass.in_back(middle..middle + B::LEN) {
            self.back.walk(middle, pass, at.skip(F::NODES), env)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn walk_preempting(
        &mut self,
        first: usize,
        pass: &mut impl Pass,
        incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<Status> {
        let middle = first + F::LEN;
        let back_at = at.skip(F::NODES);
        let mut armed = Preempting {
            outer: &mut *env,
            later: &mut self.back,
            indices: middle..middle + B::LEN,
            at: back_at,
            incumbent,
        };
        self.front.walk_preempting(first, pass, incumbent, at, &mut armed)?;
        self.back.walk_preempting(middle, pass, incumbent, back_at, env)
    }

    #[inline(always)]
    fn halt(
        &mut self,
        first: usize,
        which: impl Selection + Copy,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        let middle = first + F::LEN;
        if B::LEN == 0 || which.in_front(first..middle) {
            self.front.halt(first, which, at, context, observer);
        }
        if B::LEN != 0 && which.in_back(middle..middle + B::LEN) {
            self.back.halt(middle, which, at.skip(F::NODES), context, observer);
        }
    }

    #[inline(always)]
    fn reset(&mut self, first: usize, which: impl Selection + Copy, params: &P) {
        let middle = first + F::LEN;
        if which.in_front(first..middle) {
            self.front.reset(first, which, params);
        }
        if which.in_back(middle..middle + B::LEN) {
            self.back.reset(middle, which, params);
        }
    }
}

/// The environment of children that come before the `later` ones in a `halt_first` node.
struct Preempting<'a, E, S, P> {
    outer: &'a mut E,
    later: &'a mut S,
    indices: Range<usize>,
    at: At<'a, P>,
    incumbent: &'a Incumbent,
}

impl<C, P, E: Env<C>, S: Siblings<C, P>> Env<C> for Preempting<'_, E, S, P> {
    type Observer = E::Observer;

    #[inline(always)]
    fn base(&mut self) -> BaseEnv<'_, C, E::Observer> {
        self.outer.base()
    }

    #[inline(always)]
    fn observer(&mut self) -> &mut E::Observer {
        self.outer.observer()
    }

    #[inline]
    fn preempt(&mut self) {
        if let Some(index) = self.incumbent.get().filter(|index| self.indices.contains(index)) {
            self.incumbent.set(None);
            let BaseEnv { context, observer, .. } = self.outer.base();
            self.later.halt(self.indices.start, Only(index), self.at, context, observer);
        }
        self.outer.preempt();
    }
}
