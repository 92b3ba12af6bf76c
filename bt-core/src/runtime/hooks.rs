//! The traits through which a tree's code calls closures that are stored as values.

use super::env::Env;
use super::errors::{Answer, Catch, Sink, Site, told};
use super::listener::Listener;
use super::pass::Mode;
use super::setting::{Frame, OwnOf, Setting};
use super::steering::Steering;
use crate::{Status, Value};

/// A closure over the context `C`, the tree's parameters and locals `O`, and one more input.
pub trait Hook<C, O, In = ()> {
    type Output;

    fn call(&mut self, own: &mut O, context: &mut C, input: In) -> Self::Output;
}

/// A closure that can fail, with the way that its errors take.
pub trait Attempt<S: Setting, In = ()> {
    fn attempt<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
        input: In,
    ) -> Answer;

    /// For a leaf that the checker replaces. It gives nothing if that makes it give an error.
    fn stand_in<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer;
}

/// A [`Hook`] and its [`Sink`].
#[derive(Clone, Copy)]
pub struct Attempting<H, K>(pub H, pub K);

impl<S: Setting, In, H, K> Attempt<S, In> for Attempting<H, K>
where
    H: Hook<S::Context, OwnOf<S>, In>,
    K: Sink<S, H::Output>,
{
    #[inline]
    fn attempt<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
        input: In,
    ) -> Answer {
        if E::Mode::STEERS && env.replaces(site.0) {
            return self.stand_in(site, frame, whole, env);
        }
        let result = self.0.call(frame.own(), env.context(whole), input);
        told(site.0, self.1.deliver(site, result, frame, whole, env), env)
    }

    fn stand_in<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer {
        let fails = self.1.stands_in(site, frame, whole, env);
        told(site.0, (!fails).then_some(Status::Failure), env)
    }
}

/// A node's `else`.
pub trait Report<S: Setting> {
    fn report<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    );
}

/// A closure that gives the value, and the [`Catch`] that it goes to.
pub struct Otherwise<F, K>(pub(crate) F, pub(crate) K);

impl<S: Setting, K: Catch<S>, F: FnMut(&mut OwnOf<S>) -> K::Error> Report<S> for Otherwise<F, K> {
    #[inline]
    fn report<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) {
        let error = self.0(frame.own());
        self.1.catch(site, error, frame, whole, env);
    }
}

/// Takes a value of a `Watch`, which may borrow from the context or a local.
pub type Gauge<'a> = &'a mut dyn FnMut(Value<'_>);

/// Lets `read` give an observer the value with this index.
#[inline]
pub fn watch<S: Setting, E: Env<S>>(
    node: usize,
    index: usize,
    whole: &mut E::Whole,
    env: &mut E,
    read: impl FnOnce(&mut S::Context, Gauge<'_>),
) {
    if const { E::Mode::LISTENS && !E::Mode::STEERS } {
        let (context, pass) = (env.context(whole), env.pass());
        let node = pass.id(node);
        read(context, &mut |value| pass.listener.hear_value(node, index, value));
    }
}
