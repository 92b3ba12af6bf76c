use core::pin::Pin;

use crate::Status;
use crate::engine::behavior::{At, Behavior, Entry};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::Env;

pub struct RunOnce {
    /// `Running` until a run has finished.
    result: Status,
}

impl RunOnce {
    pub const NEW: Self = Self { result: Status::Running };
}

impl<C, P> DecoratorRule<C, P> for RunOnce {
    #[inline]
    fn tick(
        &mut self,
        entry: Entry,
        child: Pin<&mut impl Behavior<C, P>>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if self.result == Status::Running {
            self.result = child.tick(entry, at, env);
        }
        self.result
    }

    #[inline]
    fn reset(&mut self) {
        *self = Self::NEW;
    }
}
