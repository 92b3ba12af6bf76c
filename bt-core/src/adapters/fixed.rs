//! Checks what a closure returns where only one type will do.
//!
//! The check is a method on the result, so that it comes after the closure's body. A wrong type then
//! gets our message, and one that is still open, as after `.into()`, is inferred from the one impl.

use core::time::Duration;

use super::closures::Giving;
use crate::runtime::store::Tag;

/// A closure's result, or a [`Giving`].
pub struct Fixed<T, R>(T, Tag<R>);

#[inline]
pub fn result<R>(result: R) -> Fixed<R, R> {
    Fixed(result, Tag::NEW)
}

#[inline]
pub fn giving<H, R>((hook, result): Giving<H, R>) -> Fixed<H, R> {
    Fixed(hook, result)
}

pub struct Only;

macro_rules! fixed {
    ($(#[$diagnostic:meta] $name:ident, $method:ident: $type:ty;)*) => {$(
        #[$diagnostic]
        pub trait $name<R> {
            /// `T` itself, so that a wrong one causes no further error.
            type Checked<T>;

            fn checked<T>(value: T) -> Self::Checked<T>;
        }

        #[diagnostic::do_not_recommend]
        impl $name<$type> for Only {
            type Checked<T> = T;

            #[inline]
            fn checked<T>(value: T) -> T {
                value
            }
        }

        impl<T, R> Fixed<T, R> {
            #[inline]
            pub fn $method(self) -> <Only as $name<R>>::Checked<T>
            where
                Only: $name<R>,
            {
                <Only as $name<R>>::checked(self.0)
            }
        }
    )*};
}

fixed! {
    #[diagnostic::on_unimplemented(
        message = "a `Condition` returns `bool`, not `{R}`",
        label = "this gives `{R}`",
        note = "use `Action` for a leaf that returns a `Status`, and `Probe` for a reading that can fail"
    )]
    Verdict, condition: bool;

    #[diagnostic::on_unimplemented(
        message = "`{R}` is not a duration",
        label = "this gives `{R}`",
        note = "use a literal with a unit, as in `20ms`, or a `core::time::Duration`"
    )]
    Time, duration: Duration;

    #[diagnostic::on_unimplemented(
        message = "`jitter` returns a `u32`, not `{R}`",
        label = "this gives `{R}`",
        note = "return a random number from all of `u32`'s range"
    )]
    Random, jitter: u32;
}
