//! Where the `Err` of a node goes: to a handler, out of the tree, or nowhere.

use core::any::type_name;
use core::marker::PhantomData;

use super::env::Env;
use super::layer::Layer;
use super::listener::{Call, Listener};
use super::marks::Turn;
use super::pass::{Mode, Pass};
use super::setting::{Leaving, Setting};
use super::steering::Steering;
use super::store::Tag;
use crate::status::Hearing;
use crate::{Action, IntoStatus, Status};

/// What the user's code gave: a status, or nothing after an `Err`.
pub type Answer = Option<Status>;

/// The status of an action.
#[inline]
pub fn acted(answer: Answer) -> Status {
    answer.unwrap_or(Status::Failure)
}

#[inline]
pub fn holds(answer: Answer) -> bool {
    matches!(answer, Some(Status::Success))
}

#[inline]
pub fn fails(answer: Answer) -> bool {
    matches!(answer, None | Some(Status::Failure))
}

/// The answer of a `WaitUntil`, from its reading.
#[inline]
pub fn awaited(reading: Answer) -> Answer {
    if matches!(reading, Some(Status::Failure)) { Some(Status::Running) } else { reading }
}

/// The indices of a node and of the nearest `OnError` above it in its tree.
#[derive(Clone, Copy)]
pub struct Site(pub usize, pub usize);

/// An `Err` matters if an `OnError` is above the tree, unless the node's `else` replaces it.
pub(crate) struct Above<E, const HAS_ELSE: bool>(PhantomData<E>);

impl<E: Layer, const HAS_ELSE: bool> Hearing for Above<E, HAS_ELSE> {
    const IS_EXPECTED: bool = E::SURROUNDINGS.is_caught && !HAS_ELSE;
}

/// Ticks an action that is a value, and has no way to a handler.
#[inline]
pub fn tick_value<S: Setting, E: Env<S>, const HAS_ELSE: bool>(
    node: usize,
    action: &mut impl Action<S::Context>,
    turn: Turn,
    whole: &mut E::Whole,
    env: &mut E,
) -> Answer {
    told(node, action.__tick::<Above<E, HAS_ELSE>>(turn, env.context(whole)), env)
}

#[inline]
pub(crate) fn told<E: Layer>(node: usize, answer: Answer, env: &mut E) -> Answer {
    if E::Mode::LISTENS && answer.is_none() {
        env.erred(node);
    }
    answer
}

/// The type that errors are converted to.
pub trait Takes {
    type Error;
}

/// The nearest `OnError` of a tree, or its `else`.
pub trait Catch<S: Setting>: Takes {
    const IS_HANDLER: bool;

    fn catch<E: Env<S>>(
        &mut self,
        site: Site,
        error: Self::Error,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    );

    /// The error that the checker has a leaf give, if any.
    fn stand_in<M: Mode>(leaf: usize, pass: &mut Pass<M>) -> Option<Self::Error> {
        let leaf = pass.id(leaf);
        pass.listener.stand_in_error(leaf, None, type_name::<Self::Error>());
        None
    }
}

/// A closure that calls a handler, and the [`Tag`] of what that takes.
#[derive(Clone, Copy)]
pub struct Handled<K, H>(pub(crate) K, pub(crate) H);

impl<K, H> Takes for Handled<K, Tag<H>> {
    type Error = H;
}

impl<S: Setting, H, K: FnMut(&mut S::Frame, &mut S::Context, H)> Catch<S> for Handled<K, Tag<H>> {
    const IS_HANDLER: bool = true;

    #[inline]
    fn catch<E: Env<S>>(
        &mut self,
        Site(_, handler): Site,
        error: H,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) {
        env.calls(handler, Call::Handler);
        self.0(frame, env.context(whole), error);
    }
}

/// The [`Tag`] of a tree's `else`.
#[derive(Clone, Copy)]
pub struct Leaves<H>(pub H);

impl<H> Takes for Leaves<Tag<H>> {
    type Error = H;
}

impl<H, S: Setting<Error = Leaving<H>>> Catch<S> for Leaves<Tag<H>> {
    const IS_HANDLER: bool = false;

    #[inline]
    fn catch<E: Env<S>>(
        &mut self,
        _: Site,
        error: H,
        _: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) {
        env.report(whole, Leaving(error));
    }
}

/// One of those whose type is surely `'static`, so that the checker can make an error of it.
#[derive(Clone, Copy)]
pub struct Playable<K>(pub K);

impl<K: Takes> Takes for Playable<K> {
    type Error = K::Error;
}

impl<S: Setting, K: Catch<S, Error: 'static>> Catch<S> for Playable<K> {
    const IS_HANDLER: bool = K::IS_HANDLER;

    #[inline]
    fn catch<E: Env<S>>(
        &mut self,
        site: Site,
        error: K::Error,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) {
        self.0.catch(site, error, frame, whole, env);
    }

    fn stand_in<M: Mode>(leaf: usize, pass: &mut Pass<M>) -> Option<K::Error> {
        let (leaf, mut error) = (pass.id(leaf), None);
        pass.listener.stand_in_error(leaf, Some(&mut error), type_name::<K::Error>());
        error
    }
}

/// Takes a node's results of the type `R`, and sends their errors on.
#[allow(unused_variables)]
pub trait Sink<S: Setting, R> {
    const IS_HANDLER: bool = false;

    fn deliver<E: Env<S>>(
        &mut self,
        site: Site,
        result: R,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer;

    /// Lets the checker give an error for a leaf that it replaces, and says whether it did.
    fn stands_in<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> bool {
        false
    }
}

/// For a node with no way to a handler, or with an `else`.
#[derive(Clone, Copy)]
pub struct Unheard<const HAS_ELSE: bool>;

impl<S: Setting, R: IntoStatus, const HAS_ELSE: bool> Sink<S, R> for Unheard<HAS_ELSE> {
    #[inline]
    fn deliver<E: Env<S>>(
        &mut self,
        _: Site,
        result: R,
        _: &mut S::Frame,
        _: &mut E::Whole,
        _: &mut E,
    ) -> Answer {
        Above::<E, HAS_ELSE>::unheard(result)
    }
}

/// For a subtree whose host has neither a handler above it nor `else`.
#[derive(Clone, Copy)]
pub struct Dropped;

impl<S: Setting, R> Sink<S, R> for Dropped {
    #[inline]
    fn deliver<E: Env<S>>(
        &mut self,
        _: Site,
        _: R,
        _: &mut S::Frame,
        _: &mut E::Whole,
        _: &mut E,
    ) -> Answer {
        const {
            assert!(
                !E::SURROUNDINGS.is_caught,
                "an error from a subtree could not reach the `OnError` above its host; write the host `for Context else Error`, or give it an `OnError`"
            );
        }
        None
    }
}

/// A closure that finds and converts the `Err` in a result, and the [`Catch`] that it goes to.
#[derive(Clone, Copy)]
pub struct Routed<G, K>(pub(crate) G, pub(crate) K);

impl<G, K> Routed<G, K> {
    /// A result that cannot fail must not build the way to a handler, which may be refused.
    #[inline]
    #[allow(clippy::type_complexity)]
    fn catch_for<S: Setting, E: Env<S>, R: IntoStatus>()
    -> fn(&mut K, Site, K::Error, &mut S::Frame, &mut E::Whole, &mut E)
    where
        K: Catch<S>,
    {
        const { if R::__MAY_FAIL { K::catch::<E> } else { |_, _, _, _, _, _| {} } }
    }
}

impl<S: Setting, R, G, K: Catch<S>> Sink<S, R> for Routed<G, K>
where
    R: IntoStatus,
    G: FnMut(R, Tag<K::Error>) -> Result<Status, K::Error>,
{
    const IS_HANDLER: bool = K::IS_HANDLER;

    #[inline]
    fn deliver<E: Env<S>>(
        &mut self,
        site: Site,
        result: R,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer {
        let catch = Self::catch_for::<S, E, R>();
        self.0(result, Tag::NEW)
            .map_err(|error| catch(&mut self.1, site, error, frame, whole, env))
            .ok()
    }

    fn stands_in<E: Env<S>>(
        &mut self,
        site: Site,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> bool {
        let is_heard = R::__MAY_FAIL && (K::IS_HANDLER || E::SURROUNDINGS.is_caught);
        let error = is_heard.then(|| K::stand_in(site.0, env.pass())).flatten();
        let catch = Self::catch_for::<S, E, R>();
        error.map(|error| catch(&mut self.1, site, error, frame, whole, env)).is_some()
    }
}

/// The same for the errors that leave a subtree.
#[derive(Clone, Copy)]
pub struct PassedOn<G, K>(pub(crate) G, pub(crate) K);

impl<S: Setting, R, G, K: Catch<S>> Sink<S, R> for PassedOn<G, K>
where
    G: FnMut(R, Tag<K::Error>) -> Result<Status, K::Error>,
{
    const IS_HANDLER: bool = K::IS_HANDLER;

    #[inline]
    fn deliver<E: Env<S>>(
        &mut self,
        site: Site,
        error: R,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Answer {
        self.1.catch(site, self.0(error, Tag::NEW).err()?, frame, whole, env);
        None
    }
}
