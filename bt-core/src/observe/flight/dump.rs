//! The layout of a dump.

use super::header::{Fnv, Header, VERSION};
use super::labels::Labels;
use super::reading;
use super::ring::Ring;
use crate::outline::Outline;

/// The line ends show when a dump went through a channel for text.
const MAGIC: &[u8] = b"\x89BTR\r\n\x1a\n";

#[expect(clippy::cast_possible_truncation, reason = "times are split in two, and the rest fits")]
#[inline]
pub fn write<const NODES: usize, const BYTES: usize, const VALUES: usize, E>(
    header: &Header<VALUES>,
    outline: Option<Outline>,
    ring: &Ring<NODES, BYTES, VALUES>,
    sink: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut out = Hashed { sink, hash: Fnv::EMPTY };
    let (start, end, values) = (ring.tail.time, ring.now, header.values());
    let words = [
        VERSION.into(),
        u32::from(outline.is_some()) | (values as u32) << 16,
        header.fingerprint,
        header.nodes as u32,
        header.hz,
        ring.len() as u32,
        start as u32,
        (start >> 32) as u32,
        end as u32,
        (end >> 32) as u32,
    ];
    out.write(MAGIC)?;
    for word in &words {
        out.write(&word.to_le_bytes())?;
    }
    if let Some(outline) = outline {
        let mut labels = Labels::START;
        while let Some(byte) = labels.next(outline) {
            out.write(&[byte])?;
        }
    }
    out.write(ring.tail.states.get(..header.nodes).unwrap_or_default())?;
    for value in ring.tail.values.iter().take(values) {
        out.write(reading::bytes(value))?;
    }
    let [older, newer] = ring.records();
    out.write(older)?;
    out.write(newer)?;
    out.write(&out.hash.0.to_le_bytes())
}

struct Hashed<F> {
    sink: F,
    hash: Fnv,
}

impl<E, F: FnMut(&[u8]) -> Result<(), E>> Hashed<F> {
    // One copy of the hash and of the sink, for all the parts of a dump.
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), E> {
        self.hash = self.hash.and(bytes);
        if bytes.is_empty() { Ok(()) } else { (self.sink)(bytes) }
    }
}
