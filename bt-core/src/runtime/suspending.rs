//! What ticks and halts do for a node that may be suspended, and the layer that has the book.

use core::pin::Pin;

use super::code::Code;
use super::env::{Env, Setting, Surroundings, forward};
use super::marks::How;
use super::orders::Order;
use super::pass::{Mode, Pass};
use super::phases::{Book, Phase, Room};
use crate::{Event, Status};

/// Says whether there is a book. It is a type, so that the code for the other case does not exist.
pub trait Booking {
    const SUSPENDS: bool;

    /// Gives a subtree the plainest environment there is, so that all its uses share their code.
    fn obey<T, K: Code<T>, M: Mode>(
        order: impl Order,
        code: K,
        tree: Pin<&mut T>,
        context: &mut K::Context,
        parts: (&mut Pass<M>, Option<Book<'_>>),
    ) -> Status;
}

pub struct NoBook;
pub struct WithBook;

impl Booking for NoBook {
    const SUSPENDS: bool = false;

    #[inline]
    fn obey<T, K: Code<T>, M: Mode>(
        order: impl Order,
        code: K,
        tree: Pin<&mut T>,
        context: &mut K::Context,
        (pass, _): (&mut Pass<M>, Option<Book<'_>>),
    ) -> Status {
        order.obey(code, tree, context, pass)
    }
}

impl Booking for WithBook {
    const SUSPENDS: bool = true;

    #[inline]
    fn obey<T, K: Code<T>, M: Mode>(
        order: impl Order,
        code: K,
        tree: Pin<&mut T>,
        context: &mut K::Context,
        (outer, mut book): (&mut Pass<M>, Option<Book<'_>>),
    ) -> Status {
        order.obey(code, tree, context, &mut Booked { outer, book: book.as_mut().map(Book::lend) })
    }
}

/// The layer around what can be suspended.
pub struct Booked<'a, E> {
    outer: &'a mut E,
    book: Option<Book<'a>>,
}

/// `room` is for the nodes from the index `first` on.
#[inline]
pub fn booked<'a, E>(outer: &'a mut E, room: &'a mut impl Room, first: usize) -> Booked<'a, E> {
    Booked { outer, book: Some(Book::new(room, first)) }
}

impl<S: Setting, E: Env<S>> Env<S> for Booked<'_, E> {
    type Whole = E::Whole;
    type Mode = E::Mode;
    type Booking = WithBook;

    const SURROUNDINGS: Surroundings = E::SURROUNDINGS;

    forward!(E as S: pass context store report steer preempt preempt_far);

    #[inline]
    fn with_book(&mut self) -> (&mut Pass<E::Mode>, Option<Book<'_>>) {
        (self.outer.pass(), self.book.as_mut().map(Book::lend))
    }
}

/// What a stop does to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    KeepsItsPlace,
    /// It is a leaf that is halted, and later starts again.
    StartsAgain,
}

impl<M: Mode> Pass<M> {
    fn announce(&mut self, node: usize, event: Event) {
        if M::LISTENS {
            self.tell(node, event);
        }
    }

    /// A tick has reached a node that had started. Says whether that resumes it.
    pub(super) fn resumes(&mut self, book: &mut Book<'_>, node: usize, kind: Stopped) -> bool {
        if matches!(book.swap(node, None), Phase::Plain | Phase::LockedOut) {
            return false;
        }
        book.swap(node, Some(Phase::Plain));
        self.notes.soonest = 0;
        let keeps_its_place = kind == Stopped::KeepsItsPlace;
        self.announce(node, if keeps_its_place { Event::Resumed } else { Event::Started });
        true
    }

    /// A step of a halt or stop has reached a node. Gives its phase, unless it has nothing to do.
    pub(super) fn halts(
        &mut self,
        book: &mut Book<'_>,
        node: usize,
        how: How,
        kind: Stopped,
    ) -> Option<Phase> {
        let was = book.swap(node, None);
        let (now, is_told) = match (how, was) {
            (How::Stop | How::Settle, Phase::Stopping | Phase::LockedOut)
            | (How::CarryOn | How::CutShort, _) => return Some(was),
            (How::Stop, Phase::Suspended) | (How::Settle, _) => return None,
            (How::Stop, _) => (Phase::Stopping, kind == Stopped::StartsAgain),
            (_, Phase::LockedOut) => (was, true),
            (_, Phase::Suspended) if kind == Stopped::StartsAgain => {
                book.swap(node, Some(Phase::Plain));
                return None;
            }
            _ => (Phase::Plain, true),
        };
        book.swap(node, Some(now));
        self.notes.soonest = 0;
        if is_told {
            self.announce(node, Event::Halting);
        }
        Some(was)
    }

    /// All below the node has stopped, and it has done its clean-up.
    pub(super) fn has_halted(&mut self, book: &mut Book<'_>, node: usize, how: How, kind: Stopped) {
        book.swap(node, Some(if how.keeps_places() { Phase::Suspended } else { Phase::Plain }));
        self.notes.soonest = 0;
        let is_suspended = how.keeps_places() && kind == Stopped::KeepsItsPlace;
        self.announce(node, if is_suspended { Event::Suspended } else { Event::Halted });
    }
}
