//! What a recorder knows of its tree. The compiler works it out, so the program needs no labels.

use super::labels::{END_OF_NODE, END_OF_TEXT};
use crate::outline::Kind;
use crate::outline::shape::{Row, Shape, Text};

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
    values: usize,
    /// The index of the `Watch` node that each value belongs to, in order.
    owners: [usize; VALUES],
}

impl<const VALUES: usize> Header<VALUES> {
    pub const fn new(shape: &Shape) -> Self {
        assert!(VALUES <= 0xffff, "a `FlightRecorder` holds at most 65,535 values");
        let mut owners = [NO_OWNER; VALUES];
        let mut survey = Survey { hash: Fnv::EMPTY, nodes: 0, free: &mut owners };
        survey.add_tree(shape, 0, true);
        let (fingerprint, nodes, values) =
            (survey.hash.0, survey.nodes, VALUES - survey.free.len());
        Self { fingerprint, nodes, hz: 0, values, owners }
    }

    /// How many values the tree has.
    pub const fn values(&self) -> usize {
        if VALUES == 0 { 0 } else { self.values }
    }

    /// The place of a node's value among all those of the tree.
    pub fn slot(&self, node: usize, index: usize) -> Option<usize> {
        let slot = self.owners.iter().position(|&owner| owner == node)?.checked_add(index)?;
        (self.owners.get(slot) == Some(&node)).then_some(slot)
    }
}

/// One pass over a tree's rows. Finding each node by its index would take more steps than the
/// compiler allows a constant, from about a thousand nodes.
struct Survey<'a> {
    hash: Fnv,
    nodes: usize,
    /// The owners that are yet to be filled in.
    free: &'a mut [usize],
}

impl Survey<'_> {
    /// An embedded tree's root is its host's `SubTree` row, so it has none of its own.
    #[expect(clippy::indexing_slicing, reason = "only the compiler runs it")]
    #[expect(clippy::cast_possible_truncation, reason = "no tree that deep compiles")]
    const fn add_tree(&mut self, shape: &Shape, root_depth: u16, has_root: bool) {
        // The ends of the rows above this one. A `bt!` has far fewer levels.
        let (mut ends, mut above, mut row) = ([0; 256], 0, 0);
        while row < shape.rows.len() {
            while above > 0 && ends[above - 1] <= row {
                above -= 1;
            }
            let (depth, (end, subtree)) = (root_depth + above as u16, shape.links[row]);
            if row > 0 || has_root {
                self.add_node(shape.rows[row], depth);
            }
            if matches!(shape.rows[row].0, Kind::SubTree) {
                self.add_tree(shape.subtrees[subtree as usize], depth, false);
            }
            ends[above] = end as usize;
            (above, row) = (above + 1, row + 1);
        }
    }

    const fn add_node(&mut self, (kind, mut texts): Row, depth: u16) {
        let mut hash = self.hash.and(&depth.to_le_bytes());
        hash = hash.and(kind.name().as_bytes()).and(&[END_OF_TEXT]);
        let mut place = 0;
        while let [text, later @ ..] = texts {
            hash = hash.and(text.as_bytes()).and(&[END_OF_TEXT]);
            if place >= Text::ValueNames as usize {
                self.add_value();
            }
            (texts, place) = (later, place + 1);
        }
        (self.hash, self.nodes) = (hash.and(&[END_OF_NODE]), self.nodes + 1);
    }

    #[allow(clippy::mem_replace_with_default, reason = "`take` is not `const`")]
    const fn add_value(&mut self) {
        let [owner, rest @ ..] = core::mem::replace(&mut self.free, &mut []) else {
            panic!(
                "the tree's `Watch` nodes have more values than this `FlightRecorder` holds; raise \
                 its third parameter, as in `FlightRecorder<NODES, BYTES, 4>`"
            )
        };
        (*owner, self.free) = (self.nodes, rest);
    }
}

/// 32-bit FNV-1a: a few instructions without a table, which also run at compile time.
#[derive(Clone, Copy)]
pub struct Fnv(pub u32);

impl Fnv {
    pub const EMPTY: Self = Self(0x811c_9dc5);

    #[expect(clippy::cast_possible_truncation, reason = "the product wraps")]
    pub const fn and(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, later @ ..] = bytes {
            // Not `wrapping_mul`, since each call counts against the compiler's limit on steps.
            self.0 = ((self.0 ^ *byte as u32) as u64 * 0x0100_0193) as u32;
            bytes = later;
        }
        self
    }
}
