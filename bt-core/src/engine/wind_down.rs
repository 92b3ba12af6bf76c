//! The second child of a `Finally`, which a graceful halt starts instead of stopping.

use core::ops::ControlFlow;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::channel::{Alarm, Listener};
use super::env::{Env, Plain, Source};
use super::frame::{Home, Setting};
use super::mark::{IDLE, Mark, Outcome};
use super::passes::Pass;
use super::rivals::Rivals;
use super::siblings::{At, Behavior, Facts, Halt, Has, Notice, Siblings, Structure};
use super::slots::{Live, Store};
use crate::outline::shape::Shape;

pin_project! {
    /// Observers and pictures do not see it.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub struct WindDown<N> {
        // Its `Finally` has been halted, and the nodes above wait for this one.
        is_awaited: bool,
        // This tick has left it running already, so a halt that follows does not tick it again.
        has_ticked: bool,
        #[pin]
        lane: N,
    }
}

impl<N> WindDown<N> {
    #[inline]
    pub const fn new(lane: N) -> Self {
        Self { is_awaited: false, has_ticked: false, lane }
    }

    // Its two callers share it.
    fn advance<S: Setting>(
        self: Pin<&mut Self>,
        id: usize,
        env: &mut Plain<'_, S, impl Listener, impl Alarm>,
    ) -> Outcome
    where
        N: Behavior<S>,
    {
        let this = self.project();
        let outcome = this.lane.tick(IDLE, id, env);
        *this.has_ticked = outcome.is_err();
        outcome
    }
}

impl<N: Structure> Structure for WindDown<N> {
    const FACTS: Facts =
        Facts { has: Has { wind_downs: true, notices: true, ..N::FACTS.has }, ..N::FACTS };
    const SHAPE: &'static Shape = N::SHAPE;

    #[inline(always)]
    fn is_active(&self, index: usize, mark: Mark, slots: &impl Store) -> bool {
        self.lane.is_active(index, mark, slots)
    }

    #[inline(always)]
    fn winds_down(&self, _: Mark, _: &impl Store) -> bool {
        self.is_awaited
    }

    #[inline(always)]
    fn open_lanes(starts_all: bool, slots: &mut impl Store) {
        N::open_lanes(starts_all, slots);
    }

    #[inline(always)]
    fn close_lanes(&self, from: usize, slots: &mut impl Store) {
        if !self.is_awaited {
            self.lane.close_lanes(from, slots);
        }
    }

    #[inline]
    fn has_running_subtree(&self) -> bool {
        self.lane.has_running_subtree()
    }

    #[inline]
    fn notice(self: Pin<&mut Self>, notice: Notice) {
        let this = self.project();
        if notice == Notice::TickEnded {
            *this.has_ticked = false;
        }
        // While the rest of the tree is halted or waits, this part ticks as usual.
        if notice == Notice::TickEnded || !*this.is_awaited {
            this.lane.notice(notice);
        }
    }

    fn keep_live(&self, mark: Mark, live: &mut Live<'_, impl Store>) {
        self.lane.keep_live(mark, live);
    }
}

impl<S: Setting, N: Behavior<S>> Behavior<S> for WindDown<N> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(
        self: Pin<&mut Self>,
        _: Mark,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Outcome {
        // A `Finally` is a command, so its start has displaced every rival.
        self.advance(id, &mut env.plain())
    }
}

impl<S: Setting, N: Behavior<S>> Siblings<S> for WindDown<N> {
    #[inline(always)]
    fn walk(
        self: Pin<&mut Self>,
        pass: &mut impl Pass<S>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        pass.visit(self, at, env)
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
        let this = self.project();
        *this.is_awaited = halt.is_graceful;
        if !halt.is_graceful {
            this.lane.halt(halt, id, home, context, listener);
        }
    }

    #[inline]
    fn wind_down(
        mut self: Pin<&mut Self>,
        _: Mark,
        id: usize,
        env: &mut Plain<'_, S, impl Listener, impl Alarm>,
    ) {
        if self.is_awaited && !self.has_ticked && self.as_mut().advance(id, env).is_ok() {
            *self.project().is_awaited = false;
            env.alarm().wake_now();
        }
    }

    #[inline]
    fn halt_strays(
        self: Pin<&mut Self>,
        id: usize,
        home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        self.project().lane.halt_strays(id, home, context, listener);
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &S::Params) {
        self.project().lane.reset(params);
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn parent_starts(self: Pin<&mut Self>) {
        self.project().lane.parent_starts();
    }
}
