//! The book in which a `Suspend`, or a tree that takes snapshots, notes the phase of each node.
//!
//! Marks say where a branch rests, and they stay as they are while it is suspended. The book says
//! what its nodes still owe. Other trees have none, and so pay nothing.

use core::hash::Hash;

use super::marks::How;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// It is idle, runs or is being halted, as its marks say.
    Plain,
    /// Its stop waits for a wind-down.
    Stopping,
    /// It has done its clean-up, and keeps its place.
    Suspended,
    /// It keeps its place, and owes the clean-up that it owed when a snapshot was taken.
    Restored,
    /// The same, for a node with a wind-down below it that is owed.
    RestoredAboveAWindDown,
    /// A `Scope` that could not be entered again, and whose child still winds down.
    LockedOut,
}

impl Phase {
    /// Whether its clean-up has yet to run.
    #[inline]
    pub const fn owes(self) -> bool {
        !matches!(self, Self::Suspended | Self::LockedOut)
    }

    /// Whether its timer stands still.
    #[inline]
    pub const fn is_frozen(self) -> bool {
        !matches!(self, Self::Plain)
    }

    /// Whether a halt begins on a node that a stop has reached before.
    #[inline]
    pub const fn is_taken_over(self, how: How) -> bool {
        self.is_frozen() && !how.keeps_places()
    }
}

/// A node's index in the book, and which of its slots it is.
type Key = (usize, u16);
/// Keeps a timer of suspended work, while its wind-down has the slot that they share.
type Spare = Option<(Key, u64)>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spares<const N: usize>([Spare; N]);

/// Memory that need not be in one piece.
pub trait Bytes {
    /// # Errors
    /// Gives how far past the end the index is.
    fn byte(&mut self, index: usize) -> Result<&mut u8, usize>;

    /// The first spare with this key. A free one has none.
    fn spare(&mut self, _key: Option<Key>) -> Option<&mut Spare> {
        None
    }
}

/// Half a byte for each of some nodes. The size of a subtree's is known only as a type, so the
/// rooms of subtrees are joined in pairs.
pub trait Room: Bytes + Copy + Eq + Hash + Send + Sync + Unpin + 'static {
    const EMPTY: Self;
}

impl<const N: usize> Bytes for [u8; N] {
    #[inline]
    fn byte(&mut self, index: usize) -> Result<&mut u8, usize> {
        self.get_mut(index).ok_or(index.wrapping_sub(N))
    }
}

impl<const N: usize> Room for [u8; N] {
    const EMPTY: Self = [0; N];
}

impl<const N: usize> Bytes for Spares<N> {
    #[inline]
    fn byte(&mut self, index: usize) -> Result<&mut u8, usize> {
        Err(index)
    }

    #[inline]
    fn spare(&mut self, key: Option<Key>) -> Option<&mut Spare> {
        self.0.iter_mut().find(|spare| spare.map(|(key, _)| key) == key)
    }
}

impl<const N: usize> Room for Spares<N> {
    const EMPTY: Self = Self([None; N]);
}

impl<A: Bytes, B: Bytes> Bytes for (A, B) {
    #[inline]
    fn byte(&mut self, index: usize) -> Result<&mut u8, usize> {
        self.0.byte(index).or_else(|index| self.1.byte(index))
    }

    #[inline]
    fn spare(&mut self, key: Option<Key>) -> Option<&mut Spare> {
        self.0.spare(key).or_else(|| self.1.spare(key))
    }
}

impl<A: Room, B: Room> Room for (A, B) {
    const EMPTY: Self = (A::EMPTY, B::EMPTY);
}

/// Names the room for some nodes and subtrees.
pub trait Housed {
    type Room: Room;
}

impl<const N: usize> Housed for [u8; N] {
    type Room = Self;
}

impl<const N: usize> Housed for Spares<N> {
    type Room = Self;
}

impl<A: Housed, B: Housed> Housed for (A, B) {
    type Room = (A::Room, B::Room);
}

pub struct Book<'a> {
    room: &'a mut dyn Bytes,
    /// What is added to a node's index in its own tree.
    offset: usize,
}

impl<'a> Book<'a> {
    /// For the nodes from the index `first` on.
    #[inline]
    pub fn new(room: &'a mut impl Room, first: usize) -> Self {
        Self { room, offset: first.wrapping_neg() }
    }

    /// The same book, for the subtree at this index.
    #[inline]
    pub(super) fn of_subtree(self, node: usize) -> Self {
        Self { offset: self.offset.wrapping_add(node), ..self }
    }

    #[inline]
    pub(super) fn lend(&mut self) -> Book<'_> {
        Book { room: self.room, offset: self.offset }
    }

    pub fn put_aside(&mut self, node: usize, slot: u16, value: u64) {
        let key = (node.wrapping_add(self.offset), slot);
        if let Some(spare) = self.room.spare(None) {
            *spare = Some((key, value));
        }
    }

    pub fn take_back(&mut self, node: usize, slot: u16) -> Option<u64> {
        let key = (node.wrapping_add(self.offset), slot);
        self.room.spare(Some(key))?.take().map(|(_, value)| value)
    }

    /// Gives the node's phase, and changes it if there is a `new` one.
    pub fn swap(&mut self, node: usize, new: Option<Phase>) -> Phase {
        let index = node.wrapping_add(self.offset);
        let (Ok(byte), shift) = (self.room.byte(index / 2), index % 2 * 4) else {
            return Phase::Plain;
        };
        let old = *byte >> shift & 0xf;
        *byte ^= new.map_or(0, |new| old ^ new as u8) << shift;
        match old {
            0 => Phase::Plain,
            1 => Phase::Stopping,
            2 => Phase::Suspended,
            3 => Phase::Restored,
            4 => Phase::RestoredAboveAWindDown,
            _ => Phase::LockedOut,
        }
    }
}
