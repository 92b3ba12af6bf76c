//! Walks over a node's children.
//!
//! Children are stored four to a struct and walked as a balanced tree of halves, which gives
//! straight-line code going forward and a binary search to resume or halt.

use core::cell::Cell;
use core::ops::ControlFlow;
use core::pin::Pin;

use super::behavior::{At, Behavior};
use super::env::{BaseEnv, Env};
use super::mark::{Entry, NO_MARK, Rest};
use super::pass::{Edge, Near, Once, Only, Pass, Selection};
use crate::outline::shape::Shape;
use crate::{Observer, Status};

/// The mark at which a reactive node rested before this tick, until that child is halted.
pub type Incumbent = Cell<usize>;

/// A borrowed run of siblings. `start` is the edge before its first member, and `at` that one's
/// place.
pub trait Siblings<C, P> {
    const LEN: usize;
    const MARKS: usize;
    const NODES: usize;

    fn walk(
        &mut self,
        start: Edge,
        pass: &mut impl Pass,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()>;

    /// Walks from the first child, and lets each halt an `incumbent` that comes after it.
    #[inline(always)]
    fn walk_preempting(
        &mut self,
        start: Edge,
        pass: &mut impl Pass,
        _incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        self.walk(start, pass, at, env)
    }

    /// Halts those of the selected children that are running.
    fn halt(
        &mut self,
        start: Edge,
        which: impl Selection + Copy,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    );

    fn reset(&mut self, start: Edge, which: impl Selection + Copy, params: &P);

    /// The edge after the last member.
    #[inline(always)]
    fn end(start: Edge) -> Edge {
        Edge { index: start.index + Self::LEN, mark: start.mark + Self::MARKS }
    }

    /// Ticks the child at `index`.
    #[inline(always)]
    fn tick_one(
        &mut self,
        index: usize,
        entry: Entry<'_>,
        rest: impl Fn(Edge, Edge) -> Rest,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let mut pass = Once { chosen: Only(index), entry, rest, status: Status::Failure };
        _ = self.walk(Edge::under(entry.rest), &mut pass, at, env);
        pass.status
    }

    /// `tick_one` for children that share no marks with their parent.
    #[inline(always)]
    fn tick_apart(
        &mut self,
        index: usize,
        is_running: bool,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let entry = Entry::apart(is_running);
        self.tick_one(index, entry, |_, _| entry.rest, at, env)
    }

    /// `halt` in the middle of a tick.
    #[inline(always)]
    fn interrupt(
        &mut self,
        start: Edge,
        which: impl Selection + Copy,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) {
        let BaseEnv { context, observer, .. } = env.base();
        self.halt(start, which, at, context, observer);
    }
}

/// A field that holds children: one node, a group of them, or none.
pub trait Slot<C, P> {
    const LEN: usize;
    const MARKS: usize;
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
    const MARKS: usize = 0;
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
    const MARKS: usize = 0;
    const NODES: usize = 0;

    #[inline(always)]
    fn walk(
        &mut self,
        _: Edge,
        _: &mut impl Pass,
        _: At<'_, P>,
        _: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn halt(&mut self, _: Edge, _: impl Selection, _: At<'_, P>, _: &mut C, _: &mut impl Observer) {
    }

    #[inline(always)]
    fn reset(&mut self, _: Edge, _: impl Selection, _: &P) {}
}

/// One node. The half above it has already checked that it is selected.
pub struct One<'a, N>(Pin<&'a mut N>);

impl<C, P, N: Behavior<C, P>> Slot<C, P> for N {
    const LEN: usize = 1;
    const MARKS: usize = <N as Behavior<C, P>>::MARKS;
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
    const MARKS: usize = <N as Behavior<C, P>>::MARKS;
    const NODES: usize = <N as Behavior<C, P>>::NODES;

    #[inline(always)]
    fn walk(
        &mut self,
        start: Edge,
        pass: &mut impl Pass,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        let end = <Self as Siblings<C, P>>::end(start);
        let status = self.0.as_mut().tick(pass.enter(start, end), at, env);
        pass.leave(end, status)
    }

    #[inline(always)]
    fn halt(
        &mut self,
        start: Edge,
        which: impl Selection,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        self.0.as_mut().halt(which.rest(start), at, context, observer);
    }

    #[inline(always)]
    fn reset(&mut self, _: Edge, _: impl Selection, params: &P) {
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
    const MARKS: usize = F::MARKS + B::MARKS;
    const NODES: usize = F::NODES + B::NODES;

    #[inline(always)]
    fn walk(
        &mut self,
        start: Edge,
        pass: &mut impl Pass,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        let middle = F::end(start);
        if B::LEN == 0 || pass.in_front(start, middle) {
            self.front.walk(start, pass, at, env)?;
        }
        if B::LEN != 0 && pass.in_back(middle, B::end(middle)) {
            self.back.walk(middle, pass, at.skip(F::NODES), env)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn walk_preempting(
        &mut self,
        start: Edge,
        pass: &mut impl Pass,
        incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        let middle = F::end(start);
        let back_at = at.skip(F::NODES);
        let mut armed = Preempting {
            outer: &mut *env,
            later: &mut self.back,
            start: middle,
            at: back_at,
            incumbent,
        };
        self.front.walk_preempting(start, pass, incumbent, at, &mut armed)?;
        self.back.walk_preempting(middle, pass, incumbent, back_at, env)
    }

    #[inline(always)]
    fn halt(
        &mut self,
        start: Edge,
        which: impl Selection + Copy,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        let middle = F::end(start);
        if B::LEN == 0 || which.in_front(start, middle) {
            self.front.halt(start, which, at, context, observer);
        }
        if B::LEN != 0 && which.in_back(middle, B::end(middle)) {
            self.back.halt(middle, which, at.skip(F::NODES), context, observer);
        }
    }

    #[inline(always)]
    fn reset(&mut self, start: Edge, which: impl Selection + Copy, params: &P) {
        let middle = F::end(start);
        if which.in_front(start, middle) {
            self.front.reset(start, which, params);
        }
        if which.in_back(middle, B::end(middle)) {
            self.back.reset(middle, which, params);
        }
    }
}

/// The environment of children that come before the `later` ones in a `halt_first` node.
struct Preempting<'a, E, S, P> {
    outer: &'a mut E,
    later: &'a mut S,
    start: Edge,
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
        let mark = self.incumbent.get();
        if (self.start.mark..S::end(self.start).mark).contains(&mark) {
            self.incumbent.set(NO_MARK);
            self.later.interrupt(self.start, Near(mark), self.at, self.outer);
        }
        self.outer.preempt();
    }
}
