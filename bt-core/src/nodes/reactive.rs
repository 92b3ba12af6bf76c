//! Nodes that go back to their first child on every tick.

use core::marker::PhantomData;
use core::ops::{ControlFlow, Range};

use super::onward;
use super::place::Place;
use crate::engine::behavior::{At, Entry};
use crate::engine::branch::ControlRule;
use crate::engine::env::Env;
use crate::engine::pass::{Only, Pass, Selection};
use crate::engine::siblings::{Halves, Incumbent, Siblings};
use crate::{Observer, Status};

pub type ReactiveSequence<S, H> = Reactive<true, S, H>;
pub type ReactiveFallback<S, H> = Reactive<false, S, H>;

pub struct Reactive<const ON_SUCCESS: bool, S, H> {
    place: S,
    order: PhantomData<H>,
}

impl<const ON_SUCCESS: bool, S: Place, H> Reactive<ON_SUCCESS, S, H> {
    pub const NEW: Self = Self { place: S::FIRST, order: PhantomData };
}

impl<C, P, const ON_SUCCESS: bool, S: Place, H: HaltOrder> ControlRule<C, P>
    for Reactive<ON_SUCCESS, S, H>
{
    #[inline]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let incumbent = &Incumbent::new((entry == Entry::Resume).then(|| self.place.get()));
        let mut pass = Recheck::<ON_SUCCESS, S> { incumbent, place: &mut self.place };
        let walk = H::walk(&mut children, &mut pass, incumbent, at, env);
        if let Some(displaced) = incumbent.get() {
            children.interrupt(Only(displaced), at, env);
        }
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
        children.halt(0, Only(self.place.get()), at, context, observer);
    }
}

/// Starts every child afresh, except the incumbent.
struct Recheck<'a, const ON_SUCCESS: bool, S> {
    incumbent: &'a Incumbent,
    place: &'a mut S,
}

impl<const ON_SUCCESS: bool, S> Selection for Recheck<'_, ON_SUCCESS, S> {
    #[inline]
    fn in_front(&self, _: Range<usize>) -> bool {
        true
    }

    #[inline]
    fn in_back(&self, _: Range<usize>) -> bool {
        true
    }
}

impl<const ON_SUCCESS: bool, S: Place> Pass for Recheck<'_, ON_SUCCESS, S> {
    #[inline]
    fn enter(&mut self, index: usize) -> Entry {
        let resumes = self.incumbent.get() == Some(index);
        if resumes {
            self.incumbent.set(None);
        }
        Entry::of(resumes)
    }

    #[inline]
    fn leave(&mut self, index: usize, status: Status) -> ControlFlow<Status> {
        if status == onward::<ON_SUCCESS>() {
            return ControlFlow::Continue(());
        }
        self.place.set(index);
        ControlFlow::Break(status)
    }
}

/// When a displaced child is halted. It is a type and not a flag, because rustc would instantiate
/// both walks for a flag, doubling its work at every level.
pub trait HaltOrder {
    fn walk<C, P>(
        children: &mut impl Siblings<C, P>,
        pass: &mut impl Pass,
        incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<Status>;
}

/// After the earlier child has had its tick.
pub struct AfterStart;

impl HaltOrder for AfterStart {
    #[inline]
    fn walk<C, P>(
        children: &mut impl Siblings<C, P>,
        pass: &mut impl Pass,
        _: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<Status> {
        children.walk(0, pass, at, env)
    }
}

/// Just before a command starts in an earlier child.
pub struct HaltFirst;

impl HaltOrder for HaltFirst {
    #[inline]
    fn walk<C, P>(
        children: &mut impl Siblings<C, P>,
        pass: &mut impl Pass,
        incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<Status> {
        children.walk_preempting(0, pass, incumbent, at, env)
    }
}
