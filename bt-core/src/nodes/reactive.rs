//! Nodes that go back to their first child on every tick.

use super::prelude::*;

/// `ReactiveSequence` goes on after a success, and `ReactiveFallback` after a failure.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reactive<const ON_SUCCESS: bool>;

impl<const ON_SUCCESS: bool> Rule for Reactive<ON_SUCCESS> {
    type Rest = Rechecks;
    type Children = InTurn;
}

impl<S: Setting, const ON_SUCCESS: bool> InnerRule<S> for Reactive<ON_SUCCESS> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        run.restart_while::<ON_SUCCESS>()
    }
}

/// Either, with `halt_first`. It is a type and not a flag, because rustc would instantiate both
/// walks for a flag, doubling its work at every level.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HaltFirst<const ON_SUCCESS: bool>;

impl<const ON_SUCCESS: bool> Rule for HaltFirst<ON_SUCCESS> {
    type Rest = Rechecks;
    type Children = InTurn;
}

impl<S: Setting, const ON_SUCCESS: bool> InnerRule<S> for HaltFirst<ON_SUCCESS> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        // First, so that a command that was held back can start in the tick in which they end.
        run.carry_on_wind_downs();
        run.restart_halting_first_while::<ON_SUCCESS>()
    }
}
