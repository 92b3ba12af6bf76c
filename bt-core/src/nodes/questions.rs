//! Leaves that ask something of the context: `Condition`, `Probe` and `WaitUntil`.

use super::prelude::*;
use crate::engine::siblings::Notice;
use crate::engine::timer::{Timer, Timing};
use crate::{Condition, Status};

/// What a [`Question`] needs, whatever its context.
pub trait Asking {
    const TAKES_NOTICES: bool = false;

    #[inline(always)]
    fn notice(&mut self, _: Notice) {}
}

pub trait Question<S: Setting>: Asking {
    /// Nothing after an `Err`.
    fn ask(&mut self, step: &mut impl Step<S>) -> Option<bool>;
}

/// A closure or function.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ask<H>(pub H);

impl<H> Asking for Ask<H> {}

impl<S: Setting, H: Hook<S, Option<bool>>> Question<S> for Ask<H> {
    #[inline(always)]
    fn ask(&mut self, step: &mut impl Step<S>) -> Option<bool> {
        step.call(&mut self.0)
    }
}

/// A value with the trait.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct UserCondition<T>(pub T);

impl<T> Asking for UserCondition<T> {}

impl<S: Setting, T: Condition<S::Context>> Question<S> for UserCondition<T> {
    #[inline(always)]
    fn ask(&mut self, step: &mut impl Step<S>) -> Option<bool> {
        Some(self.0.check(step.context()))
    }
}

/// A question that is true only once it has been true for the time of a timer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Held<Q, T> {
    question: Q,
    timer: T,
    streak: Streak,
    /// This tick has read it, or was spent waiting for a wind-down.
    is_excused: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Streak {
    None,
    Counting,
    /// The timer is not read again, so this outlasts the counter's range.
    LongEnough,
}

impl<Q, T: Timing> Held<Q, T> {
    #[inline]
    pub const fn new(question: Q, timer: T) -> Self {
        Self { question, timer, streak: Streak::None, is_excused: false }
    }

    #[inline]
    fn stop_counting(&mut self, streak: Streak) {
        self.streak = streak;
        self.timer.forget();
    }
}

impl<Q, T: Timing> Asking for Held<Q, T> {
    const TAKES_NOTICES: bool = true;

    #[inline]
    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Waited => self.is_excused = true,
            Notice::TickEnded if core::mem::take(&mut self.is_excused) => {}
            Notice::TickEnded | Notice::TreeHalted => self.stop_counting(Streak::None),
        }
    }
}

impl<S: Setting, Q: Question<S>, T: Timer<S>> Question<S> for Held<Q, T> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn ask(&mut self, step: &mut impl Step<S>) -> Option<bool> {
        self.is_excused = true;
        let reading = self.question.ask(step);
        if reading != Some(true) {
            self.stop_counting(Streak::None);
            return reading;
        }
        let left = match self.streak {
            Streak::None => self.timer.start(step),
            Streak::Counting => self.timer.read(step),
            Streak::LongEnough => return reading,
        };
        self.streak = Streak::Counting;
        if left == 0 {
            self.stop_counting(Streak::LongEnough);
        }
        // At its end too, since a guard before it has yet to see what that changes.
        step.wake_in(left);
        Some(left == 0)
    }
}

/// `Condition` and `Probe`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Check<Q>(pub Q);

impl<Q: Asking> Leaflike for Check<Q> {
    type Result = Ending;

    const TAKES_NOTICES: bool = Q::TAKES_NOTICES;

    #[inline(always)]
    fn notice(&mut self, notice: Notice) {
        self.0.notice(notice);
    }
}

impl<S: Setting, Q: Question<S>> LeafRule<S> for Check<Q> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, step: &mut impl Step<S>) -> Ending {
        Ending::success_if(self.0.ask(step) == Some(true))
    }

    #[inline]
    fn on_reset(&mut self) {
        self.0.notice(Notice::TreeHalted);
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WaitUntil<Q>(pub Q);

impl<Q: Asking> Leaflike for WaitUntil<Q> {
    type Result = Status;

    const TAKES_NOTICES: bool = Q::TAKES_NOTICES;

    #[inline(always)]
    fn notice(&mut self, notice: Notice) {
        self.0.notice(notice);
    }
}

impl<S: Setting, Q: Question<S>> LeafRule<S> for WaitUntil<Q> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, step: &mut impl Step<S>) -> Status {
        match self.0.ask(step) {
            Some(true) => Status::Success,
            Some(false) => Status::Running,
            None => Status::Failure,
        }
    }

    #[inline]
    fn on_reset(&mut self) {
        self.0.notice(Notice::TreeHalted);
    }
}
