//! Nodes that measure time.

use core::pin::Pin;

use crate::Status;
use crate::engine::behavior::{At, Behavior, Single};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::{BaseEnv, Env};
use crate::engine::mark::Entry;
use crate::engine::timer::Timer;

/// Starts or reads the timer, and says whether its time is up.
#[inline(always)]
fn is_due<C, P>(
    timer: &mut impl Timer<C, P>,
    entry: Entry<'_>,
    params: &P,
    context: &mut C,
) -> bool {
    if entry.starts() { timer.start(params, context) } else { timer.has_elapsed(params, context) }
}

pub struct Timeout<T>(T);

impl<T> Timeout<T> {
    #[inline]
    pub const fn new(timer: T) -> Self {
        Self(timer)
    }
}

impl<C, P, T: Timer<C, P>> DecoratorRule<C, P> for Timeout<T> {
    #[inline(always)]
    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        child: Pin<&mut N>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if is_due(&mut self.0, entry, at.params, env.context()) && entry.resumes() {
            let BaseEnv { context, observer, .. } = env.base();
            child.halt(entry.rest, at, context, observer);
            return Status::Failure;
        }
        child.tick(entry, at, env)
    }
}

pub struct Delay<T>(T);

impl<T> Delay<T> {
    #[inline]
    pub const fn new(timer: T) -> Self {
        Self(timer)
    }
}

impl<C, P, T: Timer<C, P>> DecoratorRule<C, P> for Delay<T> {
    const WAITS: bool = true;

    #[inline(always)]
    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        child: Pin<&mut N>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let below = entry.skip(1);
        // A running child leaves the timer alone, so it may run for longer than the counter's range.
        if below.starts() && !is_due(&mut self.0, entry, at.params, env.context()) {
            return entry.leave(Status::Running);
        }
        child.tick(below, at, env)
    }
}

pub struct Sleep<T>(T);

impl<T> Sleep<T> {
    #[inline]
    pub const fn new(timer: T) -> Self {
        Self(timer)
    }
}

impl<T> Single for Sleep<T> {}
impl<T> Unpin for Sleep<T> {}

impl<C, P, T: Timer<C, P>> Behavior<C, P> for Sleep<T> {
    #[inline(always)]
    fn on_tick(
        mut self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if is_due(&mut self.0, entry, at.params, env.context()) {
            Status::Success
        } else {
            entry.leave(Status::Running)
        }
    }
}
