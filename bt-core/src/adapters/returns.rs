//! What each kind of closure may return. One trait a kind, so that each has its own error.

use core::convert::Infallible;

use crate::IntoStatus;
use crate::runtime::counts::Wide;
use crate::status::Never;

/// Declares a trait, and implements it for `!` and the listed types.
macro_rules! returns {
    ($(#[$diagnostic:meta] trait $name:ident $(: $bound:ident)? = $($(for<$generic:ident>)? [$type:ty]),*;)*) => {$(
        #[$diagnostic]
        pub trait $name $(: $bound)? {}

        #[diagnostic::do_not_recommend]
        impl $name for Never {}

        $(
            #[diagnostic::do_not_recommend]
            impl$(<$generic>)? $name for $type {}
        )*
    )*};
}

returns! {
    #[diagnostic::on_unimplemented(
        message = "a `Probe`, `WaitUntil` or `while` returns `bool` or `Result<bool, _>`, not `{Self}`",
        label = "this gives `{Self}`",
        note = "use `Action` for a leaf that returns a `Status`"
    )]
    trait Reading: IntoStatus = [bool], for<E> [Result<bool, E>];

    #[diagnostic::on_unimplemented(
        message = "`enter` returns `()` or `Result<(), _>`, not `{Self}`",
        label = "this gives `{Self}`",
        note = "return an `Err` to fail the `Scope`, or drop the value with `;`"
    )]
    trait Entered: IntoStatus = [()], for<E> [Result<(), E>];

    #[diagnostic::on_unimplemented(
        message = "clean-up cannot fail, so `on_halted`, `exit` and `OnError` cannot return `{Self}`",
        label = "this gives `{Self}`",
        note = "return `()` or `Result<(), Infallible>`, and handle any error inside the closure"
    )]
    trait Ended = [()], [Result<(), Infallible>];
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a count",
    label = "this gives `{Self}`",
    note = "use `u8`, `u16`, `u32`, `usize` or `i32`"
)]
pub trait Count {
    fn widen(self) -> Wide;
}

macro_rules! counts {
    ($(|$count:ident: $type:ty| $wide:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Count for $type {
            #[inline]
            fn widen(self) -> Wide {
                let $count = self;
                $wide
            }
        }
    )*};
}

counts! {
    |count: u8| count.into();
    |count: u16| count.into();
    |count: u32| count as Wide;
    |count: usize| count as Wide;
    |count: i32| Wide::try_from(count.max(0)).unwrap_or(0);
}

#[cfg(target_pointer_width = "16")]
counts! { |count: i64| count; }

#[diagnostic::do_not_recommend]
impl Count for Never {
    fn widen(self) -> Wide {
        self
    }
}
