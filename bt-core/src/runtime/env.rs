//! A tree's surroundings: its context, errors, futures and rivals.

use core::pin::Pin;

use super::layer::Layer;
use super::listener::{FutureCall, Listener};
use super::pass::{Mode, Pass, Stopped};
use super::setting::Setting;
use super::store::Path;

/// Where a tree with the setting `S` is ticked. The plainest is a [`Pass`], and `halt_first` nodes,
/// subtrees and users' nodes put layers around that.
///
/// Nodes hold the `Whole`, and ask for their context at each use. So a host can have all of its own
/// in the middle of a subtree's tick, to halt a rival or to handle an error.
pub trait Env<S: Setting>: Layer {
    type Whole;

    fn context<'c>(&mut self, whole: &'c mut Self::Whole) -> &'c mut S::Context
    where
        Self: 'c,
        S: 'c;

    /// The way back, if the context is all there is.
    fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut Self::Whole>
    where
        Self: 'c,
        S: 'c;

    fn store<'s>(&'s mut self) -> Option<Pin<&'s mut S::Store>>
    where
        S: 's;

    /// Drops the future at the end of a path.
    #[inline]
    fn vacate<P: Path<S::Store>>(&mut self) {
        if let Some(store) = self.store() {
            P::vacate(store);
        }
    }

    /// Takes an error that leaves the tree.
    fn report(&mut self, whole: &mut Self::Whole, error: S::Error);

    /// Lets the checker play a future.
    fn steer(&mut self, whole: Option<&mut Self::Whole>, call: FutureCall<'_>);

    /// Halts what a command displaces, and says whether it may start.
    #[inline]
    fn preempt(&mut self, _frame: &mut S::Frame, _whole: &mut Self::Whole) -> bool {
        true
    }

    /// The same, for the `halt_first` nodes that have this very context.
    #[inline]
    fn preempt_near(&mut self, _frame: &mut S::Frame, _context: &mut S::Context) -> bool {
        true
    }

    /// The same, for all the others.
    #[inline]
    fn preempt_far(&mut self, _whole: &mut Self::Whole) -> bool {
        true
    }

    /// `reached` for a command, which first halts its rivals. False if it is held back while they
    /// wind down.
    #[inline]
    fn commands(
        &mut self,
        node: usize,
        starts: bool,
        kind: Stopped,
        frame: &mut S::Frame,
        whole: &mut Self::Whole,
    ) -> bool {
        if Self::HAS_RIVALS && starts && !self.preempt(frame, whole) {
            self.holds_back();
            return false;
        }
        if Self::Mode::LISTENS {
            self.reached(node, starts, kind);
        }
        true
    }
}

/// A tree that has its context to itself: nothing above it displaces, handles or stores.
impl<S: Setting, M: Mode> Env<S> for Pass<M> {
    type Whole = S::Context;

    #[inline]
    fn context<'c>(&mut self, whole: &'c mut S::Context) -> &'c mut S::Context
    where
        Self: 'c,
        S: 'c,
    {
        whole
    }

    #[inline]
    fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut S::Context>
    where
        Self: 'c,
        S: 'c,
    {
        Some(context)
    }

    #[inline]
    fn store<'s>(&'s mut self) -> Option<Pin<&'s mut S::Store>>
    where
        S: 's,
    {
        None
    }

    #[inline]
    fn report(&mut self, _: &mut S::Context, _: S::Error) {}

    fn steer(&mut self, _: Option<&mut S::Context>, call: FutureCall<'_>) {
        self.listener.cannot_steer(call.leaf);
    }
}
