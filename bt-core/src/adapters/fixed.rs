//! Checks what a closure returns where only one type will do.
//!
//! A bound gives a wrong type our message, but infers nothing. So a method comes first that only the
//! right type has, and looking it up settles a type that is still open, as after `.into()`.

use core::time::Duration;

use super::closures::Giving;
use crate::runtime::store::Tag;

/// A closure's result or a hook, and the type of the result.
pub struct Fixed<T, R>(T, Tag<R>);

#[inline]
pub fn result<R>(result: R) -> Fixed<R, R> {
    Fixed(result, Tag::NEW)
}

#[inline]
pub fn giving<H, R>((hook, result): Giving<H, R>) -> Fixed<H, R> {
    Fixed(hook, result)
}

macro_rules! fixed {
    ($(#[$diagnostic:meta] $name:ident, $infer:ident, $of_hook:ident, $of_result:ident: $type:ty;)*) => {
        $(
            #[$diagnostic]
            pub trait $name {
                fn checked(self) -> $type;
            }

            #[diagnostic::do_not_recommend]
            impl $name for $type {
                #[inline]
                fn checked(self) -> Self {
                    self
                }
            }

            impl<T> Fixed<T, $type> {
                #[inline]
                #[must_use]
                pub fn $infer(self) -> Self {
                    self
                }
            }

            #[inline]
            pub fn $of_hook<H, R: $name>(hook: Fixed<H, R>) -> H {
                hook.0
            }

            #[inline]
            pub fn $of_result<R: $name>(result: Fixed<R, R>) -> $type {
                result.0.checked()
            }
        )*

        /// Method lookup falls back on this for a result of another type.
        pub trait Mistyped: Sized {
            $(#[must_use] fn $infer(self) -> Self { self })*
        }
    };
}

impl<T, R> Mistyped for Fixed<T, R> {}

fixed! {
    #[diagnostic::on_unimplemented(
        message = "a `Condition` returns `bool`, not `{Self}`",
        label = "this gives `{Self}`",
        note = "use `Action` for a leaf that returns a `Status`, and `Probe` for a reading that can fail"
    )]
    Verdict, __as_condition, condition_hook, condition_result: bool;

    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a duration",
        label = "this gives `{Self}`",
        note = "use a literal with a unit, as in `20ms`, or a `core::time::Duration`, as in `Duration::from_millis(20)`"
    )]
    Time, __as_duration, duration_hook, duration_result: Duration;

    #[diagnostic::on_unimplemented(
        message = "`jitter` returns a `u32`, not `{Self}`",
        label = "this gives `{Self}`",
        note = "return a random number from all of `u32`'s range"
    )]
    Random, __as_jitter, jitter_hook, jitter_result: u32;
}

/// A constant in the place of a duration.
pub struct Constant<R>(pub R);

impl Constant<Duration> {
    pub const fn __duration(self) -> Duration {
        self.0
    }
}

/// Method lookup falls back on this, and its bound then fails.
pub trait NoDuration<R> {
    fn __duration(self) -> Duration
    where
        R: Time;
}

impl<R> NoDuration<R> for Constant<R> {
    fn __duration(self) -> Duration
    where
        R: Time,
    {
        self.0.checked()
    }
}
