//! One number says where a tree is running, as the enum of a hand-written machine does.
//!
//! Every place where a tick can come to rest has a mark: an action, say, or a `Delay` that waits.
//! `bt!` numbers them in pre-order, so the marks of a node and its descendants are a range. A tick
//! carries the last mark down, and a node learns from comparisons whether it is resumed and at
//! which child. The node at which the tick comes to rest stores its own.
//!
//! A tick never gives a node a mark beyond its range, so one comparison says whether it starts.

use core::marker::PhantomData;
use core::ops::Not;

use super::channel::Alarm;
use super::env::{Env, Source};
use super::frame::Setting;
use super::rivals::Rivals;
use super::slots::MarkSlot;
use crate::Status;

pub type Mark = usize;

/// Below every node's marks.
pub const IDLE: Mark = 0;

/// A node's own marks, `FIRST..END`, and the slot `V` that they go to. Its children's follow.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Marks<const FIRST: Mark, const END: Mark, V>(PhantomData<V>);

impl<const FIRST: Mark, const END: Mark, V> Marks<FIRST, END, V> {
    pub const NEW: Self = Self(PhantomData);
}

/// [`Marks`] as a type, because `pin_project!` takes no const parameters.
pub trait OwnMarks {
    const FIRST: Mark;
    const END: Mark;
    type Slot: MarkSlot;
}

impl<const FIRST: Mark, const END: Mark, V: MarkSlot> OwnMarks for Marks<FIRST, END, V> {
    const FIRST: Mark = FIRST;
    const END: Mark = END;
    type Slot = V;
}

/// What a tick of a node gives. In a rule, `?` passes a running child on.
///
/// It has the layout of a [`Status`], so converting takes no instruction.
pub type Outcome = Result<Ending, Running>;

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Failure,
    Success,
}

/// Proof that the tick has stored where it came to rest. Only this module makes one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Running(());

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
        Ok(Ending::Failure) => Status::Failure,
        Ok(Ending::Success) => Status::Success,
        Err(_) => Status::Running,
    }
}

impl<S: Setting, X: Source<S::Context>, R: Rivals<S>> Env<'_, S, X, R> {
    /// Stores `mark` in the slot `V`, for a node that this tick entered with `entry`.
    ///
    /// A mark that moves means that a node began or ended a run, or was halted. A guard may read
    /// what that wrote, so a scheduled tick asks for one more.
    #[cfg_attr(merge_ticks, inline(always))]
    pub(super) fn rest_at<V: MarkSlot>(&mut self, entry: Mark, mark: Mark) -> Running {
        if !self.is_scheduled() || entry != mark {
            V::set_mark(self.slots_mut(), mark);
            self.alarm().wake_now();
        }
        Running(())
    }

    /// The `status` of a leaf, which rests at `mark` if it is `Running`.
    #[cfg_attr(merge_ticks, inline(always))]
    pub(super) fn outcome_of<V: MarkSlot>(
        &mut self,
        status: Status,
        entry: Mark,
        mark: Mark,
    ) -> Outcome {
        // Being held back may have replaced the mark that a primed slot began with, and a scheduled
        // tick must hear of the start.
        let is_stored = V::IS_PRIMED && !self.has_rivals() && !self.is_scheduled();
        if !is_stored && status == Status::Running {
            self.rest_at::<V>(entry, mark);
        }
        // Apart from the store, so that it compiles to nothing.
        match status {
            Status::Failure => Ok(Ending::Failure),
            Status::Success => Ok(Ending::Success),
            Status::Running => Err(Running(())),
        }
    }
}
