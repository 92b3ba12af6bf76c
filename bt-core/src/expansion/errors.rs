//! Takes the `Err` of a closure to the handler of the nearest `OnError`.
//!
//! A result may be any `IntoStatus`, a user's too, so no trait can find its error. The expansion
//! peels it layer by layer instead, and method lookup picks the way for each: see [`Peel`].

use core::convert::Infallible;
use core::marker::PhantomData;
use core::task::{Context, Poll};

use super::checked::For;
use super::closures::Answer;
use super::returns::{Ended, Entered, Reading};
use crate::engine::frame::{Home, Hook, Setting};
use crate::engine::vocabulary::Step;
use crate::nodes::actions::Caller;
use crate::{Action, IntoStatus, Status};

/// Gives the closure of an `OnError` its signature.
#[inline]
pub fn handler<C, E, R: Ended, F: FnMut(&mut C, E) -> R>(_: For<C>, code: F) -> F {
    code
}

/// [`handler`] has checked that `R` is nothing to look at.
#[inline]
pub fn report<C, E, R>(handler: &mut impl FnMut(&mut C, E) -> R, error: E, context: &mut C) {
    handler(context, error);
}

/// What a node makes of a result.
pub trait Conclusion {
    /// The type for a closure that never returns.
    type Plain;

    /// Nothing after an `Err`.
    fn of(status: Option<Status>) -> Self;
}

impl Conclusion for Status {
    type Plain = Self;

    #[inline]
    fn of(status: Option<Status>) -> Self {
        status.unwrap_or(Self::Failure)
    }
}

impl Conclusion for Answer {
    type Plain = bool;

    #[inline]
    fn of(status: Option<Status>) -> Self {
        status.map(|status| status == Status::Success)
    }
}

/// Of an `enter`.
impl Conclusion for bool {
    type Plain = ();

    #[inline]
    fn of(status: Option<Status>) -> Self {
        status.is_some()
    }
}

/// A result on its way to the conclusion `Out`, with errors for a handler that takes `H`.
pub struct Routing<T, H, Out>(Layer<T, H>, PhantomData<Out>);

enum Layer<T, H> {
    Inner(T),
    Pending,
    Failed(H),
}

#[inline]
pub fn route<Out, C, H, R, T>(_: &impl FnMut(&mut C, H) -> R, result: T) -> Routing<T, H, Out> {
    Routing(Layer::Inner(result), PhantomData)
}

impl<T, H, Out> Routing<T, H, Out> {
    #[inline]
    #[allow(clippy::unused_self)]
    pub fn shape(&self) -> Types<(T, H, Out)> {
        Types(PhantomData)
    }

    #[inline]
    fn then<U>(self, open: impl FnOnce(T) -> Layer<U, H>) -> Routing<U, H, Out> {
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

impl<H, Out: Conclusion> Peel for &&&&&Types<(Out::Plain, H, Out)> {
    type Way = Innermost;
}

impl<T, H, Out> Peel for &&&&Types<(Result<T, H>, H, Out)> {
    type Way = Converted;
}

impl<T, H, Out> Peel for &&&Types<(Result<T, Infallible>, H, Out)> {
    type Way = Impossible;
}

impl<T, E, H, Out> Peel for &&Types<(Result<T, E>, H, Out)> {
    type Way = Converted;
}

impl<T, H, Out> Peel for &&Types<(Poll<T>, H, Out)> {
    type Way = Polled;
}

impl<T, H, Out> Peel for &Types<(T, H, Out)> {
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
    message = "the `OnError` above takes `{H}`, and this fails with `{Self}`",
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
    pub fn peel<T, H, Out>(self, routing: Routing<T, H, Out>) -> Routing<T, H, Out> {
        routing
    }

    /// Only the innermost layer has this, so an error can never be dropped unseen.
    #[inline]
    pub fn conclude<T: IntoStatus, H, Out: Conclusion, C, R>(
        self,
        routing: Routing<T, H, Out>,
        handler: &mut impl FnMut(&mut C, H) -> R,
        context: &mut C,
    ) -> Out {
        Out::of(match routing.0 {
            Layer::Inner(value) => Some(value.into_status()),
            Layer::Pending => Some(Status::Running),
            Layer::Failed(error) => {
                report(handler, error, context);
                None
            }
        })
    }
}

#[allow(clippy::unused_self)]
impl Converted {
    #[inline]
    pub fn peel<T, E: Reportable<H>, H, Out>(
        self,
        routing: Routing<Result<T, E>, H, Out>,
    ) -> Routing<T, H, Out> {
        routing
            .then(|result| result.map_or_else(|error| Layer::Failed(error.convert()), Layer::Inner))
    }
}

#[allow(clippy::unused_self)]
impl Impossible {
    #[inline]
    pub fn peel<T, H, Out>(
        self,
        routing: Routing<Result<T, Infallible>, H, Out>,
    ) -> Routing<T, H, Out> {
        routing.then(|Ok(value)| Layer::Inner(value))
    }
}

#[allow(clippy::unused_self)]
impl Polled {
    #[inline]
    pub fn peel<T, H, Out>(self, routing: Routing<Poll<T>, H, Out>) -> Routing<T, H, Out> {
        routing.then(|poll| match poll {
            Poll::Ready(value) => Layer::Inner(value),
            Poll::Pending => Layer::Pending,
        })
    }
}

/// For each role of a closure that can fail: a struct that stores one with the code that routes its
/// result, its constructor, and a function that calls one on the spot and gives the bare result.
macro_rules! fallible_roles {
    ($($stored:ident, $hold:ident, $call:ident: ($($input:ident: $input_type:ty)?) -> $bound:ident -> $out:ty;)*) => {$(
        pub struct $stored<F, G>(F, G);

        #[allow(unused_parens)]
        impl<S: Setting, R, F, G> Hook<S, $out, ($($input_type)?)> for $stored<F, G>
        where
            F: FnMut(&mut S::Context $(, $input_type)?) -> R,
            G: FnMut(R, &mut S::Context, &mut S::Handlers) -> $out,
        {
            #[inline]
            fn call(&mut self, home: Home<'_, S>, context: &mut S::Context, ($($input)?): ($($input_type)?)) -> $out {
                self.1(self.0(context $(, $input)?), context, home.into_handlers())
            }
        }

        #[inline]
        pub fn $hold<C, H, R: $bound, F, G>(_: For<C>, _handlers: &H, code: F, route: G) -> $stored<F, G>
        where
            F: FnMut(&mut C $(, $input_type)?) -> R,
            G: FnMut(R, &mut C, &mut H) -> $out,
        {
            $stored(code, route)
        }

        #[inline]
        pub fn $call<C, R: $bound>(
            context: &mut C,
            $($input: $input_type,)?
            code: impl FnOnce(&mut C $(, $input_type)?) -> R,
        ) -> R {
            code(context $(, $input)?)
        }
    )*};
}

fallible_roles! {
    RoutedAction, routed_action, raw_action: () -> IntoStatus -> Status;
    RoutedPoll, routed_poll, raw_poll: (task: &mut Context<'_>) -> IntoStatus -> Status;
    RoutedProbe, routed_probe, raw_probe: () -> Reading -> Answer;
    RoutedEnter, routed_enter, raw_enter: () -> Entered -> bool;
}

/// Code of an anonymous tree that calls a handler: an `else`, or a [`Caller`].
pub struct Reporting<F>(F);

impl<S: Setting, F: FnMut(&mut S::Context, &mut S::Handlers)> Hook<S, ()> for Reporting<F> {
    #[inline]
    fn call(&mut self, home: Home<'_, S>, context: &mut S::Context, (): ()) {
        self.0(context, home.into_handlers());
    }
}

#[inline]
pub fn reporting<C, H, F: FnMut(&mut C, &mut H)>(
    _: For<C>,
    _handlers: &H,
    code: F,
) -> Reporting<F> {
    Reporting(code)
}

impl<S: Setting, A, F> Caller<S, A> for Reporting<F>
where
    F: FnMut(&mut A, bool, &mut S::Context, &mut S::Handlers) -> Status,
{
    #[inline]
    fn tick(&mut self, action: &mut A, step: &mut impl Step<S>) -> Status {
        let starts = step.starts();
        let (home, context, _) = step.open();
        self.0(action, starts, context, home.into_handlers())
    }
}

#[inline]
pub fn reporting_caller<C, H, A, F>(_: For<C>, _handlers: &H, _: &A, code: F) -> Reporting<F>
where
    F: FnMut(&mut A, bool, &mut C, &mut H) -> Status,
{
    Reporting(code)
}

#[inline]
pub fn shape_of<A, C>(_action: &A, _context: &C) -> Types<(A, C)> {
    Types(PhantomData)
}

/// Tells a function from a local that holds a value, as [`Peel`] tells layers: both are written
/// as a name in lower case.
pub trait CallerOf<A, C> {
    type Result;

    fn __tick(self, action: &mut A, starts: bool, context: &mut C) -> Self::Result;
}

impl<C, R, F: FnMut(&mut C) -> R> CallerOf<F, C> for &&Types<(F, C)> {
    type Result = R;

    #[inline]
    fn __tick(self, function: &mut F, _: bool, context: &mut C) -> R {
        function(context)
    }
}

impl<C, A: Action<C>> CallerOf<A, C> for &Types<(A, C)> {
    type Result = Status;

    #[inline]
    fn __tick(self, action: &mut A, starts: bool, context: &mut C) -> Status {
        if starts { action.on_start(context) } else { action.on_running(context) }
    }
}
