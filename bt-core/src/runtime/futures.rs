//! The rule of an `Async` leaf, over its closures and the place of its future.

use core::any::type_name;
use core::pin::Pin;
use core::task::Poll;

use super::env::Env;
use super::errors::{Answer, Site};
use super::hooks::{Attempt, Hook};
use super::listener::FutureCall;
use super::pass::Mode;
use super::setting::{Frame, OwnOf, Setting};
use super::steering::Steering;
use super::store::{Path, open};
use crate::Status;

/// An `Async` leaf. Its future's type has no name, so the tree's code is generic over this.
pub trait Recipe<S: Setting> {
    /// Polls the future, which it first makes if there is none.
    fn poll<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer;

    fn drop_future<E: Env<S>>(
        &mut self,
        leaf: usize,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    );
}

/// Finds the place of one future.
pub trait Keeper<S: Setting> {
    type Future;

    fn place<'a, E: Env<S>>(
        &mut self,
        frame: &'a mut S::Frame,
        env: &'a mut E,
    ) -> Option<Pin<&'a mut Option<Self::Future>>>
    where
        S: 'a;

    /// The future. If there is none, `make` gives one.
    #[inline]
    fn filled<'a, E: Env<S>>(
        &mut self,
        frame: &'a mut S::Frame,
        env: &'a mut E,
        make: Option<impl FnOnce(&mut OwnOf<S>) -> Self::Future>,
    ) -> Option<Pin<&'a mut Self::Future>>
    where
        S: 'a,
    {
        if self.place(frame, env)?.is_none() {
            let future = make?(frame.own());
            // It is empty, and saying so leaves out the code that would drop an old future.
            self.place(frame, env).filter(|place| place.is_none())?.set(Some(future));
        }
        self.place(frame, env)?.as_pin_mut()
    }

    #[inline]
    fn vacate<E: Env<S>>(&mut self, frame: &mut S::Frame, env: &mut E) {
        if let Some(mut place) = self.place(frame, env) {
            place.set(None);
        }
    }
}

/// The [`Path`] into the store beside the tree.
#[derive(Clone, Copy)]
pub struct Beside<P>(pub(crate) P);

impl<S: Setting, F, P: Path<S::Store, Place = Option<F>>> Keeper<S> for Beside<P> {
    type Future = F;

    #[inline]
    fn place<'a, E: Env<S>>(
        &mut self,
        _: &'a mut S::Frame,
        env: &'a mut E,
    ) -> Option<Pin<&'a mut Option<F>>>
    where
        S: 'a,
    {
        open::<_, P>(env.store()?)
    }

    /// It follows the path only once.
    #[inline]
    fn filled<'a, E: Env<S>>(
        &mut self,
        frame: &'a mut S::Frame,
        env: &'a mut E,
        make: Option<impl FnOnce(&mut OwnOf<S>) -> F>,
    ) -> Option<Pin<&'a mut F>>
    where
        S: 'a,
    {
        let mut place = open::<_, P>(env.store()?)?;
        if place.is_none() {
            place.set(Some(make?(frame.own())));
        }
        place.as_pin_mut()
    }

    #[inline]
    fn vacate<E: Env<S>>(&mut self, _: &mut S::Frame, env: &mut E) {
        env.vacate::<P>();
    }
}

/// A closure that finds the future of an `Async::<F>` in a named tree itself.
#[derive(Clone, Copy)]
pub struct Inside<G>(pub(crate) G);

impl<S: Setting, F, G> Keeper<S> for Inside<G>
where
    G: FnMut(&mut OwnOf<S>) -> Option<Pin<&mut Option<F>>>,
{
    type Future = F;

    #[inline]
    fn place<'a, E: Env<S>>(
        &mut self,
        frame: &'a mut S::Frame,
        _: &'a mut E,
    ) -> Option<Pin<&'a mut Option<F>>>
    where
        S: 'a,
    {
        self.0(frame.own())
    }
}

/// A [`Keeper`], the [`Hook`] that makes the future, and the [`Attempt`] that takes its output.
#[derive(Clone, Copy)]
pub struct Awaiting<P, M, D>(pub P, pub M, pub D);

impl<P, M, D> Awaiting<P, M, D> {
    #[inline]
    fn finish<S: Setting, E: Env<S>, O>(
        &mut self,
        output: O,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer
    where
        D: Attempt<S, O>,
    {
        let answer = self.2.attempt(site, frame, whole, env, output);
        if answer == Some(Status::Running) {
            // That asks for another future.
            env.wake_now();
        }
        answer
    }
}

impl<S: Setting, F: Future, P, M, D> Recipe<S> for Awaiting<P, M, D>
where
    P: Keeper<S, Future = F>,
    M: Hook<S::Context, OwnOf<S>, Output: IntoFuture<IntoFuture = F>>,
    D: Attempt<S, F::Output>,
{
    #[inline]
    fn poll<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer {
        if E::Mode::STEERS && env.replaces(site.0) {
            return self.2.stand_in(site, frame, whole, env);
        }
        let polled = env.with_task(|env, task| {
            // A closure that picks the context is called only to make a future.
            let may_make = E::SURROUNDINGS.is_whole || self.0.place(frame, env)?.is_none();
            let context = may_make.then(|| env.context(whole));
            let make =
                context.map(|context| |own: &mut _| self.1.call(own, context, ()).into_future());
            Some(self.0.filled(frame, env, make)?.poll(task))
        });
        match polled? {
            Poll::Ready(output) => {
                self.0.vacate(frame, env);
                self.finish(output, site, frame, whole, env)
            }
            Poll::Pending => env.polled(Some(Status::Running)),
        }
    }

    #[inline]
    fn drop_future<E: Env<S>>(
        &mut self,
        _: usize,
        frame: &mut S::Frame,
        _: &mut E::Whole,
        env: &mut E,
    ) {
        self.0.vacate(frame, env);
    }
}

/// An [`Awaiting`] in a tree that can be checked. The checker says how its future ends.
#[derive(Clone, Copy)]
pub struct Played<R>(pub R);

impl<S: Setting, F: Future<Output: 'static>, P, M, D> Recipe<S> for Played<Awaiting<P, M, D>>
where
    P: Keeper<S, Future = F>,
    M: Hook<S::Context, OwnOf<S>, Output: IntoFuture<IntoFuture = F>>,
    D: Attempt<S, F::Output>,
{
    #[inline]
    fn poll<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer {
        if !E::Mode::STEERS || env.replaces(site.0) {
            return self.0.poll(site, frame, whole, env);
        }
        let (leaf, mut output) = (env.pass().id(site.0), None::<F::Output>);
        let call = FutureCall { leaf, output: Some((&mut output, type_name::<F::Output>())) };
        env.steer(Some(whole), call);
        output
            .map_or(Some(Status::Running), |output| self.0.finish(output, site, frame, whole, env))
    }

    #[inline]
    fn drop_future<E: Env<S>>(
        &mut self,
        leaf: usize,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) {
        if E::Mode::STEERS {
            let leaf = env.pass().id(leaf);
            env.steer(Some(whole), FutureCall { leaf, output: None });
        } else {
            self.0.drop_future(leaf, frame, whole, env);
        }
    }
}
