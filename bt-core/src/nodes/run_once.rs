use core::pin::Pin;

use crate::Status;
use crate::engine::behavior::{At, Behavior};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::Env;
use crate::engine::mark::Entry;

pub struct RunOnce {
    /// `Running` until a run has finished.
    result: Status,
}

impl RunOnce {
    pub const NEW: Self = Self { result: Status::Running };
}

impl<C, P> DecoratorRule<C, P> for RunOnce {
    #[inline(always)]
    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        child: Pin<&mut N>,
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
