//! Nodes that run their children in order and resume where they stopped.

use core::ops::ControlFlow;

use super::onward;
use crate::engine::behavior::At;
use crate::engine::branch::ControlRule;
use crate::engine::env::Env;
use crate::engine::jump::{Jump, is_worth_a_table};
use crate::engine::mark::{Entry, Rest, narrow};
use crate::engine::pass::{Edge, Marked, Only, Pass, Selection, go_on_if};
use crate::engine::siblings::{Halves, Siblings};
use crate::{Observer, Status};

pub type Sequence = Series<true>;
pub type Fallback = Series<false>;

pub struct Series<const ON_SUCCESS: bool>;

impl<const ON_SUCCESS: bool> Series<ON_SUCCESS> {
    pub const NEW: Self = Self;

    #[inline(always)]
    fn run<C, P, S: Siblings<C, P>>(
        entry: Entry<'_>,
        children: &mut S,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let mut pass = Onward::<ON_SUCCESS> { entry, status: onward::<ON_SUCCESS>() };
        let start = Edge::under(entry.rest);
        if const { is_worth_a_table(S::LEN, S::NODES) } {
            _ = children.walk(start, &mut Jump::to(entry.rest.last, &mut pass), at, env);
        } else {
            _ = children.walk(start, &mut pass, at, env);
        }
        pass.status
    }
}

impl<C, P, const ON_SUCCESS: bool> ControlRule<C, P> for Series<ON_SUCCESS> {
    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        Self::run(entry, &mut children, at, env)
    }
}

/// Enters the running child, or else the first, then starts the following ones while they go on.
struct Onward<'a, const ON_SUCCESS: bool> {
    entry: Entry<'a>,
    /// That of the latest child.
    status: Status,
}

impl<const ON_SUCCESS: bool> Selection for Onward<'_, ON_SUCCESS> {
    #[inline(always)]
    fn in_front(&self, _: Edge, end: Edge) -> bool {
        Marked(self.entry.rest.last).is_before(end)
    }
}

impl<const ON_SUCCESS: bool> Pass for Onward<'_, ON_SUCCESS> {
    #[inline(always)]
    fn enter(&self, start: Edge, _: Edge) -> Entry<'_> {
        self.entry.with(Marked(self.entry.rest.last).rest(start))
    }

    #[inline(always)]
    fn leave(&mut self, _: Edge, status: Status) -> ControlFlow<()> {
        self.status = status;
        go_on_if(status == onward::<ON_SUCCESS>())
    }
}

/// The front half holds the body, and the back half the handler.
pub struct TryCatch;

impl TryCatch {
    pub const NEW: Self = Self;
}

impl<C, P> ControlRule<C, P> for TryCatch {
    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let handler = entry.skip(F::MARKS);
        if handler.starts() {
            match Sequence::run(entry, &mut children.front, at, env) {
                Status::Failure => {}
                status => return status,
            }
        }
        match Sequence::run(handler, &mut children.back, at.skip(F::NODES), env) {
            Status::Success => Status::Failure,
            status => status,
        }
    }
}

pub type AsyncSequence = Yielding<true, false>;
pub type AsyncFallback = Yielding<false, false>;
pub type SequenceWithMemory = Yielding<true, true>;

/// A series that yields after a child that finished on its starting tick.
pub struct Yielding<const ON_SUCCESS: bool, const REMEMBERS: bool> {
    place: u8,
    /// False after a yield, when the child at `place` has yet to start.
    child_is_running: bool,
}

impl<const ON_SUCCESS: bool, const REMEMBERS: bool> Yielding<ON_SUCCESS, REMEMBERS> {
    pub const NEW: Self = Self { place: 0, child_is_running: false };
}

impl<C, P, const ON_SUCCESS: bool, const REMEMBERS: bool> ControlRule<C, P>
    for Yielding<ON_SUCCESS, REMEMBERS>
{
    const TRACKS_CHILDREN: bool = true;

    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let mut pass = Stride::<ON_SUCCESS> {
            place: if entry.starts() && !REMEMBERS { 0 } else { self.place.into() },
            resumes: entry.resumes() && self.child_is_running,
            status: Status::Running,
        };
        _ = children.walk(Edge::APART, &mut pass, at, env);
        let is_through = pass.place == F::LEN + B::LEN;
        let yields = pass.status == onward::<ON_SUCCESS>() && !is_through;
        self.place = if is_through { 0 } else { narrow(pass.place) };
        self.child_is_running = pass.status == Status::Running;
        entry.leave(if yields { Status::Running } else { pass.status })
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
        if self.child_is_running {
            children.halt(Edge::APART, Only(self.place.into()), at, context, observer);
        }
    }

    #[inline]
    fn reset(&mut self) {
        self.place = 0;
    }
}

/// Ticks the child at `place`, and the next as well if that one was resumed and lets it go on.
struct Stride<const ON_SUCCESS: bool> {
    place: usize,
    resumes: bool,
    /// That of the latest child.
    status: Status,
}

impl<const ON_SUCCESS: bool> Selection for Stride<ON_SUCCESS> {
    #[inline(always)]
    fn in_front(&self, _: Edge, end: Edge) -> bool {
        self.place < end.index
    }
}

impl<const ON_SUCCESS: bool> Pass for Stride<ON_SUCCESS> {
    #[inline(always)]
    fn enter(&self, _: Edge, _: Edge) -> Entry<'_> {
        Entry::apart(self.resumes)
    }

    #[inline(always)]
    fn leave(&mut self, end: Edge, status: Status) -> ControlFlow<()> {
        self.status = status;
        go_on_if(self.status == onward::<ON_SUCCESS>())?;
        self.place = end.index;
        go_on_if(core::mem::take(&mut self.resumes))
    }
}
