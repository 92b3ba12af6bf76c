//! The value of a `Let`, which its closure gives as it is or in a `Result`.

use core::marker::PhantomData;

use crate::runtime::store::{Path, Tag};

/// The result `R` of the closure that makes a `T`.
pub struct Made<T, R>(R, PhantomData<T>);

#[inline]
pub fn made<T, R>(_: Tag<T>, result: R) -> Made<T, R> {
    Made(result, PhantomData)
}

impl<Local> Made<Local, Local> {
    /// Method lookup tries this first, so a type that is still open becomes `T`.
    #[inline]
    pub fn __keep<S, P: Path<S, Place = Option<Local>>>(self, _: P, store: &mut S) {
        if let Some(place) = P::open_loose(store) {
            *place = Some(self.0);
        }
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
    fn __keep<S, P: Path<S, Place = Option<T>>>(self, _: P, _: &mut S) -> Result<(), R::Error>
    where
        R: Gives<T>;
}

impl<T, R> MayFail<T, R> for Made<T, R> {
    #[inline]
    fn __keep<S, P: Path<S, Place = Option<T>>>(
        self,
        path: P,
        store: &mut S,
    ) -> Result<(), R::Error>
    where
        R: Gives<T>,
    {
        self.0.into_result().map(|value| Made::<T, T>(value, PhantomData).__keep(path, store))
    }
}

/// Drops a local, or a tree that was made at its start.
#[inline]
pub fn release<S, P: Path<S>>(_: P, store: &mut S) {
    P::close(store);
}

/// Takes out a tree that was made at its start, since its closures may need the locals around it.
#[inline]
pub fn borrow<S, T, P: Path<S, Place = Option<T>>>(_: P, store: &mut S) -> Option<T> {
    P::find(store)?.take()
}

#[inline]
pub fn put<S, T, P: Path<S, Place = Option<T>>>(path: P, store: &mut S, tree: T) {
    Made::<T, T>(tree, PhantomData).__keep(path, store);
}

/// A local, or a tree that was made at its start, if its node runs.
#[inline]
pub fn look_up<S, T, P: Path<S, Place = Option<T>>>(_: P, store: &mut S) -> Option<&mut T> {
    P::find(store)?.as_mut()
}
