use core::pin::Pin;

use crate::Status;
use crate::engine::behavior::{At, Behavior};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::Env;
use crate::engine::hook::Hook;
use crate::engine::mark::Entry;

pub struct Scope<Enter, Exit> {
    enter: Enter,
    exit: Exit,
}

impl<Enter, Exit> Scope<Enter, Exit> {
    #[inline]
    pub const fn new(enter: Enter, exit: Exit) -> Self {
        Self { enter, exit }
    }
}

impl<C, P, Enter: Hook<C, P, bool>, Exit: Hook<C, P, ()>> DecoratorRule<C, P>
    for Scope<Enter, Exit>
{
    const IS_COMMAND: bool = true;
    const CLEANS_UP: bool = true;

    #[inline(always)]
    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        child: Pin<&mut N>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry.starts() && !self.enter.call(at.params, env.context()) {
            return Status::Failure;
        }
        let status = child.tick(entry, at, env);
        if status != Status::Running {
            self.exit.call(at.params, env.context());
        }
        status
    }

    #[inline]
    fn halted(&mut self, params: &P, context: &mut C) {
        self.exit.call(params, context);
    }
}
