//! Nodes that pick one branch.

use super::prelude::*;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IfThenElse;

impl Rule for IfThenElse {
    type Rest = NeverRests;
    type Children = InTurn;
}

impl<S: Setting> InnerRule<S> for IfThenElse {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        let answer = if run.third().was_reached() {
            Failure
        } else if run.second().was_reached() {
            Success
        } else {
            run.first().tick()?
        };
        match answer {
            Success => run.second().tick(),
            Failure => run.third().tick(),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WhileDoElse;

impl Rule for WhileDoElse {
    type Rest = Rests;
    type Children = SideBySide;
}

impl<S: Setting> InnerRule<S> for WhileDoElse {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        run.await_wind_downs()?;
        if run.first().tick()? == Success {
            run.third().halt()?;
            run.second().tick()
        } else {
            run.second().halt()?;
            run.third().tick()
        }
    }
}

/// Its hook runs the user's `match`, and gives the index of the arm.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Switch<H>(pub H);

impl<H> Rule for Switch<H> {
    type Rest = Waits;
    type Children = InTurn;
}

impl<S: Setting, H: Hook<S, usize>> InnerRule<S> for Switch<H> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        run.await_wind_downs()?;
        let arm = run.call(&mut self.0);
        if !run.is_active(arm) {
            run.halt_children()?;
        }
        run.tick_nth(arm)
    }
}
