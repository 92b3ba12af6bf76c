//! The traits that a node implements. The engine does the rest: events, preemption, halts of
//! children and wind-downs.

use super::frame::{Home, Setting};
use super::mark::{Ending, Outcome};
use super::rivals::{NoRivals, Rivals};
use super::siblings::Notice;
use super::slots::{Live, Store};
use super::vocabulary::{Run, Step};
use crate::{IntoStatus, Status};

/// What an inner node needs, whatever its context.
#[allow(unused_variables)]
pub trait Rule {
    /// [`NeverRests`], or another of the kinds of [`Rest`].
    type Rest: Rest;
    /// [`InTurn`] or [`SideBySide`].
    type Children: Arrangement;

    const START: Start = Start::Quiet;
    /// Whether it gets `on_parent_start`.
    const HEARS_PARENT: bool = false;
    /// Whether all its children are unfinished when it starts, for `tick_unfinished`.
    const STARTS_ALL: bool = false;
    /// Whether a child's wind-down waits for those of the children before it.
    const WINDS_DOWN_IN_TURN: bool = false;

    /// Keeps the slots that the running node uses. `rests` is true if no child has its mark.
    #[inline]
    fn keep_live(&self, rests: bool, live: &mut Live<'_, impl Store>) {}
}

/// What an inner node does.
#[allow(unused_variables)]
pub trait InnerRule<S: Setting>: Rule + Sized {
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome;

    /// The children have been halted already, and their wind-downs have ended.
    #[inline(always)]
    fn on_halted(&mut self, home: Home<'_, S>, context: &mut S::Context) {}

    /// The children have been reset already.
    #[inline(always)]
    fn on_reset(&mut self) {}

    #[inline(always)]
    fn on_parent_start(&mut self) {}
}

/// What a leaf needs, whatever its context.
#[allow(unused_variables)]
pub trait Leaflike {
    /// A [`Status`] if it can run, and else an [`Ending`].
    type Result: LeafResult;

    const IS_COMMAND: bool = false;
    /// Whether it gets `on_parent_start`.
    const HEARS_PARENT: bool = false;
    const TAKES_NOTICES: bool = false;

    #[inline(always)]
    fn notice(&mut self, notice: Notice) {}

    /// Keeps the slots that the running leaf uses.
    #[inline]
    fn keep_live(&self, live: &mut Live<'_, impl Store>) {}
}

/// What a leaf does.
#[allow(unused_variables)]
pub trait LeafRule<S: Setting>: Leaflike {
    fn tick(&mut self, step: &mut impl Step<S>) -> Self::Result;

    #[inline(always)]
    fn on_halted(&mut self, home: Home<'_, S>, context: &mut S::Context) {}

    #[inline(always)]
    fn on_reset(&mut self) {}

    #[inline(always)]
    fn on_parent_start(&mut self) {}
}

pub trait LeafResult {
    const CAN_RUN: bool;

    fn status(self) -> Status;
}

impl LeafResult for Status {
    const CAN_RUN: bool = true;

    #[inline(always)]
    fn status(self) -> Status {
        self
    }
}

impl LeafResult for Ending {
    const CAN_RUN: bool = false;

    #[inline(always)]
    fn status(self) -> Status {
        (self == Self::Success).into_status()
    }
}

/// What a node's start means to a `halt_first` node above.
#[derive(Clone, Copy)]
pub enum Start {
    Quiet,
    /// It displaces the later child, and is held back while that winds down.
    Command,
    /// Quiet, but the node holds the context while its children tick. If that keeps the commands
    /// among them from their rivals, it is a command in their place.
    Lends,
}

/// The places at which a node can run while no child does.
pub trait Rest {
    const MARKS: usize;
    /// With a `Finally` below it: one to wait at, and for some one more for each result.
    const WITH_WIND_DOWNS: usize;
}

macro_rules! rests {
    ($($(#[$doc:meta])* $name:ident: $marks:literal, $with_wind_downs:literal;)*) => {$(
        $(#[$doc])*
        pub struct $name;

        impl Rest for $name {
            const MARKS: usize = $marks;
            const WITH_WIND_DOWNS: usize = $with_wind_downs;
        }
    )*};
}

rests! {
    /// It runs only while a child does, and halts none.
    NeverRests: 0, 0;
    /// It halts its children, and waits for their wind-downs.
    Waits: 0, 1;
    /// It can also wait for a time, or yield.
    Rests: 1, 1;
    /// It halts children that it does not reach, and can have its result while it waits for them.
    Rechecks: 0, 3;
    /// It rests, and can have its result while it waits for a wind-down.
    Decides: 1, 3;
}

pub trait CanWait {}

impl CanWait for Waits {}
impl CanWait for Rests {}

pub trait CanRest {}

impl CanRest for Rests {}
impl CanRest for Decides {}

pub trait Arrangement {
    const ARE_APART: bool;
}

/// One child runs at a time, and its mark is the node's.
pub struct InTurn;
/// Any children may run, each in a [`Lane`](super::lane::Lane).
pub struct SideBySide;

impl Arrangement for InTurn {
    const ARE_APART: bool = false;
}

impl Arrangement for SideBySide {
    const ARE_APART: bool = true;
}

/// The `preempts` argument of a user's node.
pub trait Preemption {
    const PREEMPTS: bool;

    /// The rivals of the commands below the node.
    fn below<S: Setting>(rivals: &mut impl Rivals<S>) -> impl Rivals<S>;
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Preempts;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Spares;

impl Preemption for Preempts {
    const PREEMPTS: bool = true;

    // Its start has displaced them.
    #[inline(always)]
    fn below<S: Setting>(_: &mut impl Rivals<S>) -> impl Rivals<S> {
        NoRivals
    }
}

impl Preemption for Spares {
    const PREEMPTS: bool = false;

    #[inline(always)]
    fn below<S: Setting>(rivals: &mut impl Rivals<S>) -> impl Rivals<S> {
        rivals
    }
}
