//! One byte says where a tree is running, as the enum of a hand-written machine does.
//!
//! Every place where a tick can come to rest has a mark: an action, say, or a `Delay` that waits.
//! Marks count from left to right, so those of a subtree are a range, and a node learns from
//! comparisons whether it is resumed and at which child. The node at which a tick comes to rest
//! writes its mark to the byte of the root, or of a [`Region`](super::region::Region).

use core::cell::Cell;

use crate::Status;

/// Below every mark.
pub const NO_MARK: usize = 0;
/// The first mark of a node that shares none with its parent.
pub const FIRST_MARK: usize = 1;

/// Where the last tick came to rest, as one node sees it.
///
/// In a tick, `last` is never beyond the node's own marks, so one comparison says whether the node
/// runs. In a halt it may be any mark.
#[derive(Clone, Copy)]
pub struct Rest {
    pub last: usize,
    /// The node's first mark, which is a constant once the tree is inlined.
    pub first: usize,
}

impl Rest {
    /// For a child whose parent keeps track of it. `bt!` gives such a child at most one mark.
    #[inline(always)]
    pub fn apart(is_running: bool) -> Self {
        Self { last: if is_running { FIRST_MARK } else { NO_MARK }, first: FIRST_MARK }
    }

    #[inline(always)]
    pub fn is_running(self) -> bool {
        self.last >= self.first
    }

    /// `is_running` for a halt, of a node with so many `marks`.
    #[inline(always)]
    pub fn is_among(self, marks: usize) -> bool {
        self.last.wrapping_sub(self.first) < marks
    }

    /// For a child that comes after so many `marks`.
    #[inline(always)]
    pub fn skip(self, marks: usize) -> Self {
        Self { last: self.last, first: self.first + marks }
    }
}

/// How a tick enters a node.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub rest: Rest,
    /// Takes the mark at which this tick comes to rest, unless the parent keeps track.
    byte: Option<&'a Cell<u8>>,
}

impl<'a> Entry<'a> {
    /// For the node at the top of those that share `byte`.
    #[inline(always)]
    pub fn new(rest: Rest, byte: &'a mut u8) -> Self {
        Self { rest, byte: Some(Cell::from_mut(byte)) }
    }

    /// See [`Rest::apart`].
    #[inline(always)]
    pub fn apart(is_running: bool) -> Self {
        Self { rest: Rest::apart(is_running), byte: None }
    }

    #[inline(always)]
    pub fn resumes(self) -> bool {
        self.rest.is_running()
    }

    #[inline(always)]
    pub fn starts(self) -> bool {
        !self.resumes()
    }

    /// For a child that shares the byte.
    #[inline(always)]
    pub fn with(self, rest: Rest) -> Self {
        Self { rest, byte: self.byte }
    }

    /// See [`Rest::skip`].
    #[inline(always)]
    pub fn skip(self, marks: usize) -> Self {
        self.with(self.rest.skip(marks))
    }

    /// Starts the same node again.
    #[inline(always)]
    pub fn afresh(self) -> Self {
        self.with(Rest { last: NO_MARK, first: self.rest.first })
    }

    /// Gives `status` back. If that is `Running`, the tick rests at the node's first mark.
    #[inline(always)]
    pub fn leave(self, status: Status) -> Status {
        if let (Status::Running, Some(byte)) = (status, self.byte) {
            byte.set(narrow(self.rest.first));
        }
        status
    }
}

/// An index or a mark as it is stored. `bt!` keeps both within a byte.
#[inline(always)]
#[allow(clippy::cast_possible_truncation)]
pub const fn narrow(number: usize) -> u8 {
    number as u8
}
