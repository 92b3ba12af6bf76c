//! The traits behind users' own inner nodes.

use crate::{NextTick, Status};

/// A user's own node with two children or more, written `Control(value) { … }`.
///
/// The tree tracks which children run. When the node finishes or is halted, those are halted for
/// it, left to right. The node keeps its own fields between runs.
///
/// ```
/// use bt_core::prelude::*;
///
/// /// Runs one child a run, each in its turn.
/// struct TakeTurns(usize);
///
/// impl<C> Control<C> for TakeTurns {
///     fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
///         let status = children.tick(self.0, context);
///         if status != Status::Running {
///             self.0 = (self.0 + 1) % children.len();
///         }
///         status
///     }
/// }
///
/// let mut tree = bt! { for () { Control(TakeTurns(0)) { AlwaysSuccess, AlwaysFailure } } };
/// assert_eq!(tree.tick(&mut ()), Status::Success);
/// assert_eq!(tree.tick(&mut ()), Status::Failure);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a control node for `{C}`",
    label = "not a control node for this tree's context",
    note = "implement `Control<{C}>` for it"
)]
#[allow(unused_variables)]
pub trait Control<C> {
    /// A tree that gives this node fewer children does not compile. Two is the least in any case.
    const MIN_CHILDREN: usize = 2;
    /// A tree that gives this node more children does not compile.
    const MAX_CHILDREN: usize = usize::MAX;
    /// Whether it may be in a `Suspend`'s work, or in a tree that takes snapshots. Say so only if it
    /// holds nothing that a pause would spoil, or mends that in the two hooks.
    const CAN_SUSPEND: bool = false;

    /// The first tick of a run. No child is running yet.
    #[inline]
    fn on_start(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        self.on_running(children, context)
    }

    /// Every later tick of the run.
    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status;

    /// The run was cut short. The children have been halted already.
    #[inline]
    fn on_halted(&mut self, context: &mut C) {}

    /// A `Suspend` has stopped the node. Its children have stopped already, and still count as running.
    /// If it is halted later, `on_halted` is called too.
    #[inline]
    fn on_suspended(&mut self, context: &mut C) {}

    /// A tick has reached the node after a stop or a restored snapshot. `on_running` follows.
    #[inline]
    fn on_resumed(&mut self, context: &mut C) {}

    /// The tree was [reset](crate::Tree::reset). The children have been reset already.
    #[inline]
    fn on_reset(&mut self) {}

    /// The node's direct parent starts a run, and has yet to tick any child.
    #[inline]
    fn on_parent_start(&mut self) {}

    /// When the node needs its next tick, if no event comes first. A
    /// [scheduled](crate::Tree::tick_scheduled) tick asks after each tick of the node.
    #[inline]
    fn next_tick(&self, context: &C) -> NextTick {
        NextTick::OnEvent
    }
}

/// A user's own node with one child, written `Decorator(value) { … }`.
///
/// It is a [`Control`] without indices, and has the same guarantees.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a decorator for `{C}`",
    label = "not a decorator for this tree's context",
    note = "implement `Decorator<{C}>` for it"
)]
#[allow(unused_variables)]
pub trait Decorator<C> {
    /// Whether it may be in a `Suspend`'s work, or in a tree that takes snapshots. Say so only if it
    /// holds nothing that a pause would spoil, or mends that in the two hooks.
    const CAN_SUSPEND: bool = false;

    /// The first tick of a run. The child is not running yet.
    #[inline]
    fn on_start(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        self.on_running(child, context)
    }

    /// Every later tick of the run.
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status;

    /// The run was cut short. The child has been halted already.
    #[inline]
    fn on_halted(&mut self, context: &mut C) {}

    /// A `Suspend` has stopped the node. Its child has stopped already, and still counts as running.
    /// If it is halted later, `on_halted` is called too.
    #[inline]
    fn on_suspended(&mut self, context: &mut C) {}

    /// A tick has reached the node after a stop or a restored snapshot. `on_running` follows.
    #[inline]
    fn on_resumed(&mut self, context: &mut C) {}

    /// The tree was [reset](crate::Tree::reset). The child has been reset already.
    #[inline]
    fn on_reset(&mut self) {}

    /// The node's direct parent starts a run, and has yet to tick any child.
    #[inline]
    fn on_parent_start(&mut self) {}

    /// When the node needs its next tick, if no event comes first. A
    /// [scheduled](crate::Tree::tick_scheduled) tick asks after each tick of the node.
    #[inline]
    fn next_tick(&self, context: &C) -> NextTick {
        NextTick::OnEvent
    }
}

/// Keeps [`Children`] and [`Child`] free to gain methods.
pub trait Sealed {}

/// The children of a [`Control`], by index from 0. Only this crate implements it.
///
/// An index out of range panics in a debug build. In a release build `tick` fails, `is_running` is
/// false, and the others do nothing.
#[allow(clippy::len_without_is_empty, reason = "there are always two or more")]
pub trait Children<C>: Sealed {
    /// How many there are.
    fn len(&self) -> usize;

    /// Whether the child has started, and has neither finished nor been halted. A command that
    /// `halt_first` holds back counts as running too.
    fn is_running(&self, index: usize) -> bool;

    /// Resumes the child if it is running, and starts it otherwise. A child that is winding down
    /// is left alone, and gives `Running`.
    fn tick(&mut self, index: usize, context: &mut C) -> Status;

    /// Halts the child if it is running. The tree carries on any wind-down that this begins.
    fn halt(&mut self, index: usize, context: &mut C);

    /// Halts the child, then makes it forget earlier runs, as [`Tree::reset`](crate::Tree::reset).
    /// Unlike that, it lets the child wind down first.
    fn reset(&mut self, index: usize, context: &mut C);
}

/// The child of a [`Decorator`]. Only this crate implements it.
pub trait Child<C>: Sealed {
    /// Whether the child has started, and has neither finished nor been halted. A command that
    /// `halt_first` holds back counts as running too.
    fn is_running(&self) -> bool;

    /// Resumes the child if it is running, and starts it otherwise. A child that is winding down
    /// is left alone, and gives `Running`.
    fn tick(&mut self, context: &mut C) -> Status;

    /// Halts the child if it is running. The tree carries on any wind-down that this begins.
    fn halt(&mut self, context: &mut C);

    /// Halts the child, then makes it forget earlier runs, as [`Tree::reset`](crate::Tree::reset).
    /// Unlike that, it lets the child wind down first.
    fn reset(&mut self, context: &mut C);
}
