//! What each kind of closure may return. One trait a kind, so that each has its own error.

use core::convert::Infallible;
use core::time::Duration;

use crate::engine::slots::Wide;

/// The type `!`, which cannot be named on stable Rust. It lets a closure be `|_| todo!()`.
pub type Never = <fn() -> ! as Returning>::Output;

pub trait Returning {
    type Output;
}

impl<T> Returning for fn() -> T {
    type Output = T;
}

/// Declares a trait with one conversion, and implements it for `!` and the listed types.
macro_rules! conversion {
    (
        #[$diagnostic:meta]
        trait $name:ident { fn $method:ident -> $out:ty }
        $($(for<$generic:ident>)? |$value:tt: $type:ty| $body:expr;)*
    ) => {
        #[$diagnostic]
        pub trait $name {
            fn $method(self) -> $out;
        }

        #[diagnostic::do_not_recommend]
        impl $name for Never {
            fn $method(self) -> $out {
                self
            }
        }

        $(
            #[diagnostic::do_not_recommend]
            impl$(<$generic>)? $name for $type {
                #[inline]
                fn $method(self) -> $out {
                    let $value = self;
                    $body
                }
            }
        )*
    };
}

conversion! {
    #[diagnostic::on_unimplemented(
        message = "a `Condition` returns `bool`, not `{Self}`",
        label = "this gives `{Self}`",
        note = "use `Action` for a leaf that returns a `Status`, and `Probe` for a reading that can fail"
    )]
    trait Verdict { fn holds -> Option<bool> }
    |holds: bool| Some(holds);
}

conversion! {
    #[diagnostic::on_unimplemented(
        message = "a `Probe`, `WaitUntil` or `while` returns `bool` or `Result<bool, _>`, not `{Self}`",
        label = "this gives `{Self}`",
        note = "use `Action` for a leaf that returns a `Status`"
    )]
    trait Reading { fn holds -> Option<bool> }
    |holds: bool| Some(holds);
    for<E> |reading: Result<bool, E>| reading.ok();
}

conversion! {
    #[diagnostic::on_unimplemented(
        message = "`enter` returns `()` or `Result<(), _>`, not `{Self}`",
        label = "this gives `{Self}`",
        note = "return an `Err` to fail the `Scope`, or drop the value with `;`"
    )]
    trait Entered { fn succeeded -> bool }
    |(): ()| true;
    for<E> |result: Result<(), E>| result.is_ok();
}

conversion! {
    #[diagnostic::on_unimplemented(
        message = "clean-up cannot fail, so `on_halted`, `exit` and `OnError` cannot return `{Self}`",
        label = "this gives `{Self}`",
        note = "return `()` or `Result<(), Infallible>`, and handle any error inside the closure"
    )]
    trait Ended { fn discard -> () }
    |(): ()| ();
    |_: Result<(), Infallible>| ();
}

conversion! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a count",
        label = "this gives `{Self}`",
        note = "use `u8`, `u16`, `u32`, `usize` or `i32`"
    )]
    trait Count { fn widen -> Wide }
    |count: u8| count.into();
    |count: u16| count.into();
    |count: u32| count as Wide;
    |count: usize| count as Wide;
    |count: i32| Wide::try_from(count.max(0)).unwrap_or(0);
}

conversion! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a duration",
        label = "this gives `{Self}`",
        note = "use a literal with a unit, as in `20ms`, or a `core::time::Duration`"
    )]
    trait Time { fn into_duration -> Duration }
    |duration: Duration| duration;
}

conversion! {
    #[diagnostic::on_unimplemented(
        message = "`jitter` returns a `u32`, not `{Self}`",
        label = "this gives `{Self}`",
        note = "return a random number from all of `u32`'s range"
    )]
    trait Random { fn drawn -> Option<u32> }
    |random: u32| Some(random);
}
