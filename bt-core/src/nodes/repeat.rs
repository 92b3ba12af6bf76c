//! Nodes that run their child again.

use core::pin::Pin;

use super::onward;
use crate::Status;
use crate::engine::behavior::{At, Behavior};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::Env;
use crate::engine::hook::Hook;
use crate::engine::mark::Entry;

pub type Repeat<B> = Looping<true, B>;
pub type Retry<B> = Looping<false, B>;

pub struct Looping<const ON_SUCCESS: bool, B> {
    budget: B,
}

impl<const ON_SUCCESS: bool, B> Looping<ON_SUCCESS, B> {
    #[inline]
    pub const fn new(budget: B) -> Self {
        Self { budget }
    }
}

impl<C, P, const ON_SUCCESS: bool, B: Budget<C, P>> DecoratorRule<C, P> for Looping<ON_SUCCESS, B> {
    const WAITS: bool = true;

    #[inline(always)]
    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut child: Pin<&mut N>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry.starts() && !self.budget.refill(at.params, env.context()) {
            return onward::<ON_SUCCESS>();
        }
        let mut below = entry.skip(1);
        // At most two rounds: a resumed run, then a started one.
        loop {
            let status = child.as_mut().tick(below, at, env);
            if status != onward::<ON_SUCCESS>() || !self.budget.spend() {
                return status;
            }
            if below.starts() {
                return entry.leave(Status::Running);
            }
            below = below.afresh();
        }
    }
}

/// How many runs are allowed. Each method says whether one is left.
pub trait Budget<C, P> {
    fn refill(&mut self, params: &P, context: &mut C) -> bool;
    fn spend(&mut self) -> bool;
}

pub struct Forever;

impl<C, P> Budget<C, P> for Forever {
    #[inline(always)]
    fn refill(&mut self, _: &P, _: &mut C) -> bool {
        true
    }

    #[inline(always)]
    fn spend(&mut self) -> bool {
        true
    }
}

/// `count` runs, counted down in a `W`.
pub struct Times<H, W> {
    count: H,
    left: W,
}

macro_rules! widths {
    ($($width:ty),*) => {$(
        impl<H> Times<H, $width> {
            #[inline]
            pub const fn new(count: H) -> Self {
                Self { count, left: 0 }
            }
        }

        impl<C, P, H: Hook<C, P, $width>> Budget<C, P> for Times<H, $width> {
            #[inline(always)]
            fn refill(&mut self, params: &P, context: &mut C) -> bool {
                self.left = self.count.call(params, context);
                self.left != 0
            }

            #[inline(always)]
            fn spend(&mut self) -> bool {
                self.left -= 1;
                self.left != 0
            }
        }
    )*};
}

widths!(u8, u16, u32, usize);

/// Unlike `Repeat(forever)`, it never restarts the child in the tick that finished it.
pub struct KeepRunningUntilFailure;

impl KeepRunningUntilFailure {
    pub const NEW: Self = Self;
}

impl<C, P> DecoratorRule<C, P> for KeepRunningUntilFailure {
    const WAITS: bool = true;

    #[inline(always)]
    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        child: Pin<&mut N>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        match child.tick(entry.skip(1), at, env) {
            Status::Success => entry.leave(Status::Running),
            status => status,
        }
    }
}
