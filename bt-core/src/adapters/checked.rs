//! Keeps one mistake to one error.
//!
//! `bt!` passes every value through a small bounded function of [`For`], so a type error lands on
//! it. Everywhere else it is reached through inherent items that exist only if it is well typed. If
//! not, rustc falls back on the traits here, without a second error.

use core::marker::PhantomData;
use core::pin::Pin;

use crate::outline::shape::Shape;
use crate::runtime::code::{Code, Facts, Layout, Root};
use crate::runtime::env::{Env, Frame, Setting};
use crate::runtime::marks::{How, IDLE, Mark, Notice};
use crate::runtime::node::{Node, Rooted, Silent, Unnamed, WithFutures};
use crate::runtime::pass::{ClockOf, Mode, NoClock, Pass};
use crate::runtime::store::{Tag, Vacant};
use crate::runtime::time::{Length, rate};
use crate::{Action, Child, Children, Clock, Condition, Control, Decorator, Status};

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

    /// The rate of the context's clock, once [`Clocked`] has been asked.
    pub const fn rate(self) -> Rating<C> {
        Rating(PhantomData)
    }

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

pub const fn needs_clock<C: Clock, O>(_: For<C, O>) {}

/// A constant threshold of a node with this many children, unless it is out of range.
#[allow(clippy::cast_possible_truncation)]
pub const fn threshold_within_range(threshold: usize, children: usize) -> Option<u8> {
    if threshold >= 1 && threshold <= children { Some(threshold as u8) } else { None }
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
    pub fn __finish(self) -> Root<F, N, K> {
        self.0
    }

    #[inline]
    pub fn __finish_with_futures(self) -> WithFutures<Root<F, N, K>, K, K::Store> {
        WithFutures::new(self.0, K::CODE)
    }
}

impl<C, T, X, K: Code<T>> Whole<C, (T, X), K> {
    #[inline]
    pub fn __code(self) -> K {
        self.0
    }
}

/// Stands in for the methods of [`Whole`]. A program that reaches it never builds.
pub trait IllTyped: Sized {
    type Context;
    type Error;

    fn __finish(self) -> RefusedTree<Self::Context, Self::Error> {
        refuse::<Self, _>()
    }

    fn __finish_with_futures(self) -> RefusedTree<Self::Context, Self::Error> {
        refuse::<Self, _>()
    }

    fn __code<T, X>(self) -> Refused<Self::Context, X>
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

            fn __code_of() -> Refused<C, Silent> {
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

impl<C, T: Node<C>> As<C, T> {
    #[inline]
    pub fn __code_of() -> impl Code<T, Context = C, Error = T::Error, Store = impl Vacant> {
        T::__code()
    }
}

impl<C, T: Control<C>> As<C, T> {
    pub const __MIN: usize = T::MIN_CHILDREN;
    pub const __MAX: usize = T::MAX_CHILDREN;
}

/// What is known of the subtree `T`.
pub struct Sub<T>(PhantomData<T>);

impl<T: Rooted> Sub<T> {
    pub const __FACTS: Facts = T::Layout::FACTS;
    pub const __SHAPE: &'static Shape = T::Layout::SHAPE;
    pub const __NODES: usize = T::Layout::NODES;
    pub const __WINDS_DOWN: bool = Self::__FACTS.wind_downs;
    pub const __HAS_COMMANDS: bool = Self::__FACTS.commands;
}

/// The rate of `C`'s clock. Without a clock, [`Unbounded`] stands in and adds no second error.
pub struct Rating<C>(PhantomData<C>);

impl<C: Clock> Rating<C> {
    pub const __HZ: u32 = rate::<C>();
    pub const __HZ_OR_ZERO: u32 = C::HZ;

    #[inline]
    #[allow(clippy::unused_self)]
    pub fn __known(self) -> ClockOf<C> {
        ClockOf(PhantomData)
    }
}

/// Stands in for the method of [`Rating`], for a type that has no clock.
pub trait Clocked: Sized {
    #[inline]
    fn __known(self) -> NoClock {
        NoClock
    }
}

impl<C> Clocked for Rating<C> {}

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
}

impl<T> Unbounded for T {}

/// Fails the build in which it is instantiated, so that a stand-in can never run.
pub(super) fn refuse<C, T>() -> T {
    const {
        // Without a value that depends on `C`, the optimiser would evaluate this in bt-core itself.
        let _size = size_of::<C>();
        panic!("this tree has a node that does not fit its context")
    }
}

/// What an ill-typed value becomes, so that its uses still type-check.
pub enum Unfit {}

impl<C> Action<C> for Unfit {
    fn on_running(&mut self, _: &mut C) -> Status {
        match *self {}
    }
}

impl<C> Condition<C> for Unfit {
    fn check(&self, _: &C) -> bool {
        match *self {}
    }
}

impl<C> Control<C> for Unfit {
    fn on_running(&mut self, _: &mut impl Children<C>, _: &mut C) -> Status {
        match *self {}
    }
}

impl<C> Decorator<C> for Unfit {
    fn on_running(&mut self, _: &mut impl Child<C>, _: &mut C) -> Status {
        match *self {}
    }
}

impl Clock for Unfit {
    const HZ: u32 = 1;

    fn now(&self) -> u32 {
        match *self {}
    }
}

impl Frame for Unfit {
    type Own = Self;

    fn own(&mut self) -> &mut Self {
        self
    }

    fn mark(&self) -> Mark {
        match *self {}
    }
}

impl Layout for Unfit {
    const FACTS: Facts = Facts::NONE;
    const SHAPE: &'static Shape = &Shape::EMPTY;
    const END: Mark = IDLE + 1;
}

/// The same for the code of a tree with the context `C` and the errors `X`.
pub type Refused<C, X> = Tag<(For<C>, X)>;
pub type RefusedTree<C, X> = Root<Unfit, (), Refused<C, X>>;

impl<C, X> Unnamed for Refused<C, X> {
    const CODE: Self = Self::NEW;
}

impl<C, X> Setting for Refused<C, X> {
    type Context = C;
    type Frame = Unfit;
    type Error = X;
    type Store = ();

    const HZ: u32 = 0;
}

impl<C, X, T> Code<T> for Refused<C, X> {
    type Layout = Unfit;

    fn tick<E: Env<Self>>(self, _: Pin<&mut T>, _: &mut E::Whole, _: &mut E) -> Status {
        refuse::<T, _>()
    }

    fn stop<E: Env<Self>>(self, _: How, _: Pin<&mut T>, _: &mut E::Whole, _: &mut E) -> bool {
        refuse::<T, _>()
    }

    fn notice<M: Mode>(self, _: Notice, _: Pin<&mut T>, _: &mut Pass<M>) {}
}
