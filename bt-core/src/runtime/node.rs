//! What makes a type a tree, and the wrapper that gives a tree a store for its futures.

use core::fmt;
use core::marker::PhantomData;
use core::ops::DerefMut;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::code::{Code, Facts, Layout, Remakes, Root, debug_tree};
use super::env::{Env, Frame, Setting, Surroundings, forward};
use super::marks::{How, Mark, Notice, state};
use super::pass::{Mode, Pass};
use super::remade::{NotRemade, Remaker, Shown, Visitor, Visits};
use super::store::Vacant;
use crate::Status;
use crate::outline::Outline;
use crate::outline::shape::Shape;

/// The error of a tree without `else`.
pub enum Silent {}

/// The error of a tree with `else E`.
pub struct Leaving<E>(pub E);

/// Says where a tree's futures are. It is a type, so that generic code knows that a
/// [`Tree`](crate::Tree) needs no store, and a runner of one is as `Send` as its arguments.
pub trait Placed {
    /// [`FuturesInside`], also if there are none, or [`FuturesBeside`].
    #[doc(hidden)]
    type Futures: Placement;
}

pub struct FuturesInside;
pub struct FuturesBeside;

pub trait Placement {
    /// That of a tree with this and one more subtree.
    type Or<Other: Placement>: Placement;
}

impl Placement for FuturesInside {
    type Or<Other: Placement> = Other;
}

impl Placement for FuturesBeside {
    type Or<Other: Placement> = Self;
}

/// For a tree whose constants say whether it has futures beside it.
pub struct HasFuturesBeside<const IT_HAS: bool>;

impl Placed for HasFuturesBeside<false> {
    type Futures = FuturesInside;
}

impl Placed for HasFuturesBeside<true> {
    type Futures = FuturesBeside;
}

/// For a generic one. A bound on a bare subtree would clash with the user's own `T: Tree<C>`.
impl<A: Placed> Placed for (A,) {
    type Futures = A::Futures;
}

/// Two of its subtrees, or two such pairs.
impl<A: Placed, B: Placed> Placed for (A, B) {
    type Futures = <A::Futures as Placement>::Or<B::Futures>;
}

impl<P> Placed for Pin<P> {
    type Futures = FuturesInside;
}

impl<F, N, K> Placed for Root<F, N, K> {
    type Futures = FuturesInside;
}

impl<T, K, S> Placed for WithFutures<T, K, S> {
    type Futures = FuturesInside;
}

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
    let (has_wind_downs, end) = const { (T::Layout::FACTS.wind_downs, T::Layout::END) };
    has_wind_downs && tree.__mark() >= end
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

/// The layout or the code `K`, of a tree that is behind a `Pin`.
#[derive(Clone, Copy)]
pub struct Behind<K>(K);

impl<L: Layout> Layout for Behind<L> {
    type Room = L::Room;

    const FACTS: Facts = Facts { remakes: Remakes::Nothing, ..L::FACTS };
    const SHAPE: &'static Shape = L::SHAPE;
    const END: Mark = L::END;
}

impl<K: Setting> Setting for Behind<K> {
    type Context = K::Context;
    type Frame = K::Frame;
    type Error = K::Error;
    type Store = K::Store;

    const HZ: u32 = K::HZ;
}

impl<P: DerefMut<Target: Sized>, K: Code<P::Target>> Code<Pin<P>> for Behind<K> {
    type Layout = K::Layout;

    #[inline]
    fn tick<E: Env<Self>>(
        self,
        tree: Pin<&mut Pin<P>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> Status {
        self.0.tick(tree.as_deref_mut(), whole, &mut Through { outer })
    }

    #[inline]
    fn stop<E: Env<Self>>(
        self,
        how: How,
        tree: Pin<&mut Pin<P>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> bool {
        self.0.stop(how, tree.as_deref_mut(), whole, &mut Through { outer })
    }

    #[inline]
    fn halt_strays<E: Env<Self>>(
        self,
        tree: Pin<&mut Pin<P>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) {
        self.0.halt_strays(tree.as_deref_mut(), whole, &mut Through { outer });
    }

    #[inline]
    fn notice<M: Mode>(self, notice: Notice, tree: Pin<&mut Pin<P>>, pass: &mut Pass<M>) {
        self.0.notice(notice, tree.as_deref_mut(), pass);
    }
}

/// The layer that goes through a `Pin`, and changes nothing.
struct Through<'a, E> {
    outer: &'a mut E,
}

impl<S: Setting, E: Env<Behind<S>>> Env<S> for Through<'_, E> {
    type Whole = E::Whole;
    type Mode = E::Mode;

    const SURROUNDINGS: Surroundings = E::SURROUNDINGS;

    forward!(E as Behind<S>: pass book context store report steer preempt preempt_far);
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

pin_project! {
    /// A tree and the futures of its `Async` leaves, from [`Node::with_futures`].
    #[must_use = "a tree does nothing until it is ticked"]
    pub struct WithFutures<T, K, S> {
        // First, so that a future is dropped before anything that a closure lent it.
        #[pin]
        store: S,
        #[pin]
        tree: T,
        code: K,
    }
}

impl<T, K: Code<T, Store = S>, S: Vacant> WithFutures<T, K, S> {
    #[inline]
    pub(crate) fn new(tree: T, code: K) -> Self {
        Self { store: S::vacant(), tree, code }
    }
}

impl<T, K, S> WithFutures<T, K, S> {
    pub(crate) fn tree(&self) -> &T {
        &self.tree
    }
}

impl<T: Rooted, K, S> fmt::Debug for WithFutures<T, K, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_tree("Tree", state(self.tree.__mark()), formatter)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Rooted, K, S> Rooted for WithFutures<T, K, S> {
    type Layout = Stocked<T::Layout>;
    type Error = T::Error;
    type Visits = NotRemade;

    #[inline]
    fn __mark(&self) -> Mark {
        self.tree.__mark()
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

/// The layout or the code `K`, of a tree that has a store of its own.
pub struct Stocked<K>(PhantomData<K>);

impl<K> Clone for Stocked<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Stocked<K> {}

impl<L: Layout> Layout for Stocked<L> {
    type Room = L::Room;

    const FACTS: Facts = Facts { futures: false, remakes: Remakes::Nothing, ..L::FACTS };
    const SHAPE: &'static Shape = L::SHAPE;
    const END: Mark = L::END;
}

impl<K: Setting> Setting for Stocked<K> {
    type Context = K::Context;
    type Frame = K::Frame;
    type Error = K::Error;
    type Store = ();

    const HZ: u32 = K::HZ;
}

impl<T, K: Code<T>> Code<WithFutures<T, K, K::Store>> for Stocked<K> {
    type Layout = Stocked<K::Layout>;

    #[inline]
    fn tick<E: Env<Self>>(
        self,
        tree: Pin<&mut WithFutures<T, K, K::Store>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> Status {
        let this = tree.project();
        this.code.tick(this.tree, whole, &mut Holding { outer, store: this.store })
    }

    #[inline]
    fn stop<E: Env<Self>>(
        self,
        how: How,
        tree: Pin<&mut WithFutures<T, K, K::Store>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> bool {
        let this = tree.project();
        this.code.stop(how, this.tree, whole, &mut Holding { outer, store: this.store })
    }

    #[inline]
    fn halt_strays<E: Env<Self>>(
        self,
        tree: Pin<&mut WithFutures<T, K, K::Store>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) {
        let this = tree.project();
        this.code.halt_strays(this.tree, whole, &mut Holding { outer, store: this.store });
    }

    #[inline]
    fn notice<M: Mode>(
        self,
        notice: Notice,
        tree: Pin<&mut WithFutures<T, K, K::Store>>,
        pass: &mut Pass<M>,
    ) {
        let this = tree.project();
        this.code.notice(notice, this.tree, pass);
    }
}

/// The layer that brings a tree its store.
struct Holding<'a, E, St> {
    outer: &'a mut E,
    store: Pin<&'a mut St>,
}

impl<S: Setting, E: Env<Stocked<S>>> Env<S> for Holding<'_, E, S::Store> {
    type Whole = E::Whole;
    type Mode = E::Mode;

    const SURROUNDINGS: Surroundings = E::SURROUNDINGS;

    forward!(E as Stocked<S>: pass book context report steer preempt preempt_far);

    #[inline]
    fn store<'s>(&'s mut self) -> Option<Pin<&'s mut S::Store>>
    where
        S: 's,
    {
        Some(self.store.as_mut())
    }
}
