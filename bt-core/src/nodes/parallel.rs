//! Nodes that keep several children running at once.

use super::prelude::*;

/// `Parallel` and `ParallelAll`, which differ in their [`Tally`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Parallel<T>(pub T);

impl<T: Tally> Rule for Parallel<T> {
    type Rest = Decides;
    type Children = SideBySide;

    const STARTS_ALL: bool = true;

    fn keep_live(&self, _: bool, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
    }
}

impl<S: Setting, T: Tally + Begin<S>> InnerRule<S> for Parallel<T> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        if run.starts() {
            self.0.begin(run.len().try_into().unwrap_or(u8::MAX), run);
        }
        match run.tick_unfinished(T::IS_RACE, |ending, slots| self.0.decides(ending, slots))? {
            Some(ending) => run.finish(ending),
            None => Ok(self.0.when_all_finished(run.home().slots())),
        }
    }
}

/// Turns the children's results into the node's.
pub trait Tally {
    /// Whether any child's result decides.
    const IS_RACE: bool = false;

    /// Counts a child's result, and says whether the node ends with it.
    fn decides(&mut self, ending: Ending, slots: &mut impl Store) -> bool;
    /// The result if no child decided.
    fn when_all_finished(&self, slots: &impl Store) -> Ending;
    fn keep(&self, _: &mut Live<'_, impl Store>) {}
}

pub trait Begin<S: Setting> {
    #[inline(always)]
    fn begin(&mut self, _children: u8, _: &mut impl Step<S>) {}
}

/// Thresholds that need no counter: each is met by the first child or only by all of them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FirstToFinish<const SUCCESS_DECIDES: bool, const FAILURE_DECIDES: bool>;

impl<S: Setting, const A: bool, const B: bool> Begin<S> for FirstToFinish<A, B> {}

impl<const SUCCESS_DECIDES: bool, const FAILURE_DECIDES: bool> Tally
    for FirstToFinish<SUCCESS_DECIDES, FAILURE_DECIDES>
{
    const IS_RACE: bool = SUCCESS_DECIDES && FAILURE_DECIDES;

    #[inline(always)]
    fn decides(&mut self, ending: Ending, _: &mut impl Store) -> bool {
        if ending == Success { SUCCESS_DECIDES } else { FAILURE_DECIDES }
    }

    #[inline(always)]
    fn when_all_finished(&self, _: &impl Store) -> Ending {
        Ending::success_if(FAILURE_DECIDES)
    }
}

/// The hook of a threshold, and how many more such results reach it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Threshold<H, V>(pub H, pub V);

impl<H, V: Variable<Value = u8>> Threshold<H, V> {
    /// Says whether it has been reached.
    #[cfg_attr(merge_ticks, inline(always))]
    fn count(&mut self, slots: &mut impl Store) -> bool {
        let left = self.1.get(slots).saturating_sub(1);
        self.1.set(slots, left);
        left == 0
    }
}

/// `success` and `failure`, each between 1 and the number of children.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Thresholds<A, B>(pub A, pub B);

impl<S, A, B, V, W> Begin<S> for Thresholds<Threshold<A, V>, Threshold<B, W>>
where
    S: Setting,
    A: Hook<S, Option<u8>>,
    B: Hook<S, Option<u8>>,
    V: Variable<Value = u8>,
    W: Variable<Value = u8>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn begin(&mut self, children: u8, step: &mut impl Step<S>) {
        let Self(Threshold(success, successes_left), Threshold(failure, failures_left)) = self;
        let complement = |threshold: u8| children - threshold + 1;
        let failure = step.call(failure);
        let needed = step.call(success).or(failure.map(complement)).unwrap_or(children);
        let out_of_reach = complement(needed);
        step.set(successes_left, needed);
        step.set(failures_left, failure.map_or(out_of_reach, |failure| failure.min(out_of_reach)));
    }
}

impl<A, B, V: Variable<Value = u8>, W: Variable<Value = u8>> Tally
    for Thresholds<Threshold<A, V>, Threshold<B, W>>
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn decides(&mut self, ending: Ending, slots: &mut impl Store) -> bool {
        if ending == Success { self.0.count(slots) } else { self.1.count(slots) }
    }

    /// Never asked: one of the thresholds is met by the last child at the latest.
    #[inline(always)]
    fn when_all_finished(&self, _: &impl Store) -> Ending {
        Failure
    }

    fn keep(&self, live: &mut Live<'_, impl Store>) {
        self.0.1.keep(live);
        self.1.1.keep(live);
    }
}

/// The `failure` of a `ParallelAll`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AllFinish<T>(pub T);

impl<S: Setting, H: Hook<S, Option<u8>>, V: Variable<Value = u8>> Begin<S>
    for AllFinish<Threshold<H, V>>
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn begin(&mut self, _: u8, step: &mut impl Step<S>) {
        let Threshold(failure, failures_left) = &mut self.0;
        let failure = step.call(failure).unwrap_or(1);
        step.set(failures_left, failure);
    }
}

impl<H, V: Variable<Value = u8>> Tally for AllFinish<Threshold<H, V>> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn decides(&mut self, ending: Ending, slots: &mut impl Store) -> bool {
        if ending == Failure {
            self.0.count(slots);
        }
        false
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn when_all_finished(&self, slots: &impl Store) -> Ending {
        Ending::success_if(self.0.1.get(slots) != 0)
    }

    fn keep(&self, live: &mut Live<'_, impl Store>) {
        self.0.1.keep(live);
    }
}
