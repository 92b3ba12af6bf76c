//! Snapshots: what a named tree needs to go on after a reset.

pub mod codec;
mod error;
pub mod members;
pub mod saved;
#[cfg(feature = "serde")]
pub mod stored;

use core::fmt;
use core::time::Duration;

use codec::{Codec, Direction, Standing};
pub use error::RestoreError;
use members::Members;
use saved::Saved;

use crate::Node;
use crate::runtime::code::Layout;
use crate::runtime::node::Rooted;
use crate::runtime::outermost::freeze;
use crate::runtime::setting::Setting;

/// That of the stored form.
const VERSION: u32 = 1;

/// The places, counts, times, locals and values of a tree `T`, from its `snapshot` method.
///
/// A named tree has that method, and `restore`, if it derives `Clone`, `Serialize` and `Deserialize`.
/// With the feature `serde`, a snapshot has those traits too.
#[must_use]
pub struct Snapshot<T: Saved> {
    /// The version, the fingerprint, and the numbers of the tree.
    words: ([u32; 2], T::Words),
    /// How many of all those it has.
    used: usize,
    state: T::State,
}

impl<T: Saved> Snapshot<T> {
    #[inline]
    fn empty() -> Self {
        Self { words: Members::empty(), used: 0, state: Members::empty() }
    }

    /// Saving and restoring share this code.
    #[inline(never)]
    fn exchange(&mut self, tree: &mut T, direction: Direction) -> Result<usize, RestoreError> {
        let codec = &mut Codec::new(direction, &mut self.words);
        codec.number(VERSION, VERSION);
        if codec.number(T::fingerprint(), u32::MAX) != T::fingerprint() {
            return Err(RestoreError::OtherTree);
        }
        tree.exchange(&mut self.state, codec, Standing::OUTERMOST);
        codec.error.map_or(Ok(codec.used), Err)
    }
}

impl<T: Saved> Clone for Snapshot<T> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

impl<T: Saved> fmt::Debug for Snapshot<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Snapshot").finish_non_exhaustive()
    }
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

pub fn snapshot<C, T: Saved + Node<C> + Unpin>(tree: &T, context: &mut C) -> Option<Snapshot<T>> {
    let (mut copy, mut snapshot) = (copy_of(tree), Snapshot::empty());
    let now = now_for_all::<T, _>(T::__code(), context);
    // Only a stop has a way to the clocks of other contexts.
    if now.is_none() && !freeze(&mut copy, context) {
        return None;
    }
    snapshot.used = snapshot.exchange(&mut copy, Direction::Save(now)).ok()?;
    Some(snapshot)
}

/// The reading of the context's clock, if all the timers of the tree go by that.
#[inline]
fn now_for_all<T: Rooted, S: Setting>(_: S, context: &S::Context) -> Option<u32> {
    let facts = T::Layout::FACTS;
    if facts.timers {
        (S::HZ != 0 && !facts.other_clocks).then(|| S::now(context))
    } else {
        Some(0)
    }
}

/// # Errors
/// See [`RestoreError`].
pub fn restore<T: Saved>(
    tree: &mut T,
    snapshot: &Snapshot<T>,
    passed: Duration,
) -> Result<(), RestoreError> {
    let mut copy = copy_of(tree);
    if snapshot.clone().exchange(&mut copy, Direction::Load(passed))? != snapshot.used {
        return Err(RestoreError::OutOfRange);
    }
    *tree = copy;
    Ok(())
}

/// Out of line, so that saving and restoring share it.
#[inline(never)]
fn copy_of<T: Clone>(tree: &T) -> T {
    tree.clone()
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
