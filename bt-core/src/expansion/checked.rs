//! Keeps one mistake to one error.
//!
//! `bt!` passes every leaf through a small bounded function of [`For`], so a type error lands on
//! that leaf. The tree as a whole is then reached through [`Checked`], whose inherent items exist
//! only if all of it is well typed. If not, rustc falls back on [`IllTyped`] without a second error.

use core::marker::PhantomData;
use core::pin::Pin;

use super::anonymous::{HasClock, NoClock, Unnamed};
use crate::engine::frame::Frame;
use crate::engine::leaf::Leaf;
use crate::engine::mark::Marks;
use crate::engine::root::{Drive, FIRST_MARK, Layout, Root, Top};
use crate::engine::siblings::Facts;
use crate::engine::slots::{AtRoot, Slots, Unused};
use crate::engine::timer::rate;
use crate::expansion::closures::Absent;
use crate::nodes::actions::AlwaysFailure;
use crate::outline::shape::{Row, Shape, Table};
use crate::{Action, Clock, Condition, Control, Decorator, Node};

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

    /// Finishes an anonymous tree. `K` says whether the context has a clock.
    #[inline]
    #[allow(clippy::type_complexity)]
    pub fn root<T, K, F, N>(
        self,
        _table: T,
        _: K,
        child: N,
        frame: F,
    ) -> Checked<C, Root<Unnamed<C, T, K>, F, N>> {
        Checked(Root::new(Unnamed(PhantomData), frame, child), self)
    }
}

pub const fn needs_clock<C: Clock>(_: For<C>) {}

/// A constant threshold of a node with this many children, unless it is out of range.
#[allow(clippy::cast_possible_truncation)]
pub const fn threshold_within_range(threshold: usize, children: usize) -> Option<u8> {
    if threshold >= 1 && threshold <= children { Some(threshold as u8) } else { None }
}

/// The tree `R`, for the context `C`.
pub struct Checked<C, R>(R, For<C>);

impl<C, R: Layout + Top + Unpin> Checked<C, R> {
    pub const __FACTS: Facts = R::FACTS;
    pub const __SHAPE: &'static Shape = R::SHAPE;

    #[inline(always)]
    pub fn __top(root: &R) -> &R {
        root
    }

    #[inline(always)]
    pub fn __top_mut(root: &mut R) -> Pin<&mut R> {
        Pin::new(root)
    }
}

impl<C, R: Drive<C>> Checked<C, R> {
    #[inline]
    pub fn __finish(self) -> R {
        self.0
    }
}

impl<C, R: Drive<C> + Unpin> Checked<C, R> {
    #[inline(always)]
    pub fn __drive(root: &mut R) -> Pin<&mut R> {
        Pin::new(root)
    }
}

/// The rate of `C`'s clock. Without a clock, [`Unbounded`] stands in and adds no second error.
pub struct Rate<C>(PhantomData<C>);

impl<C: Clock> Rate<C> {
    pub const __HZ: u32 = rate::<C>();
    pub const __HZ_OR_ZERO: u32 = C::HZ;
    pub const __CLOCK: HasClock = HasClock;
}

/// The bounds of the user's control node `T` on its number of children.
pub struct ChildLimits<C, T>(PhantomData<(For<C>, T)>);

impl<C, T: Control<C>> ChildLimits<C, T> {
    pub const __MIN: usize = T::MIN_CHILDREN;
    pub const __MAX: usize = T::MAX_CHILDREN;
}

/// Stands in for constants whose bounds failed. If that is a mistake, it is reported elsewhere.
pub trait Unbounded {
    const __FACTS: Facts = Facts { nodes: 1, ..Facts::NOTHING };
    const __SHAPE: &'static Shape = &Shape::LEAF;
    const __MIN: usize = 0;
    const __MAX: usize = usize::MAX;
    const __HZ: u32 = 1;
    const __HZ_OR_ZERO: u32 = 0;
    const __CLOCK: NoClock = NoClock;
    const __COUNTS: u32 = 1;
    const __IS_A_TYPE: bool = true;
}

impl<T> Unbounded for T {}

/// Stands in for the methods of [`Checked`]. A program that reaches it never builds.
pub trait IllTyped<C, R>: Sized {
    fn __finish(self) -> Refused<C> {
        refuse::<C, _>()
    }

    fn __top(_: &R) -> &Refused<C> {
        refuse::<C, _>()
    }

    fn __top_mut(_: &mut R) -> Pin<&mut Refused<C>> {
        refuse::<C, _>()
    }

    fn __drive(_: &mut R) -> Pin<&mut Refused<C>> {
        refuse::<C, _>()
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
pub type Refused<C> = Root<
    Unnamed<C, NoRows, NoClock>,
    Frame<Slots<u8, Unused, Unused, Unused, Unused, Unused>, (), Unused>,
    Leaf<Marks<FIRST_MARK, FIRST_MARK, AtRoot>, AlwaysFailure, Absent>,
>;

pub struct NoRows;

impl Table for NoRows {
    const ROWS: &'static [Row] = &[];
}
