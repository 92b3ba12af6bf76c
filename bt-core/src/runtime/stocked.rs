//! A tree with a store for its futures.

use core::marker::PhantomData;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::code::{Code, Facts, Layout, Remakes};
use super::env::Env;
use super::forward::{forward, layer};
use super::layer::Layer;
use super::marks::Mark;
use super::notices::Notice;
use super::pass::{Mode, Pass};
use super::placement::{FuturesInside, Placed};
use super::setting::Setting;
use super::steps::How;
use super::store::Vacant;
use crate::outline::shape::Shape;

pin_project! {
    /// A tree and the futures of its `Async` leaves, from [`with_futures`](crate::Node::with_futures).
    #[must_use = "a tree does nothing until it is ticked"]
    pub struct WithFutures<T, K, S> {
        // First, so that a future is dropped before anything that a closure lent it.
        #[pin]
        store: S,
        #[pin]
        tree: T,
        code: K,
    }
}

impl<T, K: Code<T, Store = S>, S: Vacant> WithFutures<T, K, S> {
    #[inline]
    pub(crate) fn new(tree: T, code: K) -> Self {
        Self { store: S::vacant(), tree, code }
    }
}

impl<T, K, S> WithFutures<T, K, S> {
    pub(super) fn tree(&self) -> &T {
        &self.tree
    }
}

impl<T, K, S> Placed for WithFutures<T, K, S> {
    type Futures = FuturesInside;
}

/// The layout or the code `K`, of a tree that has a store of its own.
pub struct Stocked<K>(pub(super) PhantomData<K>);

impl<K> Clone for Stocked<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Stocked<K> {}

impl<L: Layout> Layout for Stocked<L> {
    type Room = L::Room;

    const FACTS: Facts = Facts { futures: false, remakes: Remakes::Nothing, ..L::FACTS };
    const SHAPE: &'static Shape = L::SHAPE;
    const END: Mark = L::END;
}

impl<K: Setting> Setting for Stocked<K> {
    type Context = K::Context;
    type Frame = K::Frame;
    type Error = K::Error;
    type Store = ();

    const HZ: u32 = K::HZ;
    const IS_SAVED: bool = K::IS_SAVED;
}

impl<T, K: Code<T>> Code<WithFutures<T, K, K::Store>> for Stocked<K> {
    type Layout = Stocked<K::Layout>;

    #[inline]
    fn tick<E: Env<Self>>(
        self,
        tree: Pin<&mut WithFutures<T, K, K::Store>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> Mark {
        let this = tree.project();
        this.code.tick(this.tree, whole, &mut Holding { outer, store: this.store })
    }

    #[inline]
    fn frame(self, tree: Pin<&mut WithFutures<T, K, K::Store>>) -> &mut K::Frame {
        let this = tree.project();
        this.code.frame(this.tree)
    }

    #[inline]
    fn stop<E: Env<Self>>(
        self,
        how: How,
        tree: Pin<&mut WithFutures<T, K, K::Store>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> bool {
        let this = tree.project();
        this.code.stop(how, this.tree, whole, &mut Holding { outer, store: this.store })
    }

    #[inline]
    fn halt_strays<E: Env<Self>>(
        self,
        tree: Pin<&mut WithFutures<T, K, K::Store>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) {
        let this = tree.project();
        this.code.halt_strays(this.tree, whole, &mut Holding { outer, store: this.store });
    }

    #[inline]
    fn notice<M: Mode>(
        self,
        notice: Notice,
        tree: Pin<&mut WithFutures<T, K, K::Store>>,
        pass: &mut Pass<M>,
    ) {
        let this = tree.project();
        this.code.notice(notice, this.tree, pass);
    }
}

/// The layer that brings a tree its store.
pub(super) struct Holding<'a, E, St> {
    pub outer: &'a mut E,
    pub store: Pin<&'a mut St>,
}

impl<E: Layer, St> Layer for Holding<'_, E, St> {
    layer!(E, E::SURROUNDINGS);
}

impl<S: Setting, E: Env<Stocked<S>>> Env<S> for Holding<'_, E, S::Store> {
    type Whole = E::Whole;

    forward!(E as Stocked<S>: context report steer preempt preempt_far);

    #[inline]
    fn store<'s>(&'s mut self) -> Option<Pin<&'s mut S::Store>>
    where
        S: 's,
    {
        Some(self.store.as_mut())
    }
}
