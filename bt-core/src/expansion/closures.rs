//! The user's closures as [`Hook`]s.
//!
//! An anonymous tree stores each closure. A named tree needs a type that can be written down, so
//! its closures become impls of [`Code`] on its parameters, and the node stores a [`Numbered`].

use core::task::Context;
use core::time::Duration;

use super::checked::For;
use super::returns::{Count, Ended, Entered, Random, Reading, Time, Verdict};
use crate::engine::frame::{Home, Hook, Setting};
use crate::engine::slots::Wide;
use crate::{IntoStatus, Status};

/// The `N`th closure of the named tree whose parameters are `Self`.
pub trait Code<C, Out, const N: usize, In = ()> {
    fn call(&self, context: &mut C, input: In) -> Out;
}

/// The output of clean-up code.
pub type Nothing = ();
/// The output of a question: nothing after an `Err`.
pub type Answer = Option<bool>;
/// The output of `jitter`: nothing if there is none.
pub type Jitter = Option<u32>;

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

/// What a parameter is in a closure that only seems to mention it. A type error shows this name.
pub struct ParameterMustBeUsedOutsideTheMacro;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Numbered<const N: usize>;

impl<S: Setting<Params: Code<S::Context, Out, N, In>>, Out, In, const N: usize> Hook<S, Out, In>
    for Numbered<N>
{
    #[inline]
    fn call(&mut self, home: Home<'_, S>, context: &mut S::Context, input: In) -> Out {
        home.params.call(context, input)
    }
}

/// An optional argument that was left out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Absent;

macro_rules! defaults {
    ($($out:ty = $value:expr;)*) => {$(
        impl<S: Setting> Hook<S, $out> for Absent {
            const IS_ABSENT: bool = true;

            #[inline(always)]
            fn call(&mut self, _: Home<'_, S>, _: &mut S::Context, (): ()) -> $out {
                $value
            }
        }
    )*};
}

defaults! {
    () = {};
    // Without `enter` or `while`, the child starts.
    bool = true;
    Answer = Some(true);
    Jitter = None;
    // A threshold.
    Option<u8> = None;
}

/// For each role of a closure: a struct that stores one, its constructor, and a function that calls
/// one on the spot. The last two give the closure its signature, so it needs no annotation.
macro_rules! roles {
    ($(
        $(#[$doc:meta])* $stored:ident, $hold:ident, $call:ident:
            $kind:ident($argument:ty $(, $input:ident: $input_type:ty)?) -> $bound:ident::$convert:ident -> $out:ty;
    )*) => {$(
        $(#[$doc])*
        pub struct $stored<F>(F);

        #[allow(unused_parens)]
        impl<C, S, R, F> Hook<S, $out, ($($input_type)?)> for $stored<F>
        where
            S: Setting<Context = C>,
            R: $bound,
            F: $kind($argument $(, $input_type)?) -> R,
        {
            #[inline]
            fn call(&mut self, _: Home<'_, S>, context: &mut C, ($($input)?): ($($input_type)?)) -> $out {
                self.0(context $(, $input)?).$convert()
            }
        }

        #[inline]
        pub fn $hold<C, R: $bound, F: $kind($argument $(, $input_type)?) -> R>(_: For<C>, code: F) -> $stored<F> {
            $stored(code)
        }

        #[inline]
        pub fn $call<C, R: $bound>(
            context: &mut C,
            $($input: $input_type,)?
            code: impl FnOnce($argument $(, $input_type)?) -> R,
        ) -> $out {
            code(context $(, $input)?).$convert()
        }
    )*};
}

roles! {
    /// The closure of an `Action`.
    Acting, action, call_action: FnMut(&mut C) -> IntoStatus::into_status -> Status;
    /// The closure of a `PollFn`.
    Polling, poll, call_poll: FnMut(&mut C, task: &mut Context<'_>) -> IntoStatus::into_status -> Status;
    /// The closure of a `Condition`.
    Checking, condition, call_condition: Fn(&C) -> Verdict::holds -> Answer;
    /// The closure of a `Probe` or `WaitUntil`, or a `while`.
    Probing, probe, call_probe: FnMut(&mut C) -> Reading::holds -> Answer;
    /// The `enter` of a `Scope`.
    Entering, enter, call_enter: FnMut(&mut C) -> Entered::succeeded -> bool;
    /// An `on_halted` or `exit`.
    CleaningUp, cleanup, call_cleanup: FnMut(&mut C) -> Ended::discard -> ();
    /// A count that is read from the context.
    GivingCount, count, call_count: FnMut(&C) -> Count::widen -> Wide;
    /// A duration that is read from the context.
    GivingDuration, duration, call_duration: FnMut(&C) -> Time::into_duration -> Duration;
    /// The `jitter` of a `Retry`.
    Jittering, jitter, call_jitter: FnMut(&mut C) -> Random::drawn -> Jitter;
}

/// A closure that `bt!` wrote itself, which already returns what the node needs.
pub struct Generated<F>(F);

impl<S: Setting, Out, F: FnMut(&S::Context) -> Out> Hook<S, Out> for Generated<F> {
    #[inline]
    fn call(&mut self, _: Home<'_, S>, context: &mut S::Context, (): ()) -> Out {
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
