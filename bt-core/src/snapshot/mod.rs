//! Snapshots: what a named tree needs to go on after a reset.

mod codec;
#[cfg(feature = "serde")]
mod stored;

use core::fmt;
use core::time::Duration;

pub use codec::{Codec, Record};

use crate::Node;
use crate::runtime::marks::IDLE;
use crate::runtime::node::Rooted;
use crate::runtime::outermost::freeze;
use crate::runtime::phases::{Book, Phase};

/// The places, counts, times, locals and values of a tree `T`, from its `snapshot` method.
///
/// A named tree has that method, and `restore`, if it derives `Clone`, `Serialize` and `Deserialize`.
/// With the feature `serde`, a snapshot has those traits too.
#[must_use]
pub struct Snapshot<T: Saved> {
    fingerprint: [u8; 4],
    state: T::State,
}

impl<T: Saved> Clone for Snapshot<T> {
    fn clone(&self) -> Self {
        Self { fingerprint: self.fingerprint, state: self.state.clone() }
    }
}

impl<T: Saved> fmt::Debug for Snapshot<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Snapshot").finish_non_exhaustive()
    }
}

/// Why a snapshot was not restored. The tree is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RestoreError {
    /// The tree is running. Halt it first, or make a new one.
    Running,
    /// The snapshot is of a tree with another outline or clock rate.
    OtherTree,
    /// A place or count in the snapshot is none that this tree can have.
    OutOfRange,
}

impl fmt::Display for RestoreError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Running => "the tree is running; halt it before it is restored",
            Self::OtherTree => "the snapshot is of a tree with another outline or clock rate",
            Self::OutOfRange => "the snapshot has a place or count that this tree cannot have",
        })
    }
}

impl core::error::Error for RestoreError {}

/// A tree that takes snapshots. `bt!` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` takes no snapshots",
    label = "a tree pays for snapshots only if it asks for them",
    note = "give it `#[derive(Clone, Serialize, Deserialize)]`, and its subtrees too"
)]
pub trait Saved: Rooted + Clone {
    /// What changes as it runs.
    type State: Clone;
    /// What it was made from. Only a subtree that is made at its start has that saved.
    type Parts: Clone;

    /// Of its outline and clock rate, and those of its subtrees.
    fn fingerprint() -> u32;

    fn book(&mut self) -> Book<'_>;

    /// Its timers stand still. Gives nothing if a subtree runs that no tick has reached.
    fn save(&mut self) -> Option<Self::State>;

    /// Says whether a wind-down is owed in it.
    ///
    /// # Errors
    /// Then it is left in any state.
    fn load(&mut self, state: &Self::State, passed: Duration) -> Result<bool, RestoreError>;

    fn parts(&mut self) -> Self::Parts;

    /// An idle tree, with the values of `state`.
    fn assemble(parts: &Self::Parts, state: &Self::State) -> Self;
}

/// Lets a bound be on a tree's own type, and yet fail only where the method is called.
pub trait Is<T> {
    fn get(&self) -> &T;
    fn get_mut(&mut self) -> &mut T;
}

impl<T> Is<T> for T {
    #[inline]
    fn get(&self) -> &T {
        self
    }

    #[inline]
    fn get_mut(&mut self) -> &mut T {
        self
    }
}

/// Adds a number to a fingerprint.
#[inline]
#[must_use]
pub const fn fingerprint_with(fingerprint: u32, number: u32) -> u32 {
    const FNV_PRIME: u32 = 0x0100_0193;
    (fingerprint.rotate_left(5) ^ number).wrapping_mul(FNV_PRIME)
}

/// What a subtree that is made at its start has in a snapshot, while it runs.
pub type Made<T> = Option<(<T as Saved>::Parts, <T as Saved>::State)>;

pub fn snapshot<C, T: Saved + Node<C> + Unpin>(tree: &T, context: &mut C) -> Option<Snapshot<T>> {
    let mut copy = tree.clone();
    freeze(&mut copy, context).then_some(())?;
    Some(Snapshot { fingerprint: T::fingerprint().to_le_bytes(), state: copy.save()? })
}

/// # Errors
/// See [`RestoreError`].
pub fn restore<T: Saved>(
    tree: &mut T,
    snapshot: &Snapshot<T>,
    passed: Duration,
) -> Result<(), RestoreError> {
    if snapshot.fingerprint != T::fingerprint().to_le_bytes() {
        return Err(RestoreError::OtherTree);
    }
    let mut copy = tree.clone();
    copy.load(&snapshot.state, passed)?;
    // The root of a subtree is its host's node, so only the outermost has a phase.
    let phase = if copy.__mark() > IDLE { Phase::Restored } else { Phase::Plain };
    copy.book().swap(0, Some(phase));
    *tree = copy;
    Ok(())
}

/// For bt-check, which is generic over the tree.
#[diagnostic::on_unimplemented(
    message = "`{Self}` takes no snapshots",
    note = "give it `#[derive(Clone, Serialize, Deserialize)]`, and its subtrees too"
)]
pub trait Saves<C>: Saved + Node<C> + Unpin {
    fn snapshot(&self, context: &mut C) -> Option<Snapshot<Self>> {
        snapshot(self, context)
    }

    /// # Errors
    /// See [`RestoreError`].
    fn restore(&mut self, snapshot: &Snapshot<Self>, passed: Duration) -> Result<(), RestoreError> {
        restore(self, snapshot, passed)
    }
}

impl<C, T: Saved + Node<C> + Unpin> Saves<C> for T {}

/// Keeps the items that it is given only if the feature `serde` is on.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ($($items:tt)*) => {};
}
