//! What makes a type a tree.

use core::fmt;
use core::marker::PhantomData;
use core::ops::DerefMut;
use core::pin::Pin;

use super::code::{Code, Layout, Root, debug_tree};
use super::marks::{IDLE, Mark, state};
use super::pinned::Behind;
use super::placement::Placed;
use super::remade::{NotRemade, Remaker, Shown, Visitor, Visits};
use super::root::is_cancelled;
use super::setting::{Frame, Leaving};
use super::stocked::{Stocked, WithFutures};
use super::store::Vacant;
use crate::outline::Outline;

/// What is known of a tree without naming its context.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tree", note = "`bt!` makes trees")]
pub trait Rooted: Placed {
    /// A type stands in for constants, which would rule out `dyn Tree`.
    #[doc(hidden)]
    type Layout: Layout
    where
        Self: Sized;

    #[doc(hidden)]
    type Error
    where
        Self: Sized;

    #[doc(hidden)]
    type Visits: for<'f> Visits<'f>
    where
        Self: Sized;

    #[doc(hidden)]
    fn __mark(&self) -> Mark
    where
        Self: Sized;

    #[doc(hidden)]
    #[inline]
    fn __remaker() -> impl Remaker<Self, Self::Error, Self::Visits, Store = impl Vacant>
    where
        Self: Sized,
    {
        NotRemade
    }
}

/// A tree for the context `C` that may have to be pinned, because it holds futures.
///
/// A function returns such a tree as `impl Node<C>`. After [`pin!`](core::pin::pin) or `Box::pin`
/// it is a [`Tree`](crate::Tree). Only [`bt!`](crate::bt) implements this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree for `{C}`",
    label = "not a tree for this context",
    note = "`bt!` makes trees; to embed one written for a part of `{C}`, add `context = |c| &mut c.part`",
    note = "a `dyn Tree` cannot be embedded; return an `impl Node<{C}>`, or pick among subtrees with a `Switch`"
)]
pub trait Node<C>: Rooted {
    /// The store is an opaque type of its own, so that callers see whether it is `Send`.
    #[doc(hidden)]
    fn __code() -> impl Code<Self, Context = C, Error = Self::Error, Store = impl Vacant>
    where
        Self: Sized;

    #[doc(hidden)]
    #[inline]
    fn __show(_: Shown<'_, C>, _: Visitor<'_, Self::Visits>)
    where
        Self: Sized,
    {
    }

    /// Puts a named tree together with a store for the futures of its `Async` leaves. Pin the
    /// result, and tick it or embed it in an anonymous tree.
    #[inline]
    fn with_futures(self) -> impl Node<C, Error = Self::Error> + fmt::Debug
    where
        Self: Sized,
    {
        WithFutures::new(self, Self::__code())
    }
}

/// A tree whose errors leave it as `E`: one written `for C else E`.
///
/// Return it as `impl Fallible<C, E>`, since a plain `impl Node<C>` lets no error out.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree for `{C}` whose errors leave it as `{E}`",
    note = "write the tree `for {C} else {E}`"
)]
pub trait Fallible<C, E>: Node<C> + Rooted<Error = Leaving<E>> + Sized {}

#[diagnostic::do_not_recommend]
impl<C, E, T: Node<C> + Rooted<Error = Leaving<E>>> Fallible<C, E> for T {}

/// Whether it has been cancelled, and has yet to stop.
#[inline]
pub(super) fn winds_down<T: Rooted>(tree: &T) -> bool {
    is_cancelled::<T::Layout>(tree.__mark())
}

#[inline]
pub(super) fn is_running(tree: &impl Rooted) -> bool {
    tree.__mark() > IDLE
}

#[inline]
pub fn outline_of<T: Rooted>(_: &T) -> Outline {
    Outline::new(T::Layout::SHAPE)
}

#[diagnostic::do_not_recommend]
impl<P: DerefMut<Target: Rooted + Sized>> Rooted for Pin<P> {
    type Layout = Behind<<P::Target as Rooted>::Layout>;
    type Error = <P::Target as Rooted>::Error;
    type Visits = NotRemade;

    #[inline]
    fn __mark(&self) -> Mark {
        (**self).__mark()
    }
}

#[diagnostic::do_not_recommend]
impl<C, P: DerefMut<Target: Node<C> + Sized>> Node<C> for Pin<P> {
    #[inline]
    fn __code() -> impl Code<Self, Context = C, Error = Self::Error, Store = impl Vacant> {
        Behind(P::Target::__code())
    }
}

/// The code of an anonymous tree, whose closures are all in its storage.
pub trait Unnamed {
    const CODE: Self;
}

#[diagnostic::do_not_recommend]
impl<F: Frame, N, K: Code<Self>> Rooted for Root<F, N, K> {
    type Layout = K::Layout;
    type Error = K::Error;
    type Visits = NotRemade;

    #[inline]
    fn __mark(&self) -> Mark {
        self.frame.mark()
    }
}

#[diagnostic::do_not_recommend]
impl<C, F: Frame, N, K> Node<C> for Root<F, N, K>
where
    K: Unnamed + Code<Self, Context = C, Store: Vacant>,
{
    #[inline]
    fn __code() -> impl Code<Self, Context = C, Error = K::Error, Store = impl Vacant> {
        K::CODE
    }
}

impl<T: Rooted, K, S> fmt::Debug for WithFutures<T, K, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_tree("Tree", state(self.tree().__mark()), formatter)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Rooted, K, S> Rooted for WithFutures<T, K, S> {
    type Layout = Stocked<T::Layout>;
    type Error = T::Error;
    type Visits = NotRemade;

    #[inline]
    fn __mark(&self) -> Mark {
        self.tree().__mark()
    }
}

#[diagnostic::do_not_recommend]
impl<C, T: Rooted, K, S> Node<C> for WithFutures<T, K, S>
where
    K: Code<T, Context = C, Error = T::Error, Store = S>,
{
    #[inline]
    fn __code() -> impl Code<Self, Context = C, Error = T::Error, Store = impl Vacant> {
        Stocked::<K>(PhantomData)
    }
}
