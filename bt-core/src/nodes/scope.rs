use core::pin::Pin;

use crate::Status;
use crate::engine::behavior::{At, Behavior, Entry};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::Env;
use crate::engine::hook::Hook;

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
    #[inline]
    fn tick(
        &mut self,
        entry: Entry,
        child: Pin<&mut impl Behavior<C, P>>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry == Entry::Start {
            env.preempt();
            if !self.enter.call(at.params, env.context()) {
                return Status::Failure;
            }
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
