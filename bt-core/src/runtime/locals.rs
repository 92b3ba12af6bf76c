//! The way to one place in the store of a tree's locals, and of its subtrees that are made at their
//! start.

use super::store::{Both, Here, OneOf, Vacant, Via};

pub trait Local<S>: Copy {
    type Value;

    /// Turns every enum on the way: the nodes that had that memory have ended by then.
    fn put(store: &mut S, value: Self::Value);
    /// The value, if its node runs.
    fn find(store: &mut S) -> Option<&mut Self::Value>;
    /// Takes the value out, to be put back.
    fn take(store: &mut S) -> Option<Self::Value>;
    /// Drops the value, and turns vacant enums back, so that idle trees are equal.
    fn release(store: &mut S);
}

impl<T> Local<Option<T>> for Here {
    type Value = T;

    #[inline]
    fn put(store: &mut Option<T>, value: T) {
        *store = Some(value);
    }

    #[inline]
    fn find(store: &mut Option<T>) -> Option<&mut T> {
        store.as_mut()
    }

    #[inline]
    fn take(store: &mut Option<T>) -> Option<T> {
        store.take()
    }

    #[inline]
    fn release(store: &mut Option<T>) {
        *store = None;
    }
}

/// The end of a path, at a variant of a [`OneOf`] that holds the value without a second tag.
#[derive(Clone, Copy)]
pub struct Variant<const INDEX: usize>;

macro_rules! into_both {
    ($($index:literal $field:ident $member:ident),*) => {$(
        impl<A, B, P: Local<$member>> Local<Both<A, B>> for Via<$index, P> {
            type Value = P::Value;

            #[inline]
            fn put(store: &mut Both<A, B>, value: P::Value) {
                P::put(&mut store.$field, value);
            }

            #[inline]
            fn find(store: &mut Both<A, B>) -> Option<&mut P::Value> {
                P::find(&mut store.$field)
            }

            #[inline]
            fn take(store: &mut Both<A, B>) -> Option<P::Value> {
                P::take(&mut store.$field)
            }

            #[inline]
            fn release(store: &mut Both<A, B>) {
                P::release(&mut store.$field);
            }
        }
    )*};
}

into_both!(0 a A, 1 b B);

macro_rules! into_one_of {
    ($one_of:ty: $($index:literal $member:ident),*) => {$(
        impl<A, B, C, D, E, F, G, H> Local<$one_of> for Variant<$index> {
            type Value = $member;

            #[inline]
            fn put(whole: &mut $one_of, store: $member) {
                *whole = OneOf::$member { store };
            }

            #[inline]
            fn find(whole: &mut $one_of) -> Option<&mut $member> {
                if let OneOf::$member { store } = whole { Some(store) } else { None }
            }

            #[inline]
            fn take(whole: &mut $one_of) -> Option<$member> {
                Self::find(whole)?;
                let taken = core::mem::replace(whole, OneOf::Vacant);
                if let OneOf::$member { store } = taken { Some(store) } else { None }
            }

            #[inline]
            fn release(whole: &mut $one_of) {
                if let OneOf::$member { .. } = whole {
                    *whole = OneOf::Vacant;
                }
            }
        }

        impl<A, B, C, D, E, F, G, H, P: Local<$member>> Local<$one_of> for Via<$index, P>
        where
            $member: Vacant,
        {
            type Value = P::Value;

            #[inline]
            fn put(whole: &mut $one_of, value: P::Value) {
                if !matches!(whole, OneOf::$member { .. }) {
                    *whole = OneOf::$member { store: $member::vacant() };
                }
                if let OneOf::$member { store } = whole {
                    P::put(store, value);
                }
            }

            #[inline]
            fn find(whole: &mut $one_of) -> Option<&mut P::Value> {
                if let OneOf::$member { store } = whole { P::find(store) } else { None }
            }

            #[inline]
            fn take(whole: &mut $one_of) -> Option<P::Value> {
                if let OneOf::$member { store } = whole { P::take(store) } else { None }
            }

            #[inline]
            fn release(whole: &mut $one_of) {
                if let OneOf::$member { store } = whole {
                    P::release(store);
                    if store.is_vacant() {
                        *whole = OneOf::Vacant;
                    }
                }
            }
        }
    )*};
}

into_one_of!(OneOf<A, B, C, D, E, F, G, H>: 0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H);
