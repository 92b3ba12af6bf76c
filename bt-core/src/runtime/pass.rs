//! What one tick or halt carries to every node: the listener, the next wake-up and the waker.

use core::marker::PhantomData;
use core::ops::DerefMut;
use core::task::Waker;

use super::listener::Listener;
use super::marks::{Mark, SUCCESS, outcome, status};
use super::steps::{How, Phase};
use crate::{Clock, Event, NextTick, NodeId, Status};

/// Half the counter's range: a timer is right if it is read at least this often.
pub const LONGEST_SLEEP: u32 = 1 << 31;

/// The rate of a clock, as a type. Zero stands for one that is not known.
pub trait Rated {
    const HZ: u32;
    /// False if nobody asks when the next tick is due.
    const IS_SCHEDULED: bool = true;
}

pub struct Unscheduled;
#[derive(Clone, Copy)]
pub struct NoClock;
pub struct ClockOf<C>(pub(crate) PhantomData<fn(&mut C)>);

impl Rated for Unscheduled {
    const HZ: u32 = 0;
    const IS_SCHEDULED: bool = false;
}

impl Rated for NoClock {
    const HZ: u32 = 0;
}

impl<C: Clock> Rated for ClockOf<C> {
    const HZ: u32 = C::HZ;
}

impl<C> Clone for ClockOf<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for ClockOf<C> {}

/// What kind of [`Pass`] it is. What a kind does not use has no code.
pub trait Mode {
    type Listener: Listener + ?Sized;
    type Ear: DerefMut<Target = Self::Listener>;
    type Task: Task;
    /// That of the outermost context.
    type Rate: Rated;

    /// Whether the tree has a `held` that a built-in wait can excuse.
    const DEBOUNCES: bool;
    /// Whether it takes snapshots, so that any of its nodes may be resumed.
    const SUSPENDS: bool;
    const LISTENS: bool = Self::Listener::LISTENS;
    const STEERS: bool = Self::Listener::STEERS;
    const ONLY_FREEZES: bool = Self::Listener::ONLY_FREEZES;
}

/// The one [`Mode`], with a lifetime for the listener in its [`Pass`].
pub struct With<
    'a,
    L: ?Sized,
    R,
    const DEBOUNCES: bool = false,
    const SUSPENDS: bool = false,
    W = Option<&'a Waker>,
>(PhantomData<(&'a mut L, R, W)>);

impl<'a, L: Listener + ?Sized, R: Rated, const D: bool, const S: bool, W: Task> Mode
    for With<'a, L, R, D, S, W>
{
    type Listener = L;
    type Ear = &'a mut L;
    type Task = W;
    type Rate = R;

    const DEBOUNCES: bool = D;
    const SUSPENDS: bool = S;
}

/// The waker of a pass. Where it surely has one, its futures need no code for doing without.
pub trait Task: Copy {
    fn waker(&self) -> Option<&Waker>;
}

impl Task for Option<&Waker> {
    #[inline]
    fn waker(&self) -> Option<&Waker> {
        *self
    }
}

impl Task for &Waker {
    #[inline]
    fn waker(&self) -> Option<&Waker> {
        Some(self)
    }
}

/// What the leaves below a node did in its tick.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// A built-in wait was ticked, or left, waiting.
    pub(super) waited: bool,
    /// Another leaf was resumed, or left running.
    pub(super) worked: bool,
}

/// The part of a [`Pass`] that is the same in every mode.
#[derive(Clone, Copy)]
pub struct Notes {
    /// The fewest counts after which a node has asked for a tick.
    pub(super) soonest: u32,
    /// The rate of the clock whose counts those are, or zero if none is known.
    pub(super) hz: u32,
    /// The index of the root of the tree whose node is at work.
    pub(super) base: usize,
    /// The node of the last event. Storing it also keeps the optimiser from splitting the pass into
    /// two arguments at every place that sends one.
    pub(super) told: NodeId,
    pub(super) activity: Activity,
    /// That of the branch that is being ticked.
    pub(super) phase: Phase,
    /// What a walk has found: a subtree that runs, or a wind-down to tick.
    pub(super) has_found: bool,
}

impl Notes {
    pub(super) const NEVER: u32 = u32::MAX;

    #[inline]
    pub(super) const fn new(hz: u32) -> Self {
        let activity = Activity { waited: false, worked: false };
        Self {
            soonest: Self::NEVER,
            hz,
            base: 0,
            told: NodeId(0),
            activity,
            phase: Phase::LIVE,
            has_found: false,
        }
    }

    #[inline]
    pub(super) const fn next_tick(&self) -> NextTick {
        match self.soonest {
            0 => NextTick::Now,
            Self::NEVER => NextTick::OnEvent,
            counts => NextTick::In(counts),
        }
    }

    /// Asks for a tick in so many counts of another clock, rounding up.
    pub(super) fn wake_in_counts_of(&mut self, hz: u32, mut counts: u32) {
        if let (Some(from), 1..) = (core::num::NonZeroU32::new(hz), self.hz) {
            let scaled = u64::from(counts) * u64::from(self.hz);
            counts = scaled.div_ceil(from.get().into()).try_into().unwrap_or(u32::MAX);
        }
        self.soonest = self.soonest.min(counts).min(LONGEST_SLEEP);
    }
}

/// What a stop does to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    KeepsItsPlace,
    /// It is a leaf that is halted, and later starts again.
    StartsAgain,
}

/// One tick, halt or cancellation of the outermost tree.
pub struct Pass<M: Mode> {
    pub(super) listener: M::Ear,
    pub(super) task: M::Task,
    pub(super) notes: Notes,
}

impl<M: Mode> Pass<M> {
    #[inline]
    pub(super) fn new(listener: M::Ear, task: M::Task) -> Self {
        Self { listener, task, notes: Notes::new(M::Rate::HZ) }
    }

    /// The id of a node in the tree that is at work.
    #[inline]
    pub(super) fn id(&self, index: usize) -> NodeId {
        NodeId(self.notes.base.wrapping_add(index))
    }

    /// The index of the node of the last event.
    #[inline]
    fn last(&self) -> usize {
        self.notes.told.0.wrapping_sub(self.notes.base)
    }

    /// Moves into the subtree at this index.
    #[inline]
    pub(super) fn enter(&mut self, index: usize) {
        if M::LISTENS {
            self.notes.base = self.notes.base.wrapping_add(index);
        }
    }

    #[inline]
    pub(super) fn leave(&mut self, index: usize) {
        self.enter(index.wrapping_neg());
    }

    /// Whether the checker plays this leaf, so that none of its code runs.
    #[inline]
    pub fn replaces(&mut self, leaf: usize) -> bool {
        M::STEERS && self.listener.replaces(self.id(leaf))
    }

    /// Lets a `Suspend` put a slot's value aside, or give it back. Gives what the slot is to have.
    #[inline]
    pub fn lend(&mut self, value: u64) -> u64 {
        self.listener.spares().map_or(value, |spares| spares.exchange(value))
    }

    /// Passes over the slots that a subtree would lend, if it had been made.
    #[inline]
    pub fn lend_none_of(&mut self, slots: usize) {
        if let Some(spares) = self.listener.spares() {
            spares.skip(slots);
        }
    }

    // Every node has four places that send events, so each is a short call. Those that give the pass
    // back leave it in the register in which the next one takes it.

    #[inline(never)]
    pub(super) fn tell(&mut self, node: usize, event: Event) -> &mut Self {
        self.notes.told = self.id(node);
        self.listener.hear(self.notes.told, event);
        self
    }

    #[inline(never)]
    pub(super) fn tell_started(&mut self, node: usize) -> &mut Self {
        self.tell(node, Event::Started)
    }

    /// For a node that may be resumed.
    #[inline(never)]
    pub(super) fn tell_reached(&mut self, node: usize, starts: bool, kind: Stopped) {
        if starts || self.notes.phase != Phase::LIVE {
            let is_resumed = !starts && kind == Stopped::KeepsItsPlace;
            self.tell(node, if is_resumed { Event::Resumed } else { Event::Started });
        }
    }

    /// Gives the outcome back, in the register in which the next of these takes it. It is made anew,
    /// or the optimiser would keep the old one across the call.
    #[inline(never)]
    pub(super) fn tell_returned(outcome: Mark, pass: &mut Self, node: usize) -> Mark {
        Self::tell_status(status(outcome), pass, node, outcome)
    }

    /// The same from the status of a node that rests at `mark` while it runs.
    #[inline(never)]
    pub(super) fn tell_status(status: Status, pass: &mut Self, node: usize, mark: Mark) -> Mark {
        pass.tell(node, Event::Returned(status));
        // A result has the bits of its status, which takes less code here than `rest_at`.
        if status == Status::Running { mark } else { status as Mark }
    }

    /// The same for a leaf that cannot run, whose `Started` was the last event. A `bool` spares its
    /// parent the code for a third outcome.
    #[inline(never)]
    pub(super) fn tell_result(succeeds: bool, pass: &mut Self) -> bool {
        Self::tell_returned(outcome(succeeds), pass, pass.last()) == SUCCESS
    }

    #[inline(never)]
    pub(super) fn tell_halting(&mut self, node: usize) -> &mut Self {
        self.tell(node, Event::Halting)
    }

    #[inline(never)]
    pub(super) fn tell_halted(&mut self, node: usize) -> &mut Self {
        self.tell(node, Event::Halted)
    }

    /// For a node that may keep its place.
    #[inline(never)]
    pub(super) fn tell_stopped(&mut self, node: usize, how: How) -> &mut Self {
        self.tell(node, if how.keeps_places() { Event::Suspended } else { Event::Halted })
    }

    /// For a leaf, whose `Halting` was the last event.
    #[inline(never)]
    pub(super) fn tell_leaf_halted(&mut self) -> &mut Self {
        self.tell_halted(self.last())
    }

    #[inline(never)]
    pub(super) fn tell_halting_and_halted(&mut self, node: usize) -> &mut Self {
        self.tell_halting(node).tell_leaf_halted()
    }
}
