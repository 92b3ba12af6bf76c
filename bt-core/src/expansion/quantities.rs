//! Counts, thresholds and durations that are literals, constants or locals.

use core::marker::PhantomData;
use core::time::Duration;

use super::checked::For;
use super::returns::{Count, Time};
use crate::engine::channel::LONGEST_SLEEP;
use crate::engine::frame::{Home, Hook, Setting};
use crate::engine::slots::Wide;
use crate::engine::timer::counts;

/// A literal count or threshold. `bt!` picks a width that holds it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Literal<const N: u32>;

macro_rules! literals {
    ($($out:ty = $value:expr;)*) => {$(
        impl<S: Setting, const N: u32> Hook<S, $out> for Literal<N> {
            #[inline(always)]
            #[allow(clippy::cast_possible_truncation)]
            fn call(&mut self, _: Home<'_, S>, _: &mut S::Context, (): ()) -> $out {
                $value
            }
        }
    )*};
}

literals! {
    u8 = N as u8;
    u16 = N as u16;
    u32 = N;
    Option<u8> = Some(N as u8);
}

/// The counts in a constant duration, unless they pass half the counter's range. The other half is
/// the time that a tick may be late by.
#[must_use]
#[allow(clippy::cast_possible_truncation)]
pub const fn counts_within_range(duration: Duration, hz: u32) -> Option<u32> {
    let counts = counts(duration, hz);
    if counts <= LONGEST_SLEEP as u64 { Some(counts as u32) } else { None }
}

/// A local that gives a count or a duration. Its name does not say whether it is a value or a
/// function, so the type checker picks `Way`.
pub struct Local<T, Way>(T, PhantomData<Way>);

pub struct AsValue;
pub struct AsFunction;

macro_rules! locals {
    ($($source:ident, $hold:ident, $call:ident: $bound:ident::$convert:ident -> $out:ty, $message:literal, $note:literal;)*) => {$(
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

        impl<S: Setting, Way, T: $source<S::Context, Way>> Hook<S, $out> for Local<T, Way> {
            #[inline]
            fn call(&mut self, _: Home<'_, S>, context: &mut S::Context, (): ()) -> $out {
                self.0.read(context)
            }
        }

        #[inline]
        pub fn $hold<C, Way, T: $source<C, Way>>(_: For<C>, source: T) -> Local<T, Way> {
            Local(source, PhantomData)
        }

        #[inline]
        pub fn $call<C, Way>(context: &mut C, mut source: impl $source<C, Way>) -> $out {
            source.read(context)
        }
    )*};
}

locals! {
    CountSource, local_count, call_local_count: Count::widen -> Wide,
        "`{Self}` is not a count",
        "use `u8`, `u16`, `u32`, `usize` or `i32`, or a function from `&{C}` to one";
    TimeSource, local_duration, call_local_duration: Time::into_duration -> Duration,
        "`{Self}` is not a duration",
        "use a literal with a unit, as in `20ms`, a `core::time::Duration`, or a function from `&{C}` to one";
}
