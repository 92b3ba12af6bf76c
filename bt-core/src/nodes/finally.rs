//! Work that is followed by a wind-down, however it ends.
//!
//! This is the rule while nothing halts it. What a halt does is up to the second child, which is a
//! [`WindDown`](crate::engine::wind_down::WindDown).

use super::prelude::*;

/// Holds 1 if the work has succeeded.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Finally<V>(pub V);

impl<V: Variable> Rule for Finally<V> {
    type Rest = Rests;
    type Children = SideBySide;

    const START: Start = Start::Command;
    const WINDS_DOWN_IN_TURN: bool = true;

    fn keep_live(&self, _: bool, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
    }
}

impl<S: Setting, V: Variable<Value = u8>> InnerRule<S> for Finally<V> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        if !run.second().was_reached() {
            let work = run.first().tick();
            run.set(&mut self.0, (work == Ok(Success)).into());
            work?;
        }
        let wind_down = run.second().tick()?;
        Ok(if run.get(&self.0) == 0 { Failure } else { wind_down })
    }
}
