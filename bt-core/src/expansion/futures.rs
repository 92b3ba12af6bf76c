//! The closures of an `Async` leaf, whose signatures depend on its future.

use core::marker::PhantomData;

use super::checked::For;
use crate::engine::frame::{Home, Hook, Setting};
use crate::engine::futures::Path;
use crate::{IntoStatus, Status};

/// The closure that makes the future `F`.
pub struct Making<M, F>(M, PhantomData<fn() -> F>);

/// Also tells the type checker what is at the end of the path `P` into `store`.
#[inline]
pub fn making<C, T, P, M, F>(
    _: For<C>,
    _store: &T,
    _: PhantomData<P>,
    make: M,
) -> Making<M, F::IntoFuture>
where
    M: FnMut(&mut C) -> F,
    F: IntoFuture,
    P: Path<T, Future = F::IntoFuture>,
{
    Making(make, PhantomData)
}

impl<S: Setting, M, Made, F> Hook<S, F> for Making<M, F>
where
    M: FnMut(&mut S::Context) -> Made,
    Made: IntoFuture<IntoFuture = F>,
{
    #[inline]
    fn call(&mut self, _: Home<'_, S>, context: &mut S::Context, (): ()) -> F {
        self.0(context).into_future()
    }
}

/// For `Async::<F>`: the closure's result is coerced to `F`.
#[inline]
pub fn returning<F, C, M: FnMut(&mut C) -> F>(_: For<C>, make: M) -> M {
    make
}

#[diagnostic::on_unimplemented(
    message = "a named tree is never pinned, so its future must be `Unpin`",
    label = "`{Self}` is not `Unpin`",
    note = "use `Pin<Box<…>>`, or return an anonymous tree from a function, as `impl Node<Context>`"
)]
pub trait Movable: Unpin {}

#[diagnostic::do_not_recommend]
impl<F: Unpin> Movable for F {}

/// The same in a named tree.
#[inline]
pub fn call_make<F: Future + Movable, C>(context: &mut C, make: impl FnOnce(&mut C) -> F) -> F {
    make(context)
}

/// An `on_done`.
pub struct Done<D>(D);

#[inline]
pub fn done<C, M, F: Future, R: IntoStatus, D: FnMut(&mut C, F::Output) -> R>(
    _: For<C>,
    _: &Making<M, F>,
    code: D,
) -> Done<D> {
    Done(code)
}

impl<S: Setting, O, R: IntoStatus, D: FnMut(&mut S::Context, O) -> R> Hook<S, Status, O>
    for Done<D>
{
    #[inline]
    fn call(&mut self, _: Home<'_, S>, context: &mut S::Context, output: O) -> Status {
        self.0(context, output).into_status()
    }
}

#[inline]
pub fn call_done<C, O, R: IntoStatus>(
    context: &mut C,
    output: O,
    code: impl FnOnce(&mut C, O) -> R,
) -> Status {
    code(context, output).into_status()
}

/// An `on_done` below an `OnError`, and the code that routes its result.
pub struct RoutedDone<D, G>(D, G);

#[inline]
pub fn routed_done<C, H, M, F: Future, R: IntoStatus, D, G>(
    _: For<C>,
    _handlers: &H,
    _: &Making<M, F>,
    code: D,
    route: G,
) -> RoutedDone<D, G>
where
    D: FnMut(&mut C, F::Output) -> R,
    G: FnMut(R, &mut C, &mut H) -> Status,
{
    RoutedDone(code, route)
}

impl<S: Setting, O, R, D, G> Hook<S, Status, O> for RoutedDone<D, G>
where
    D: FnMut(&mut S::Context, O) -> R,
    G: FnMut(R, &mut S::Context, &mut S::Handlers) -> Status,
{
    #[inline]
    fn call(&mut self, home: Home<'_, S>, context: &mut S::Context, output: O) -> Status {
        self.1(self.0(context, output), context, home.into_handlers())
    }
}

#[inline]
pub fn raw_done<C, O, R: IntoStatus>(
    context: &mut C,
    output: O,
    code: impl FnOnce(&mut C, O) -> R,
) -> R {
    code(context, output)
}
