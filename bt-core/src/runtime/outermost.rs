//! What only the outermost tree does: it makes the pass, and sends its root's events.

use core::pin::Pin;
use core::task::Waker;

use super::code::{Code, Layout};
use super::env::Env;
use super::halting::Halting;
use super::listener::{Deaf, Freezer, Listener};
use super::marks::{FAILURE, status};
use super::node::{Node, Rooted, is_running, winds_down};
use super::notices::Notice;
use super::pass::{Mode, Pass, Rated, Stopped, Unscheduled, With};
use super::root;
use super::setting::Setting;
use super::steps::How;
use super::stocked::Holding;
use crate::{NextTick, Status};

const ROOT: usize = 0;

/// The copy of a function whose first two parameters are the `DEBOUNCES` and `SUSPENDS` that the tree
/// `T` needs. With a plain `if`, rustc would check every copy, and report a failed constant for each.
macro_rules! for_the_tree {
    ($($function:ident)::+; $($generic:ty),*) => {
        const {
            let facts = <T::Layout as crate::runtime::code::Layout>::FACTS;
            match (facts.debounces, facts.is_saved) {
                (false, false) => $($function)::+::<false, false, $($generic),*>,
                (false, true) => $($function)::+::<false, true, $($generic),*>,
                (true, false) => $($function)::+::<true, false, $($generic),*>,
                (true, true) => $($function)::+::<true, true, $($generic),*>,
            }
        }
    };
}

pub(super) use for_the_tree;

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
pub(super) fn tick_in<T: Rooted + Unpin, K: Code<T>, E: Env<K>>(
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
pub(super) fn halt_in<T: Rooted + Unpin, K: Code<T>, E: Env<K>>(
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
