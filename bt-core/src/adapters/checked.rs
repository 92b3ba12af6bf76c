//! Passes each of the user's values through a small bounded function, so a type error lands on it.

use core::marker::PhantomData;

use crate::runtime::node::Node;
use crate::runtime::store::Tag;
use crate::{Action, Clock, Condition, Control, Decorator};

/// Names the context `C` once for all of a tree's closures, and the locals `O` that they may use.
pub struct For<C, O = ()>(PhantomData<fn(&mut C, &mut O)>);

impl<C, O> Clone for For<C, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C, O> Copy for For<C, O> {}

impl<C> For<C> {
    pub const CONTEXT: Self = Self(PhantomData);
}

impl<C, O> For<C, O> {
    pub const fn with<P>(self, _: Tag<P>) -> For<C, P> {
        For(PhantomData)
    }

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
}

pub const fn needs_clock<C: Clock, O>(_: For<C, O>) {}

/// A constant threshold of a node with this many children, unless it is out of range.
#[allow(clippy::cast_possible_truncation)]
pub const fn threshold_within_range(threshold: usize, children: usize) -> Option<u8> {
    if threshold >= 1 && threshold <= children { Some(threshold as u8) } else { None }
}
