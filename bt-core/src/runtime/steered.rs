//! The ticks and halts of bt-check, which steers them.

use super::env::Env;
use super::forward::{forward, layer};
use super::layer::Layer;
use super::listener::{FutureCall, Steers};
use super::node::Node;
use super::outermost::{for_the_tree, halt_in, tick_in};
use super::pass::{Mode, NoClock, Pass, With};
use super::setting::Setting;
use super::steps::How;
use crate::{NextTick, Status};

/// A scheduled tick that needs no clock, and makes no future.
pub fn tick_with<C, T: Node<C> + Unpin, L: Steers<C>>(
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) -> (Status, NextTick) {
    for_the_tree!(tick_steered; C, T, L)(tree, context, listener)
}

pub fn halt_with<C, T: Node<C> + Unpin, L: Steers<C>>(
    tree: &mut T,
    context: &mut C,
    listener: &mut L,
) {
    for_the_tree!(halt_steered; C, T, L)(How::AT_ONCE, tree, context, listener);
}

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
