//! Actions and the constant leaves.

use core::task::Context;

use super::prelude::*;
use crate::engine::rule::Preemption;
use crate::{Action, Status};

/// An `Action` made of a closure or function: its [`Preemption`], that, and its `on_halted`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Act<P, H, Halted>(pub P, pub H, pub Halted);

impl<P: Preemption, H, Halted> Leaflike for Act<P, H, Halted> {
    type Result = Status;

    const IS_COMMAND: bool = P::PREEMPTS;
}

impl<S: Setting, P: Preemption, H: Hook<S, Status>, Halted: Hook<S, ()>> LeafRule<S>
    for Act<P, H, Halted>
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, step: &mut impl Step<S>) -> Status {
        step.call(&mut self.1)
    }

    #[inline]
    fn on_halted(&mut self, home: Home<'_, S>, context: &mut S::Context) {
        self.2.call(home, context, ());
    }
}

/// An `Action` made of a value with the trait: its [`Preemption`], that, an `on_halted` that runs
/// after the value's own, and its [`Caller`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct UserAction<P, A, Halted, K>(pub P, pub A, pub Halted, pub K);

/// Ticks a value. Below an `OnError`, one that turns out to be a function reports its errors.
pub trait Caller<S: Setting, A> {
    fn tick(&mut self, action: &mut A, step: &mut impl Step<S>) -> Status;
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ByTrait;

impl<S: Setting, A: Action<S::Context>> Caller<S, A> for ByTrait {
    #[inline(always)]
    fn tick(&mut self, action: &mut A, step: &mut impl Step<S>) -> Status {
        if step.starts() {
            action.on_start(step.context())
        } else {
            action.on_running(step.context())
        }
    }
}

impl<P: Preemption, A, Halted, K> Leaflike for UserAction<P, A, Halted, K> {
    type Result = Status;

    const IS_COMMAND: bool = P::PREEMPTS;
    const HEARS_PARENT: bool = true;
}

impl<S, P, A, Halted, K> LeafRule<S> for UserAction<P, A, Halted, K>
where
    S: Setting,
    P: Preemption,
    A: Action<S::Context>,
    Halted: Hook<S, ()>,
    K: Caller<S, A>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, step: &mut impl Step<S>) -> Status {
        let status = self.3.tick(&mut self.1, step);
        step.wake_as(|context| self.1.next_tick(context));
        status
    }

    #[inline]
    fn on_halted(&mut self, home: Home<'_, S>, context: &mut S::Context) {
        self.1.on_halted(context);
        self.2.call(home, context, ());
    }

    #[inline]
    fn on_reset(&mut self) {
        self.1.on_reset();
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn on_parent_start(&mut self) {
        self.1.on_parent_start();
    }
}

/// Its closure, and its `on_halted`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PollFn<H, Halted>(pub H, pub Halted);

impl<H, Halted> Leaflike for PollFn<H, Halted> {
    type Result = Status;

    const IS_COMMAND: bool = true;
}

impl<S: Setting, H, Halted: Hook<S, ()>> LeafRule<S> for PollFn<H, Halted>
where
    H: for<'a, 'waker> Hook<S, Status, &'a mut Context<'waker>>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, step: &mut impl Step<S>) -> Status {
        let (home, context, waker) = step.open();
        self.0.call(home, context, &mut Context::from_waker(waker))
    }

    #[inline]
    fn on_halted(&mut self, home: Home<'_, S>, context: &mut S::Context) {
        self.1.call(home, context, ());
    }
}

macro_rules! constant_leaves {
    ($($leaf:ident: $result:ident::$value:ident),*) => {$(
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub struct $leaf;

        impl Leaflike for $leaf {
            type Result = $result;
        }

        impl<S: Setting> LeafRule<S> for $leaf {
            #[inline(always)]
            fn tick(&mut self, _: &mut impl Step<S>) -> $result {
                $result::$value
            }
        }
    )*};
}

constant_leaves! {
    AlwaysSuccess: Ending::Success, AlwaysFailure: Ending::Failure, AlwaysRunning: Status::Running
}
