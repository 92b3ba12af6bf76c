//! Nodes that measure time.

use core::pin::Pin;

use crate::Status;
use crate::engine::behavior::{At, Behavior, Entry, Single};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::BaseEnv;
use crate::engine::env::Env;
use crate::engine::timer::Timer;

/// Starts or reads the timer, and says whether its time is up.
#[inline]
fn is_due<C, P>(timer: &mut impl Timer<C, P>, entry: Entry, params: &P, context: &mut C) -> bool {
    match entry {
        Entry::Start => timer.start(params, context),
        Entry::Resume => timer.has_elapsed(params, context),
    }
}

pub struct Timeout<T>(T);

impl<T> Timeout<T> {
    #[inline]
    pub const fn new(timer: T) -> Self {
        Self(timer)
    }
}

impl<C, P, T: Timer<C, P>> DecoratorRule<C, P> for Timeout<T> {
    #[inline]
    fn tick(
        &mut self,
        entry: Entry,
        child: Pin<&mut impl Behavior<C, P>>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if is_due(&mut self.0, entry, at.params, env.context()) && entry == Entry::Resume {
            let BaseEnv { context, observer, .. } = env.base();
            child.halt(at, context, observer);
            return Status::Failure;
        }
        child.tick(entry, at, env)
    }
}

pub struct Delay<T> {
    timer: T,
    /// Once set, the timer is left alone, so a child may run for longer than the counter's range.
    child_is_running: bool,
}

impl<T> Delay<T> {
    #[inline]
    pub const fn new(timer: T) -> Self {
        Self { timer, child_is_running: false }
    }
}

impl<C, P, T: Timer<C, P>> DecoratorRule<C, P> for Delay<T> {
    #[inline]
    fn tick(
        &mut self,
        entry: Entry,
        child: Pin<&mut impl Behavior<C, P>>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let resumes = entry == Entry::Resume && self.child_is_running;
        if !resumes {
            self.child_is_running = is_due(&mut self.timer, entry, at.params, env.context());
            if !self.child_is_running {
                return Status::Running;
            }
        }
        child.tick(Entry::of(resumes), at, env)
    }

    #[inline]
    fn child_is_running(&self) -> bool {
        self.child_is_running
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
    #[inline]
    fn on_tick(
        mut self: Pin<&mut Self>,
        entry: Entry,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if is_due(&mut self.0, entry, at.params, env.context()) {
            Status::Success
        } else {
            Status::Running
        }
    }
}
