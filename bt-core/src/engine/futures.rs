//! Where the futures of one `bt!` live.
//!
//! `bt!` builds a type in the shape of the tree: an enum for branches that never run together, and
//! a struct for those that may. Each `Async` leaf has a path to an `Option` in it.

use core::pin::Pin;

use pin_project_lite::pin_project;

use super::slots::Unused;

/// A store of futures.
pub trait Vacant {
    const VACANT: Self;
}

impl Vacant for Unused {
    const VACANT: Self = Self;
}

impl<F> Vacant for Option<F> {
    const VACANT: Self = None;
}

/// The way from the store `S` to one leaf's place.
pub trait Path<S> {
    type Future;

    /// Turns every enum on the way to this leaf. The others' futures have been dropped by then.
    fn claim(store: Pin<&mut S>);
    /// The place, unless another leaf has claimed its memory since.
    fn find(store: Pin<&mut S>) -> Option<Pin<&mut Option<Self::Future>>>;
}

/// The end of a path.
pub struct Here;

impl<F> Path<Option<F>> for Here {
    type Future = F;

    #[inline]
    fn claim(_: Pin<&mut Option<F>>) {}

    #[inline]
    fn find(store: Pin<&mut Option<F>>) -> Option<Pin<&mut Option<F>>> {
        Some(store)
    }
}

/// Into the `INDEX`th member, and on along `P`.
pub struct Via<const INDEX: usize, P>(P);

pin_project! {
    /// Two stores whose futures may run together.
    pub struct Both<A, B> {
        #[pin] first: A,
        #[pin] second: B,
    }
}

impl<A: Vacant, B: Vacant> Vacant for Both<A, B> {
    const VACANT: Self = Self { first: A::VACANT, second: B::VACANT };
}

macro_rules! paths_into_both {
    ($($index:literal $field:ident $member:ident),*) => {$(
        impl<A, B, P: Path<$member>> Path<Both<A, B>> for Via<$index, P> {
            type Future = P::Future;

            #[inline]
            fn claim(store: Pin<&mut Both<A, B>>) {
                P::claim(store.project().$field);
            }

            #[inline]
            fn find(store: Pin<&mut Both<A, B>>) -> Option<Pin<&mut Option<P::Future>>> {
                P::find(store.project().$field)
            }
        }
    )*};
}

paths_into_both!(0 first A, 1 second B);

pin_project! {
    /// Stores whose futures never run together. Eight at once, since each level costs a tag.
    #[project = Member]
    pub enum OneOf<A, B, C, D, E, F, G, H> {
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

impl<A: Vacant, B, C, D, E, F, G, H> Vacant for OneOf<A, B, C, D, E, F, G, H> {
    const VACANT: Self = Self::A { store: A::VACANT };
}

macro_rules! paths_into_one_of {
    ($($index:literal $member:ident),*) => {$(
        impl<A, B, C, D, E, F, G, H, P> Path<OneOf<A, B, C, D, E, F, G, H>> for Via<$index, P>
        where
            $member: Vacant,
            P: Path<$member>,
        {
            type Future = P::Future;

            #[inline]
            fn claim(mut store: Pin<&mut OneOf<A, B, C, D, E, F, G, H>>) {
                if !matches!(*store, OneOf::$member { .. }) {
                    store.set(OneOf::$member { store: $member::VACANT });
                }
                if let Member::$member { store } = store.project() {
                    P::claim(store);
                }
            }

            #[inline]
            fn find(
                store: Pin<&mut OneOf<A, B, C, D, E, F, G, H>>,
            ) -> Option<Pin<&mut Option<P::Future>>> {
                if let Member::$member { store } = store.project() { P::find(store) } else { None }
            }
        }
    )*};
}

paths_into_one_of!(0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H);
