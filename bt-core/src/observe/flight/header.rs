//! What a recorder knows of its tree. The compiler works it out, so the program needs no labels.

use super::labels::{END_OF_NODE, END_OF_TEXT, depth};
use crate::outline::Outline;

/// Of both the dump and the stream. Any change to either needs a new one, and new samples in
/// cargo-bt.
pub const VERSION: u8 = 2;
const NO_OWNER: usize = usize::MAX;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Header<const VALUES: usize> {
    /// The hash of the bytes that `Labels` gives.
    pub fingerprint: u32,
    pub nodes: usize,
    pub hz: u32,
    /// The index of the `Watch` node that each value belongs to, in order.
    owners: [usize; VALUES],
}

impl<const VALUES: usize> Header<VALUES> {
    pub const fn new(outline: Outline) -> Self {
        assert!(VALUES <= 0xffff, "a `FlightRecorder` holds at most 65,535 values");
        let mut owners = [NO_OWNER; VALUES];
        let mut free: &mut [usize] = &mut owners;
        let (mut hash, mut index) = (Fnv::EMPTY, 0);
        while let Some(node) = outline.find_index(index) {
            hash = hash.and(&depth(node)).and(node.kind().name().as_bytes()).and(&[END_OF_TEXT]);
            let mut texts = node.texts();
            while let [text, later @ ..] = texts {
                hash = hash.and(text.as_bytes()).and(&[END_OF_TEXT]);
                texts = later;
            }
            hash = hash.and(&[END_OF_NODE]);

            let mut names = node.value_names();
            while let [_, later @ ..] = names {
                let [owner, rest @ ..] = free else {
                    panic!(
                        "the tree's `Watch` nodes have more values than this `FlightRecorder` \
                         holds; raise its third parameter, as in `FlightRecorder<NODES, BYTES, 4>`"
                    )
                };
                *owner = index;
                (free, names) = (rest, later);
            }
            index += 1;
        }
        Self { fingerprint: hash.0, nodes: index, hz: 0, owners }
    }

    /// How many values the tree has.
    pub fn values(&self) -> usize {
        self.owners.iter().filter(|&&owner| owner != NO_OWNER).count()
    }

    /// The place of a node's value among all those of the tree.
    pub fn slot(&self, node: usize, index: usize) -> Option<usize> {
        let slot = self.owners.iter().position(|&owner| owner == node)?.checked_add(index)?;
        (self.owners.get(slot) == Some(&node)).then_some(slot)
    }
}

/// 32-bit FNV-1a: a few instructions without a table, which also run at compile time.
#[derive(Clone, Copy)]
pub struct Fnv(pub u32);

impl Fnv {
    pub const EMPTY: Self = Self(0x811c_9dc5);

    pub const fn and(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, later @ ..] = bytes {
            self.0 = (self.0 ^ *byte as u32).wrapping_mul(0x0100_0193);
            bytes = later;
        }
        self
    }
}
