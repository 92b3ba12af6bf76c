//! What only the outermost tree does: it makes the pass, and sends its root's events.

use core::pin::Pin;
use core::task::Waker;

use super::code::{Code, Layout};
use super::env::Env;
use super::forward::{forward, layer};
use super::halting::Halting;
use super::layer::Layer;
use super::listener::{Deaf, Freezer, FutureCall, Listener, Steers};
use super::marks::{FAILURE, status};
use super::node::{Node, Rooted, is_running, winds_down};
use super::notices::Notice;
use super::pass::{Mode, NoClock, Pass, Rated, Stopped, Unscheduled, With};
use super::root;
use super::setting::Setting;
use super::steps::How;
use super::stocked::Holding;
use crate::{NextTick, Status};

const ROOT: usize = 0;

/// The copy of a function that has the mode which the tree `T` needs. With a plain `if`, rustc would
/// check every copy, and report a tree's failed constant for each.
macro_rules! for_the_tree {
    ($($function:ident)::+; $($generic:ty),*) => {
        const {
            match (T::Layout::FACTS.debounces, T::Layout::FACTS.is_saved) {
                (false, false) => $($function)::+::<false, false, $($generic),*>,
                (false, true) => $($function)::+::<false, true, $($generic),*>,
                (true, false) => $($function)::+::<true, false, $($generic),*>,
                (true, true) => $($function)::+::<true, true, $($generic),*>,
            }
        }
    };
}

type Tick<T, C, L> = fn(&mut T, &mut C, Option<&Waker>, &mut L) -> (Status, NextTick);

/// The function that ticks a tree. `R` is the rate of the clock in whose counts that says when the
/// next tick is due.
#[inline]
pub fn tick<R: Rated, C, T: Node<C> + Unpin, L: Listener>() -> Tick<T, C, L> {
    const {
        assert!(
            !T::Layout::FACTS.futures,
            "a named tree keeps the futures of its `Async` leaves beside it, so it cannot be ticked alone; pass it to `bt_core::run` or `run_scheduled`, or pin `tree.with_futures()`"
        );
    }
    for_the_tree!(tick_as; R, C, T, L)
}

#[inline]
fn tick_as<const D: bool, const S: bool, R: Rated, C, T: Node<C> + Unpin, L: Listener>(
    tree: &mut T,
    context: &mut C,
    task: Option<&Waker>,
    listener: &mut L,
) -> (Status, NextTick) {
    let pass = &mut Pass::<With<'_, L, R, D, S>>::new(listener, task);
    tick_in(T::__code(), tree, context, pass)
}

#[inline]
pub fn halt<C, T: Node<C> + Unpin, L: Listener>(
    how: How,
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) {
    for_the_tree!(halt_as; C, T, L)(how, tree, context, listener);
}

#[inline]
fn halt_as<const D: bool, const S: bool, C, T: Node<C> + Unpin, L: Listener>(
    how: How,
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) {
    let pass = &mut Pass::<With<'_, L, Unscheduled, D, S>>::new(listener, None);
    halt_in(how, T::__code(), tree, context, pass);
}

/// A named tree with the code `K`, and the store of its futures.
pub struct WithStore<'a, T, K: Setting> {
    pub tree: &'a mut T,
    pub code: K,
    pub store: Pin<&'a mut K::Store>,
}

impl<T: Rooted + Unpin, K: Code<T>> WithStore<'_, T, K> {
    #[inline]
    pub fn tick<R: Rated, L: Listener>(
        self,
        context: &mut K::Context,
        waker: &Waker,
        listener: &mut L,
    ) -> (Status, NextTick) {
        for_the_tree!(Self::tick_as; R, L)(self, context, waker, listener)
    }

    #[inline]
    fn tick_as<const D: bool, const S: bool, R: Rated, L: Listener>(
        self,
        context: &mut K::Context,
        task: &Waker,
        listener: &mut L,
    ) -> (Status, NextTick) {
        let outer = &mut Pass::<With<'_, L, R, D, S, _>>::new(listener, task);
        tick_in(self.code, self.tree, context, &mut Holding { outer, store: self.store })
    }

    /// With the `R` of the tree's ticks, a halt shares their code.
    #[inline]
    pub fn halt<R: Rated, L: Listener>(self, how: How, context: &mut K::Context, listener: &mut L) {
        for_the_tree!(Self::halt_as; R, L)(self, how, context, listener);
    }

    #[inline]
    fn halt_as<const D: bool, const S: bool, R: Rated, L: Listener>(
        self,
        how: How,
        context: &mut K::Context,
        listener: &mut L,
    ) {
        let outer = &mut Pass::<With<'_, L, R, D, S, _>>::new(listener, Waker::noop());
        halt_in(how, self.code, self.tree, context, &mut Holding { outer, store: self.store });
    }
}

/// Stops the timers of a tree's copy. Gives `false` if a wind-down runs in it.
#[inline]
pub fn freeze<C, T: Node<C> + Unpin>(tree: &mut T, context: &mut C) -> bool {
    let listener = &mut Freezer;
    let pass = &mut Pass::<With<'_, _, Unscheduled, false, true>>::new(listener, None);
    root::stop(T::__code(), How::STOP, Pin::new(tree), context, pass)
}

/// The tree is not running.
#[inline]
pub fn forget<C, T: Node<C> + Unpin>(tree: &mut T) {
    for_the_tree!(forget_as; C, T)(tree);
}

#[inline]
fn forget_as<const D: bool, const S: bool, C, T: Node<C> + Unpin>(tree: &mut T) {
    let listener = &mut Deaf;
    let pass = &mut Pass::<With<'_, _, Unscheduled, D, S>>::new(listener, None);
    T::__code().notice(Notice::Reset, Pin::new(tree), pass);
}

#[inline]
fn tick_in<T: Rooted + Unpin, K: Code<T>, E: Env<K>>(
    code: K,
    tree: &mut T,
    whole: &mut E::Whole,
    env: &mut E,
) -> (Status, NextTick) {
    let was_cancelled = winds_down(tree);
    let outcome = if const { T::Layout::FACTS.wind_downs } && was_cancelled {
        let has_stopped = root::stop(code, How::CARRY_ON, Pin::new(tree), whole, env);
        if has_stopped { FAILURE } else { T::Layout::END }
    } else {
        if K::IS_SAVED {
            root::resume(code, Pin::new(tree), env);
        }
        if E::Mode::LISTENS {
            env.reached(ROOT, !is_running(tree), Stopped::KeepsItsPlace);
        }
        code.tick(Pin::new(tree), whole, env)
    };
    if const { T::Layout::FACTS.notices } {
        code.notice(Notice::TickEnded, Pin::new(tree), env.pass());
    }
    if !was_cancelled {
        env.returned(ROOT, outcome);
    } else if outcome == FAILURE {
        code.halt_strays(Pin::new(tree), whole, env);
        env.halted(ROOT, How::CARRY_ON);
    }
    (status(outcome), env.pass().notes.next_tick())
}

#[inline]
fn halt_in<T: Rooted + Unpin, K: Code<T>, E: Env<K>>(
    how: How,
    code: K,
    tree: &mut T,
    whole: &mut E::Whole,
    env: &mut E,
) {
    let runs = is_running(tree);
    if runs && !winds_down(tree) {
        env.halting(ROOT, how);
    }
    let has_stopped = root::stop(code, how, Pin::new(tree), whole, env);
    if const { T::Layout::FACTS.notices } {
        code.notice(Notice::TreeHalted, Pin::new(tree), env.pass());
    }
    if has_stopped {
        code.halt_strays(Pin::new(tree), whole, env);
        if runs {
            env.halted(ROOT, how);
        }
    }
}

/// For bt-check: a scheduled tick that needs no clock, and makes no future.
pub fn tick_with<C, T: Node<C> + Unpin, L: Steers<C>>(
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) -> (Status, NextTick) {
    for_the_tree!(tick_steered; C, T, L)(tree, context, listener)
}

/// For bt-check: a halt.
pub fn halt_with<C, T: Node<C> + Unpin, L: Steers<C>>(
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) {
    for_the_tree!(halt_steered; C, T, L)(How::AT_ONCE, tree, context, listener);
}

/// For bt-check: a `cancel`.
pub fn cancel_with<C, T: Node<C> + Unpin, L: Steers<C>>(
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) {
    for_the_tree!(halt_steered; C, T, L)(How::BEGIN, tree, context, listener);
}

fn tick_steered<const D: bool, const S: bool, C, T: Node<C> + Unpin, L: Steers<C>>(
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) -> (Status, NextTick) {
    let outer = &mut Pass::<With<'_, L, NoClock, D, S>>::new(listener, None);
    tick_in(T::__code(), tree, context, &mut Steered { outer })
}

fn halt_steered<const D: bool, const S: bool, C, T: Node<C> + Unpin, L: Steers<C>>(
    how: How,
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) {
    let outer = &mut Pass::<With<'_, L, NoClock, D, S>>::new(listener, None);
    halt_in(how, T::__code(), tree, context, &mut Steered { outer });
}

/// The layer that hands the checker the outermost context.
struct Steered<'a, M: Mode> {
    outer: &'a mut Pass<M>,
}

impl<M: Mode> Layer for Steered<'_, M> {
    layer!(Pass<M>, Pass::<M>::SURROUNDINGS);
}

impl<S: Setting, M: Mode<Listener: Steers<S::Context>>> Env<S> for Steered<'_, M> {
    type Whole = S::Context;

    forward!(Pass<M> as S: context store report);

    fn steer(&mut self, context: Option<&mut S::Context>, call: FutureCall<'_>) {
        match call.output {
            Some((output, name)) => self.outer.listener.future(call.leaf, context, output, name),
            None => self.outer.listener.future_halted(call.leaf, context),
        }
    }
}
