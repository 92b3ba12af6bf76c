//! The ways to a subtree that has its host's context, or a part of it.

use core::marker::PhantomData;
use core::pin::Pin;

use super::code::{Code, Layout};
use super::edge::{Edge, Stored, Unstored};
use super::env::Env;
use super::errors::{Sink, Site};
use super::lens::Lens;
use super::marks::Mark;
use super::node::{Node, Rooted};
use super::notices::Notice;
use super::orders::Order;
use super::pass::{Mode, Pass};
use super::setting::{OwnOf, Setting};
use super::store::Path;
use super::way::Way;

/// In a named tree: a [`Lens`], a [`Sink`], the subtree's code, and the [`Path`] to its futures.
#[derive(Clone, Copy)]
pub struct Embedded<L, N, K, P>(pub(crate) L, pub(crate) N, pub(crate) K, pub(crate) P);

impl<S: Setting, T: Rooted, L, N, K, P> Way<S, T> for Embedded<L, N, K, P>
where
    L: Lens<S::Context, OwnOf<S>, Part = K::Context>,
    N: Sink<S, K::Error>,
    K: Code<T>,
    P: Path<S::Store, Place = K::Store>,
{
    type Tree = T;

    const HAS_CLOSURE: bool = !L::IS_WHOLE;

    #[inline]
    fn tree(tree: &T) -> &T {
        tree
    }

    #[inline]
    fn send<E: Env<S>>(
        &mut self,
        order: impl Order,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> Mark {
        let Self(lens, sink, code, _) = self;
        let edge = Edge { outer, frame, site, lens, sink, types: PhantomData::<(_, _, Stored<P>)> };
        edge.cross(order, *code, tree, whole)
    }

    #[inline]
    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        _: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        self.2.notice(notice, tree, pass);
    }
}

/// In an anonymous tree, which stores no futures for its subtrees: a [`Lens`] and a [`Sink`].
#[derive(Clone, Copy)]
pub struct Included<L, N>(pub L, pub N);

impl<S: Setting, T, L, N> Way<S, T> for Included<L, N>
where
    L: Lens<S::Context, OwnOf<S>>,
    T: Node<L::Part>,
    N: Sink<S, T::Error>,
{
    type Tree = T;

    const HAS_CLOSURE: bool = !L::IS_WHOLE;

    #[inline]
    fn tree(tree: &T) -> &T {
        tree
    }

    #[inline]
    fn send<E: Env<S>>(
        &mut self,
        order: impl Order,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> Mark {
        const {
            assert!(
                !T::Layout::FACTS.futures,
                "an anonymous tree has no store for the futures of a named subtree; embed `tree.with_futures()`"
            );
        }
        let Self(lens, sink) = self;
        let edge = Edge { outer, frame, site, lens, sink, types: PhantomData::<(_, _, Unstored)> };
        edge.cross(order, T::__code(), tree, whole)
    }

    #[inline]
    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        _: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        T::__code().notice(notice, tree, pass);
    }
}
