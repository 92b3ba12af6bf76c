//! Decorators that change or remember their child's result, or pass it on.

use super::prelude::*;

/// `Inverter`, `ForceSuccess`, `ForceFailure` and `OnError`, whose work is done by the leaves below
/// it. Each parameter says whether the node succeeds when its child ends that way.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Mapping<const ON_SUCCESS: bool, const ON_FAILURE: bool>;

impl<const ON_SUCCESS: bool, const ON_FAILURE: bool> Rule for Mapping<ON_SUCCESS, ON_FAILURE> {
    type Rest = NeverRests;
    type Children = InTurn;
}

impl<S: Setting, const ON_SUCCESS: bool, const ON_FAILURE: bool> InnerRule<S>
    for Mapping<ON_SUCCESS, ON_FAILURE>
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        Ok(Ending::success_if(match run.child().tick()? {
            Success => ON_SUCCESS,
            Failure => ON_FAILURE,
        }))
    }
}

/// Whether its child succeeded, once a run has finished.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RunOnce(pub Option<bool>);

impl Rule for RunOnce {
    type Rest = NeverRests;
    type Children = InTurn;
}

impl<S: Setting> InnerRule<S> for RunOnce {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        if self.0.is_none() {
            self.0 = Some(run.child().tick()? == Success);
        }
        Ok(Ending::success_if(self.0 == Some(true)))
    }

    #[inline]
    fn on_reset(&mut self) {
        self.0 = None;
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Afresh;

impl Rule for Afresh {
    type Rest = NeverRests;
    type Children = InTurn;
}

impl<S: Setting> InnerRule<S> for Afresh {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        if run.starts() {
            run.reset_children();
        }
        run.child().tick()
    }
}
