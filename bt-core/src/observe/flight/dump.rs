//! The layout of a dump.

use super::header::{Fnv, Header, VERSION};
use super::labels::Labels;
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
    mut sink: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut checksum = Fnv::EMPTY;
    let mut write = |bytes: &[u8]| {
        checksum = checksum.and(bytes);
        if bytes.is_empty() { Ok(()) } else { sink(bytes) }
    };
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
    write(MAGIC)?;
    for word in &words {
        write(&word.to_le_bytes())?;
    }
    if let Some(outline) = outline {
        let mut labels = Labels::START;
        while let Some(byte) = labels.next(outline) {
            write(&[byte])?;
        }
    }
    write(ring.tail.states.get(..header.nodes).unwrap_or_default())?;
    for reading in ring.tail.values.iter().take(values) {
        write(reading.bytes())?;
    }
    let [older, newer] = ring.records();
    write(older)?;
    write(newer)?;
    sink(&checksum.0.to_le_bytes())
}
