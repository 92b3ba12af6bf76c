//! Trees inside trees. An embedded root keeps its own mark, so here it counts as one.

use core::marker::PhantomData;
use core::pin::Pin;

use pin_project_lite::pin_project;

use crate::engine::behavior::{At, Behavior, Single};
use crate::engine::checked::For;
use crate::engine::env::{BaseEnv, Env};
use crate::engine::hook::Numbered;
use crate::engine::mark::{Entry, Rest};
use crate::engine::root::{Layout, Rooted};
use crate::outline::shape::Shape;
use crate::{Node, Observer, Status};

pin_project! {
    /// A tree for the same context.
    pub struct SubTree<T> {
        #[pin]
        pub tree: T,
    }
}

impl<T> Single for SubTree<T> {}

impl<C, P, T: Node<C>> Behavior<C, P> for SubTree<T> {
    const NODES: usize = T::Layout::NODES;
    const SHAPE: &'static Shape = &Shape::embedding(T::Layout::SHAPE);

    #[inline(always)]
    fn on_tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        entry.leave(self.project().tree.__tick(at.id, env))
    }

    #[inline]
    fn on_halt(
        self: Pin<&mut Self>,
        _: Rest,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        self.project().tree.__halt(at.id, context, observer);
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, _: &P) {
        self.project().tree.__reset();
    }
}

pin_project! {
    /// A tree for the part of the context that `lens` picks.
    pub struct PartTree<T, L> {
        #[pin]
        pub tree: T,
        pub lens: L,
    }
}

impl<T, L> Single for PartTree<T, L> {}

impl<C, P, T: Rooted, L: Lens<C, P, T>> Behavior<C, P> for PartTree<T, L> {
    const NODES: usize = T::Layout::NODES;
    const SHAPE: &'static Shape = &Shape::embedding(T::Layout::SHAPE);

    #[inline(always)]
    fn on_tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let this = self.project();
        entry.leave(this.lens.lend(at.params, Tick { tree: this.tree, id: at.id, env }))
    }

    #[inline]
    fn on_halt(
        self: Pin<&mut Self>,
        _: Rest,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        let this = self.project();
        this.lens.lend(at.params, Halt { tree: this.tree, id: at.id, context, observer });
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &P) {
        let this = self.project();
        this.lens.lend(params, Reset(this.tree));
    }
}

/// Hands the `context` closure to whoever needs it. A named tree cannot write down the type of the
/// part, so that type is only ever a parameter of [`WithLens::apply`].
pub trait Lens<C, P, T> {
    fn lend<W: WithLens<C, T>>(&mut self, params: &P, user: W) -> W::Output;
}

pub trait WithLens<C, T> {
    type Output;

    fn apply<Part>(self, lens: impl FnMut(&mut C) -> &mut Part) -> Self::Output
    where
        T: Node<Part>;
}

/// The `N`th closure of a named tree, when it is a lens.
pub trait LensCode<C, T, const N: usize> {
    fn lend<W: WithLens<C, T>>(&self, user: W) -> W::Output;
}

impl<C, P: LensCode<C, T, N>, T, const N: usize> Lens<C, P, T> for Numbered<N> {
    #[inline(always)]
    fn lend<W: WithLens<C, T>>(&mut self, params: &P, user: W) -> W::Output {
        params.lend(user)
    }
}

pub struct StoredLens<F, Part>(F, PhantomData<fn(&mut Part)>);

/// Embeds `tree` in an anonymous tree.
#[inline(always)]
pub fn lens<C, Part, F, T>(_: For<C>, lens: F, tree: T) -> PartTree<T, StoredLens<F, Part>>
where
    F: FnMut(&mut C) -> &mut Part,
    T: Node<Part>,
{
    PartTree { tree, lens: StoredLens(lens, PhantomData) }
}

impl<C, P, Part, T: Node<Part>, F: FnMut(&mut C) -> &mut Part> Lens<C, P, T>
    for StoredLens<F, Part>
{
    #[inline(always)]
    fn lend<W: WithLens<C, T>>(&mut self, _: &P, user: W) -> W::Output {
        user.apply(&mut self.0)
    }
}

struct Tick<'a, T, E> {
    tree: Pin<&'a mut T>,
    id: usize,
    env: &'a mut E,
}

impl<C, T, E: Env<C>> WithLens<C, T> for Tick<'_, T, E> {
    type Output = Status;

    #[inline(always)]
    fn apply<Part>(self, lens: impl FnMut(&mut C) -> &mut Part) -> Status
    where
        T: Node<Part>,
    {
        self.tree.__tick(self.id, &mut PartEnv { outer: self.env, lens, whole: PhantomData })
    }
}

struct Halt<'a, T, C, O> {
    tree: Pin<&'a mut T>,
    id: usize,
    context: &'a mut C,
    observer: &'a mut O,
}

impl<C, T, O: Observer> WithLens<C, T> for Halt<'_, T, C, O> {
    type Output = ();

    #[inline(always)]
    fn apply<Part>(self, mut lens: impl FnMut(&mut C) -> &mut Part)
    where
        T: Node<Part>,
    {
        self.tree.__halt(self.id, lens(self.context), self.observer);
    }
}

struct Reset<'a, T>(Pin<&'a mut T>);

impl<C, T> WithLens<C, T> for Reset<'_, T> {
    type Output = ();

    #[inline(always)]
    fn apply<Part>(self, _: impl FnMut(&mut C) -> &mut Part)
    where
        T: Node<Part>,
    {
        self.0.__reset();
    }
}

/// Picks the part anew at each use, so that a preemption in between can have the whole.
struct PartEnv<'a, C, E, F> {
    outer: &'a mut E,
    lens: F,
    whole: PhantomData<&'a mut C>,
}

impl<C, Part, E: Env<C>, F: FnMut(&mut C) -> &mut Part> Env<Part> for PartEnv<'_, C, E, F> {
    type Observer = E::Observer;

    #[inline(always)]
    fn base(&mut self) -> BaseEnv<'_, Part, E::Observer> {
        let BaseEnv { context, observer, waker } = self.outer.base();
        BaseEnv { context: (self.lens)(context), observer, waker }
    }

    #[inline(always)]
    fn observer(&mut self) -> &mut E::Observer {
        self.outer.observer()
    }

    #[inline(always)]
    fn preempt(&mut self) {
        self.outer.preempt();
    }
}
