//! Marks, the numbers that say where a tick came to rest.

use crate::{NodeState, Status};

/// What a node's tick gives: [`FAILURE`], [`SUCCESS`], or the mark at which it rests.
pub type Mark = usize;

pub const FAILURE: Mark = 0;
pub const SUCCESS: Mark = 1;
/// Only a root has this mark, since only a root remembers its last result.
pub const IDLE: Mark = 2;
/// In a `Parallel`, the lane of a child that has finished. Zero is the quickest to test and to store.
pub const DONE: Mark = 0;

const _: () = assert!(Status::Failure as Mark == FAILURE && Status::Success as Mark == SUCCESS);

/// Whether a tick's outcome, or the mark in a child's lane, is that of a running node.
#[inline]
pub const fn runs(mark: Mark) -> bool {
    mark > SUCCESS
}

/// Whether a node with this `first` mark starts. Written in place, the comparison would take three
/// words of its stack frame in a debug build for a Cortex-M0.
#[inline]
pub const fn is_before(at: Mark, first: Mark) -> bool {
    at < first
}

#[inline]
pub const fn outcome(holds: bool) -> Mark {
    if holds { SUCCESS } else { FAILURE }
}

/// The outcome of a node that rests at `mark` while it runs.
#[inline]
pub const fn rest_at(status: Status, mark: Mark) -> Mark {
    // The optimiser would turn a `match` into a table of three words.
    if status as u8 > Status::Success as u8 {
        mark
    } else if status as u8 == Status::Success as u8 {
        SUCCESS
    } else {
        seldom();
        FAILURE
    }
}

/// The same for one whose `outcome` is in the marks of another lane.
#[inline]
pub const fn resting(outcome: Mark, mark: Mark) -> Mark {
    if runs(outcome) { mark } else { outcome }
}

/// The mark for a child of a reactive node whose marks `end` here. It starts if a later one ran,
/// as mostly one does.
#[inline]
pub const fn unless_past(at: Mark, end: Mark) -> Mark {
    if at < end {
        seldom();
        at
    } else {
        FAILURE
    }
}

/// Tells the optimiser to favour the other branch.
#[cold]
#[inline]
pub(super) const fn seldom() {}

#[inline]
pub const fn status(outcome: Mark) -> Status {
    // In this form the optimiser sees that a result has the bits of its status.
    let result = if outcome & SUCCESS == SUCCESS { Status::Success } else { Status::Failure };
    if runs(outcome) {
        Status::Running
    } else {
        seldom();
        result
    }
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

stored!(u8, u16, u32);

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
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(FAILURE, |all, mark| all | mark.mark()) == FAILURE
    }

    #[inline]
    pub fn set(&mut self, place: usize, mark: Mark) {
        if let Some(place) = self.0.get_mut(place) {
            place.keep(mark);
        }
    }
}
