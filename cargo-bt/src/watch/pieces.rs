//! Puts an outline together from the frames that arrive, over as many repeats as it takes.

use anyhow::{Result, ensure};

use crate::replay::dump::VERSION;
use crate::replay::input::{Fnv, Input};
use crate::replay::outline::{Identity, Outline};

const LIMIT: usize = 2 << 20;

pub struct Pieces {
    bytes: Vec<Option<u8>>,
    /// The bytes up to the first that is missing, and their hash.
    whole: Vec<u8>,
    hash: Fnv,
}

impl Pieces {
    pub fn new() -> Self {
        Self { bytes: Vec::new(), whole: Vec::new(), hash: Fnv::EMPTY }
    }

    /// Gives the outline when this piece completes it.
    pub fn add(&mut self, offset: usize, piece: &[u8], tree: Identity) -> Result<Option<Outline>> {
        let end = offset.saturating_add(piece.len());
        ensure!(end <= LIMIT, "the stream's outline is larger than {} MiB", LIMIT >> 20);
        self.bytes.resize(self.bytes.len().max(end), None);
        self.bytes.splice(offset..end, piece.iter().copied().map(Some));
        while let Some(&Some(byte)) = self.bytes.get(self.whole.len()) {
            self.whole.push(byte);
            self.hash = self.hash.and(&[byte]);
            if self.hash.0 == tree.fingerprint {
                return Outline::read(&mut Input(&self.whole), VERSION, tree);
            }
        }
        Ok(None)
    }
}
