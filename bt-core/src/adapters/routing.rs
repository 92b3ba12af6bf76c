//! Finds the `Err` in a closure's result, and converts it for the nearest `OnError`.
//!
//! A result may be any `IntoStatus`, a user's too, so no trait can find its error. The expansion
//! peels it layer by layer instead, and method lookup picks the way for each: see [`Peel`].

use core::convert::Infallible;
use core::marker::PhantomData;
use core::task::Poll;

use super::checked::For;
use super::closures::Giving;
use super::stand_ins::{Unfit, refuse};
use crate::runtime::errors::{Handled, PassedOn, Routed, Takes, acted};
use crate::runtime::hooks::Otherwise;
use crate::runtime::marks::Turn;
use crate::runtime::setting::Leaving;
use crate::runtime::store::Tag;
use crate::status::{Hearing, refuse_if_lost};
use crate::{Action, IntoStatus, Status};

/// A handler waits, so a result that hides an `Err` does not build.
struct Expected;

impl Hearing for Expected {
    const IS_EXPECTED: bool = true;
}

/// The way to the handler of an `OnError`, in a tree whose frame is `F`.
#[inline]
pub fn catcher<C, O, F, H, K: FnMut(&mut F, &mut C, H)>(
    _: For<C, O>,
    _: Tag<F>,
    _: Tag<H>,
    catch: K,
) -> Handled<K, Tag<H>> {
    Handled(catch, Tag::NEW)
}

/// A hook whose errors are to be routed, and the type of its result.
pub struct Routable<H, R>(pub Giving<H, R>);

impl<H, R: IntoStatus> Routable<H, R> {
    #[inline]
    pub fn __with_a_status(self) -> Giving<H, R> {
        self.0
    }
}

/// Method lookup falls back on this for any other result, which has its error already.
pub trait Unroutable: Sized {
    fn __with_a_status(self) -> Giving<Unfit, Status> {
        refuse::<Self, _>()
    }
}

impl<H, R> Unroutable for Routable<H, R> {}

/// The sink for the results `R` of a closure.
#[inline]
pub fn routed<R, K: Takes, G>(_: Tag<R>, catch: K, peel: G) -> Routed<G, K>
where
    G: FnMut(R, Tag<K::Error>) -> Result<Status, K::Error>,
{
    Routed(peel, catch)
}

/// The sink for the errors `R` of a subtree.
#[inline]
pub fn passed_on<R, K: Takes, G>(_: Tag<R>, catch: K, peel: G) -> PassedOn<G, K>
where
    G: FnMut(R, Tag<K::Error>) -> Result<Status, K::Error>,
{
    PassedOn(peel, catch)
}

/// A node's `else`.
#[inline]
pub fn otherwise<C, O, K: Takes, F>(_: For<C, O>, catch: K, value: F) -> Otherwise<F, K>
where
    F: FnMut(&mut O) -> K::Error,
{
    Otherwise(value, catch)
}

/// A result on its way to a handler that takes `H`. A closure that never returns gives a `Plain`.
pub struct Routing<T, H, Plain>(Layer<T, H>, PhantomData<Plain>);

enum Layer<T, H> {
    Inner(T),
    Pending,
    Failed(H),
}

#[inline]
pub fn route<Plain, H, T>(result: T, _: Tag<H>) -> Routing<T, H, Plain> {
    Routing(Layer::Inner(result), PhantomData)
}

impl<T, H, Plain> Routing<T, H, Plain> {
    #[inline]
    #[allow(clippy::unused_self)]
    pub fn shape(&self) -> Types<(T, H, Plain)> {
        Types(PhantomData)
    }

    #[inline]
    fn then<U>(self, open: impl FnOnce(T) -> Layer<U, H>) -> Routing<U, H, Plain> {
        let layer = match self.0 {
            Layer::Inner(value) => open(value),
            Layer::Pending => Layer::Pending,
            Layer::Failed(error) => Layer::Failed(error),
        };
        Routing(layer, PhantomData)
    }
}

/// Types, for method lookup.
pub struct Types<T>(PhantomData<T>);

/// Picks the way to open a layer. Lookup starts with five references and takes one off at a time,
/// so the impls are tried in order, and a type that is still unknown becomes that of the first.
pub trait Peel: Sized {
    type Way: Default;

    #[inline]
    fn __way(self) -> Self::Way {
        Self::Way::default()
    }
}

impl<H, Plain> Peel for &&&&&Types<(Plain, H, Plain)> {
    type Way = Innermost;
}

impl<T, H, Plain> Peel for &&&&Types<(Result<T, H>, H, Plain)> {
    type Way = Converted;
}

impl<T, H, Plain> Peel for &&&Types<(Result<T, Infallible>, H, Plain)> {
    type Way = Impossible;
}

impl<T, E, H, Plain> Peel for &&Types<(Result<T, E>, H, Plain)> {
    type Way = Converted;
}

impl<T, H, Plain> Peel for &&Types<(Poll<T>, H, Plain)> {
    type Way = Polled;
}

impl<T, H, Plain> Peel for &Types<(T, H, Plain)> {
    type Way = Innermost;
}

#[derive(Default)]
pub struct Innermost;
#[derive(Default)]
pub struct Converted;
#[derive(Default)]
pub struct Impossible;
#[derive(Default)]
pub struct Polled;

#[diagnostic::on_unimplemented(
    message = "the `OnError` above, or the tree's `else`, takes `{H}`, and this fails with `{Self}`",
    label = "this can give an `Err` of `{Self}`",
    note = "implement `From<{Self}>` for `{H}`, convert it with `map_err`, or report another value with `else = …`"
)]
pub trait Reportable<H> {
    fn convert(self) -> H;
}

#[diagnostic::do_not_recommend]
impl<E, H: From<E>> Reportable<H> for E {
    #[inline]
    fn convert(self) -> H {
        H::from(self)
    }
}

#[allow(clippy::unused_self)]
impl Innermost {
    #[inline]
    pub fn peel<T, H, Plain>(self, routing: Routing<T, H, Plain>) -> Routing<T, H, Plain> {
        routing
    }

    /// Only the innermost layer has this, so an error can never be dropped unseen.
    #[inline]
    pub fn conclude<T: IntoStatus, H, Plain>(
        self,
        routing: Routing<T, H, Plain>,
    ) -> Result<Status, H> {
        const { refuse_if_lost::<T>(true) };
        match routing.0 {
            Layer::Inner(value) => Ok(acted(value.__answer())),
            Layer::Pending => Ok(Status::Running),
            Layer::Failed(error) => Err(error),
        }
    }
}

#[allow(clippy::unused_self)]
impl Converted {
    #[inline]
    pub fn peel<T, E: Reportable<H>, H, Plain>(
        self,
        routing: Routing<Result<T, E>, H, Plain>,
    ) -> Routing<T, H, Plain> {
        routing
            .then(|result| result.map_or_else(|error| Layer::Failed(error.convert()), Layer::Inner))
    }
}

#[allow(clippy::unused_self)]
impl Impossible {
    #[inline]
    pub fn peel<T, H, Plain>(
        self,
        routing: Routing<Result<T, Infallible>, H, Plain>,
    ) -> Routing<T, H, Plain> {
        routing.then(|Ok(value)| Layer::Inner(value))
    }
}

#[allow(clippy::unused_self)]
impl Polled {
    #[inline]
    pub fn peel<T, H, Plain>(self, routing: Routing<Poll<T>, H, Plain>) -> Routing<T, H, Plain> {
        routing.then(|poll| match poll {
            Poll::Ready(value) => Layer::Inner(value),
            Poll::Pending => Layer::Pending,
        })
    }
}

#[inline]
pub fn shape_of<A, C>(_: &A, _: &C) -> Types<(A, C)> {
    Types(PhantomData)
}

/// Tells a function from another value of an `Action`, as [`Peel`] tells layers.
pub trait CallerOf<A, C> {
    type Result;

    fn __tick(self, action: &mut A, turn: Turn, context: &mut C) -> Self::Result;
}

impl<C, R, F: FnMut(&mut C) -> R> CallerOf<F, C> for &&&Types<(F, C)> {
    type Result = R;

    #[inline]
    fn __tick(self, function: &mut F, _: Turn, context: &mut C) -> R {
        function(context)
    }
}

impl<C, A: Action<C>> CallerOf<A, C> for &&Types<(A, C)> {
    type Result = Status;

    #[inline]
    fn __tick(self, action: &mut A, turn: Turn, context: &mut C) -> Status {
        acted(action.__tick::<Expected>(turn, context))
    }
}

/// What is no action has its error already.
impl<C, A> CallerOf<A, C> for &Types<(A, C)> {
    type Result = Status;

    fn __tick(self, _: &mut A, _: Turn, _: &mut C) -> Status {
        refuse::<A, _>()
    }
}

/// Opens the error of a subtree, if its type says what that is.
pub trait ErrorOf<X> {
    type Result;

    fn __open(self, error: X) -> Self::Result;
}

impl<E> ErrorOf<Leaving<E>> for &&Types<(Leaving<E>, ())> {
    type Result = Result<(), E>;

    #[inline]
    fn __open(self, Leaving(error): Leaving<E>) -> Result<(), E> {
        Err(error)
    }
}

/// This is called, and so built, only if the subtree does have errors.
impl<X> ErrorOf<X> for &Types<(X, ())> {
    type Result = ();

    fn __open(self, _: X) {
        const {
            let _size = size_of::<X>();
            panic!("a plain `impl Node<C>` lets no error out; return `impl Fallible<C, E>`");
        }
    }
}
