//! The layers that a tree's own nodes put around its [`Env`].

use core::marker::PhantomData;

use super::env::Env;
use super::forward::{forward, layer};
use super::layer::Layer;
use super::listener::FutureCall;
use super::setting::{Setting, Surroundings};

/// Around the work of a `Suspend`.
pub struct Suspendable<'a, E> {
    outer: &'a mut E,
}

#[inline]
pub fn suspendable<E>(outer: &mut E) -> Suspendable<'_, E> {
    Suspendable { outer }
}

impl<E: Layer> Layer for Suspendable<'_, E> {
    layer!(E, Surroundings { suspends: true, ..E::SURROUNDINGS });
}

impl<S: Setting, E: Env<S>> Env<S> for Suspendable<'_, E> {
    type Whole = E::Whole;

    forward!(E as S: context store report steer preempt preempt_far);
}

/// A host that lends nothing of its frame to a subtree. So one that is made at its start can stay
/// there.
pub struct Frameless<S>(PhantomData<S>);

impl<S: Setting> Setting for Frameless<S> {
    type Context = S::Context;
    type Frame = ();
    type Error = S::Error;
    type Store = S::Store;

    const HZ: u32 = S::HZ;
    const IS_SAVED: bool = S::IS_SAVED;
}

/// The layer of such a host. The subtree is a command, so it has preempted already.
pub struct Detached<'a, E> {
    outer: &'a mut E,
}

#[inline]
pub fn detached<E>(outer: &mut E) -> Detached<'_, E> {
    Detached { outer }
}

impl<E: Layer> Layer for Detached<'_, E> {
    layer!(E, Surroundings { has_rivals: false, ..E::SURROUNDINGS });
}

impl<S: Setting, E: Env<S>> Env<Frameless<S>> for Detached<'_, E> {
    type Whole = E::Whole;

    forward!(E as S: context store report steer);
}

/// Below a user's node or a view, which has the context in its hands and passes it on itself.
pub struct Lent<'a, S, E> {
    outer: &'a mut E,
    setting: PhantomData<S>,
}

impl<'a, S, E> Lent<'a, S, E> {
    #[inline]
    pub(super) fn new(outer: &'a mut E) -> Self {
        Self { outer, setting: PhantomData }
    }
}

impl<S, E: Layer> Layer for Lent<'_, S, E> {
    layer!(E, Surroundings { is_whole: true, ..E::SURROUNDINGS });
}

impl<S: Setting, E: Env<S>> Env<S> for Lent<'_, S, E> {
    type Whole = S::Context;

    forward!(E as S: store);

    #[inline]
    fn context<'c>(&mut self, whole: &'c mut S::Context) -> &'c mut S::Context
    where
        Self: 'c,
        S: 'c,
    {
        whole
    }

    #[inline]
    fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut S::Context>
    where
        Self: 'c,
        S: 'c,
    {
        Some(context)
    }

    #[inline]
    fn report(&mut self, context: &mut S::Context, error: S::Error) {
        const {
            assert!(
                E::SURROUNDINGS.is_whole || !E::SURROUNDINGS.is_caught,
                "an error cannot leave a subtree that has `context` or `view` from below a `Control`, a `Decorator` or a further `view`, since that holds the context; give the subtree an `OnError`"
            );
        }
        if let Some(whole) = E::widen(context) {
            self.outer.report(whole, error);
        }
    }

    fn steer(&mut self, context: Option<&mut S::Context>, call: FutureCall<'_>) {
        self.outer.steer(context.and_then(|context| E::widen(context)), call);
    }

    #[inline]
    fn preempt(&mut self, frame: &mut S::Frame, context: &mut S::Context) -> bool {
        self.outer.preempt_near(frame, context)
    }

    #[inline]
    fn preempt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context) -> bool {
        self.outer.preempt_near(frame, context)
    }

    /// The user's node did that when it started.
    #[inline]
    fn preempt_far(&mut self, _: &mut S::Context) -> bool {
        true
    }
}
