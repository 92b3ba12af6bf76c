//! Says where a tree's futures are.

use core::pin::Pin;

use super::code::Root;

/// It is a type, so that generic code knows that a
/// [`Tree`](crate::Tree) needs no store, and a runner of one is as `Send` as its arguments.
pub trait Placed {
    /// [`FuturesInside`], also if there are none, or [`FuturesBeside`].
    #[doc(hidden)]
    type Futures: Placement;
}

pub struct FuturesInside;
pub struct FuturesBeside;

pub trait Placement {
    /// That of a tree with this and one more subtree.
    type Or<Other: Placement>: Placement;
}

impl Placement for FuturesInside {
    type Or<Other: Placement> = Other;
}

impl Placement for FuturesBeside {
    type Or<Other: Placement> = Self;
}

/// For a tree whose constants say whether it has futures beside it.
pub struct HasFuturesBeside<const IT_HAS: bool>;

impl Placed for HasFuturesBeside<false> {
    type Futures = FuturesInside;
}

impl Placed for HasFuturesBeside<true> {
    type Futures = FuturesBeside;
}

/// For a generic one. A bound on a bare subtree would clash with the user's own `T: Tree<C>`.
impl<A: Placed> Placed for (A,) {
    type Futures = A::Futures;
}

/// Two of its subtrees, or two such pairs.
impl<A: Placed, B: Placed> Placed for (A, B) {
    type Futures = <A::Futures as Placement>::Or<B::Futures>;
}

impl<P> Placed for Pin<P> {
    type Futures = FuturesInside;
}

impl<F, N, K> Placed for Root<F, N, K> {
    type Futures = FuturesInside;
}
