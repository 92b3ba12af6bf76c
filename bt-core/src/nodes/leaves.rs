//! Actions, conditions and the constant leaves. None pins what it holds.

use core::pin::Pin;

use crate::engine::behavior::{At, Behavior, Single};
use crate::engine::env::Env;
use crate::engine::hook::Hook;
use crate::engine::mark::{Entry, Rest};
use crate::{Action, Condition, IntoStatus, Observer, Status};

/// An `Action` made of a closure or function, and its `on_halted`.
pub struct Act<H, Halted>(pub H, pub Halted);

impl<H, Halted> Single for Act<H, Halted> {}
impl<H, Halted> Unpin for Act<H, Halted> {}

impl<C, P, H: Hook<C, P, Status>, Halted: Hook<C, P, ()>> Behavior<C, P> for Act<H, Halted> {
    const IS_COMMAND: bool = true;

    #[inline(always)]
    fn on_tick(
        mut self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        entry.leave(self.0.call(at.params, env.context()))
    }

    #[inline]
    fn on_halt(
        mut self: Pin<&mut Self>,
        _: Rest,
        at: At<'_, P>,
        context: &mut C,
        _: &mut impl Observer,
    ) {
        self.1.call(at.params, context);
    }
}

/// An `Action` made of a value with the trait, and an `on_halted` that runs after the value's own.
pub struct UserAction<A, Halted>(pub A, pub Halted);

impl<A, Halted> Single for UserAction<A, Halted> {}
impl<A, Halted> Unpin for UserAction<A, Halted> {}

impl<C, P, A: Action<C>, Halted: Hook<C, P, ()>> Behavior<C, P> for UserAction<A, Halted> {
    const IS_COMMAND: bool = true;

    #[inline(always)]
    fn on_tick(
        mut self: Pin<&mut Self>,
        entry: Entry<'_>,
        _: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let context = env.context();
        entry.leave(if entry.starts() {
            self.0.on_start(context)
        } else {
            self.0.on_running(context)
        })
    }

    #[inline]
    fn on_halt(
        mut self: Pin<&mut Self>,
        _: Rest,
        at: At<'_, P>,
        context: &mut C,
        _: &mut impl Observer,
    ) {
        self.0.on_halted(context);
        self.1.call(at.params, context);
    }

    #[inline]
    fn reset(mut self: Pin<&mut Self>, _: &P) {
        self.0.on_reset();
    }
}

/// A `Condition` or `Probe` made of a closure or function.
pub struct Ask<H>(pub H);

impl<H> Single for Ask<H> {}
impl<H> Unpin for Ask<H> {}

impl<C, P, H: Hook<C, P, bool>> Behavior<C, P> for Ask<H> {
    const MARKS: usize = 0;

    #[inline(always)]
    fn on_tick(
        mut self: Pin<&mut Self>,
        _: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        self.0.call(at.params, env.context()).into_status()
    }
}

/// A `Condition` made of a value with the trait.
pub struct UserCondition<T>(pub T);

impl<T> Single for UserCondition<T> {}
impl<T> Unpin for UserCondition<T> {}

impl<C, P, T: Condition<C>> Behavior<C, P> for UserCondition<T> {
    const MARKS: usize = 0;

    #[inline(always)]
    fn on_tick(self: Pin<&mut Self>, _: Entry<'_>, _: At<'_, P>, env: &mut impl Env<C>) -> Status {
        self.0.check(env.context()).into_status()
    }
}

macro_rules! constant_leaves {
    ($($leaf:ident => $status:ident),*) => {$(
        pub struct $leaf;

        impl Single for $leaf {}

        impl<C, P> Behavior<C, P> for $leaf {
            const MARKS: usize = matches!(Status::$status, Status::Running) as usize;

            #[inline(always)]
            fn on_tick(self: Pin<&mut Self>, entry: Entry<'_>, _: At<'_, P>, _: &mut impl Env<C>) -> Status {
                entry.leave(Status::$status)
            }
        }
    )*};
}

constant_leaves!(AlwaysSuccess => Success, AlwaysFailure => Failure, AlwaysRunning => Running);
