//! How a runner holds its tree: by reference, with a store if the tree's futures need one.

use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{Context, Waker};

use crate::runtime::code::Code;
use crate::runtime::listener::{Deaf, Listener};
use crate::runtime::marks::state;
use crate::runtime::node::{Node, Rooted};
use crate::runtime::outermost::{WithStore, halt, tick};
use crate::runtime::pass::Rated;
use crate::runtime::placement::{FuturesBeside, FuturesInside, Placed};
use crate::runtime::steps::How;
use crate::runtime::store::Vacant;
use crate::{NextTick, NodeState, Status, Tree};

/// What [`run`](crate::run) takes: any [`Tree`], or a named tree whose futures are stored beside it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree for `{C}` that can be run where it is",
    note = "an anonymous tree with an `Async` leaf, or an `impl Node`, must be pinned first: `core::pin::pin!(tree)`"
)]
pub trait Runnable<C> {
    #[doc(hidden)]
    fn __handle<R: Rated>(&mut self) -> impl Handle<C, Tree = Self>;
}

#[diagnostic::do_not_recommend]
impl<C, T: Placed<Futures: Hold<C, T>> + ?Sized> Runnable<C> for T {
    #[inline]
    fn __handle<R: Rated>(&mut self) -> impl Handle<C, Tree = Self> {
        T::Futures::hold::<R>(self)
    }
}

/// Picks the [`Handle`] by where the tree's futures are.
pub trait Hold<C, T: ?Sized> {
    fn hold<R: Rated>(tree: &mut T) -> impl Handle<C, Tree = T>;
}

impl<C, T: Tree<C> + ?Sized> Hold<C, T> for FuturesInside {
    #[inline]
    fn hold<R: Rated>(tree: &mut T) -> impl Handle<C, Tree = T> {
        tree
    }
}

impl<C, T: Node<C> + Unpin> Hold<C, T> for FuturesBeside {
    #[inline]
    fn hold<R: Rated>(tree: &mut T) -> impl Handle<C, Tree = T> {
        Stored { store: Vacant::vacant(), tree, code: T::__code(), rate: PhantomData::<fn(R)> }
    }
}

/// Only a sized tree can be observed or scheduled, and `run` takes a `dyn Tree`.
pub trait Handle<C> {
    type Tree: ?Sized;

    fn tree(&self) -> &Self::Tree;
    fn state(&self) -> NodeState;
    fn tick(self: Pin<&mut Self>, context: &mut C, task: &mut Context<'_>) -> Status;
    fn halt(self: Pin<&mut Self>, how: How, context: &mut C);

    fn tick_with<R: Rated>(
        self: Pin<&mut Self>,
        context: &mut C,
        waker: &Waker,
        listener: &mut impl Listener,
    ) -> (Status, NextTick)
    where
        Self::Tree: Sized;

    fn halt_with(self: Pin<&mut Self>, how: How, context: &mut C, listener: &mut impl Listener)
    where
        Self::Tree: Sized;
}

impl<C, T: Tree<C> + ?Sized> Handle<C> for &mut T {
    type Tree = T;

    fn tree(&self) -> &T {
        self
    }

    fn state(&self) -> NodeState {
        T::state(self)
    }

    fn tick(mut self: Pin<&mut Self>, context: &mut C, task: &mut Context<'_>) -> Status {
        T::poll_tick(&mut self, context, task)
    }

    fn halt(mut self: Pin<&mut Self>, how: How, context: &mut C) {
        if how == How::BEGIN { T::cancel(&mut self, context) } else { T::halt(&mut self, context) }
    }

    fn tick_with<R: Rated>(
        mut self: Pin<&mut Self>,
        context: &mut C,
        waker: &Waker,
        listener: &mut impl Listener,
    ) -> (Status, NextTick)
    where
        T: Sized,
    {
        tick::<R, C, T, _>()(&mut self, context, Some(waker), listener)
    }

    fn halt_with(mut self: Pin<&mut Self>, how: How, context: &mut C, listener: &mut impl Listener)
    where
        T: Sized,
    {
        halt::<C, T, _>(how, &mut self, context, listener);
    }
}

pin_project_lite::pin_project! {
    /// A borrowed tree with its store, which is ticked at the rate `Q`.
    struct Stored<'a, T, K, S, Q> {
        #[pin]
        store: S,
        tree: &'a mut T,
        code: K,
        rate: PhantomData<fn(Q)>,
    }
}

impl<T, K: Code<T>, Q> Stored<'_, T, K, K::Store, Q> {
    fn open(self: Pin<&mut Self>) -> WithStore<'_, T, K> {
        let this = self.project();
        WithStore { tree: this.tree, code: *this.code, store: this.store }
    }
}

impl<C, T: Rooted + Unpin, K: Code<T, Context = C>, Q: Rated> Handle<C>
    for Stored<'_, T, K, K::Store, Q>
{
    type Tree = T;

    fn tree(&self) -> &T {
        self.tree
    }

    fn state(&self) -> NodeState {
        state(self.tree.__mark())
    }

    fn tick(self: Pin<&mut Self>, context: &mut C, task: &mut Context<'_>) -> Status {
        self.tick_with::<Q>(context, task.waker(), &mut Deaf).0
    }

    fn halt(self: Pin<&mut Self>, how: How, context: &mut C) {
        self.halt_with(how, context, &mut Deaf);
    }

    fn tick_with<R: Rated>(
        self: Pin<&mut Self>,
        context: &mut C,
        waker: &Waker,
        listener: &mut impl Listener,
    ) -> (Status, NextTick) {
        self.open().tick::<R, _>(context, waker, listener)
    }

    fn halt_with(self: Pin<&mut Self>, how: How, context: &mut C, listener: &mut impl Listener) {
        self.open().halt::<Q, _>(how, context, listener);
    }
}
