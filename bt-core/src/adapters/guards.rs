//! The locals that the guards of a `Switch` use: copied if they can be, and else borrowed.

use core::ops::Deref;

pub struct Place<'a, T: ?Sized>(pub &'a T);

impl<T: Copy> Place<'_, T> {
    #[inline]
    pub fn __take(self) -> Copied<T> {
        Copied(*self.0)
    }
}

/// Method lookup falls back on this.
pub trait Borrowed<'a, T: ?Sized> {
    fn __take(self) -> &'a T;
}

impl<'a, T: ?Sized> Borrowed<'a, T> for Place<'a, T> {
    #[inline]
    fn __take(self) -> &'a T {
        self.0
    }
}

pub struct Copied<T>(T);

impl<T> Deref for Copied<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}
