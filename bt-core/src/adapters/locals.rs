//! The value of a `Let`, which its closure gives as it is or in a `Result`.

use core::marker::PhantomData;

use crate::runtime::locals::Local;
use crate::runtime::store::Tag;

/// The result `R` of the closure that makes a `T`.
pub struct Made<T, R>(R, PhantomData<T>);

#[inline]
pub fn made<T, R>(_: Tag<T>, result: R) -> Made<T, R> {
    Made(result, PhantomData)
}

impl<Value> Made<Value, Value> {
    /// Method lookup tries this first, so a type that is still open becomes `T`.
    #[inline]
    pub fn __keep<S, P: Local<S, Value = Value>>(self, _: P, store: &mut S) {
        P::put(store, self.0);
    }
}

#[diagnostic::on_unimplemented(
    message = "this local is a `{T}`, so its closure gives that or a `Result` of it, not `{Self}`",
    label = "this gives `{Self}`",
    note = "convert the value, or change the local's type"
)]
pub trait Gives<T> {
    type Error;

    fn into_result(self) -> Result<T, Self::Error>;
}

#[diagnostic::do_not_recommend]
impl<T, E> Gives<T> for Result<T, E> {
    type Error = E;

    #[inline]
    fn into_result(self) -> Self {
        self
    }
}

/// Method lookup falls back on this.
pub trait MayFail<T, R> {
    fn __keep<S, P: Local<S, Value = T>>(self, _: P, _: &mut S) -> Result<(), R::Error>
    where
        R: Gives<T>;
}

impl<T, R> MayFail<T, R> for Made<T, R> {
    #[inline]
    fn __keep<S, P: Local<S, Value = T>>(self, _: P, store: &mut S) -> Result<(), R::Error>
    where
        R: Gives<T>,
    {
        self.0.into_result().map(|value| P::put(store, value))
    }
}

/// Drops a local, or a tree that was made at its start.
#[inline]
pub fn release<S, P: Local<S>>(_: P, store: &mut S) {
    P::release(store);
}

/// Takes out a tree that was made at its start, since its closures may need the locals around it.
#[inline]
pub fn borrow<S, T, P: Local<S, Value = T>>(_: P, store: &mut S) -> Option<T> {
    P::take(store)
}

#[inline]
pub fn put<S, T, P: Local<S, Value = T>>(_: P, store: &mut S, tree: T) {
    P::put(store, tree);
}

/// A local, or a tree that was made at its start, if its node runs.
#[inline]
pub fn look_up<S, T, P: Local<S, Value = T>>(_: P, store: &mut S) -> Option<&mut T> {
    P::find(store)
}
