//! The user's closures as [`Hook`]s.
//!
//! Each role has functions that give a closure its signature, so that it needs no annotation, and
//! that check what it returns. An anonymous tree stores the closure. A named tree has it in a method.

use core::marker::PhantomData;
use core::task::Context;

use super::checked::For;
use super::returns::{Count, Ended, Entered, Reading};
use crate::runtime::counts::Wide;
use crate::runtime::env::Env;
use crate::runtime::errors::{Above, Answer, told};
use crate::runtime::hooks::{Gauge, Hook};
use crate::runtime::marks::Turn;
use crate::runtime::setting::Setting;
use crate::runtime::store::Tag;
use crate::status::{Hearing, refuse_if_lost};
use crate::{IntoStatus, IntoValue};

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

/// A closure over `&mut C`.
#[derive(Clone, Copy)]
pub struct Writes<F>(F);

impl<C, O, R, F: FnMut(&mut C) -> R> Hook<C, O> for Writes<F> {
    type Output = R;

    #[inline]
    fn call(&mut self, _: &mut O, context: &mut C, (): ()) -> R {
        self.0(context)
    }
}

/// A closure over `&C`.
#[derive(Clone, Copy)]
pub struct Reads<F>(F);

impl<C, O, R, F: FnMut(&C) -> R> Hook<C, O> for Reads<F> {
    type Output = R;

    #[inline]
    fn call(&mut self, _: &mut O, context: &mut C, (): ()) -> R {
        self.0(context)
    }
}

/// A closure over `&mut C` and one more input.
#[derive(Clone, Copy)]
pub struct Receives<F>(F);

impl<C, O, In, R, F: FnMut(&mut C, In) -> R> Hook<C, O, In> for Receives<F> {
    type Output = R;

    #[inline]
    fn call(&mut self, _: &mut O, context: &mut C, input: In) -> R {
        self.0(context, input)
    }
}

/// A closure that `bt!` wrote, which binds the parameters and locals that the user's code needs.
#[derive(Clone, Copy)]
pub struct Scoped<F>(F);

impl<C, O, In, R, F: FnMut(&mut O, &mut C, In) -> R> Hook<C, O, In> for Scoped<F> {
    type Output = R;

    #[inline]
    fn call(&mut self, own: &mut O, context: &mut C, input: In) -> R {
        self.0(own, context, input)
    }
}

/// A hook, and the type of its result. A closure that is typed after it can go by that.
pub type Giving<H, R> = (H, Tag<R>);

/// For each kind of input, the constructor of a [`Scoped`].
macro_rules! scopes {
    ($($scope:ident$(<$generic:ident>)?($input:ty);)*) => {$(
        #[inline]
        pub fn $scope<C, O, $($generic,)? R, F: FnMut(&mut O, &mut C, $input) -> R>(
            _: For<C, O>,
            $(_: Tag<$generic>,)?
            code: F,
        ) -> Giving<Scoped<F>, R> {
            (Scoped(code), Tag::NEW)
        }
    )*};
}

scopes! {
    scoped(());
    scoped_poll(&mut Context<'_>);
    scoped_done<In>(In);
    scoped_value<A>((&mut A, Turn));
    scoped_watch(Gauge<'_>);
}

/// For each role: the constructor of its hook, and a function that calls a closure on the spot.
macro_rules! roles {
    ($(
        $hold:ident, $raw:ident $(<$generic:ident>)?:
            $stored:ident($argument:ty $(, $input:ident: $input_type:ty)?) -> $bound:ident;
    )*) => {$(
        #[inline]
        pub fn $hold<C, O, $($generic,)? R: $bound, F: FnMut($argument $(, $input_type)?) -> R>(
            _: For<C, O>,
            $(_: Tag<$generic>,)?
            code: F,
        ) -> Giving<$stored<F>, R> {
            ($stored(code), Tag::NEW)
        }

        #[inline]
        pub fn $raw<C, $($generic,)? R: $bound>(
            context: $argument,
            $($input: $input_type,)?
            code: impl FnOnce($argument $(, $input_type)?) -> R,
        ) -> R {
            code(context $(, $input)?)
        }
    )*};
}

roles! {
    action, raw_action: Writes(&mut C) -> IntoStatus;
    poll, raw_poll: Receives(&mut C, task: &mut Context<'_>) -> IntoStatus;
    done, raw_done<In>: Receives(&mut C, output: In) -> IntoStatus;
    probe, raw_probe: Writes(&mut C) -> Reading;
    enter, raw_enter: Writes(&mut C) -> Entered;
    count, raw_count: Reads(&C) -> Count;
}

/// A future, under the name that rustc shows if it borrows the context. Nothing else in a lifetime
/// error is ours to word.
pub struct AFutureCannotBorrowTheContextSoCopyAHandleOutOfItFirst<F>(F);

impl<F: IntoFuture> IntoFuture for AFutureCannotBorrowTheContextSoCopyAHandleOutOfItFirst<F> {
    type Output = F::Output;
    type IntoFuture = F::IntoFuture;

    #[inline]
    fn into_future(self) -> F::IntoFuture {
        self.0.into_future()
    }
}

pub type Made<F> = AFutureCannotBorrowTheContextSoCopyAHandleOutOfItFirst<F>;

/// Calls the closure of an `Async`. It may borrow, so that the error comes after it.
#[inline]
pub fn future<'a, C, F>(context: &'a mut C, make: impl FnOnce(&'a mut C) -> F) -> Made<F> {
    AFutureCannotBorrowTheContextSoCopyAHandleOutOfItFirst(make(context))
}

#[inline]
pub fn handler<C, O, E, R: Ended, F: FnMut(&mut C, E) -> R>(
    _: For<C, O>,
    code: F,
) -> (Receives<F>, Tag<E>) {
    (Receives(code), Tag::NEW)
}

#[inline]
pub fn cleanup<C, O, R: Ended, F: FnMut(&mut C) -> R>(
    _: For<C, O>,
    code: F,
) -> Giving<Writes<F>, R> {
    (Writes(code), Tag::NEW)
}

/// It gives `()` even for a closure that never returns, which a lint would take for a mistake.
#[inline]
pub fn call_cleanup<C, R: Ended>(context: &mut C, code: impl FnOnce(&mut C) -> R) {
    code(context);
}

#[inline]
pub fn raw_handler<C, E, R: Ended>(context: &mut C, error: E, code: impl FnOnce(&mut C, E) -> R) {
    code(context, error);
}

/// Calls closures whose `Err` has no way to a handler, in a tree with the setting `S`.
pub struct Calls<S, const HAS_ELSE: bool>(PhantomData<S>);

/// A function for each role that can fail.
macro_rules! unheard_roles {
    ($($call:ident($($input:ident: $input_type:ty)?) -> $bound:ident;)*) => {$(impl<S: Setting, const HAS_ELSE: bool> Calls<S, HAS_ELSE> {
        #[inline]
        pub fn $call<E: Env<S>, R: $bound>(
            node: usize,
            whole: &mut E::Whole,
            env: &mut E,
            $($input: $input_type,)?
            code: impl FnOnce(&mut S::Context $(, $input_type)?) -> R,
        ) -> Answer {
            const { refuse_if_lost::<R>(Above::<E, HAS_ELSE>::IS_EXPECTED) };
            let result = code(env.context(whole) $(, $input)?);
            told(node, result.__answer(), env)
        }
    })*};
}

unheard_roles! {
    action() -> IntoStatus;
    poll(task: &mut Context<'_>) -> IntoStatus;
    probe() -> Reading;
    enter() -> Entered;
}

#[inline]
pub fn call_count<C, R: Count>(context: &C, code: impl FnOnce(&C) -> R) -> Wide {
    code(context).widen()
}

/// A closure whose result is checked afterwards, through [`Fixed`](super::fixed::Fixed).
#[inline]
pub fn reads<C, O, R, F: FnMut(&C) -> R>(_: For<C, O>, code: F) -> Giving<Reads<F>, R> {
    (Reads(code), Tag::NEW)
}

#[inline]
pub fn asks<C, O, R, F: Fn(&C) -> R>(_: For<C, O>, code: F) -> Giving<Reads<F>, R> {
    (Reads(code), Tag::NEW)
}

#[inline]
pub fn writes<C, O, R, F: FnMut(&mut C) -> R>(_: For<C, O>, code: F) -> Giving<Writes<F>, R> {
    (Writes(code), Tag::NEW)
}

/// Calls a closure whose value may borrow from the context, such as the selector of a `Switch`.
#[inline]
pub fn select<'a, C, T>(context: &'a C, selector: impl FnOnce(&'a C) -> T) -> T {
    selector(context)
}

#[inline]
pub fn apply<C, T>(context: &mut C, code: impl FnOnce(&mut C) -> T) -> T {
    code(context)
}

/// Makes a subtree at its start. The optimiser would move a large one that it had made inline in
/// unaligned pieces, for which a Cortex-M0 links 800 bytes.
#[inline]
pub fn make_tree<C, T>(context: &mut C, code: impl FnOnce(&mut C) -> T) -> T {
    #[inline(never)]
    fn apart<C, T>(context: &mut C, code: impl FnOnce(&mut C) -> T) -> T {
        code(context)
    }

    const SMALL: usize = 16;
    if size_of::<T>() > SMALL { apart(context, code) } else { code(context) }
}

/// Calls a closure of a `Watch`.
#[inline]
pub fn gauge<'a, 'v, C, V: IntoValue<'v>>(
    context: &'a C,
    gauge: Gauge<'_>,
    read: impl FnOnce(&'a C) -> V,
) {
    gauge(read(context).into_value());
}
