//! Nodes that measure time.

use super::prelude::*;
use crate::Status;
use crate::engine::timer::{Counts, Length, Timer, Timing};

/// Its timer, and the hook that reports its `else`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Timeout<T, Else>(pub T, pub Else);

impl<T: Timing, Else> Rule for Timeout<T, Else> {
    type Rest = Waits;
    type Children = InTurn;

    fn keep_live(&self, rests: bool, live: &mut Live<'_, impl Store>) {
        if !rests {
            self.0.keep(live);
        }
    }
}

impl<S: Setting, T: Timer<S>, Else: Hook<S, ()>> InnerRule<S> for Timeout<T, Else> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        let Self(timer, otherwise) = self;
        let left = if run.await_wind_downs()? { 0 } else { timer.follow_run(run) };
        if left == 0 && !run.starts() {
            run.halt_children()?;
            run.call(otherwise);
            return Ok(Failure);
        }
        let outcome = run.child().tick();
        run.wake_if_running(outcome, left)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Delay<T>(pub T);

impl<T: Timing> Rule for Delay<T> {
    type Rest = Rests;
    type Children = InTurn;

    fn keep_live(&self, rests: bool, live: &mut Live<'_, impl Store>) {
        if rests {
            self.0.keep(live);
        }
    }
}

impl<S: Setting, T: Timer<S>> InnerRule<S> for Delay<T> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        // A running child leaves the timer alone, so it may run for longer than the counter's range.
        if !run.child().was_reached() {
            let left = self.0.follow_run(run);
            if left != 0 {
                run.wake_in(left);
                return run.rest();
            }
        }
        run.child().tick()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WakeEvery<L>(pub L);

impl<L: Timing> Rule for WakeEvery<L> {
    type Rest = NeverRests;
    type Children = InTurn;

    fn keep_live(&self, _: bool, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
    }
}

impl<S: Setting, L: Length<S>> InnerRule<S> for WakeEvery<L> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        if run.starts() {
            self.0.take(run);
        }
        let outcome = run.child().tick();
        let period = self.0.counts(run);
        run.wake_if_running(outcome, period.to_sleep())
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sleep<T>(pub T);

impl<T: Timing> Leaflike for Sleep<T> {
    type Result = Status;

    fn keep_live(&self, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
    }
}

impl<S: Setting, T: Timer<S>> LeafRule<S> for Sleep<T> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, step: &mut impl Step<S>) -> Status {
        let left = self.0.follow_run(step);
        if left == 0 {
            return Status::Success;
        }
        step.wake_in(left);
        Status::Running
    }
}
