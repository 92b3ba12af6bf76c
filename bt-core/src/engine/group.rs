//! The children of a node that has more than four.

use core::ops::ControlFlow;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::channel::{Alarm, Listener};
use super::env::{Env, Plain, Source};
use super::four::{Four, facts, four};
use super::frame::{Home, Setting};
use super::mark::{Mark, Outcome};
use super::passes::Pass;
use super::peek::Peek;
use super::rivals::{Incumbent, Rivals};
use super::siblings::{At, Facts, Halt, Notice, Siblings, Structure};
use super::slots::{Live, Store};
use crate::outline::shape::Shape;

pin_project! {
    /// Several siblings in one field.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub struct Group<A, B, D, E> {
        #[pin] pub a: A,
        #[pin] pub b: B,
        #[pin] pub d: D,
        #[pin] pub e: E,
    }
}

impl<A, B, D, E> Group<A, B, D, E> {
    #[inline(always)]
    fn peek(&self) -> Peek<'_, A, B, D, E> {
        Peek(&self.a, &self.b, &self.d, &self.e)
    }
}

impl<A: Structure, B: Structure, D: Structure, E: Structure> Structure for Group<A, B, D, E> {
    const FACTS: Facts = facts([A::FACTS, B::FACTS, D::FACTS, E::FACTS]);
    const SHAPE: &'static Shape = &Shape::siblings(&[A::SHAPE, B::SHAPE, D::SHAPE, E::SHAPE]);

    #[cfg_attr(merge_ticks, inline(always))]
    fn is_active(&self, index: usize, mark: Mark, slots: &impl Store) -> bool {
        self.peek().is_active(index, mark, slots)
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn winds_down(&self, mark: Mark, slots: &impl Store) -> bool {
        Self::HAS_WIND_DOWNS && self.peek().winds_down(mark, slots)
    }

    #[inline]
    fn is_held_back(&self, mark: Mark) -> bool {
        self.peek().is_held_back(mark)
    }

    #[inline]
    fn open_lanes(starts_all: bool, slots: &mut impl Store) {
        Four::<A, B, D, E>::open_lanes(starts_all, slots);
    }

    #[inline]
    fn close_lanes(&self, from: usize, slots: &mut impl Store) {
        self.peek().close_lanes(from, slots);
    }

    #[inline]
    fn has_open_lane(slots: &impl Store) -> bool {
        Four::<A, B, D, E>::has_open_lane(slots)
    }

    #[inline]
    fn has_running_subtree(&self) -> bool {
        Self::HAS_SUBTREES && self.peek().has_running_subtree()
    }

    #[inline]
    fn notice(self: Pin<&mut Self>, notice: Notice) {
        four!(self.project()).notice(notice);
    }

    fn keep_live(&self, mark: Mark, live: &mut Live<'_, impl Store>) {
        self.peek().keep_live(mark, live);
    }
}

impl<S, A, B, D, E> Siblings<S> for Group<A, B, D, E>
where
    S: Setting,
    A: Siblings<S>,
    B: Siblings<S>,
    D: Siblings<S>,
    E: Siblings<S>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn walk(
        self: Pin<&mut Self>,
        pass: &mut impl Pass<S>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        four!(self.project()).walk(pass, at, env)
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn walk_preempting(
        self: Pin<&mut Self>,
        pass: &mut impl Pass<S>,
        incumbent: &Incumbent,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        four!(self.project()).walk_preempting(pass, incumbent, at, env)
    }

    #[inline]
    fn halt(
        self: Pin<&mut Self>,
        halt: Halt,
        id: usize,
        home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        let asks_all = Four::<A, B, D, E>::ASKS_ALL;
        if asks_all || Self::has_mark(halt.mark) || (Self::HAS_WIND_DOWNS && !halt.is_graceful) {
            four!(self.project()).halt(halt, id, home, context, listener);
        }
    }

    #[inline]
    fn wind_down(
        self: Pin<&mut Self>,
        mark: Mark,
        id: usize,
        env: &mut Plain<'_, S, impl Listener, impl Alarm>,
    ) {
        four!(self.project()).wind_down(mark, id, env);
    }

    #[inline]
    fn halt_strays(
        self: Pin<&mut Self>,
        id: usize,
        home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        four!(self.project()).halt_strays(id, home, context, listener);
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &S::Params) {
        four!(self.project()).reset::<S>(params);
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn parent_starts(self: Pin<&mut Self>) {
        four!(self.project()).parent_starts::<S>();
    }
}
