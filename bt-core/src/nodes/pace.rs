//! When a `Repeat` or `Retry` starts its next run: at once, `every` so often, or after a `pause`.

use super::prelude::*;
use crate::engine::channel::LONGEST_SLEEP;
use crate::engine::timer::{Countdown, Counts, Length, Timed, Timing};

/// What a [`Pace`] keeps, whatever its context.
pub trait Pacing {
    fn keep(&self, _is_between_runs: bool, _: &mut Live<'_, impl Store>) {}
}

pub trait Pace<S: Setting>: Pacing {
    /// Comes first in every tick of the loop.
    #[inline(always)]
    fn keep_time(&mut self, _: &mut impl Step<S>) {}

    /// The child is about to be resumed.
    #[inline(always)]
    fn run_goes_on(&mut self, _: &mut impl Step<S>) {}

    /// Whether the next run starts now. If not, it has asked for the tick at which it does.
    #[inline(always)]
    fn is_due(&mut self, _: &mut impl Step<S>) -> bool {
        true
    }

    /// A run has ended, and another will follow. Says whether a wait begins.
    #[inline(always)]
    fn pauses(&mut self, _: &mut impl Step<S>) -> bool {
        false
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AtOnce;

impl Pacing for AtOnce {}
impl<S: Setting> Pace<S> for AtOnce {}

/// The period, the time to its next multiple, and 1 if a multiple has passed without a start.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Every<L, T, V>(pub L, pub T, pub V);

impl<L: Timing, T: Timing, V: Variable> Pacing for Every<L, T, V> {
    fn keep(&self, _: bool, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
        self.1.keep(live);
        self.2.keep(live);
    }
}

impl<S, L, Last, Left, V> Pace<S> for Every<L, Countdown<Last, Left>, V>
where
    S: Timed,
    L: Length<S>,
    Last: Variable<Value = u32>,
    Left: Variable<Value = L::Counts>,
    V: Variable<Value = u8>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn keep_time(&mut self, step: &mut impl Step<S>) {
        let Self(period, countdown, is_owed) = self;
        if step.starts() {
            period.take(step);
            countdown.start(period.counts(step), step);
            return step.set(is_owed, 1);
        }
        let (left, late) = countdown.advance(step);
        if step.unless_cut_short(left) == 0 {
            let period = period.counts(step);
            // A period that does not fit a `u32` is longer than any lateness.
            let late = late.checked_rem(period.saturated()).unwrap_or(0);
            step.set(&mut countdown.1, period.minus(late.into()));
            step.set(is_owed, 1);
        }
    }

    // A run may take longer than the counter's range, and the multiples must outlast it.
    #[inline(always)]
    fn run_goes_on(&mut self, step: &mut impl Step<S>) {
        step.wake_in(LONGEST_SLEEP);
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn is_due(&mut self, step: &mut impl Step<S>) -> bool {
        let Self(_, countdown, is_owed) = self;
        let left = step.get(&countdown.1).to_sleep();
        if step.get(is_owed) == 0 && left != 0 {
            step.wake_in(left);
            return false;
        }
        step.set(is_owed, 0);
        true
    }
}

/// The [`Length`] of the pauses, the hook `jitter`, and what is left of the current pause.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pause<P, J, T>(pub P, pub J, pub T);

impl<P: Timing, J, T: Timing> Pacing for Pause<P, J, T> {
    fn keep(&self, is_between_runs: bool, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
        if is_between_runs {
            self.2.keep(live);
        }
    }
}

impl<S, P, J, Last, Left> Pace<S> for Pause<P, J, Countdown<Last, Left>>
where
    S: Timed,
    P: Length<S>,
    J: Hook<S, Option<u32>>,
    Last: Variable<Value = u32>,
    Left: Variable<Value = P::Counts>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn keep_time(&mut self, step: &mut impl Step<S>) {
        if step.starts() {
            self.0.take(step);
        }
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn is_due(&mut self, step: &mut impl Step<S>) -> bool {
        if step.starts() {
            return true;
        }
        let (left, _) = self.2.advance(step);
        let left = step.unless_cut_short(left);
        step.wake_in(left);
        left == 0
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn pauses(&mut self, step: &mut impl Step<S>) -> bool {
        let Self(pauses, jitter, countdown) = self;
        let pause = pauses.counts(step);
        let pause = step.call(jitter).map_or(pause, |jitter| pause.jittered(jitter));
        countdown.start(pause, step) != 0
    }
}

/// A [`Length`] that doubles at each use: the first, the longest, and the next.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Doubling<First, Longest, V>(pub First, pub Longest, pub V);

impl<First, Longest: Timing, V: Variable> Timing for Doubling<First, Longest, V> {
    fn keep(&self, live: &mut Live<'_, impl Store>) {
        self.1.keep(live);
        self.2.keep(live);
    }
}

impl<S, First, Longest, V> Length<S> for Doubling<First, Longest, V>
where
    S: Setting,
    First: Hook<S, Longest::Counts>,
    Longest: Length<S>,
    V: Variable<Value = Longest::Counts>,
{
    type Counts = Longest::Counts;

    #[cfg_attr(merge_ticks, inline(always))]
    fn take(&mut self, step: &mut impl Step<S>) {
        let Self(first, longest, next) = self;
        let first = step.call(first);
        longest.take(step);
        let first = first.min(longest.counts(step));
        step.set(next, first);
    }

    #[inline]
    fn counts(&mut self, step: &mut impl Step<S>) -> Self::Counts {
        let Self(_, longest, next) = self;
        let counts = step.get(next);
        let doubled = counts.doubled().min(longest.counts(step));
        step.set(next, doubled);
        counts
    }
}
