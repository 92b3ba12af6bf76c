//! A subtree whose view is made anew at each use of its context.
//!
//! That is for a tree that lets errors out or has futures beside it. Between two uses the host has
//! its whole context, so a handler gets an error at once. A view that borrows has another type each
//! time, so such a tree has a second copy of its code, whose context is an [`Access`].

use core::marker::PhantomData;
use core::pin::Pin;

use super::code::Code;
use super::env::Env;
use super::layer::Layer;
use super::listener::FutureCall;
use super::marks::{FAILURE, Mark};
use super::orders::Order;
use super::pass::{Mode, Pass};
use super::setting::{Setting, Surroundings};
use super::store::{Tag, Vacant, cannot_be};

/// Names what takes one view of a tree's context. The second parameter implies `Self: 'f`.
pub trait Visits<'f, Outlives = &'f Self> {
    type Visitor;
}

pub type Visitor<'f, F> = <F as Visits<'f>>::Visitor;

/// Makes the view, and gives it to a visitor.
pub struct Access<'x, F: for<'f> Visits<'f> + 'x>(pub(super) &'x dyn for<'f> Fn(Visitor<'f, F>));

impl<F: for<'f> Visits<'f>> Access<'_, F> {
    #[inline]
    pub fn visit(&self, visitor: Visitor<'_, F>) {
        self.0(visitor);
    }
}

/// A view, or a part that a closure has picked from one.
pub enum Shown<'a, V> {
    Made(V),
    Picked(&'a mut V),
}

impl<V> Shown<'_, V> {
    #[inline]
    pub fn get(&mut self) -> &mut V {
        match self {
            Self::Made(view) => view,
            Self::Picked(part) => part,
        }
    }

    #[inline]
    pub fn made(self) -> Option<V> {
        if let Self::Made(view) = self { Some(view) } else { None }
    }
}

/// Gives `work` to `visit` as a closure that can be `dyn`, and gives what it returns.
#[inline]
pub fn once<W, R>(work: W, visit: impl FnOnce(&mut Option<W>, &mut Option<R>)) -> R {
    let mut result = None;
    visit(&mut Some(work), &mut result);
    result.unwrap_or_else(|| cannot_be())
}

/// The host of such a subtree, which has its own context.
pub trait Host<X, St> {
    type Mode: Mode;

    const SURROUNDINGS: Surroundings;

    fn pass(&mut self) -> &mut Pass<Self::Mode>;
    fn store(&mut self) -> Option<Pin<&mut St>>;
    fn report(&mut self, error: X);
    fn steer(&mut self, call: FutureCall<'_>);
}

/// Runs the tree `T`, with the errors `X` and the visitors `F`, on views that are made anew.
pub trait Remaker<T, X, F: for<'f> Visits<'f>>: Copy {
    type Store: Vacant;

    fn obey(
        self,
        order: impl Order,
        tree: Pin<&mut T>,
        access: Access<'_, F>,
        host: &mut impl Host<X, Self::Store>,
    ) -> Mark;
}

/// For a tree that has no such code. Its view is made once for each tick or halt.
#[derive(Clone, Copy)]
pub struct NotRemade;

impl Visits<'_> for NotRemade {
    type Visitor = ();
}

impl<T, X, F: for<'f> Visits<'f>> Remaker<T, X, F> for NotRemade {
    type Store = ();

    fn obey(
        self,
        _: impl Order,
        _: Pin<&mut T>,
        _: Access<'_, F>,
        _: &mut impl Host<X, ()>,
    ) -> Mark {
        FAILURE
    }
}

/// For a context that borrows nothing anew: the tree's own code, and what puts a view into a slot.
#[derive(Clone, Copy)]
pub struct Owning<K, G>(K, G);

#[inline]
pub fn owning<F: for<'f> Visits<'f>, K: Setting, G>(code: K, refill: G) -> Owning<K, G>
where
    G: Fn(&mut Option<K::Context>, &Access<'_, F>),
{
    Owning(code, refill)
}

impl<T, F: for<'f> Visits<'f>, K: Code<T, Store: Vacant>, G> Remaker<T, K::Error, F>
    for Owning<K, G>
where
    G: Fn(&mut Option<K::Context>, &Access<'_, F>) + Copy,
{
    type Store = K::Store;

    #[inline]
    fn obey(
        self,
        order: impl Order,
        tree: Pin<&mut T>,
        access: Access<'_, F>,
        host: &mut impl Host<K::Error, K::Store>,
    ) -> Mark {
        order.obey(self.0, tree, &mut None, &mut Refilled(host, Anew(self.1, access), PhantomData))
    }
}

/// A function that gives a tree's second code, and its context, for an access of any lifetime.
pub trait CodeFor<'x, T, X, F: for<'f> Visits<'f>, St, Outlives = &'x F> {
    type Context;
    type Code: Code<T, Context = Self::Context, Error = X, Store = St>;

    fn code_for(self, access: Access<'x, F>) -> (Self::Context, Self::Code);
}

impl<'x, T, F: for<'f> Visits<'f>, K: Code<T>, G> CodeFor<'x, T, K::Error, F, K::Store> for G
where
    G: Fn(Access<'x, F>) -> (K::Context, K),
{
    type Context = K::Context;
    type Code = K;

    #[inline]
    fn code_for(self, access: Access<'x, F>) -> (K::Context, K) {
        self(access)
    }
}

/// For a context that borrows: such a function, and the [`Tag`] of the store, which has no part in
/// that lifetime.
#[derive(Clone, Copy)]
pub struct Borrowing<G, St>(G, St);

#[inline]
pub fn borrowing<T, X, F, St, G>(code_for: G) -> Borrowing<G, Tag<St>>
where
    F: for<'f> Visits<'f>,
    G: for<'x> CodeFor<'x, T, X, F, St>,
{
    Borrowing(code_for, Tag::NEW)
}

impl<T, X, F: for<'f> Visits<'f>, St: Vacant, G> Remaker<T, X, F> for Borrowing<G, Tag<St>>
where
    G: for<'x> CodeFor<'x, T, X, F, St> + Copy,
{
    type Store = St;

    #[inline]
    fn obey(
        self,
        order: impl Order,
        tree: Pin<&mut T>,
        access: Access<'_, F>,
        host: &mut impl Host<X, St>,
    ) -> Mark {
        let (mut context, code) = self.0.code_for(access);
        order.obey(code, tree, &mut context, &mut Refilled(host, Kept, PhantomData))
    }
}

/// Gets the context `C` out of what the nodes hold.
trait Filler<C> {
    type Slot;

    const IS_WHOLE: bool;

    fn fill<'c>(&self, slot: &'c mut Self::Slot) -> &'c mut C;
    fn widen(context: &mut C) -> Option<&mut Self::Slot>;
}

/// The function puts a new view into the slot before each use.
struct Anew<'x, F: for<'f> Visits<'f>, G>(G, Access<'x, F>);

impl<C, F: for<'f> Visits<'f>, G: Fn(&mut Option<C>, &Access<'_, F>)> Filler<C> for Anew<'_, F, G> {
    type Slot = Option<C>;

    const IS_WHOLE: bool = false;

    #[inline]
    fn fill<'c>(&self, slot: &'c mut Option<C>) -> &'c mut C {
        // The old view goes first, as it may hold what the new one takes.
        *slot = None;
        self.0(slot, &self.1);
        slot.as_mut().unwrap_or_else(|| cannot_be())
    }

    #[inline]
    fn widen(_: &mut C) -> Option<&mut Option<C>> {
        None
    }
}

/// The context makes the views itself.
struct Kept;

impl<C> Filler<C> for Kept {
    type Slot = C;

    const IS_WHOLE: bool = true;

    #[inline]
    fn fill<'c>(&self, context: &'c mut C) -> &'c mut C {
        context
    }

    #[inline]
    fn widen(context: &mut C) -> Option<&mut C> {
        Some(context)
    }
}

/// The layer below such a view.
struct Refilled<'a, S, H, G>(&'a mut H, G, PhantomData<S>);

impl<S: Setting, H: Host<S::Error, S::Store>, G: Filler<S::Context>> Layer
    for Refilled<'_, S, H, G>
{
    type Mode = H::Mode;

    const SURROUNDINGS: Surroundings = Surroundings {
        // The view is a command, so it has preempted already.
        has_rivals: false,
        is_whole: G::IS_WHOLE,
        suspends: H::SURROUNDINGS.suspends || S::IS_SAVED,
        hz: if S::HZ == 0 { H::SURROUNDINGS.hz } else { S::HZ },
        ..H::SURROUNDINGS
    };

    #[inline]
    fn pass(&mut self) -> &mut Pass<H::Mode> {
        self.0.pass()
    }
}

impl<S: Setting, H: Host<S::Error, S::Store>, G: Filler<S::Context>> Env<S>
    for Refilled<'_, S, H, G>
{
    type Whole = G::Slot;

    #[inline]
    fn context<'c>(&mut self, slot: &'c mut Self::Whole) -> &'c mut S::Context
    where
        Self: 'c,
        S: 'c,
    {
        self.1.fill(slot)
    }

    #[inline]
    fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut Self::Whole>
    where
        Self: 'c,
        S: 'c,
    {
        G::widen(context)
    }

    #[inline]
    fn store<'s>(&'s mut self) -> Option<Pin<&'s mut S::Store>>
    where
        S: 's,
    {
        self.0.store()
    }

    #[inline]
    fn report(&mut self, _: &mut Self::Whole, error: S::Error) {
        self.0.report(error);
    }

    fn steer(&mut self, _: Option<&mut Self::Whole>, call: FutureCall<'_>) {
        self.0.steer(call);
    }
}
