//! Nodes that run their children in order and resume where they stopped.

use core::ops::ControlFlow::{Break, Continue};

use super::onward;
use super::place::Place;
use crate::engine::behavior::{At, Entry};
use crate::engine::branch::ControlRule;
use crate::engine::env::Env;
use crate::engine::pass::{Only, Onward};
use crate::engine::siblings::{Halves, Siblings};
use crate::{Observer, Status};

pub type Sequence<S> = Series<true, S>;
pub type Fallback<S> = Series<false, S>;

pub struct Series<const ON_SUCCESS: bool, S> {
    place: S,
}

impl<const ON_SUCCESS: bool, S: Place> Series<ON_SUCCESS, S> {
    pub const NEW: Self = Self { place: S::FIRST };

    #[inline]
    fn run<C, P>(
        &mut self,
        entry: Entry,
        children: &mut impl Siblings<C, P>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let from = if entry == Entry::Start { 0 } else { self.place.get() };
        let leave = |index, _, status| {
            if status == onward::<ON_SUCCESS>() {
                return Continue(());
            }
            self.place.set(index);
            Break(status)
        };
        let walk = children.walk(0, &mut Onward { from, entry, leave }, at, env);
        walk.break_value().unwrap_or(onward::<ON_SUCCESS>())
    }
}

impl<C, P, const ON_SUCCESS: bool, S: Place> ControlRule<C, P> for Series<ON_SUCCESS, S> {
    #[inline]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        self.run(entry, &mut children, at, env)
    }

    #[inline]
    fn halt(
        &mut self,
        mut children: impl Siblings<C, P>,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        children.halt(0, Only(self.place.get()), at, context, observer);
    }
}

/// The front half holds the body, and the back half the handler.
pub struct TryCatch<S> {
    /// Its place is one past the body while the handler runs.
    body: Sequence<S>,
}

impl<S: Place> TryCatch<S> {
    pub const NEW: Self = Self { body: Sequence::NEW };
}

impl<C, P, S: Place> ControlRule<C, P> for TryCatch<S> {
    #[inline]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        mut entry: Entry,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry == Entry::Start || self.body.place.get() < F::LEN {
            match self.body.run(entry, &mut children.front, at, env) {
                Status::Failure => self.body.place.set(F::LEN),
                status => return status,
            }
            entry = Entry::Start;
        }
        match children.back.tick_one(0, entry, at.skip(F::NODES), env) {
            Status::Running => Status::Running,
            _ => Status::Failure,
        }
    }

    #[inline]
    fn halt(
        &mut self,
        children: impl Siblings<C, P>,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        self.body.halt(children, at, context, observer);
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
    #[inline]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry == Entry::Start && !REMEMBERS {
            self.place = 0;
        }
        let from = self.place.get();
        let entry = Entry::of(entry == Entry::Resume && self.child_is_running);
        let leave = |index, entry, status| {
            self.child_is_running = status == Status::Running;
            if status != onward::<ON_SUCCESS>() {
                return Break(status);
            }
            if index + 1 == F::LEN + B::LEN {
                self.place = 0;
                return Break(status);
            }
            self.place.set(index + 1);
            if entry == Entry::Start { Break(Status::Running) } else { Continue(()) }
        };
        let walk = children.walk(0, &mut Onward { from, entry, leave }, at, env);
        walk.break_value().unwrap_or(onward::<ON_SUCCESS>())
    }

    #[inline]
    fn halt(
        &mut self,
        mut children: impl Siblings<C, P>,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        if self.child_is_running {
            children.halt(0, Only(self.place.get()), at, context, observer);
        }
    }

    #[inline]
    fn reset(&mut self) {
        self.place = 0;
    }
}
