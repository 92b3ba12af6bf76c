//! Snapshots: what a named tree needs to go on after a reset.

pub mod codec;
mod error;
pub mod members;
pub mod saved;
#[cfg(feature = "serde")]
pub mod stored;

use core::fmt;
use core::time::Duration;

use codec::{Job, Standing};
pub use error::RestoreError;
use members::Members;
use saved::Saved;

use crate::Node;
use crate::runtime::marks::IDLE;
use crate::runtime::outermost::freeze;
use crate::runtime::root::restored;

/// The places, counts, times, locals and values of a tree `T`, from its `snapshot` method.
///
/// A named tree has that method, and `restore`, if it derives `Clone`, `Serialize` and `Deserialize`.
/// With the feature `serde`, a snapshot has those traits too.
#[must_use]
pub struct Snapshot<T: Saved> {
    fingerprint: [u8; 4],
    state: T::State,
}

impl<T: Saved> Snapshot<T> {
    #[inline]
    fn empty() -> Self {
        Self { fingerprint: T::fingerprint().to_le_bytes(), state: Members::empty() }
    }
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
    freeze(&mut copy, context).then_some(())?;
    let job = &mut Job::new(None);
    copy.exchange(&mut snapshot.state, job, Standing::Outermost);
    job.error().is_none().then_some(snapshot)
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
    let (mut copy, job) = (copy_of(tree), &mut Job::new(Some(passed)));
    copy.exchange(&mut snapshot.state.clone(), job, Standing::Outermost);
    job.error().map_or(Ok(()), Err)?;
    if copy.__mark() > IDLE {
        copy.keep_mark(restored::<T::Layout>(copy.__mark()));
    }
    *tree = copy;
    Ok(())
}

/// Saving and restoring share this code.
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
