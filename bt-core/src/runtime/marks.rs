//! Marks, the numbers that say where a tick came to rest, and the ways to halt what rests there.

use core::ops::Range;

use crate::{NodeState, Status};

/// What a node's tick gives: [`FAILURE`], [`SUCCESS`], or the mark at which it rests.
pub type Mark = usize;

pub const FAILURE: Mark = 0;
pub const SUCCESS: Mark = 1;
/// Only a root has this mark, since only a root remembers its last result.
pub const IDLE: Mark = 2;

/// Whether a tick's outcome, or the mark in a child's lane, is that of a running node.
#[inline]
pub const fn runs(mark: Mark) -> bool {
    mark > SUCCESS
}

#[inline]
pub const fn outcome(holds: bool) -> Mark {
    if holds { SUCCESS } else { FAILURE }
}

/// The outcome of a node that rests at `mark` while it runs.
#[inline]
pub const fn rest_at(status: Status, mark: Mark) -> Mark {
    match status {
        Status::Failure => FAILURE,
        Status::Success => SUCCESS,
        Status::Running => mark,
    }
}

#[inline]
pub const fn status(outcome: Mark) -> Status {
    // In this form the optimiser sees that a result has the bits of its status.
    let result = if outcome & SUCCESS == SUCCESS { Status::Success } else { Status::Failure };
    if runs(outcome) { Status::Running } else { result }
}

/// What a root's mark says.
#[inline]
pub const fn state(mark: Mark) -> NodeState {
    match mark {
        FAILURE => NodeState::Failure,
        SUCCESS => NodeState::Success,
        IDLE => NodeState::Idle,
        _ => NodeState::Running,
    }
}

/// Which of its ticks an action gets.
#[derive(Clone, Copy)]
pub enum Turn {
    Start,
    Resume,
    Run,
}

#[inline]
pub const fn turn(starts: bool, resumes: bool) -> Turn {
    match (starts, resumes) {
        (true, _) => Turn::Start,
        (_, true) => Turn::Resume,
        _ => Turn::Run,
    }
}

/// An integer that a mark is stored in. `bt!` picks one that is wide enough.
pub trait Stored: Copy {
    const ZERO: Self;

    fn mark(self) -> Mark;
    fn keep(&mut self, mark: Mark);
}

macro_rules! stored {
    ($($width:ty),*) => {$(
        impl Stored for $width {
            const ZERO: Self = 0;

            // A debug build would spend a twentieth of a tick on these calls.
            #[inline(always)]
            fn mark(self) -> Mark {
                self as Mark
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation)]
            fn keep(&mut self, mark: Mark) {
                *self = mark as Self;
            }
        }
    )*};
}

stored!(u8, u16);

/// The mark in a lane of two bits.
#[inline]
pub const fn quarter(byte: u8, shift: u8) -> Mark {
    (byte >> shift & 0b11) as Mark
}

#[inline]
#[allow(clippy::cast_possible_truncation)]
pub const fn keep_quarter(byte: &mut u8, shift: u8, mark: Mark) {
    *byte = *byte & !(0b11 << shift) | (mark as u8) << shift;
}

/// The marks of branches that wind down while their parent rests elsewhere, and else zeros. It is
/// empty if none of the tree's subtrees turns out to have a wind-down.
#[derive(Clone)]
pub struct Parked<T, const N: usize>([T; N]);

impl<T: Stored, const N: usize> Parked<T, N> {
    pub const NONE: Self = Self([T::ZERO; N]);

    #[inline]
    pub fn get(&self, place: usize) -> Mark {
        self.0.get(place).map_or(FAILURE, |mark| mark.mark())
    }

    #[inline]
    pub fn set(&mut self, place: usize, mark: Mark) {
        if let Some(place) = self.0.get_mut(place) {
            place.keep(mark);
        }
    }
}

/// One step of a halt. A branch keeps its marks until a step says that it has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
// In this order, and as a word, each question below takes one comparison.
#[repr(usize)]
pub enum How {
    /// Stops all that is neither above a running `Finally` nor in a running wind-down.
    Begin,
    /// `Begin`, for a `Suspend`: the nodes keep their places.
    Stop,
    /// Stops only the timers, in a copy for a snapshot. It has not stopped where a wind-down runs.
    Freeze,
    /// Stops everything, and starts no wind-down.
    AtOnce,
    /// Ticks the wind-downs that a `Stop` waits for.
    Settle,
    /// Ticks the wind-downs that a begun halt waits for.
    CarryOn = 6,
    /// `AtOnce`, for nodes whose halt has begun.
    CutShort,
}

impl How {
    /// Whether it is meant for nodes that no halt has reached yet. A stop leaves their marks alone.
    #[inline]
    pub const fn is_new(self) -> bool {
        (self as usize) < Self::CarryOn as usize
    }

    #[inline]
    pub const fn keeps_places(self) -> bool {
        matches!(self, Self::Stop | Self::Settle | Self::Freeze)
    }

    #[inline]
    pub const fn ticks_wind_downs(self) -> bool {
        matches!(self, Self::CarryOn | Self::Settle)
    }

    /// Whether it is the first of several steps, which ticks nothing.
    #[inline]
    pub const fn begins(self) -> bool {
        matches!(self, Self::Begin | Self::Stop | Self::Freeze)
    }

    /// Whether a step that is no such first one lets wind-downs run.
    #[inline]
    pub const fn waits(self) -> bool {
        self as usize % 2 == 0
    }

    /// The same step of a halt that keeps no place.
    #[inline]
    #[must_use]
    pub const fn for_good(self) -> Self {
        match self {
            Self::Stop => Self::Begin,
            Self::Settle => Self::CarryOn,
            how => how,
        }
    }

    /// What it means to a branch whose halt has begun.
    #[inline]
    const fn for_halting(self) -> Option<Self> {
        let step = if self.waits() { Self::CarryOn } else { Self::CutShort };
        if self.begins() { None } else { Some(step) }
    }

    /// The step, if any, for a branch with these `marks`, and its mark. It runs if `at` is one of
    /// them, and winds down if one is `parked`.
    #[inline]
    pub fn for_branch(self, at: Mark, marks: Range<Mark>, parked: Mark) -> Option<(Self, Mark)> {
        if runs(parked) {
            Some((self.for_halting()?, parked))
        } else {
            (self.is_new() && marks.contains(&at)).then_some((self, at))
        }
    }

    /// The same for a branch with a lane of its own, to whose mark `marks.end` is added while it
    /// winds down.
    #[inline]
    pub fn for_lane(self, lane: Mark, marks: Range<Mark>, may_wait: bool) -> Option<(Self, Mark)> {
        if may_wait && lane >= marks.end {
            Some((self.for_halting()?, lane - marks.end))
        } else {
            (self.is_new() && lane >= marks.start).then_some((self, lane))
        }
    }
}

/// News for the nodes that keep something between runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notice {
    /// The outermost tree's tick is over.
    TickEnded,
    /// A node above spends this tick on a wind-down.
    WindsDown,
    /// Only a built-in wait keeps this tick away.
    Waits,
    /// The branch is about to be ticked, so no earlier excuse counts.
    Ticked,
    /// The branch has been ticked, so no later excuse counts.
    Decided,
    /// Both: a loop starts the branch again.
    Again,
    /// The outermost tree was halted or cancelled.
    TreeHalted,
    /// The branch is stopped or suspended, so a time that is being counted starts over.
    Suspended,
    /// Asks subtrees whether they run.
    RollCall,
    /// Forget earlier runs.
    Reset,
}

/// What a `Finally` knows of its wind-down, whichever node the tree is at.
#[derive(Clone, Copy)]
pub struct WindDown(u8);

impl WindDown {
    pub const IDLE: Self = Self(0);
    const RUNS: u8 = 1;
    const TICKED: u8 = 2;

    #[inline]
    pub const fn ticked(outcome: Mark) -> Self {
        Self(Self::TICKED | runs(outcome) as u8)
    }

    /// A halt ticks a running wind-down only if nothing else has in this tick.
    #[inline]
    pub const fn has_had_its_tick(self) -> bool {
        self.0 == Self::TICKED | Self::RUNS
    }

    /// Takes a notice, and says whether it is also for the nodes of the wind-down.
    #[inline]
    pub const fn passes(&mut self, notice: Notice) -> bool {
        match notice {
            Notice::TickEnded => self.0 &= Self::RUNS,
            Notice::WindsDown => return self.0 & Self::TICKED == 0,
            Notice::TreeHalted | Notice::Suspended => return self.0 & Self::RUNS == 0,
            _ => {}
        }
        true
    }
}

/// Gives some of a wide node's children a stack frame of their own.
#[inline]
pub fn apart<R>(children: impl FnOnce() -> R) -> R {
    children()
}

/// The same, where the optimiser's time would grow faster than the tree if it merged them.
#[inline(never)]
pub fn far_apart<R>(children: impl FnOnce() -> R) -> R {
    children()
}

/// Whether `at` is among the marks of an arm, given those at which the arms meet.
#[inline]
pub fn is_in_arm<T: Stored>(at: Mark, arm: usize, bounds: &[T]) -> bool {
    matches!(bounds.get(arm..), Some([first, end, ..]) if first.mark() <= at && at < end.mark())
}
