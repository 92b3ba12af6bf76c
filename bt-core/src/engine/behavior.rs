//! The trait that every node implements.

use core::pin::Pin;

use super::env::Env;
use super::mark::{Entry, Rest};
use super::root::report_halt;
use crate::outline::shape::Shape;
use crate::{Event, NodeId, Observer, Status};

/// Where a node stands. It is two words, so it travels in registers and an unused half is dropped.
pub struct At<'a, P> {
    /// The parameters of the tree that the node was written in.
    pub params: &'a P,
    /// The node's pre-order index.
    pub id: usize,
}

impl<P> At<'_, P> {
    /// The place `nodes` further on in pre-order.
    #[inline(always)]
    pub fn skip(self, nodes: usize) -> Self {
        Self { params: self.params, id: self.id + nodes }
    }
}

impl<P> Clone for At<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for At<'_, P> {}

/// One node, as opposed to a run of siblings. Having no parameters, it keeps their impls apart.
pub trait Single {}

/// A node with everything below it, for the context `C` in a tree with the parameters `P`.
///
/// It is running if the last tick returned `Running` and no halt came since, and only then is it
/// resumed. A node that returns anything else has left nothing running below it.
pub trait Behavior<C, P>: Single + Sized {
    /// Whether its start makes a `halt_first` node above halt the child that it displaces.
    const IS_COMMAND: bool = false;
    /// Whether `on_halt` only passes the halt on, so that it does no harm if the node is idle.
    const RELAYS_HALTS: bool = false;
    /// The places in it at which a tick can come to rest.
    const MARKS: usize = 1;
    /// This node and its descendants, through subtrees.
    const NODES: usize = 1;
    /// Kept apart from `NODES`, so that a plain tick never evaluates it.
    const SHAPE: &'static Shape = &Shape::LEAF;

    fn on_tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status;

    #[inline]
    fn on_halt(self: Pin<&mut Self>, _: Rest, _: At<'_, P>, _: &mut C, _: &mut impl Observer) {}

    /// Forgets earlier runs. The node is not running.
    #[inline]
    fn reset(self: Pin<&mut Self>, _: &P) {}

    /// `on_tick` with its events. Parents call this.
    // Without optimisation, one function for a whole tree would need a huge stack frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        if entry.starts() {
            if Self::IS_COMMAND {
                env.preempt();
            }
            env.observer().on_event(NodeId(at.id), Event::Started);
        }
        let status = self.on_tick(entry, at, env);
        env.observer().on_event(NodeId(at.id), Event::Returned(status));
        status
    }

    /// `on_halt` with its events, if the node is running. Parents call this.
    // Without `inline`, the several places that halt a node share its code in a build for size.
    fn halt(
        self: Pin<&mut Self>,
        rest: Rest,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        // With relays unchecked, what is left is one `match` over the marks that need clean-up.
        if (Self::RELAYS_HALTS && !observer.__listens()) || rest.is_among(Self::MARKS) {
            report_halt(at.id, observer, |observer| self.on_halt(rest, at, context, observer));
        }
    }
}
