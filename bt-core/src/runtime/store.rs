//! The generic structs that a tree's storage is nested from.
//!
//! What lasts between runs is in [`Branch`]es that mirror the tree. Futures and locals last for one
//! run, so theirs is a store: an enum where branches never run together, and a struct where they may.

use core::marker::PhantomData;
use core::pin::Pin;

use pin_project_lite::pin_project;

pin_project! {
    /// What up to four nodes keep, with all below them.
    #[project = Fork]
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub struct Branch<A, B, C = (), D = ()> {
        #[pin] pub a: A,
        #[pin] pub b: B,
        #[pin] pub c: C,
        #[pin] pub d: D,
    }
}

impl<A, B, C, D> Branch<A, B, C, D> {
    #[inline]
    pub const fn new(a: A, b: B, c: C, d: D) -> Self {
        Self { a, b, c, d }
    }

    #[inline]
    #[allow(clippy::type_complexity)]
    pub fn split(self: Pin<&mut Self>) -> (Pin<&mut A>, Pin<&mut B>, Pin<&mut C>, Pin<&mut D>) {
        let Fork { a, b, c, d } = self.project();
        (a, b, c, d)
    }
}

/// A field beside a subtree that may need pinning. This one never does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Loose<T>(pub T);

impl<T> Unpin for Loose<T> {}

/// A type as a value, for inference.
pub struct Tag<T>(PhantomData<fn(T) -> T>);

impl<T> Tag<T> {
    pub const NEW: Self = Self(PhantomData);

    #[inline]
    pub const fn of(_: &T) -> Self {
        Self::NEW
    }
}

impl<T> Clone for Tag<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Tag<T> {}

/// A store.
pub trait Vacant {
    const VACANT: Self;

    /// The same without a constant, which would be stored whole in flash and copied from there.
    fn vacant() -> Self;

    fn is_vacant(&self) -> bool;
}

impl Vacant for () {
    const VACANT: Self = ();

    #[inline]
    fn vacant() {}

    #[inline]
    fn is_vacant(&self) -> bool {
        true
    }
}

impl<T> Vacant for Option<T> {
    const VACANT: Self = None;

    #[inline]
    fn vacant() -> Self {
        None
    }

    #[inline]
    fn is_vacant(&self) -> bool {
        self.is_none()
    }
}

/// The way from the store `S` to one node's place. Opening it turns every enum on the way: the
/// nodes that had that memory have ended by then.
pub trait Path<S>: Copy {
    type Place;

    /// Whether nothing else in the store can be in use with the place.
    const IS_ALONE: bool;
    /// Whether there is an enum on the way.
    const TURNS: bool;

    /// Empties the place by emptying all that it is alone in, so that leaves share that code.
    fn vacate(store: Pin<&mut S>);
    fn open(store: Pin<&mut S>) -> Option<Pin<&mut Self::Place>>;
    /// The same in a store that is never pinned.
    fn open_loose(store: &mut S) -> Option<&mut Self::Place>;
}

#[inline]
pub(super) fn open<S, P: Path<S>>(store: Pin<&mut S>) -> Option<Pin<&mut P::Place>> {
    if P::TURNS { turn::<S, P>(store) } else { P::open(store) }
}

/// Out of line, since every use of a future needs it, and each enum on the way may drop one.
#[inline(never)]
fn turn<S, P: Path<S>>(store: Pin<&mut S>) -> Option<Pin<&mut P::Place>> {
    P::open(store)
}

#[inline(never)]
fn vacate<T: Vacant>(mut store: Pin<&mut T>) {
    store.set(T::vacant());
}

/// The end of a path.
#[derive(Clone, Copy)]
pub struct Here;

impl<T: Vacant> Path<T> for Here {
    type Place = T;

    const IS_ALONE: bool = true;
    const TURNS: bool = false;

    #[inline]
    fn vacate(store: Pin<&mut T>) {
        vacate(store);
    }

    #[inline]
    fn open(store: Pin<&mut T>) -> Option<Pin<&mut T>> {
        Some(store)
    }

    #[inline]
    fn open_loose(store: &mut T) -> Option<&mut T> {
        Some(store)
    }
}

/// Into the `INDEX`th member, and on along `P`.
#[derive(Clone, Copy)]
pub struct Via<const INDEX: usize, P>(pub P);

pin_project! {
    /// Two stores whose nodes may run together.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub struct Both<A, B> {
        #[pin] pub a: A,
        #[pin] pub b: B,
    }
}

impl<A: Vacant, B: Vacant> Vacant for Both<A, B> {
    const VACANT: Self = Self { a: A::VACANT, b: B::VACANT };

    #[inline]
    fn vacant() -> Self {
        Self { a: A::vacant(), b: B::vacant() }
    }

    #[inline]
    fn is_vacant(&self) -> bool {
        self.a.is_vacant() && self.b.is_vacant()
    }
}

macro_rules! paths_into_both {
    ($($index:literal $field:ident $member:ident),*) => {$(
        impl<A, B, P: Path<$member>> Path<Both<A, B>> for Via<$index, P> {
            type Place = P::Place;

            const IS_ALONE: bool = false;
            const TURNS: bool = P::TURNS;

            #[inline]
            fn vacate(store: Pin<&mut Both<A, B>>) {
                P::vacate(store.project().$field);
            }

            #[inline]
            fn open(store: Pin<&mut Both<A, B>>) -> Option<Pin<&mut P::Place>> {
                P::open(store.project().$field)
            }

            #[inline]
            fn open_loose(store: &mut Both<A, B>) -> Option<&mut P::Place> {
                P::open_loose(&mut store.$field)
            }
        }
    )*};
}

paths_into_both!(0 a A, 1 b B);

pin_project! {
    /// Stores whose nodes never run together. Eight at once, since each level costs a tag.
    #[project = Member]
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub enum OneOf<A, B, C = (), D = (), E = (), F = (), G = (), H = ()> {
        Vacant,
        A { #[pin] store: A },
        B { #[pin] store: B },
        C { #[pin] store: C },
        D { #[pin] store: D },
        E { #[pin] store: E },
        F { #[pin] store: F },
        G { #[pin] store: G },
        H { #[pin] store: H },
    }
}

impl<A, B, C, D, E, F, G, H> Vacant for OneOf<A, B, C, D, E, F, G, H> {
    const VACANT: Self = Self::Vacant;

    #[inline]
    fn vacant() -> Self {
        Self::Vacant
    }

    #[inline]
    fn is_vacant(&self) -> bool {
        matches!(self, Self::Vacant)
    }
}

macro_rules! paths_into_one_of {
    ($($index:literal $member:ident),*) => {$(
        impl<A, B, C, D, E, F, G, H, P> Path<OneOf<A, B, C, D, E, F, G, H>> for Via<$index, P>
        where
            $member: Vacant,
            P: Path<$member>,
        {
            type Place = P::Place;

            const IS_ALONE: bool = P::IS_ALONE;
            const TURNS: bool = true;

            #[inline]
            fn vacate(store: Pin<&mut OneOf<A, B, C, D, E, F, G, H>>) {
                if P::IS_ALONE {
                    vacate(store);
                } else if let Member::$member { store } = store.project() {
                    P::vacate(store);
                }
            }

            #[inline]
            fn open(
                mut store: Pin<&mut OneOf<A, B, C, D, E, F, G, H>>,
            ) -> Option<Pin<&mut P::Place>> {
                if !matches!(*store, OneOf::$member { .. }) {
                    store.set(OneOf::$member { store: $member::vacant() });
                }
                if let Member::$member { store } = store.project() { P::open(store) } else { None }
            }

            #[inline]
            fn open_loose(store: &mut OneOf<A, B, C, D, E, F, G, H>) -> Option<&mut P::Place> {
                if !matches!(store, OneOf::$member { .. }) {
                    *store = OneOf::$member { store: $member::vacant() };
                }
                if let OneOf::$member { store } = store { P::open_loose(store) } else { None }
            }
        }
    )*};
}

paths_into_one_of!(0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H);

/// Stands where a closure would find its local gone, or a view not made. Neither can happen, and no
/// value could stand in for them, so this is for the type checker. It cannot panic.
#[cold]
#[inline(never)]
pub fn cannot_be() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
