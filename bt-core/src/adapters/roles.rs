//! How a tree's code reaches the user's values, subtrees and clock.
//!
//! These are inherent items that exist only if the type fits. If not, that has been reported, and
//! rustc falls back on the traits here without a second error.

use core::marker::PhantomData;

use super::checked::For;
use super::stand_ins::{Refused, Unfit, refuse};
use crate::outline::shape::Shape;
use crate::runtime::code::{Code, Facts, Layout};
use crate::runtime::layer::Layer;
use crate::runtime::length::{Length, rate};
use crate::runtime::node::{Node, Rooted};
use crate::runtime::pass::{ClockOf, NoClock};
use crate::runtime::setting::Silent;
use crate::runtime::spares::Housed;
use crate::runtime::store::{Tag, Vacant};
use crate::{Action, Clock, Condition, Control, Decorator};

/// The user's type `T` in a named tree for the context `C`.
pub struct As<C, T>(PhantomData<(For<C>, T)>);

macro_rules! roles {
    ($($method:ident: $role:ident),*) => {
        $(impl<C, T: $role<C>> As<C, T> {
            #[inline]
            pub fn $method(value: &mut T) -> &mut T {
                value
            }
        })*

        /// Stands in for the functions of [`As`].
        pub trait Misfit<C, T> {
            $(fn $method(_: &mut T) -> &mut Unfit {
                refuse::<T, _>()
            })*

            fn __clock(_: &T) -> &Unfit {
                refuse::<T, _>()
            }

            fn __code(self) -> Refused<C, Silent>
            where
                Self: Sized,
            {
                refuse::<T, _>()
            }
        }
    };
}

roles!(__action: Action, __condition: Condition, __control: Control, __decorator: Decorator);

impl<C, T> Misfit<C, T> for As<C, T> {}

impl<C, T: Clock> As<C, T> {
    #[inline]
    pub fn __clock(context: &T) -> &T {
        context
    }
}

impl<C, T> As<C, T> {
    pub const NEW: Self = Self(PhantomData);
}

impl<C, T: Node<C>> As<C, T> {
    #[inline]
    #[allow(clippy::unused_self)]
    pub fn __code(self) -> impl Code<T, Context = C, Error = T::Error, Store = impl Vacant> {
        T::__code()
    }
}

impl<C, T: Control<C>> As<C, T> {
    pub const __MIN: usize = T::MIN_CHILDREN;
    pub const __MAX: usize = T::MAX_CHILDREN;
}

/// What is known of the subtree `T`.
pub struct Sub<T>(PhantomData<T>);

impl<T: Rooted> Housed for Sub<T> {
    type Room = <T::Layout as Layout>::Room;
}

impl<T: Rooted> Sub<T> {
    pub const __FACTS: Facts = T::Layout::FACTS;
    pub const __SHAPE: &'static Shape = T::Layout::SHAPE;
    pub const __NODES: usize = T::Layout::NODES;
    pub const __WINDS_DOWN: bool = Self::__FACTS.wind_downs;
    pub const __HAS_COMMANDS: bool = Self::__FACTS.commands;
}

impl<T: Rooted> Tag<T> {
    /// The type of the errors that leave the subtree.
    #[inline]
    #[allow(clippy::unused_self)]
    pub fn __errors(self) -> Tag<T::Error> {
        Tag::NEW
    }
}

/// Stands in for that method, for what is no tree.
pub trait NoTree: Sized {
    fn __errors(self) -> Tag<Silent> {
        refuse::<Self, _>()
    }
}

impl<T> NoTree for Tag<T> {}

/// The rate of `C`'s clock. Without a clock, [`Unbounded`] stands in and adds no second error.
pub struct Rating<C>(PhantomData<C>);

impl<C: Clock> Rating<C> {
    pub const __HZ: u32 = rate::<C>();
    pub const __HZ_OR_ZERO: u32 = C::HZ;

    #[inline]
    pub fn __now_or_zero(context: &C) -> u32 {
        context.now()
    }

    #[inline]
    #[allow(clippy::unused_self)]
    pub fn __known(self) -> ClockOf<C> {
        ClockOf(PhantomData)
    }
}

/// Stands in for the functions of [`Rating`], for a type that has no clock.
pub trait Clocked: Sized {
    #[inline]
    fn __now_or_zero<C>(_: &C) -> u32 {
        0
    }

    #[inline]
    fn __known(self) -> NoClock {
        NoClock
    }
}

impl<C> Clocked for Rating<C> {}

impl<C, O> For<C, O> {
    /// The rate of the context's clock, once [`Clocked`] has been asked.
    pub const fn rate(self) -> Rating<C> {
        Rating::NEW
    }
}

impl<C> Rating<C> {
    pub(super) const NEW: Self = Self(PhantomData);
}

/// Stands in for constants whose bounds failed. If that is a mistake, it is reported elsewhere.
pub trait Unbounded {
    const __FACTS: Facts = Facts::NONE;
    const __SHAPE: &'static Shape = &Shape::EMPTY;
    const __NODES: usize = 1;
    const __WINDS_DOWN: bool = false;
    const __HAS_COMMANDS: bool = false;
    const __MIN: usize = 0;
    const __MAX: usize = usize::MAX;
    const __HZ: u32 = 1;
    const __HZ_OR_ZERO: u32 = 0;
    const __LENGTH: Length<u32> = Length { counts: 1, slack: 0 };
    const __COUNTS: u32 = 1;
    const __IS_A_TYPE: bool = true;
    const __TREES_CANNOT_HOLD_EACH_OTHER__LOOP_WITH_REPEAT_OR_RETRY: usize = 0;
}

impl<T> Unbounded for T {}

macro_rules! resumable {
    ($($function:ident: $role:ident $message:literal)*) => {$(
        /// Refuses a user's node that has not said that it can be suspended, where it may be.
        #[inline]
        pub const fn $function<C, E: Layer, T: $role<C>>(_: &mut T) {
            const { assert!(!E::SUSPENDS || T::CAN_SUSPEND, $message) }
        }
    )*};
}

resumable! {
    resumable_control: Control "this `Control` is in a `Suspend`'s work, or in a tree that takes snapshots; if it can go on after a pause, give it `const CAN_SUSPEND: bool = true`"
    resumable_decorator: Decorator "this `Decorator` is in a `Suspend`'s work, or in a tree that takes snapshots; if it can go on after a pause, give it `const CAN_SUSPEND: bool = true`"
}
