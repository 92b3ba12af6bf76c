//! What `bt!` writes for a tree that takes snapshots.

use super::codec::{Codec, Job, Standing};
use super::members::Members;
use crate::runtime::marks::Mark;
use crate::runtime::node::Rooted;

/// A tree that takes snapshots. `bt!` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` takes no snapshots",
    label = "a tree pays for snapshots only if it asks for them",
    note = "give it `#[derive(Clone, Serialize, Deserialize)]`, and its subtrees too"
)]
pub trait Saved: Rooted + Clone {
    /// What changes as it runs.
    type State: Members;
    /// What it was made from. Only a subtree that is made at its start has that saved.
    type Parts: Clone;

    /// Of its outline and clock rate, and those of its subtrees.
    fn fingerprint() -> u32;

    /// Saves a tree whose timers stand still, or loads an idle one. It may spoil the source, and
    /// after an error both.
    fn exchange(&mut self, state: &mut Self::State, job: &mut Job, standing: Standing);

    fn keep_mark(&mut self, mark: Mark);

    fn parts(&mut self) -> Self::Parts;

    /// An idle tree with the values of `state`, unless that lacks one.
    fn assemble(parts: &Self::Parts, state: &Self::State) -> Option<Self>;
}

/// Adds a number to a fingerprint.
#[inline]
#[must_use]
pub const fn fingerprint_with(fingerprint: u32, number: u32) -> u32 {
    const FNV_PRIME: u32 = 0x0100_0193;
    (fingerprint.rotate_left(5) ^ number).wrapping_mul(FNV_PRIME)
}

/// What a subtree that is made at its start has in a snapshot. It has parts only while it runs.
pub type Made<T> = (Option<<T as Saved>::Parts>, <T as Saved>::State);

/// Saves the `own` subtree of that kind, or gives the one to load.
#[inline(never)]
pub fn exchange_made<T: Saved>(
    codec: &mut Codec<'_>,
    standing: Standing,
    own: Option<T>,
    (parts, state): &mut Made<T>,
) -> Option<T> {
    let tree = own.or_else(|| T::assemble(parts.as_ref()?, state));
    codec.require(tree.is_some() == (standing != Standing::Idle));
    let mut tree = tree?;
    *parts = Some(tree.parts());
    tree.exchange(state, codec.job(), standing);
    Some(tree)
}
