//! One number says where a tree is running, as the enum of a hand-written machine does.
//!
//! Every place where a tick can come to rest has a mark: an action, say, or a `Delay` that waits.
//! `bt!` numbers them in pre-order, so the marks of a node and its descendants are a range. A tick
//! carries the last mark down and the new one up, and a node learns from comparisons whether it is
//! resumed and at which child.
//!
//! A tick never gives a node a mark beyond its range, so one comparison says whether it starts.

use core::ops::Not;

use crate::{IntoStatus, Status};

pub type Mark = usize;

/// Below every node's marks.
pub const IDLE: Mark = 0;

/// A node's own marks, `FIRST..END`. Those of its children follow.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Marks<const FIRST: Mark, const END: Mark>;

/// [`Marks`] as a type, because `pin_project!` takes no const parameters.
pub trait OwnMarks {
    const FIRST: Mark;
    const END: Mark;
}

impl<const FIRST: Mark, const END: Mark> OwnMarks for Marks<FIRST, END> {
    const FIRST: Mark = FIRST;
    const END: Mark = END;
}

/// What a tick of a node gives. In a rule, `?` passes a running child on.
pub type Outcome = Result<Ending, Running>;

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// As wide as a mark, so that an `Outcome` is two registers, and the root stores either as it is.
#[repr(usize)]
pub enum Ending {
    Failure = 1,
    Success = 2,
}

/// Proof that the tick came to rest at a mark. Only the engine can make one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Running(pub(super) Mark);

impl Ending {
    #[inline(always)]
    pub const fn success_if(condition: bool) -> Self {
        if condition { Self::Success } else { Self::Failure }
    }
}

impl Not for Ending {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::success_if(self == Self::Failure)
    }
}

#[inline(always)]
pub(super) fn status_of(outcome: Outcome) -> Status {
    match outcome {
        Ok(ending) => (ending == Ending::Success).into_status(),
        Err(_) => Status::Running,
    }
}

/// `status`, resting at `mark` if it is `Running`.
#[inline(always)]
pub(super) fn outcome_of(status: Status, mark: Mark) -> Outcome {
    match status {
        Status::Failure => Ok(Ending::Failure),
        Status::Success => Ok(Ending::Success),
        Status::Running => Err(Running(mark)),
    }
}

/// Where a tick came to rest.
#[inline(always)]
pub(super) fn mark_of(outcome: Outcome) -> Mark {
    match outcome {
        Ok(_) => IDLE,
        Err(Running(mark)) => mark,
    }
}

/// An integer that stores a mark. `bt!` picks the narrowest that will do.
pub trait MarkWidth: Copy + Into<Mark> {
    const IDLE: Self;
    const LIMIT: u32;

    fn narrow(mark: Mark) -> Self;
}

macro_rules! widths {
    ($($width:ty),*) => {$(
        impl MarkWidth for $width {
            const IDLE: Self = 0;
            const LIMIT: u32 = 1 << <$width>::BITS;

            #[inline(always)]
            #[allow(clippy::cast_possible_truncation)]
            fn narrow(mark: Mark) -> Self {
                mark as Self
            }
        }
    )*};
}

widths!(u8, u16);
