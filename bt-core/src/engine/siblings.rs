//! The traits of every node. A run of siblings has them too, and one node is a run of one.

use core::ops::ControlFlow;
use core::pin::Pin;

use super::channel::{Alarm, Listener};
use super::env::{Env, Plain, Source};
use super::frame::{Home, Setting};
use super::mark::{IDLE, Mark, Outcome};
use super::passes::Pass;
use super::rivals::{Incumbent, Rivals};
use super::slots::{Live, Store};
use crate::outline::shape::Shape;

/// What the compiler knows about a run of siblings.
#[derive(Clone, Copy)]
pub struct Facts {
    /// How many siblings.
    pub len: usize,
    /// How many of them keep their marks in a [`Lane`](super::lane::Lane).
    pub lanes: usize,
    /// Whether any of those lanes is [`Primed`](super::slots::Primed).
    pub has_primed_lane: bool,
    /// Whether any of them wants to know when their parent starts.
    pub hear_parent: bool,
    /// The siblings and their descendants, through subtrees.
    pub nodes: usize,
    /// The nodes whose code is inlined into the parent's.
    pub weight: usize,
    /// The others' marks are `first..end`.
    pub first: Mark,
    pub end: Mark,
    pub has: Has,
}

/// What there is anywhere below. Code for what is not there is never generated.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools)]
pub struct Has {
    pub wind_downs: bool,
    pub commands: bool,
    pub subtrees: bool,
    /// Anything that takes a [`Notice`].
    pub notices: bool,
}

impl Has {
    pub const NOTHING: Self =
        Self { wind_downs: false, commands: false, subtrees: false, notices: false };

    pub const fn or(self, other: Self) -> Self {
        Self {
            wind_downs: self.wind_downs || other.wind_downs,
            commands: self.commands || other.commands,
            subtrees: self.subtrees || other.subtrees,
            notices: self.notices || other.notices,
        }
    }
}

impl Facts {
    pub const NOTHING: Self = Self {
        len: 0,
        lanes: 0,
        has_primed_lane: false,
        hear_parent: false,
        nodes: 0,
        weight: 0,
        first: IDLE,
        end: IDLE,
        has: Has::NOTHING,
    };

    /// Of one node without children.
    pub const fn leaf(first: Mark, end: Mark, has: Has) -> Self {
        Self {
            len: 1,
            lanes: 0,
            has_primed_lane: false,
            hear_parent: false,
            nodes: 1,
            weight: 1,
            first,
            end,
            has,
        }
    }

    /// Of these siblings and the `later` ones.
    pub(super) const fn then(self, later: Self) -> Self {
        if self.len == 0 || later.len == 0 {
            return if self.len == 0 { later } else { self };
        }
        assert!(self.end == later.first, "`bt!` numbered the marks of siblings out of order");
        Self {
            len: self.len + later.len,
            lanes: self.lanes + later.lanes,
            has_primed_lane: self.has_primed_lane || later.has_primed_lane,
            hear_parent: self.hear_parent || later.hear_parent,
            nodes: self.nodes + later.nodes,
            weight: self.weight + later.weight,
            first: self.first,
            end: later.end,
            has: self.has.or(later.has),
        }
    }

    /// Whether they are all leaves that share their parent's mark.
    pub const fn are_flat(self) -> bool {
        self.nodes == self.len && self.lanes == 0
    }

    /// Whether a tick can come to rest at a mark that they share with their parent.
    pub const fn can_run(self) -> bool {
        self.end > self.first
    }
}

/// News for every node that asks for it, running or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notice {
    /// The outermost tree's tick is over.
    TickEnded,
    /// A node above spent this tick waiting for a wind-down.
    Waited,
    /// The outermost tree was halted or cancelled.
    TreeHalted,
}

/// A halt on its way down.
#[derive(Clone, Copy)]
pub struct Halt {
    /// Where the last tick came to rest. Unlike in a tick, it may be any mark.
    pub mark: Mark,
    /// Whether it begins wind-downs, or else cuts them short.
    pub is_graceful: bool,
}

impl Halt {
    #[inline(always)]
    pub const fn gracefully(mark: Mark) -> Self {
        Self { mark, is_graceful: true }
    }

    #[inline(always)]
    pub const fn at(self, mark: Mark) -> Self {
        Self { mark, is_graceful: self.is_graceful }
    }
}

/// Where a run of siblings stands.
#[derive(Clone, Copy)]
pub struct At {
    /// The first one's index among its parent's children.
    pub index: usize,
    /// Its pre-order index in the outermost tree.
    pub id: usize,
}

/// What siblings can do without a context.
#[allow(unused_variables)]
pub trait Structure {
    const FACTS: Facts;
    /// Kept apart from `FACTS`, so that a plain tick never evaluates it.
    const SHAPE: &'static Shape;

    /// The first mark at which one node has started. A command is held back at the one before.
    const STARTED: Mark = Self::FACTS.first;

    /// Whether one node has any mark, even in a lane.
    const CAN_RUN: bool = Self::FACTS.can_run();

    // A debug build would copy all of `FACTS` to the stack to read one field.
    const LEN: usize = Self::FACTS.len;
    const NODES: usize = Self::FACTS.nodes;
    const FIRST: Mark = Self::FACTS.first;
    const END: Mark = Self::FACTS.end;
    const HAS_WIND_DOWNS: bool = Self::FACTS.has.wind_downs;
    const HAS_SUBTREES: bool = Self::FACTS.has.subtrees;
    const TAKES_NOTICES: bool = Self::FACTS.has.notices;

    #[inline(always)]
    fn has_mark(mark: Mark) -> bool {
        mark.wrapping_sub(Self::FIRST) < Self::END - Self::FIRST
    }

    /// Whether a tick with this mark resumes one node.
    #[inline(always)]
    fn resumes(mark: Mark) -> bool {
        Self::END > Self::STARTED && mark >= Self::STARTED
    }

    /// Whether a halt with this mark finds one node running.
    #[inline(always)]
    fn is_running(mark: Mark) -> bool {
        mark.wrapping_sub(Self::STARTED) < Self::END - Self::STARTED
    }

    /// Whether one of them is itself held back at this mark.
    #[inline(always)]
    fn is_held_back(&self, mark: Mark) -> bool {
        Self::STARTED > Self::FIRST && mark == Self::FIRST
    }

    /// Whether the sibling at `index` is running or held back.
    #[inline(always)]
    fn is_active(&self, index: usize, mark: Mark, slots: &impl Store) -> bool {
        Self::has_mark(mark)
    }

    /// Whether one of them has been halted, and has a wind-down below it that has not ended.
    ///
    /// Only the wind-downs store that, so a tree without one has no state for it.
    #[inline(always)]
    fn winds_down(&self, mark: Mark, slots: &impl Store) -> bool {
        false
    }

    /// Sets up their lanes, whose slots other nodes have used, for a parent that starts.
    #[inline(always)]
    fn open_lanes(starts_all: bool, slots: &mut impl Store) {}

    /// Makes the lanes idle from the index `from` on. Nothing runs in them.
    #[inline(always)]
    fn close_lanes(&self, from: usize, slots: &mut impl Store) {}

    /// Whether any of their lanes is in use.
    #[inline(always)]
    fn has_open_lane(slots: &impl Store) -> bool {
        false
    }

    /// Whether an embedded tree is running.
    #[inline(always)]
    fn has_running_subtree(&self) -> bool {
        false
    }

    #[inline(always)]
    fn notice(self: Pin<&mut Self>, notice: Notice) {}

    /// Keeps the slots of the nodes that are running.
    #[inline]
    fn keep_live(&self, mark: Mark, live: &mut Live<'_, impl Store>) {}
}

/// What siblings can do in the setting `S`. `id` is the first one's pre-order index.
#[allow(unused_variables)]
pub trait Siblings<S: Setting>: Structure {
    /// Shows `pass` each sibling that it does not skip, left to right, until it breaks.
    fn walk(
        self: Pin<&mut Self>,
        pass: &mut impl Pass<S>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome>;

    /// Walks from the first, with the later ones as each one's [`Rivals`].
    #[inline(always)]
    fn walk_preempting(
        self: Pin<&mut Self>,
        pass: &mut impl Pass<S>,
        incumbent: &Incumbent,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        self.walk(pass, at, env)
    }

    /// Halts those that are running. A graceful halt leaves the nodes above a wind-down to
    /// [`wind_down`](Self::wind_down). Any other finishes those too.
    ///
    /// It takes no [`Env`], which would have to be in memory wherever a halt is not inlined.
    #[inline(always)]
    fn halt(
        self: Pin<&mut Self>,
        halt: Halt,
        id: usize,
        home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
    }

    /// Ticks the wind-downs below those that were halted, and finishes the halts that waited.
    #[inline(always)]
    fn wind_down(
        self: Pin<&mut Self>,
        mark: Mark,
        id: usize,
        env: &mut Plain<'_, S, impl Listener, impl Alarm>,
    ) {
    }

    /// Halts trees that were embedded while they ran, which no mark leads to until a tick does.
    #[inline(always)]
    fn halt_strays(
        self: Pin<&mut Self>,
        id: usize,
        home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
    }

    /// Forgets earlier runs. None of them is running.
    #[inline(always)]
    fn reset(self: Pin<&mut Self>, params: &S::Params) {}

    /// Their parent starts a run.
    #[inline(always)]
    fn parent_starts(self: Pin<&mut Self>) {}
}

/// One node with everything below it.
///
/// It is running if its last tick returned `Running` and no halt came since, and only then is it
/// resumed. A node that returns anything else has left nothing running below it.
pub trait Behavior<S: Setting>: Siblings<S> {
    fn tick(
        self: Pin<&mut Self>,
        mark: Mark,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Outcome;

    /// Resets it as soon as the halt that it has just had is finished.
    #[inline(always)]
    fn reset_after_halt(self: Pin<&mut Self>, home: Home<'_, S>) {
        self.reset(home.params);
    }
}

/// No siblings.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Nil;

impl Structure for Nil {
    const FACTS: Facts = Facts::NOTHING;
    const SHAPE: &'static Shape = &Shape::NOTHING;
}

impl<S: Setting> Siblings<S> for Nil {
    #[inline(always)]
    fn walk(
        self: Pin<&mut Self>,
        _: &mut impl Pass<S>,
        _: At,
        _: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        ControlFlow::Continue(())
    }
}
