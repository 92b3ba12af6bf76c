//! Nodes that run their children in order and resume where they stopped.

use super::prelude::*;

/// `Sequence` goes on after a success, and `Fallback` after a failure.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Series<const ON_SUCCESS: bool>;

impl<const ON_SUCCESS: bool> Rule for Series<ON_SUCCESS> {
    type Rest = NeverRests;
    type Children = InTurn;
}

impl<S: Setting, const ON_SUCCESS: bool> InnerRule<S> for Series<ON_SUCCESS> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        run.resume_while::<ON_SUCCESS>()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TryCatch;

impl Rule for TryCatch {
    type Rest = NeverRests;
    type Children = InTurn;
}

impl<S: Setting> InnerRule<S> for TryCatch {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        if !run.second().was_reached() && run.first().tick()? == Success {
            return Ok(Success);
        }
        run.second().tick().map(|_| Failure)
    }
}

/// A series that yields after a child that finished on its starting tick. It holds the index of
/// the current child, which `SequenceWithMemory` keeps between runs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Yielding<const ON_SUCCESS: bool, const REMEMBERS: bool, V>(pub V);

impl<const ON_SUCCESS: bool, const REMEMBERS: bool, V: Variable> Rule
    for Yielding<ON_SUCCESS, REMEMBERS, V>
{
    type Rest = Rests;
    type Children = InTurn;

    fn keep_live(&self, _: bool, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
    }
}

impl<S: Setting, const ON_SUCCESS: bool, const REMEMBERS: bool, V: Variable<Value = u8>>
    InnerRule<S> for Yielding<ON_SUCCESS, REMEMBERS, V>
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        let go_on = Ending::success_if(ON_SUCCESS);
        if run.starts() && !REMEMBERS {
            run.set(&mut self.0, 0);
        }
        loop {
            let (place, resumed) = (run.get(&self.0), run.has_running_child());
            if run.tick_nth(place.into())? != go_on {
                return Ok(!go_on);
            }
            if usize::from(place) + 1 == run.len() {
                if REMEMBERS {
                    // The next tick goes back to the first child, which is something new.
                    self.0.forget();
                    run.wake_now();
                }
                return Ok(go_on);
            }
            run.set(&mut self.0, place + 1);
            if !resumed {
                return run.yield_now();
            }
            run.start_over();
        }
    }

    #[inline]
    fn on_reset(&mut self) {
        self.0.forget();
    }
}
