//! How a control node says which children to visit, and when to stop.

use core::ops::ControlFlow;

use super::mark::{Entry, FIRST_MARK, NO_MARK, Rest};
use crate::Status;

/// The place before, between or after siblings.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The index of the child that follows it.
    pub index: usize,
    /// That child's first mark.
    pub mark: usize,
}

impl Edge {
    /// Before children that share no marks with their parent.
    pub const APART: Self = Self { index: 0, mark: FIRST_MARK };

    /// Before children that share the marks of their `parent`.
    #[inline(always)]
    pub fn under(parent: Rest) -> Self {
        Self { index: 0, mark: parent.first }
    }
}

/// A set of children, searched by halving. A half is entered unless it is ruled out, so the cost
/// follows the members and not the number of children.
pub trait Selection {
    /// Whether the front half of a run that has a member may have one.
    #[inline(always)]
    fn in_front(&self, _start: Edge, _end: Edge) -> bool {
        true
    }

    /// The same for the back half.
    #[inline(always)]
    fn in_back(&self, _start: Edge, _end: Edge) -> bool {
        true
    }

    /// Where the running child after `start` rests, for a halt.
    #[inline(always)]
    fn rest(&self, _start: Edge) -> Rest {
        Rest::apart(true)
    }
}

/// One tick's walk over a selection of children, left to right.
pub trait Pass: Selection {
    /// The way into the child between these edges.
    fn enter(&self, start: Edge, end: Edge) -> Entry<'_>;
    /// Takes the status of the child before `end`, and breaks to end the walk.
    fn leave(&mut self, end: Edge, status: Status) -> ControlFlow<()>;
}

#[inline(always)]
pub fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Every child.
#[derive(Clone, Copy)]
pub struct All;

impl Selection for All {}

/// The child with this index, which must be in range.
#[derive(Clone, Copy)]
pub struct Only(pub usize);

impl Selection for Only {
    #[inline(always)]
    fn in_front(&self, _: Edge, end: Edge) -> bool {
        self.0 < end.index
    }

    #[inline(always)]
    fn in_back(&self, start: Edge, _: Edge) -> bool {
        self.0 >= start.index
    }
}

/// A mark of one of the children, or `NO_MARK`.
#[derive(Clone, Copy)]
pub struct Marked(pub usize);

impl Marked {
    #[inline(always)]
    pub fn is_before(self, edge: Edge) -> bool {
        self.0 < edge.mark
    }

    /// For the child after `start`, given that the mark is not that of a later one.
    #[inline(always)]
    pub fn rest(self, start: Edge) -> Rest {
        Rest { last: self.0, first: start.mark }
    }

    /// For the child between these edges, even if the mark is that of a later one.
    #[inline(always)]
    pub fn revisit(self, start: Edge, end: Edge) -> Rest {
        Rest { last: if self.is_before(end) { self.0 } else { NO_MARK }, first: start.mark }
    }
}

/// For a halt: the child that has this mark, and a few idle ones beside it. Each checks for itself.
#[derive(Clone, Copy)]
pub struct Near(pub usize);

impl Near {
    /// Up to this many marks, searching costs more code than it saves time.
    const FEW: usize = 12;

    #[inline(always)]
    fn enters(start: Edge, end: Edge, holds_mark: bool) -> bool {
        match end.mark - start.mark {
            0 => false,
            1..=Self::FEW => true,
            _ => holds_mark,
        }
    }
}

impl Selection for Near {
    #[inline(always)]
    fn in_front(&self, start: Edge, end: Edge) -> bool {
        Self::enters(start, end, Marked(self.0).is_before(end))
    }

    #[inline(always)]
    fn in_back(&self, start: Edge, end: Edge) -> bool {
        Self::enters(start, end, !Marked(self.0).is_before(start))
    }

    #[inline(always)]
    fn rest(&self, start: Edge) -> Rest {
        Marked(self.0).rest(start)
    }
}

/// Those `near` a mark, without the child whose index is `spared`.
#[derive(Clone, Copy)]
pub struct Displaced {
    pub near: Near,
    pub spared: usize,
}

impl Displaced {
    #[inline(always)]
    fn spares(self, start: Edge, end: Edge) -> bool {
        end.index - start.index == 1 && start.index == self.spared
    }
}

impl Selection for Displaced {
    #[inline(always)]
    fn in_front(&self, start: Edge, end: Edge) -> bool {
        self.near.in_front(start, end) && !self.spares(start, end)
    }

    #[inline(always)]
    fn in_back(&self, start: Edge, end: Edge) -> bool {
        self.near.in_back(start, end) && !self.spares(start, end)
    }

    #[inline(always)]
    fn rest(&self, start: Edge) -> Rest {
        self.near.rest(start)
    }
}

/// Ticks the `chosen` child. `rest` says from its edges where it rests.
pub struct Once<'a, R> {
    pub chosen: Only,
    pub entry: Entry<'a>,
    pub rest: R,
    pub status: Status,
}

impl<R> Selection for Once<'_, R> {
    #[inline(always)]
    fn in_front(&self, start: Edge, end: Edge) -> bool {
        self.chosen.in_front(start, end)
    }
}

impl<R: Fn(Edge, Edge) -> Rest> Pass for Once<'_, R> {
    #[inline(always)]
    fn enter(&self, start: Edge, end: Edge) -> Entry<'_> {
        self.entry.with((self.rest)(start, end))
    }

    #[inline(always)]
    fn leave(&mut self, _: Edge, status: Status) -> ControlFlow<()> {
        self.status = status;
        ControlFlow::Break(())
    }
}
