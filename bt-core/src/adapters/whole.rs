//! The last step of an expansion, which gives the tree only if all its parts fit.

use core::marker::PhantomData;

use super::checked::For;
use super::stand_ins::{Refused, RefusedTree, refuse};
use crate::runtime::code::{Code, Root};
use crate::runtime::node::Unnamed;
use crate::runtime::stocked::WithFutures;
use crate::runtime::store::{Tag, Vacant};

impl<C, O> For<C, O> {
    /// The types of an anonymous tree's setting.
    #[allow(clippy::type_complexity)]
    pub fn setting<F, X, S, R>(
        self,
        _: Tag<F>,
        _: Tag<X>,
        _: Tag<S>,
        _rate: R,
    ) -> Tag<(C, F, X, S, R)> {
        Tag::NEW
    }

    /// An anonymous tree, with `X` for its errors.
    #[inline]
    pub fn root<X, K, F, N>(
        self,
        _: Tag<X>,
        _: K,
        frame: F,
        nodes: N,
    ) -> Whole<C, X, Root<F, N, K>> {
        Whole(Root::new(frame, nodes), PhantomData)
    }

    /// The code of the named tree `T`.
    #[inline]
    pub fn code<T, X, K>(self, _: Tag<(T, X)>, code: K) -> Whole<C, (T, X), K> {
        Whole(code, PhantomData)
    }
}

/// Lets an anonymous tree start with a label, and still be one expression.
pub struct Expression;

impl Expression {
    #[inline]
    #[allow(clippy::unused_self)]
    pub fn of<T>(self, tree: T) -> T {
        tree
    }
}

/// An anonymous tree, or a named one's code, for the context `C`.
pub struct Whole<C, X, T>(T, PhantomData<(For<C>, X)>);

impl<C, X, F, N, K: Unnamed + Code<Root<F, N, K>>> Whole<C, X, Root<F, N, K>>
where
    K::Store: Vacant,
{
    #[inline]
    pub fn __finish(self) -> (Root<F, N, K>, Fit) {
        (self.0, Fit)
    }

    #[inline]
    #[allow(clippy::type_complexity)]
    pub fn __finish_with_futures(self) -> (WithFutures<Root<F, N, K>, K, K::Store>, Fit) {
        (WithFutures::new(self.0, K::CODE), Fit)
    }
}

impl<C, T, X, K: Code<T>> Whole<C, (T, X), K> {
    #[inline]
    pub fn __code(self) -> (K, Fit) {
        (self.0, Fit)
    }
}

/// The verdict comes with the tree, since a call of its own would prove every bound again.
pub struct Fit;

/// Lets a verdict be the value of a statement.
#[inline]
pub fn heed<V>(verdict: V) -> V {
    verdict
}

/// An expansion denies the lint for this. Lints run only if there is no other error, so a mistake that
/// nothing else has reported still fails `cargo check`, and any other gets no second error.
#[must_use = "this tree has a node that does not fit its context"]
pub struct UnfitTree;

/// Stands in for the methods of [`Whole`]. A program that reaches it never builds.
pub trait IllTyped: Sized {
    type Context;
    type Error;

    fn __finish(self) -> (RefusedTree<Self::Context, Self::Error>, UnfitTree) {
        refuse::<Self, _>()
    }

    fn __finish_with_futures(self) -> (RefusedTree<Self::Context, Self::Error>, UnfitTree) {
        refuse::<Self, _>()
    }

    fn __code<T, X>(self) -> (Refused<Self::Context, X>, UnfitTree)
    where
        Self: IllTyped<Error = (T, X)>,
    {
        refuse::<Self, _>()
    }
}

impl<C, X, T> IllTyped for Whole<C, X, T> {
    type Context = C;
    type Error = X;
}
