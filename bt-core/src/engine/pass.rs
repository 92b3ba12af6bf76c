//! How a control node says which children to visit, and when to stop.

use core::ops::{ControlFlow, Range};

use super::behavior::Entry;
use crate::Status;

/// A set of children, searched by halving. A half is entered unless it is ruled out, so the cost
/// follows the members and not the number of children.
pub trait Selection {
    /// Whether the front half of a run that has a member may have one.
    fn in_front(&self, half: Range<usize>) -> bool;
    /// The same for the back half.
    fn in_back(&self, half: Range<usize>) -> bool;
}

/// One tick's walk over a selection of children, left to right.
pub trait Pass: Selection {
    fn enter(&mut self, index: usize) -> Entry;
    /// Takes the child's status, and breaks to end the walk.
    fn leave(&mut self, index: usize, status: Status) -> ControlFlow<Status>;
}

/// Every child.
#[derive(Clone, Copy)]
pub struct All;

impl Selection for All {
    #[inline]
    fn in_front(&self, _: Range<usize>) -> bool {
        true
    }

    #[inline]
    fn in_back(&self, _: Range<usize>) -> bool {
        true
    }
}

/// The child with this index, which must be in range.
#[derive(Clone, Copy)]
pub struct Only(pub usize);

impl Selection for Only {
    #[inline]
    fn in_front(&self, half: Range<usize>) -> bool {
        self.0 < half.end
    }

    #[inline]
    fn in_back(&self, half: Range<usize>) -> bool {
        self.0 >= half.start
    }
}

/// Enters the child at `from`, then starts the following ones for as long as `leave` goes on.
pub struct Onward<F> {
    pub from: usize,
    pub entry: Entry,
    pub leave: F,
}

impl<F> Selection for Onward<F> {
    #[inline]
    fn in_front(&self, half: Range<usize>) -> bool {
        self.from < half.end
    }

    #[inline]
    fn in_back(&self, _: Range<usize>) -> bool {
        true
    }
}

impl<F: FnMut(usize, Entry, Status) -> ControlFlow<Status>> Pass for Onward<F> {
    #[inline]
    fn enter(&mut self, _: usize) -> Entry {
        self.entry
    }

    #[inline]
    fn leave(&mut self, index: usize, status: Status) -> ControlFlow<Status> {
        (self.leave)(index, self.entry, status)?;
        // Constants here let the optimiser fall straight through to the next child.
        self.from = 0;
        self.entry = Entry::Start;
        ControlFlow::Continue(())
    }
}

/// A child's index as it is stored. `bt!` refuses more than 255 children.
#[inline]
#[allow(clippy::cast_possible_truncation)]
pub const fn narrow(index: usize) -> u8 {
    index as u8
}
