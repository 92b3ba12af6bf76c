//! Where a `Suspend` keeps the timers of its subtrees while their wind-downs run.
//!
//! A `Finally`'s work and wind-down share their timers, unless their own tree can suspend them. So a
//! tree pays nothing for a host that it may never have, and that host brings the room.

use core::hash::Hash;

use super::listener::{Listener, Spares};
use super::pass::{Pass, Unscheduled, With};
use super::steps::How;
use crate::{Event, NodeId};

type Spare = [u8; 8];

/// The size of a subtree's is known only as a type, so the rooms of subtrees are joined in pairs.
pub trait Room: Copy + Eq + Hash + Send + Sync + Unpin + 'static {
    const EMPTY: Self;
    const SLOTS: usize;

    fn spare(&mut self, index: usize) -> Option<&mut Spare>;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RoomFor<const N: usize>([Spare; N]);

impl<const N: usize> Room for RoomFor<N> {
    const EMPTY: Self = Self([[0; 8]; N]);
    const SLOTS: usize = N;

    fn spare(&mut self, index: usize) -> Option<&mut Spare> {
        self.0.get_mut(index)
    }
}

impl<A: Room, B: Room> Room for (A, B) {
    const EMPTY: Self = (A::EMPTY, B::EMPTY);
    const SLOTS: usize = A::SLOTS + B::SLOTS;

    fn spare(&mut self, index: usize) -> Option<&mut Spare> {
        index.checked_sub(A::SLOTS).map_or_else(|| self.0.spare(index), |index| self.1.spare(index))
    }
}

/// Names the room for some slots and subtrees.
pub trait Housed {
    type Room: Room;
}

impl<const N: usize> Housed for RoomFor<N> {
    type Room = Self;
}

impl<A: Housed, B: Housed> Housed for (A, B) {
    type Room = (A::Room, B::Room);
}

struct Cursor<'a, R> {
    room: &'a mut R,
    index: usize,
    gives_back: bool,
}

impl<R: Room> Spares for Cursor<'_, R> {
    fn exchange(&mut self, value: u64) -> u64 {
        let Some(spare) = self.room.spare(self.index) else { return value };
        self.index = self.index.wrapping_add(1);
        if !self.gives_back {
            *spare = value.to_le_bytes();
        }
        u64::from_le_bytes(*spare)
    }

    fn skip(&mut self, slots: usize) {
        self.index = self.index.wrapping_add(slots);
    }
}

/// The listener of the walk that takes `Notice::Spares` to the subtrees.
pub struct Lending<'a>(pub(super) &'a mut dyn Spares);

impl Listener for Lending<'_> {
    const LISTENS: bool = false;

    fn hear(&mut self, _: NodeId, _: Event) {}

    fn spares(&mut self) -> Option<&mut dyn Spares> {
        Some(self.0)
    }
}

/// Follows one step of a stop. Its first has frozen the timers, and has ticked no wind-down.
#[inline]
pub fn keep_spares<R: Room>(
    room: &mut R,
    step: How,
    stopped: bool,
    mut walk: impl FnMut(&mut Pass<With<'_, Lending<'_>, Unscheduled>>),
) {
    if R::SLOTS > 0 && step.keeps_places() && step.is_new() != stopped {
        let cursor = &mut Cursor { room, index: 0, gives_back: stopped };
        let listener = &mut Lending(cursor);
        walk(&mut Pass::new(listener, None));
        if stopped {
            *room = R::EMPTY;
        }
    }
}
