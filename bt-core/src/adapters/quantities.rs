//! Counts and durations that are given by a name. That does not say whether it is a value or a
//! function, so the type checker picks `Way`.

use core::marker::PhantomData;
use core::time::Duration;

use super::checked::For;
use super::returns::Count;
use crate::runtime::counts::Wide;
use crate::runtime::hooks::Hook;

pub struct AsValue;
pub struct AsFunction;

pub trait Time {
    fn duration(self) -> Duration;
}

impl Time for Duration {
    #[inline]
    fn duration(self) -> Self {
        self
    }
}

macro_rules! locals {
    ($($source:ident, $stored:ident, $hold:ident, $call:ident: $bound:ident::$convert:ident -> $out:ty, $message:literal, $note:literal;)*) => {$(
        #[diagnostic::on_unimplemented(message = $message, label = "this is `{Self}`", note = $note)]
        pub trait $source<C, Way> {
            fn read(&mut self, context: &C) -> $out;
        }

        #[diagnostic::do_not_recommend]
        impl<C, T: $bound + Copy> $source<C, AsValue> for T {
            #[inline]
            fn read(&mut self, _: &C) -> $out {
                self.$convert()
            }
        }

        #[diagnostic::do_not_recommend]
        impl<C, T: $bound, F: FnMut(&C) -> T> $source<C, AsFunction> for F {
            #[inline]
            fn read(&mut self, context: &C) -> $out {
                self(context).$convert()
            }
        }

        pub struct $stored<T, Way>(T, PhantomData<Way>);

        impl<C, O, Way, T: $source<C, Way>> Hook<C, O> for $stored<T, Way> {
            type Output = $out;

            #[inline]
            fn call(&mut self, _: &mut O, context: &mut C, (): ()) -> $out {
                self.0.read(context)
            }
        }

        #[inline]
        pub fn $hold<C, O, Way, T: $source<C, Way>>(_: For<C, O>, source: T) -> $stored<T, Way> {
            $stored(source, PhantomData)
        }

        #[inline]
        pub fn $call<C, Way>(context: &C, source: &mut impl $source<C, Way>) -> $out {
            source.read(context)
        }
    )*};
}

locals! {
    CountSource, NamedCount, local_count, call_local_count: Count::widen -> Wide,
        "`{Self}` is not a count",
        "use `u8`, `u16`, `u32`, `usize` or `i32`, or a function from `&{C}` to one";
    TimeSource, NamedTime, local_duration, call_local_duration: Time::duration -> Duration,
        "`{Self}` is not a duration",
        "use a literal with a unit, as in `20ms`, a `core::time::Duration`, or a function from `&{C}` to one";
}
