//! A child that runs beside its siblings, and so keeps its own mark.

use core::ops::ControlFlow;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::channel::{Alarm, Listener};
use super::env::{Env, Plain, Source};
use super::frame::{Home, Setting};
use super::mark::{IDLE, Mark, MarkWidth, Outcome, mark_of};
use super::passes::Pass;
use super::rivals::Rivals;
use super::siblings::{At, Behavior, Facts, Halt, Notice, Siblings, Structure};
use super::slots::{Live, Quarter, Slot, Store, Unused, Variable};
use crate::outline::shape::Shape;

/// The child is winding down, and is then to be reset.
const TO_RESET: Mark = 1;
const FIRST_MARK: Mark = 2;

/// A slot for a mark. It is [`IDLE`] whenever its lane is not in use, so lanes that share it need
/// no setting up.
pub trait MarkSlot: Variable<Value: MarkWidth> {
    /// The first mark that it cannot hold.
    const LIMIT: u32 = Self::Value::LIMIT;

    #[inline(always)]
    fn mark(&self, slots: &impl Store) -> Mark {
        self.get(slots).into()
    }

    #[inline(always)]
    fn set_mark(&mut self, slots: &mut impl Store, mark: Mark) {
        self.set(slots, MarkWidth::narrow(mark));
    }
}

impl MarkSlot for Unused {}
impl<const INDEX: usize> MarkSlot for Slot<u8, INDEX> {}
impl<const INDEX: usize> MarkSlot for Slot<u16, INDEX> {}
impl<const INDEX: usize, const SHIFT: usize> MarkSlot for Quarter<INDEX, SHIFT> {
    const LIMIT: u32 = 4;
}

pin_project! {
    /// Gives `node` the mark in `slot` instead of its parent's. Observers and pictures do not see it.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub struct Lane<V, N> {
        pub slot: V,
        #[pin]
        pub node: N,
    }
}

impl<V: MarkSlot, N: Structure> Structure for Lane<V, N> {
    const FACTS: Facts = {
        let fits = N::FIRST == FIRST_MARK && N::END as u64 <= V::LIMIT as u64;
        assert!(fits, "`bt!` gave a lane marks that it cannot hold");
        Facts { lanes: 1, first: IDLE, end: IDLE, ..N::FACTS }
    };
    const SHAPE: &'static Shape = N::SHAPE;

    #[inline(always)]
    fn is_active(&self, _: usize, _: Mark, slots: &impl Store) -> bool {
        let mark = self.slot.mark(slots);
        if N::HAS_WIND_DOWNS { mark >= FIRST_MARK } else { mark != IDLE }
    }

    #[inline]
    fn winds_down(&self, _: Mark, slots: &impl Store) -> bool {
        N::HAS_WIND_DOWNS && self.node.winds_down(self.slot.mark(slots), slots)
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
        self.slot.keep(live);
        self.node.keep_live(self.slot.mark(live.all), live);
    }
}

impl<S: Setting, V: MarkSlot, N: Behavior<S>> Behavior<S> for Lane<V, N> {
    /// A `Running` from here is for this lane only. The parent rests at a mark of its own.
    #[inline]
    fn tick(
        self: Pin<&mut Self>,
        _: Mark,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Outcome {
        let this = self.project();
        let mark = this.slot.mark(env.home.slots());
        let outcome = this.node.tick(mark, id, env);
        this.slot.set_mark(env.slots_mut(), mark_of(outcome));
        env.alarm().wake_if_moved(mark, mark_of(outcome));
        outcome
    }

    #[inline]
    fn reset_after_halt(self: Pin<&mut Self>, home: Home<'_, S>) {
        if self.winds_down(IDLE, home.slots()) {
            self.project().slot.set_mark(home.into_slots(), TO_RESET);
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
        if self.slot.mark(home.slots()) == TO_RESET && !self.winds_down(IDLE, home.slots()) {
            let this = self.project();
            this.node.reset(home.params);
            this.slot.set_mark(home.into_slots(), IDLE);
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
        let mark = this.slot.mark(home.slots());
        if !(N::HAS_WIND_DOWNS && mark == TO_RESET) {
            this.slot.set_mark(home.reborrow().into_slots(), IDLE);
        }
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
            let mark = self.slot.mark(env.home.slots());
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

    #[inline]
    fn parent_starts(self: Pin<&mut Self>) {
        self.project().node.parent_starts();
    }
}
