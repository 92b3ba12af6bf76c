//! Nodes that run their child again.

use super::pace::{Pace, Pacing};
use super::prelude::*;

/// `Repeat` goes on after a success, and `Retry` after a failure. It holds its [`Budget`], its
/// [`Pace`] and the hook `while`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Looping<const ON_SUCCESS: bool, B, P, W>(pub B, pub P, pub W);

impl<const ON_SUCCESS: bool, B: Counting, P: Pacing, W> Rule for Looping<ON_SUCCESS, B, P, W> {
    type Rest = Rests;
    type Children = InTurn;

    fn keep_live(&self, rests: bool, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
        self.1.keep(rests, live);
    }
}

impl<S, const ON_SUCCESS: bool, B, P, W> InnerRule<S> for Looping<ON_SUCCESS, B, P, W>
where
    S: Setting,
    B: Budget<S>,
    P: Pace<S>,
    W: Hook<S, Option<bool>>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        let (Self(budget, pace, holds), go_on) = (self, Ending::success_if(ON_SUCCESS));
        if run.starts() && !budget.refill(run) {
            return Ok(go_on);
        }
        pace.keep_time(run);
        // At most two rounds: a resumed run, then a started one.
        loop {
            if run.child().was_reached() {
                pace.run_goes_on(run);
            } else {
                if !pace.is_due(run) {
                    return run.rest();
                }
                match run.call(holds) {
                    Some(true) => {}
                    reading => return Ok(Ending::success_if(reading.is_some())),
                }
            }
            let resumed = run.has_running_child();
            let ending = run.child().tick()?;
            if ending != go_on || !budget.spend(run) {
                return Ok(ending);
            }
            if pace.pauses(run) || !resumed {
                return run.yield_now();
            }
            run.start_over();
        }
    }
}

/// What a [`Budget`] keeps, whatever its context.
pub trait Counting {
    fn keep(&self, _: &mut Live<'_, impl Store>) {}
}

/// How many runs are allowed. Each method says whether one is left.
pub trait Budget<S: Setting>: Counting {
    fn refill(&mut self, step: &mut impl Step<S>) -> bool;
    fn spend(&mut self, step: &mut impl Step<S>) -> bool;
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Forever;

impl Counting for Forever {}

impl<S: Setting> Budget<S> for Forever {
    #[inline(always)]
    fn refill(&mut self, _: &mut impl Step<S>) -> bool {
        true
    }

    #[inline(always)]
    fn spend(&mut self, _: &mut impl Step<S>) -> bool {
        true
    }
}

/// The hook that gives the number of runs, and how many are left.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Times<H, V>(pub H, pub V);

impl<H, V: Variable> Counting for Times<H, V> {
    fn keep(&self, live: &mut Live<'_, impl Store>) {
        self.1.keep(live);
    }
}

impl<S: Setting, H: Hook<S, W>, V: Variable<Value = W>, W> Budget<S> for Times<H, V>
where
    W: Copy + PartialEq + From<u8> + core::ops::Sub<Output = W>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn refill(&mut self, step: &mut impl Step<S>) -> bool {
        let left = step.call(&mut self.0);
        step.set(&mut self.1, left);
        left != 0.into()
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn spend(&mut self, step: &mut impl Step<S>) -> bool {
        let left = step.get(&self.1) - 1.into();
        step.set(&mut self.1, left);
        left != 0.into()
    }
}

/// Unlike `Repeat(forever)`, it never restarts the child in the tick that finished it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KeepRunningUntilFailure;

impl Rule for KeepRunningUntilFailure {
    type Rest = Rests;
    type Children = InTurn;
}

impl<S: Setting> InnerRule<S> for KeepRunningUntilFailure {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        if run.child().tick()? == Success { run.yield_now() } else { Ok(Failure) }
    }
}
