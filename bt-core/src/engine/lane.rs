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
    /// Gives a node the mark in the slot `V` instead of its parent's. Observers and pictures do not
    /// see it.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub struct Lane<V, K, P, U> {
        pub slot: PhantomData<(V, K)>,
        // The node is in one of these, as `K` says, and the other is `()`.
        #[pin]
        pub pinned: P,
        pub unpinned: U,
    }
}

/// Reaches the node of a [`Lane`].
///
/// rustc takes two steps of its recursion limit to see that a struct which pins is `Unpin`. Where
/// `bt!` knows that a node needs no pinning, the lane spares it the rest of the way down.
pub trait Holds {
    type Node;

    fn node(&self) -> &Self::Node;
    fn pin(self: Pin<&mut Self>) -> Pin<&mut Self::Node>;
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pinned;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Unpinned;

impl<V, N> Holds for Lane<V, Pinned, N, ()> {
    type Node = N;

    #[inline(always)]
    fn node(&self) -> &N {
        &self.pinned
    }

    #[inline(always)]
    fn pin(self: Pin<&mut Self>) -> Pin<&mut N> {
        self.project().pinned
    }
}

impl<V, N: Unpin> Holds for Lane<V, Unpinned, (), N> {
    type Node = N;

    #[inline(always)]
    fn node(&self) -> &N {
        &self.unpinned
    }

    #[inline(always)]
    fn pin(self: Pin<&mut Self>) -> Pin<&mut N> {
        Pin::new(self.project().unpinned)
    }
}

impl<V: MarkSlot, N: Structure, K, P, U> Structure for Lane<V, K, P, U>
where
    Self: Holds<Node = N>,
{
    const FACTS: Facts = {
        let Facts { first, end, has, .. } = N::FACTS;
        let reserved = if has.wind_downs { TO_RESET } else { TO_START };
        let fits = first > reserved && end as u64 <= V::LIMIT as u64;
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
        N::HAS_WIND_DOWNS && self.node().winds_down(V::mark(slots), slots)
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
        self.node().has_running_subtree()
    }

    #[inline]
    fn notice(self: Pin<&mut Self>, notice: Notice) {
        self.pin().notice(notice);
    }

    fn keep_live(&self, _: Mark, live: &mut Live<'_, impl Store>) {
        V::set_mark(&mut live.kept, V::mark(live.all));
        self.node().keep_live(V::mark(live.all), live);
    }
}

impl<S: Setting, V: MarkSlot, N: Behavior<S>, K, P, U> Behavior<S> for Lane<V, K, P, U>
where
    Self: Holds<Node = N>,
{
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
        let mark = if V::IS_PRIMED && hint == TO_START { hint } else { V::mark(env.home.slots()) };
        let outcome = self.pin().tick(mark, id, env);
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

impl<V: MarkSlot, N: Structure, K, P, U> Lane<V, K, P, U>
where
    Self: Holds<Node = N>,
{
    /// Makes up for a reset that had to wait for a wind-down.
    #[inline]
    fn reset_if_owed<S: Setting>(self: Pin<&mut Self>, home: Home<'_, S>)
    where
        N: Behavior<S>,
    {
        if V::mark(home.slots()) == TO_RESET && !self.winds_down(IDLE, home.slots()) {
            self.pin().reset(home.params);
            V::set_mark(home.into_slots(), IDLE);
        }
    }
}

impl<S: Setting, V: MarkSlot, N: Behavior<S>, K, P, U> Siblings<S> for Lane<V, K, P, U>
where
    Self: Holds<Node = N>,
{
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
        let mark = V::mark(home.slots());
        self.as_mut().pin().halt(halt.at(mark), id, home.reborrow(), context, listener);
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
            self.as_mut().pin().wind_down(mark, id, env);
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
        self.pin().halt_strays(id, home, context, listener);
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &S::Params) {
        self.pin().reset(params);
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn parent_starts(self: Pin<&mut Self>) {
        self.pin().parent_starts();
    }
}
