//! A child that runs beside its siblings, and so keeps its own mark.

use core::marker::PhantomData;
use core::ops::ControlFlow;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::channel::{Alarm, Listener};
use super::env::{Env, Plain, Source};
use super::frame::{Home, Setting};
use super::mark::{IDLE, Mark, Outcome};
use super::passes::Pass;
use super::rivals::Rivals;
use super::siblings::{At, Behavior, Facts, Halt, Notice, Siblings, Structure};
use super::slots::{Live, MarkSlot, Store};
use crate::outline::shape::Shape;

/// The child has yet to get the first tick that its parent gives all its children.
pub(super) const TO_START: Mark = 1;
/// The child is winding down, and is then to be reset. Only such a child keeps this mark free.
const TO_RESET: Mark = 2;

pin_project! {
    /// Gives `node` the mark in the slot `V` instead of its parent's. Observers and pictures do not
    /// see it.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub struct Lane<V, N> {
        pub slot: PhantomData<V>,
        #[pin]
        pub node: N,
    }
}

impl<V: MarkSlot, N: Structure> Structure for Lane<V, N> {
    const FACTS: Facts = {
        let fits = N::FIRST > if N::HAS_WIND_DOWNS { TO_RESET } else { TO_START }
            && N::END as u64 <= V::LIMIT as u64;
        assert!(fits, "`bt!` gave a lane marks that it cannot hold");
        Facts { lanes: 1, has_primed_lane: V::IS_PRIMED, first: IDLE, end: IDLE, ..N::FACTS }
    };
    const SHAPE: &'static Shape = N::SHAPE;
    const CAN_RUN: bool = N::CAN_RUN;

    #[inline(always)]
    fn is_active(&self, _: usize, _: Mark, slots: &impl Store) -> bool {
        let mark = V::mark(slots);
        mark != IDLE && !(N::HAS_WIND_DOWNS && mark == TO_RESET)
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn winds_down(&self, _: Mark, slots: &impl Store) -> bool {
        N::HAS_WIND_DOWNS && self.node.winds_down(V::mark(slots), slots)
    }

    #[inline(always)]
    fn open_lanes(starts_all: bool, slots: &mut impl Store) {
        let unfinished = if V::IS_PRIMED { N::STARTED } else { TO_START };
        V::open(slots, if starts_all { unfinished } else { IDLE });
    }

    #[inline(always)]
    fn close_lanes(&self, from: usize, slots: &mut impl Store) {
        if from == 0 && !(N::HAS_WIND_DOWNS && V::mark(slots) == TO_RESET) {
            V::set_mark(slots, IDLE);
        }
    }

    #[inline(always)]
    fn has_open_lane(slots: &impl Store) -> bool {
        V::is_open(slots)
    }

    #[inline]
    fn has_running_subtree(&self) -> bool {
        self.node.has_running_subtree()
    }

    #[inline]
    fn notice(self: Pin<&mut Self>, notice: Notice) {
        self.project().node.notice(notice);
    }

    fn keep_live(&self, _: Mark, live: &mut Live<'_, impl Store>) {
        V::set_mark(&mut live.kept, V::mark(live.all));
        self.node.keep_live(V::mark(live.all), live);
    }
}

impl<S: Setting, V: MarkSlot, N: Behavior<S>> Behavior<S> for Lane<V, N> {
    /// The parent passes [`TO_START`] if a primed slot is not yet true.
    ///
    /// A `Running` from here is for this lane only. The parent rests at a mark of its own.
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(
        self: Pin<&mut Self>,
        hint: Mark,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Outcome {
        let this = self.project();
        let mark = if V::IS_PRIMED && hint == TO_START { hint } else { V::mark(env.home.slots()) };
        let outcome = this.node.tick(mark, id, env);
        if outcome.is_ok() {
            V::set_mark(env.slots_mut(), IDLE);
            if env.is_scheduled() && mark > TO_START {
                env.alarm().wake_now();
            }
        }
        outcome
    }

    #[inline]
    fn reset_after_halt(self: Pin<&mut Self>, home: Home<'_, S>) {
        if self.winds_down(IDLE, home.slots()) {
            V::set_mark(home.into_slots(), TO_RESET);
        } else {
            self.reset(home.params);
        }
    }
}

impl<V: MarkSlot, N> Lane<V, N> {
    /// Makes up for a reset that had to wait for a wind-down.
    #[inline]
    fn reset_if_owed<S: Setting>(self: Pin<&mut Self>, home: Home<'_, S>)
    where
        N: Behavior<S>,
    {
        if V::mark(home.slots()) == TO_RESET && !self.winds_down(IDLE, home.slots()) {
            self.project().node.reset(home.params);
            V::set_mark(home.into_slots(), IDLE);
        }
    }
}

impl<S: Setting, V: MarkSlot, N: Behavior<S>> Siblings<S> for Lane<V, N> {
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
        mut self: Pin<&mut Self>,
        halt: Halt,
        id: usize,
        mut home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        let this = self.as_mut().project();
        let mark = V::mark(home.slots());
        this.node.halt(halt.at(mark), id, home.reborrow(), context, listener);
        if N::HAS_WIND_DOWNS {
            self.reset_if_owed(home);
        }
    }

    #[inline]
    fn wind_down(
        mut self: Pin<&mut Self>,
        _: Mark,
        id: usize,
        env: &mut Plain<'_, S, impl Listener, impl Alarm>,
    ) {
        if N::HAS_WIND_DOWNS {
            let mark = V::mark(env.home.slots());
            self.as_mut().project().node.wind_down(mark, id, env);
            self.reset_if_owed(env.home.reborrow());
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
        self.project().node.halt_strays(id, home, context, listener);
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &S::Params) {
        self.project().node.reset(params);
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn parent_starts(self: Pin<&mut Self>) {
        self.project().node.parent_starts();
    }
}
