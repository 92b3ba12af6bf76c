//! Joins the engine's hooks to the script, and to the closures that make outcomes and errors.

#![allow(clippy::inline_always, reason = "proofs run in debug builds, which inline nothing else")]

use std::any::Any;

use bt_core::__private::{Call as Callback, Listener, Steers};
use bt_core::{Event, NodeId, Status};

use crate::gap::Gap;
use crate::script::Script;

type MakeOutcome<'a, C> = Box<dyn Fn(&mut C, &mut dyn Any) + 'a>;
type MakeError<'a> = Box<dyn Fn(&mut dyn Any) + 'a>;

/// Makes a value, and puts it in a place if that is an `Option` of its type.
pub(crate) enum Maker<'a, C> {
    Outcome(MakeOutcome<'a, C>),
    Error(MakeError<'a>),
}

impl<'a, C> Maker<'a, C> {
    pub(crate) fn outcome<O: 'static>(make: impl Fn(&mut C) -> O + 'a) -> Self {
        Self::Outcome(Box::new(move |context, place| put(make(context), place)))
    }

    pub(crate) fn error<E: 'static>(make: impl Fn() -> E + 'a) -> Self {
        Self::Error(Box::new(move |place| put(make(), place)))
    }
}

fn put<V: 'static>(value: V, place: &mut dyn Any) {
    if let Some(place) = place.downcast_mut() {
        *place = Some(value);
    }
}

pub(crate) struct Steering<'s, 'p, 'a, C> {
    pub(crate) script: &'s mut Script<'p>,
    /// By ending.
    pub(crate) makers: &'s [Maker<'a, C>],
}

impl<C> Steering<'_, '_, '_, C> {
    fn play(&self, outcome: Option<usize>, context: &mut C, place: &mut dyn Any) {
        if let Some(Maker::Outcome(make)) = outcome.map(|outcome| &self.makers[outcome]) {
            make(context, place);
        }
    }
}

impl<C> Listener for Steering<'_, '_, '_, C> {
    const STEERS: bool = true;

    #[inline(always)]
    fn hear(&mut self, node: NodeId, event: Event) {
        self.script.hear(node, event);
    }

    fn replaces(&self, leaf: NodeId) -> bool {
        self.script.replaces(leaf)
    }

    #[inline(always)]
    fn takes_turn(&mut self, leaf: NodeId) -> bool {
        self.script.takes_turn(leaf)
    }

    fn stand_in(&mut self, leaf: NodeId) -> Status {
        self.script.stand_in(leaf)
    }

    fn stand_in_error(&mut self, leaf: NodeId, place: Option<&mut dyn Any>, name: &'static str) {
        let error = self.script.error(leaf, place.as_deref(), name);
        if let (Some(Maker::Error(make)), Some(place)) = (error.map(|at| &self.makers[at]), place) {
            make(place);
        }
    }

    #[inline(always)]
    fn reads_clock(&mut self, node: NodeId, now: u32) {
        self.script.reads_clock(node, now);
    }

    #[inline(always)]
    fn ends_timer(&mut self, node: NodeId) -> bool {
        self.script.ends_timer(node)
    }

    fn calls(&mut self, node: NodeId, callback: Callback) {
        self.script.calls(node, callback);
    }

    fn asks_for_time(&mut self, node: NodeId) {
        self.script.asks_for_time(node);
    }

    fn cannot_steer(&mut self, leaf: NodeId) {
        self.script.refuse(Gap::FakeOutOfReach(leaf));
    }
}

impl<C> Steers<C> for Steering<'_, '_, '_, C> {
    fn future(
        &mut self,
        leaf: NodeId,
        context: Option<&mut C>,
        output: &mut dyn Any,
        type_name: &'static str,
    ) {
        let Some(context) = context else { return self.cannot_steer(leaf) };
        let outcome = self.script.outcome(leaf, output, type_name);
        self.play(outcome, context, output);
    }

    /// The future may have done its work, but nobody takes its output.
    fn future_halted(&mut self, leaf: NodeId, context: Option<&mut C>) {
        let Some(context) = context else { return self.cannot_steer(leaf) };
        let outcome = self.script.ending(leaf);
        self.play(outcome, context, &mut ());
    }
}
