//! The layer in which a command halts the later children of a `halt_first` node.

use core::marker::PhantomData;

use super::env::Env;
use super::forward::{forward, layer};
use super::layer::Layer;
use super::own_layers::Lent;
use super::setting::{Setting, Surroundings};

/// Leads from the `E` around a layer to the node's own, in which its rivals are halted. A wide node
/// nests its layers, and closures that named those would have types that triple with each.
pub trait Ground<S: Setting, E: Env<S>> {
    type Env: Env<S, Whole = E::Whole>;

    fn env(outer: &mut E) -> &mut Self::Env;
}

/// For a node's outermost layer.
pub struct Outermost;
/// For one that is in another of the same node.
pub struct Nested;

impl<S: Setting, E: Env<S>> Ground<S, E> for Outermost {
    type Env = E;

    #[inline]
    fn env(outer: &mut E) -> &mut E {
        outer
    }
}

impl<'a, S: Setting, G: Ground<S, E>, E: Env<S>, N, A, B, const IS_OPEN: bool>
    Ground<S, Rivals<'a, S, G, E, N, A, B, IS_OPEN>> for Nested
where
    Rivals<'a, S, G, E, N, A, B, IS_OPEN>: Env<S, Whole = E::Whole>,
{
    type Env = G::Env;

    #[inline]
    fn env<'e>(outer: &'e mut Rivals<'a, S, G, E, N, A, B, IS_OPEN>) -> &'e mut G::Env {
        G::env(outer.outer)
    }
}

/// Below a `halt_first` node, whose later children are in `later`. `IS_OPEN` says that there is no
/// command above it in its tree, so that there may be rivals further out.
///
/// Both closures call the node's method that displaces them. A closure cannot be generic, and that
/// method is needed for two environments.
pub struct Rivals<'a, S, G, E, N, A, B, const IS_OPEN: bool> {
    outer: &'a mut E,
    later: N,
    displace: A,
    displace_near: B,
    types: PhantomData<(S, G)>,
}

#[inline]
pub fn rivals<S: Setting, G: Ground<S, E>, E: Env<S>, N, A, B, const IS_OPEN: bool>(
    outer: &mut E,
    later: N,
    displace: A,
    displace_near: B,
) -> Rivals<'_, S, G, E, N, A, B, IS_OPEN>
where
    A: FnMut(&mut S::Frame, &mut N, &mut E::Whole, &mut G::Env) -> bool,
    B: FnMut(&mut S::Frame, &mut N, &mut S::Context, &mut Lent<'_, S, G::Env>) -> bool,
{
    Rivals { outer, later, displace, displace_near, types: PhantomData }
}

impl<S, G, E: Layer, N, A, B, const IS_OPEN: bool> Layer for Rivals<'_, S, G, E, N, A, B, IS_OPEN> {
    layer!(E, Surroundings { has_rivals: true, ..E::SURROUNDINGS });
}

impl<S: Setting, G: Ground<S, E>, E: Env<S>, N, A, B, const IS_OPEN: bool> Env<S>
    for Rivals<'_, S, G, E, N, A, B, IS_OPEN>
where
    A: FnMut(&mut S::Frame, &mut N, &mut E::Whole, &mut G::Env) -> bool,
    B: FnMut(&mut S::Frame, &mut N, &mut S::Context, &mut Lent<'_, S, G::Env>) -> bool,
{
    type Whole = E::Whole;

    forward!(E as S: context store report steer);

    #[inline]
    fn preempt(&mut self, frame: &mut S::Frame, whole: &mut E::Whole) -> bool {
        let has_stopped = (self.displace)(frame, &mut self.later, whole, G::env(self.outer));
        has_stopped & (!IS_OPEN || self.outer.preempt(frame, whole))
    }

    #[inline]
    fn preempt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context) -> bool {
        let lent = &mut Lent::new(G::env(self.outer));
        let has_stopped = (self.displace_near)(frame, &mut self.later, context, lent);
        has_stopped & (!IS_OPEN || self.outer.preempt_near(frame, context))
    }

    #[inline]
    fn preempt_far(&mut self, whole: &mut E::Whole) -> bool {
        !IS_OPEN || self.outer.preempt_far(whole)
    }
}
