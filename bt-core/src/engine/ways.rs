//! How a subtree gets its context: the whole, a part of it, or a [view](super::view).

use core::pin::Pin;

use super::channel::{Alarm, Listener};
use super::env::{Env, Outside, Picked, Source};
use super::frame::Setting;
use super::rivals::{NoRivals, Rivals};
use super::root::Drive;
use crate::{Node, NodeState, Status};

/// What a [`Way`] is, whatever the context.
pub trait Access {
    const IS_COMMAND: bool = false;
}

/// How to halt a subtree.
#[derive(Clone, Copy)]
pub enum Manner {
    Gracefully,
    AtOnce,
    /// At once if it runs, and then any tree in it that does.
    WithStrays,
}

/// Drives the tree `T` from the setting `S`. The methods are those of [`Drive`].
pub trait Way<S: Setting, T>: Access {
    fn tick(
        &mut self,
        tree: Pin<&mut T>,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Status;

    fn halt(
        &mut self,
        tree: Pin<&mut T>,
        manner: Manner,
        id: usize,
        params: &S::Params,
        context: &mut S::Context,
        listener: &mut impl Listener,
    );

    fn wind_down(
        &mut self,
        tree: Pin<&mut T>,
        id: usize,
        params: &S::Params,
        outside: Outside<'_, S::Context, impl Listener, impl Alarm>,
    );

    fn reset(&mut self, tree: Pin<&mut T>, params: &S::Params);
}

/// Ticks an embedded root, below a tree whose clock has the rate `outer_hz`.
#[inline(always)]
pub(super) fn tick<C, D: Drive<C>>(
    root: Pin<&mut D>,
    id: usize,
    outer_hz: u32,
    mut source: impl Source<C>,
    rivals: impl Rivals<D::Setting>,
) -> Status {
    let outer = source.channel().enter_clock(outer_hz, D::Setting::HZ);
    let status = root.tick(id, source.reborrow(), rivals);
    source.channel().leave_clock(outer);
    status
}

#[inline(always)]
pub(super) fn wind_down<C, D: Drive<C>>(
    root: Pin<&mut D>,
    id: usize,
    outer_hz: u32,
    mut outside: Outside<'_, C, impl Listener, impl Alarm>,
) {
    let outer = outside.channel().enter_clock(outer_hz, D::Setting::HZ);
    root.wind_down(id, outside.outside());
    outside.channel().leave_clock(outer);
}

#[inline(always)]
pub(super) fn halt<C>(
    mut root: Pin<&mut impl Drive<C>>,
    manner: Manner,
    id: usize,
    context: &mut C,
    listener: &mut impl Listener,
) {
    let with_strays = matches!(manner, Manner::WithStrays);
    if !with_strays || root.state() == NodeState::Running {
        root.as_mut().halt(matches!(manner, Manner::Gracefully), id, context, listener);
    }
    if with_strays {
        root.halt_strays(id, context, listener);
    }
}

/// The subtree has the same context.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Whole;

impl Access for Whole {}

impl<S: Setting, T: Node<S::Context>> Way<S, T> for Whole {
    #[inline(always)]
    fn tick(
        &mut self,
        tree: Pin<&mut T>,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Status {
        let rivals = env.rivals.for_subtree(env.home.reborrow());
        tick(tree.__drive(), id, S::HZ, env.source.reborrow(), rivals)
    }

    #[inline(always)]
    fn halt(
        &mut self,
        tree: Pin<&mut T>,
        manner: Manner,
        id: usize,
        _: &S::Params,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        halt(tree.__drive(), manner, id, context, listener);
    }

    #[inline(always)]
    fn wind_down(
        &mut self,
        tree: Pin<&mut T>,
        id: usize,
        _: &S::Params,
        outside: Outside<'_, S::Context, impl Listener, impl Alarm>,
    ) {
        wind_down(tree.__drive(), id, S::HZ, outside);
    }

    #[inline(always)]
    fn reset(&mut self, tree: Pin<&mut T>, _: &S::Params) {
        tree.__drive().reset();
    }
}

/// The subtree has the part of the context that a [`Lens`] picks.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PartOf<L>(pub L);

/// Hands the `context` closure to whoever needs it. A named tree cannot write down the type of the
/// part, so that type is only ever a parameter of [`WithLens::apply`].
pub trait Lens<S: Setting, T> {
    fn lend<W: WithLens<S::Context, T>>(&mut self, params: &S::Params, user: W) -> W::Output;
}

pub trait WithLens<C, T> {
    type Output;

    fn apply<Part>(self, lens: impl FnMut(&mut C) -> &mut Part) -> Self::Output
    where
        T: Node<Part>;
}

impl<L> Access for PartOf<L> {}

impl<S: Setting, T, L: Lens<S, T>> Way<S, T> for PartOf<L> {
    #[inline(always)]
    fn tick(
        &mut self,
        tree: Pin<&mut T>,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Status {
        self.0.lend(env.home.params, ToTick { tree, id, env })
    }

    #[inline(always)]
    fn halt(
        &mut self,
        tree: Pin<&mut T>,
        manner: Manner,
        id: usize,
        params: &S::Params,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        self.0.lend(params, ToHalt { tree, manner, id, context, listener });
    }

    #[inline(always)]
    fn wind_down(
        &mut self,
        tree: Pin<&mut T>,
        id: usize,
        params: &S::Params,
        outside: Outside<'_, S::Context, impl Listener, impl Alarm>,
    ) {
        self.0.lend(params, ToWindDown { tree, id, outer_hz: S::HZ, outside });
    }

    #[inline(always)]
    fn reset(&mut self, tree: Pin<&mut T>, params: &S::Params) {
        self.0.lend(params, ToReset(tree));
    }
}

struct ToTick<'a, 'tree, T, S: Setting, X, R> {
    tree: Pin<&'a mut T>,
    id: usize,
    env: &'a mut Env<'tree, S, X, R>,
}

impl<T, S: Setting, X: Source<S::Context>, R: Rivals<S>> WithLens<S::Context, T>
    for ToTick<'_, '_, T, S, X, R>
{
    type Output = Status;

    #[inline(always)]
    fn apply<Part>(self, mut lens: impl FnMut(&mut S::Context) -> &mut Part) -> Status
    where
        T: Node<Part>,
    {
        let source = Picked { outer: self.env, lens: &mut lens };
        tick(self.tree.__drive(), self.id, S::HZ, source, NoRivals)
    }
}

struct ToHalt<'a, T, C, L> {
    tree: Pin<&'a mut T>,
    manner: Manner,
    id: usize,
    context: &'a mut C,
    listener: &'a mut L,
}

impl<C, T, L: Listener> WithLens<C, T> for ToHalt<'_, T, C, L> {
    type Output = ();

    #[inline(always)]
    fn apply<Part>(self, mut lens: impl FnMut(&mut C) -> &mut Part)
    where
        T: Node<Part>,
    {
        halt(self.tree.__drive(), self.manner, self.id, lens(self.context), self.listener);
    }
}

struct ToWindDown<'a, 'b, T, C, L, A> {
    tree: Pin<&'a mut T>,
    id: usize,
    outer_hz: u32,
    outside: Outside<'b, C, L, A>,
}

impl<C, T, L: Listener, A: Alarm> WithLens<C, T> for ToWindDown<'_, '_, T, C, L, A> {
    type Output = ();

    #[inline(always)]
    fn apply<Part>(self, mut lens: impl FnMut(&mut C) -> &mut Part)
    where
        T: Node<Part>,
    {
        let Outside { context, channel } = self.outside;
        let outside = Outside { context: lens(context), channel };
        wind_down(self.tree.__drive(), self.id, self.outer_hz, outside);
    }
}

struct ToReset<'a, T>(Pin<&'a mut T>);

impl<C, T> WithLens<C, T> for ToReset<'_, T> {
    type Output = ();

    #[inline(always)]
    fn apply<Part>(self, _: impl FnMut(&mut C) -> &mut Part)
    where
        T: Node<Part>,
    {
        self.0.__drive().reset();
    }
}
