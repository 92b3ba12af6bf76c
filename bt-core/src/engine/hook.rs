//! How nodes call the user's closures.
//!
//! An anonymous tree stores each closure. A named tree needs a type that can be written down, so
//! its closures become impls of [`Code`] on its parameters, and the node stores a [`Numbered`].

use core::marker::PhantomData;
use core::time::Duration;

use super::checked::For;
use super::returns::{Count, Ended, Entered, Reading, Time, Verdict, Wide};
use crate::{IntoStatus, Status};

/// A piece of the user's code, whose result has been converted to `Out`.
pub trait Hook<C, P, Out> {
    fn call(&mut self, params: &P, context: &mut C) -> Out;
}

/// The `N`th closure of the named tree whose parameters are `Self`.
pub trait Code<C, Out, const N: usize> {
    fn call(&self, context: &mut C) -> Out;
}

/// The output of clean-up code.
pub type Nothing = ();

#[diagnostic::on_unimplemented(
    message = "a closure of a named tree uses this parameter, so it must be `Copy`",
    label = "`{Self}` is not `Copy`",
    note = "pass a reference, keep the value in the context, or move it into a leaf's value"
)]
pub trait Capturable: Copy {}

#[diagnostic::do_not_recommend]
impl<T: Copy> Capturable for T {}

#[inline]
pub fn captured<T: Capturable>(parameter: &T) -> T {
    *parameter
}

pub struct Numbered<const N: usize>;

impl<C, P: Code<C, Out, N>, Out, const N: usize> Hook<C, P, Out> for Numbered<N> {
    #[inline]
    fn call(&mut self, params: &P, context: &mut C) -> Out {
        params.call(context)
    }
}

/// An optional argument that was left out.
pub struct Absent;

impl<C, P> Hook<C, P, ()> for Absent {
    #[inline]
    fn call(&mut self, _: &P, _: &mut C) {}
}

impl<C, P, T> Hook<C, P, Option<T>> for Absent {
    #[inline]
    fn call(&mut self, _: &P, _: &mut C) -> Option<T> {
        None
    }
}

/// A missing `enter` lets the child start.
impl<C, P> Hook<C, P, bool> for Absent {
    #[inline]
    fn call(&mut self, _: &P, _: &mut C) -> bool {
        true
    }
}

/// A literal count or threshold. `bt!` picks a width that holds it.
pub struct Literal<const N: u32>;

macro_rules! literals {
    ($($width:ty),*) => {$(
        impl<C, P, const N: u32> Hook<C, P, $width> for Literal<N> {
            #[inline]
            #[allow(clippy::cast_possible_truncation)]
            fn call(&mut self, _: &P, _: &mut C) -> $width {
                N as $width
            }
        }
    )*};
}

literals!(u8, u16, u32);

impl<C, P, const N: u32> Hook<C, P, Option<u8>> for Literal<N> {
    #[inline]
    fn call(&mut self, params: &P, context: &mut C) -> Option<u8> {
        Some(self.call(params, context))
    }
}

/// For each role of a closure: a struct that stores one, its constructor, and a function that calls
/// one on the spot. The last two give the closure its signature, so it needs no annotation.
macro_rules! roles {
    ($($(#[$doc:meta])* $stored:ident, $hold:ident, $call:ident: $kind:ident($argument:ty) -> $bound:ident::$convert:ident -> $out:ty;)*) => {$(
        $(#[$doc])*
        pub struct $stored<F>(F);

        impl<C, P, R: $bound, F: $kind($argument) -> R> Hook<C, P, $out> for $stored<F> {
            #[inline]
            fn call(&mut self, _: &P, context: &mut C) -> $out {
                self.0(context).$convert()
            }
        }

        #[inline]
        pub fn $hold<C, R: $bound, F: $kind($argument) -> R>(_: For<C>, code: F) -> $stored<F> {
            $stored(code)
        }

        #[inline]
        pub fn $call<C, R: $bound>(context: &mut C, code: impl FnOnce($argument) -> R) -> $out {
            code(context).$convert()
        }
    )*};
}

roles! {
    /// The closure of an `Action`.
    Acting, action, call_action: FnMut(&mut C) -> IntoStatus::into_status -> Status;
    /// The closure of a `Condition`.
    Checking, condition, call_condition: Fn(&C) -> Verdict::holds -> bool;
    /// The closure of a `Probe`.
    Probing, probe, call_probe: FnMut(&mut C) -> Reading::holds -> bool;
    /// The `enter` of a `Scope`.
    Entering, enter, call_enter: FnMut(&mut C) -> Entered::succeeded -> bool;
    /// An `on_halted` or `exit`.
    Ending, cleanup, call_cleanup: FnMut(&mut C) -> Ended::discard -> ();
    /// A count that is read from the context.
    Counting, count, call_count: FnMut(&C) -> Count::widen -> Wide;
    /// A duration that is read from the context.
    Timing, duration, call_duration: FnMut(&C) -> Time::into_duration -> Duration;
}

/// A closure that `bt!` wrote itself, which already returns what the node needs.
pub struct Generated<F>(F);

impl<C, P, Out, F: FnMut(&C) -> Out> Hook<C, P, Out> for Generated<F> {
    #[inline]
    fn call(&mut self, _: &P, context: &mut C) -> Out {
        self.0(context)
    }
}

#[inline]
pub fn generated<C, Out, F: FnMut(&C) -> Out>(_: For<C>, code: F) -> Generated<F> {
    Generated(code)
}

/// Calls the selector of a `Switch`, whose value may borrow from the context.
#[inline]
pub fn select<'a, C, T>(context: &'a C, selector: impl FnOnce(&'a C) -> T) -> T {
    selector(context)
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

        impl<C, P, Way, T: $source<C, Way>> Hook<C, P, $out> for Local<T, Way> {
            #[inline]
            fn call(&mut self, _: &P, context: &mut C) -> $out {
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
