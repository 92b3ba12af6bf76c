//! Keeps one mistake to one error.
//!
//! `bt!` passes every leaf through a small bounded function of [`For`], so a type error lands on
//! that leaf. The tree as a whole is then reached through [`Checked`], whose inherent items exist
//! only if all of it is well typed. If not, rustc falls back on [`IllTyped`] without a second error.

use core::marker::PhantomData;
use core::pin::Pin;

use super::behavior::Behavior;
use super::env::Env;
use super::mark::narrow;
use super::root::{Root, Unnamed};
use crate::outline::shape::{Shape, Table};
use crate::{Action, Clock, Condition, Control, Decorator, Node, Observer, Status};

/// Names the context `C` once for all of a tree's leaves.
pub struct For<C>(PhantomData<fn(&mut C)>);

impl<C> Clone for For<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for For<C> {}

impl<C> For<C> {
    pub const CONTEXT: Self = Self(PhantomData);

    pub const fn action<T: Action<C>>(self, value: T) -> T {
        value
    }

    pub const fn condition<T: Condition<C>>(self, value: T) -> T {
        value
    }

    pub const fn decorator<T: Decorator<C>>(self, value: T) -> T {
        value
    }

    pub const fn control<T: Control<C>, const CHILDREN: usize>(self, value: T) -> T {
        const {
            assert!(
                CHILDREN >= T::MIN_CHILDREN,
                "this `Control` has fewer children than its `MIN_CHILDREN`; add the missing ones"
            );
            assert!(
                CHILDREN <= T::MAX_CHILDREN,
                "this `Control` has more children than its `MAX_CHILDREN`; remove or group the extra ones"
            );
        }
        value
    }

    /// `control` for a named tree that checks the number of children itself.
    pub const fn counted_control<T: Control<C>>(self, value: T) -> T {
        value
    }

    pub const fn node<T: Node<C>>(self, value: T) -> T {
        value
    }

    pub const fn tree<T: Node<C> + Unpin>(self, value: T) -> T {
        value
    }

    /// A tree for a part of the context, in a named tree. Its lens checks the context.
    pub const fn movable<T: Unpin>(self, value: T) -> T {
        value
    }

    /// The same in an anonymous tree.
    pub const fn any<T>(self, value: T) -> T {
        value
    }

    /// Finishes an anonymous tree.
    #[inline]
    pub fn root<T, N>(self, _table: T, child: N) -> Checked<C, Root<Unnamed<C, T>, N>> {
        Checked(Root::new(Unnamed(PhantomData), child), self)
    }
}

pub const fn needs_clock<C: Clock>(_: For<C>) {}

/// A constant threshold of a node with this many children, unless it is out of range.
pub const fn threshold_within_range(threshold: usize, children: usize) -> Option<u8> {
    if threshold >= 1 && threshold <= children { Some(narrow(threshold)) } else { None }
}

/// The tree `R`, for the context `C`.
pub struct Checked<C, R>(R, For<C>);

impl<C, T, N: Behavior<C, Unnamed<C, T>>> Checked<C, Root<Unnamed<C, T>, N>> {
    #[inline]
    pub fn __finish(self) -> Root<Unnamed<C, T>, N> {
        self.0
    }
}

impl<C, P: Table, N: Behavior<C, P> + Unpin> Checked<C, Root<P, N>> {
    pub const __NODES: usize = 1 + N::NODES;
    pub const __SHAPE: &'static Shape = &Shape::tree(P::ROWS, N::SHAPE);

    #[inline]
    pub fn __tick_root(root: &mut Root<P, N>, id: usize, env: &mut impl Env<C>) -> Status {
        Pin::new(root).run(id, env)
    }

    #[inline]
    pub fn __halt_root(
        root: &mut Root<P, N>,
        id: usize,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        Pin::new(root).stop(id, context, observer);
    }

    #[inline]
    pub fn __reset_root(root: &mut Root<P, N>) {
        Pin::new(root).forget::<C>();
    }
}

/// The bounds of the user's control node `T` on its number of children.
pub struct Arity<C, T>(PhantomData<(For<C>, T)>);

impl<C, T: Control<C>> Arity<C, T> {
    pub const __MIN: usize = T::MIN_CHILDREN;
    pub const __MAX: usize = T::MAX_CHILDREN;
}

/// Stands in for constants whose bounds failed, which has been reported elsewhere.
pub trait Unbounded {
    const __NODES: usize = 1;
    const __SHAPE: &'static Shape = &Shape::LEAF;
    const __MIN: usize = 0;
    const __MAX: usize = usize::MAX;
    const __HZ: u32 = 1;
    const __COUNTS: u32 = 1;
}

impl<T> Unbounded for T {}

/// Stands in for the methods of [`Checked`]. A program that reaches it never builds.
pub trait IllTyped<C, R>: Sized {
    fn __finish(self) -> Refused<C> {
        refuse::<C, _>()
    }

    fn __tick_root(_: &mut R, _: usize, _: &mut impl Env<C>) -> Status {
        refuse::<C, _>()
    }

    fn __halt_root(_: &mut R, _: usize, _: &mut C, _: &mut impl Observer) {
        refuse::<C, ()>();
    }

    fn __reset_root(_: &mut R) {
        refuse::<C, ()>();
    }
}

impl<C, R> IllTyped<C, R> for Checked<C, R> {}

/// Fails the build in which it is instantiated, so that a stand-in can never run.
fn refuse<C, T>() -> T {
    const {
        // Without a value that depends on `C`, the optimiser would evaluate this in bt-core itself.
        let _size = size_of::<C>();
        panic!("this tree has a node that does not fit its context")
    }
}

/// What an ill-typed anonymous tree becomes, so that its uses still type-check.
pub type Refused<C> = Root<Unnamed<C, NoRows>, crate::nodes::AlwaysFailure>;

pub struct NoRows;

impl Table for NoRows {
    const ROWS: &'static [crate::outline::shape::Row] = &[];
}
