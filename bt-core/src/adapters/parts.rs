//! Puts together what a tree's code is generic over: its subtrees' ways and its futures' recipes.
//!
//! Each function also tells the type checker what is at the end of a path into the tree's store.

use core::pin::Pin;

use super::checked::For;
use super::closures::{Giving, Made};
use super::roles::{As, Rating};
use crate::runtime::code::{Code, Layout};
use crate::runtime::edge::Stored;
use crate::runtime::futures::{Beside, Inside};
use crate::runtime::lens::Part;
use crate::runtime::locals::Local;
use crate::runtime::marks::Mark;
use crate::runtime::node::{Node, Rooted};
use crate::runtime::pass::NoClock;
use crate::runtime::placement::{FuturesBeside, Placed};
use crate::runtime::remade::{Remaker, Shown};
use crate::runtime::revisit::Shelved;
use crate::runtime::spares::Room;
use crate::runtime::store::{Path, Tag};
use crate::runtime::subtree::Embedded;
use crate::runtime::unnamed_view::{Erased, UnnamedView};
use crate::runtime::view::Viewed;

/// Calls the closure of `context`.
#[inline]
pub fn pick<'c, C, P>(
    _: Tag<P>,
    context: &'c mut C,
    lens: impl FnOnce(&'c mut C) -> &'c mut P,
) -> &'c mut P {
    lens(context)
}

/// The subtree comes first, so that the closure is told what it must give.
#[inline]
pub fn part<C, O, P, T: Node<P>, F>(_: For<C, O>, _: Tag<T>, lens: F) -> Part<F, Tag<P>, NoClock>
where
    F: for<'c> FnMut(&mut O, &'c mut C, Tag<P>) -> &'c mut P,
{
    Part(lens, Tag::NEW, NoClock)
}

impl<F, P> Part<F, Tag<P>, NoClock> {
    #[inline]
    #[allow(clippy::unused_self)]
    pub fn rate(&self) -> Rating<P> {
        Rating::NEW
    }

    #[inline]
    pub fn at<R>(self, rate: R) -> Part<F, Tag<P>, R> {
        Part(self.0, self.1, rate)
    }

    #[inline]
    #[allow(clippy::unused_self)]
    pub fn holding<T>(&self, _: Tag<T>) -> As<P, T> {
        As::NEW
    }
}

#[diagnostic::on_unimplemented(
    message = "an anonymous tree has no store for the futures of `{Self}`",
    label = "a named tree with an `Async` leaf",
    note = "embed `tree.with_futures()`, or give the host a name"
)]
pub trait HasAStore {}

impl<T: Placed<Futures = FuturesBeside>> Tag<T> {
    /// Refuses a subtree of an anonymous tree. Only a generic or opaque one gets as far as the build.
    pub fn __stores_its_futures(self)
    where
        T: HasAStore,
    {
    }
}

/// Method lookup falls back on this.
pub trait NeedsNoStore: Sized {
    #[inline]
    fn __stores_its_futures(self) {}
}

impl<T> NeedsNoStore for Tag<T> {}

#[inline]
pub fn embedded<S, T, L, N, K: Code<T>, P: Path<S, Place = K::Store>>(
    _: Tag<(S, T)>,
    lens: L,
    sink: N,
    code: K,
    path: P,
) -> Embedded<L, N, K, P> {
    Embedded(lens, sink, code, path)
}

/// The types of a store and of a subtree.
#[inline]
pub const fn both<S, T>(_: Tag<S>, _: Tag<T>) -> Tag<(S, T)> {
    Tag::NEW
}

/// Calls the closure of `view`, whose value may borrow from the context.
#[inline]
pub fn make_view<'a, C, V>(
    context: &'a mut C,
    make: impl FnOnce(&'a mut C) -> V,
) -> Viewed<'a, V, NoClock> {
    Viewed(Some(Shown::Made(make(context))), NoClock)
}

/// A part of a view, or all of it, for a subtree of a tree that is behind one.
#[inline]
pub fn picked<V>(part: &mut V) -> Viewed<'_, V, NoClock> {
    Viewed(Some(Shown::Picked(part)), NoClock)
}

/// Where a named tree keeps the futures of a subtree behind a view.
#[inline]
pub fn shelved<S, T: Rooted, R: Remaker<T, T::Error, T::Visits>, P: Path<S, Place = R::Store>>(
    _: Tag<(S, T)>,
    remaker: R,
    path: P,
) -> Shelved<R, Stored<P>> {
    Shelved(remaker, Stored(path))
}

#[inline]
pub fn no_view<'a, V>() -> Viewed<'a, V, NoClock> {
    Viewed(None, NoClock)
}

impl<'a, V> Viewed<'a, V, NoClock> {
    #[inline]
    #[allow(clippy::unused_self)]
    pub fn rate(&self) -> Rating<V> {
        Rating::NEW
    }

    #[inline]
    pub fn at<R>(self, rate: R) -> Viewed<'a, V, R> {
        Viewed(self.0, rate)
    }
}

#[inline]
pub fn view<const IS_CAUGHT: bool, const SUSPENDS: bool, C, O, T: Rooted, F>(
    _: For<C, O>,
    _: Tag<T>,
    send: F,
) -> UnnamedView<F, SUSPENDS, IS_CAUGHT>
where
    F: FnMut(&mut O, Option<&mut C>, Erased<'_, '_, T, SUSPENDS, IS_CAUGHT>) -> Mark,
{
    UnnamedView(send)
}

/// The keeper of the future that a hook makes, and the type of its output.
#[inline]
pub fn beside<S, H, F: IntoFuture, P: Path<S, Place = Option<F::IntoFuture>>>(
    _: Tag<S>,
    path: P,
    _: &Giving<H, Made<F>>,
) -> (Beside<P>, Tag<F::Output>) {
    (Beside(path), Tag::NEW)
}

#[inline]
pub fn inside<C, O, F: Future, G>(_: For<C, O>, find: G) -> (Inside<G>, Tag<F::Output>)
where
    G: FnMut(&mut O) -> Option<Pin<&mut Option<F>>>,
{
    (Inside(find), Tag::NEW)
}

#[diagnostic::on_unimplemented(
    message = "`Async::<F>` is stored inside a named tree, which is never pinned, so `F` must be `Unpin`",
    label = "`{Self}` is not `Unpin`",
    note = "leave out `::<…>`, so that the future is stored beside the tree, or use `Pin<Box<…>>`"
)]
pub trait Movable: Unpin {}

#[diagnostic::do_not_recommend]
impl<F: Unpin> Movable for F {}

/// The place of an `Async::<F>`.
#[inline]
pub fn pinned<F: Movable, S, P: Path<S, Place = Option<F>>>(
    _: P,
    store: &mut S,
) -> Option<Pin<&mut Option<F>>> {
    P::open_loose(store).map(Pin::new)
}

/// The type of a tree that is made at its start.
#[inline]
pub const fn made_at<S, T, P: Local<S, Value = T>>(_: &P, _: Tag<S>) -> Tag<T> {
    Tag::NEW
}

/// Room for a subtree's spares.
#[inline]
pub const fn room_for<T: Rooted>(_: Tag<T>) -> <T::Layout as Layout>::Room {
    Room::EMPTY
}

/// Settles at once that the closure which gives a tree's parts is an `Fn`.
#[inline]
pub fn as_fn<P, F: Fn() -> P>(parts: F) -> F {
    parts
}
