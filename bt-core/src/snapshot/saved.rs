//! What `bt!` writes for a tree that takes snapshots.

use core::marker::PhantomData;

use super::codec::{Codec, Standing};
use super::members::{Members, Words};
use crate::runtime::node::Rooted;

/// A tree that takes snapshots. `bt!` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` takes no snapshots",
    label = "a tree pays for snapshots only if it asks for them",
    note = "give it `#[derive(Clone, Serialize, Deserialize)]`, and its subtrees too"
)]
pub trait Saved: Rooted + Clone {
    /// Room for its numbers, and those of its subtrees.
    type Words: Words + Members + Copy;
    /// The user's values that change as it runs.
    type State: Members;
    /// What it was made from. Only a subtree that is made at its start has that saved.
    type Parts: Clone;

    /// The most numbers that it takes.
    const WORDS: usize;

    /// Of its outline and clock rate, and those of its subtrees.
    fn fingerprint() -> u32;

    /// Saves a tree, or loads an idle one. It may spoil the source, and after an error both.
    fn exchange(&mut self, state: &mut Self::State, codec: &mut Codec<'_>, standing: Standing);

    fn parts(&mut self) -> Self::Parts;

    /// An idle tree with the values of `state`, unless that lacks one.
    fn assemble(parts: &Self::Parts, state: &Self::State) -> Option<Self>;
}

/// Names the room for the numbers of a generic tree, from its own and its subtrees'.
pub trait Worded {
    type Words;
}

pub struct WordsOf<T>(PhantomData<T>);

impl<T: Saved> Worded for WordsOf<T> {
    type Words = T::Words;
}

impl<const N: usize> Worded for [u32; N] {
    type Words = Self;
}

impl<A: Worded, B: Worded> Worded for (A, B) {
    type Words = (A::Words, B::Words);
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
    own: Option<&mut T>,
    (parts, state): &mut Made<T>,
    codec: &mut Codec<'_>,
    standing: Standing,
) -> Option<T> {
    let mut loaded = None;
    let tree = if let Some(tree) = own {
        *parts = Some(tree.parts());
        Some(tree)
    } else {
        loaded = parts.as_ref().and_then(|parts| T::assemble(parts, state));
        loaded.as_mut()
    };
    codec.require(tree.is_some() == (standing != Standing::IDLE));
    tree?.exchange(state, codec, standing);
    loaded
}
