//! Set-up that is paired with clean-up.

use super::prelude::*;

/// The hooks `enter`, `exit` and `on_halted`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Scope<Enter, Exit, Halted>(pub Enter, pub Exit, pub Halted);

impl<Enter, Exit, Halted> Rule for Scope<Enter, Exit, Halted> {
    type Rest = NeverRests;
    type Children = InTurn;

    const START: Start = Start::Command;
}

impl<S: Setting, Enter: Hook<S, bool>, Exit: Hook<S, ()>, Halted: Hook<S, ()>> InnerRule<S>
    for Scope<Enter, Exit, Halted>
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
        let Self(enter, exit, _) = self;
        if run.starts() && !run.call(enter) {
            return Ok(Failure);
        }
        let ending = run.child().tick()?;
        run.call(exit);
        Ok(ending)
    }

    #[inline]
    fn on_halted(&mut self, mut home: Home<'_, S>, context: &mut S::Context) {
        let Self(_, exit, on_halted) = self;
        on_halted.call(home.reborrow(), context, ());
        exit.call(home, context, ());
    }
}
