//! Nodes that run their child again.

use core::pin::Pin;

use super::onward;
use crate::Status;
use crate::engine::behavior::{At, Behavior, Entry};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::Env;
use crate::engine::hook::Hook;

pub type Repeat<B> = Looping<true, B>;
pub type Retry<B> = Looping<false, B>;

pub struct Looping<const ON_SUCCESS: bool, B> {
    budget: B,
    /// False after a yield.
    child_is_running: bool,
}

impl<const ON_SUCCESS: bool, B> Looping<ON_SUCCESS, B> {
    #[inline]
    pub const fn new(budget: B) -> Self {
        Self { budget, child_is_running: false }
    }
}

impl<C, P, const ON_SUCCESS: bool, B: Budget<C, P>> DecoratorRule<C, P> for Looping<ON_SUCCESS, B> {
    #[inline]
    fn tick(
        &mut self,
        entry: Entry,
        mut child: Pin<&mut impl Behavior<C, P>>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry == Entry::Start && !self.budget.refill(at.params, env.context()) {
            return onward::<ON_SUCCESS>();
        }
        let mut entry = Entry::of(entry == Entry::Resume && self.child_is_running);
        // At most two rounds: a resumed run, then a started one.
        loop {
            let status = child.as_mut().tick(entry, at, env);
            self.child_is_running = status == Status::Running;
            if status != onward::<ON_SUCCESS>() || !self.budget.spend() {
                return status;
            }
            if entry == Entry::Start {
                return Status::Running;
            }
            entry = Entry::Start;
        }
    }

    #[inline]
    fn child_is_running(&self) -> bool {
        self.child_is_running
    }
}

/// How many runs are allowed. Each method says whether one is left.
pub trait Budget<C, P> {
    fn refill(&mut self, params: &P, context: &mut C) -> bool;
    fn spend(&mut self) -> bool;
}

pub struct Forever;

impl<C, P> Budget<C, P> for Forever {
    #[inline]
    fn refill(&mut self, _: &P, _: &mut C) -> bool {
        true
    }

    #[inline]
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
            #[inline]
            fn refill(&mut self, params: &P, context: &mut C) -> bool {
                self.left = self.count.call(params, context);
                self.left != 0
            }

            #[inline]
            fn spend(&mut self) -> bool {
                self.left -= 1;
                self.left != 0
            }
        }
    )*};
}

widths!(u8, u16, u32, usize);

/// Unlike `Repeat(forever)`, it never restarts the child in the tick that finished it.
pub struct KeepRunningUntilFailure {
    child_is_running: bool,
}

impl KeepRunningUntilFailure {
    pub const NEW: Self = Self { child_is_running: false };
}

impl<C, P> DecoratorRule<C, P> for KeepRunningUntilFailure {
    #[inline]
    fn tick(
        &mut self,
        entry: Entry,
        child: Pin<&mut impl Behavior<C, P>>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let status =
            child.tick(Entry::of(entry == Entry::Resume && self.child_is_running), at, env);
        self.child_is_running = status == Status::Running;
        if status == Status::Failure { status } else { Status::Running }
    }

    #[inline]
    fn child_is_running(&self) -> bool {
        self.child_is_running
    }
}
