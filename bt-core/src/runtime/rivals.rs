//! The layer in which a command halts the later children of a `halt_first` node.

use core::marker::PhantomData;

use super::env::Env;
use super::forward::{forward, layer};
use super::later::Later;
use super::layer::Layer;
use super::setting::{Setting, Surroundings};

/// Leads from the `E` around a layer to the node's own, in which its rivals are halted. A wide node
/// nests its layers.
pub trait Ground<S: Setting, E: Env<S>>: Copy {
    type Env: Env<S, Whole = E::Whole>;

    fn env(outer: &mut E) -> &mut Self::Env;
}

/// For a node's outermost layer.
#[derive(Clone, Copy)]
pub struct Outermost;
/// For one that is in another of the same node.
#[derive(Clone, Copy)]
pub struct Nested;

impl<S: Setting, E: Env<S>> Ground<S, E> for Outermost {
    type Env = E;

    #[inline]
    fn env(outer: &mut E) -> &mut E {
        outer
    }
}

impl<'a, S: Setting, G: Ground<S, E>, E: Env<S>, L, const IS_OPEN: bool>
    Ground<S, Rivals<'a, S, G, E, L, IS_OPEN>> for Nested
where
    L: Later<S, G::Env>,
{
    type Env = G::Env;

    #[inline]
    fn env<'e>(outer: &'e mut Rivals<'a, S, G, E, L, IS_OPEN>) -> &'e mut G::Env {
        G::env(outer.outer)
    }
}

/// Below a `halt_first` node. `IS_OPEN` says that there is no command above that in its tree, so
/// that there may be rivals further out.
pub struct Rivals<'a, S, G, E, L, const IS_OPEN: bool> {
    outer: &'a mut E,
    later: L,
    types: PhantomData<(S, G)>,
}

#[inline]
pub fn rivals<S: Setting, const IS_OPEN: bool, G: Ground<S, E>, E: Env<S>, L: Later<S, G::Env>>(
    outer: &mut E,
    _ground: G,
    later: L,
) -> Rivals<'_, S, G, E, L, IS_OPEN> {
    Rivals { outer, later, types: PhantomData }
}

impl<S, G, E: Layer, L, const IS_OPEN: bool> Layer for Rivals<'_, S, G, E, L, IS_OPEN> {
    layer!(E, Surroundings { has_rivals: true, ..E::SURROUNDINGS });
}

impl<S: Setting, G: Ground<S, E>, E: Env<S>, L, const IS_OPEN: bool> Env<S>
    for Rivals<'_, S, G, E, L, IS_OPEN>
where
    L: Later<S, G::Env>,
{
    type Whole = E::Whole;

    forward!(E as S: context store report steer);

    #[inline]
    fn preempt(&mut self, frame: &mut S::Frame, whole: &mut E::Whole) -> bool {
        let has_stopped = self.later.halt(frame, whole, G::env(self.outer));
        has_stopped & (!IS_OPEN || self.outer.preempt(frame, whole))
    }

    #[inline]
    fn preempt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context) -> bool {
        let has_stopped = self.later.halt_near(frame, context, G::env(self.outer));
        has_stopped & (!IS_OPEN || self.outer.preempt_near(frame, context))
    }

    #[inline]
    fn preempt_far(&mut self, whole: &mut E::Whole) -> bool {
        !IS_OPEN || self.outer.preempt_far(whole)
    }
}
