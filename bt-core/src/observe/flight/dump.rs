//! The layout of a dump. Any change to it needs a new version, and a new sample in cargo-bt.

use super::ring::Ring;
use crate::outline::shape::Text;
use crate::outline::{NodeInfo, Outline};

/// The line ends show when a dump went through a channel for text.
const MAGIC: &[u8] = b"\x89BTR\r\n\x1a\n";
const VERSION: u32 = 1;
/// UTF-8 never holds this byte.
const END_OF_TEXT: &[u8] = &[0xff];

#[derive(Clone)]
pub struct Header {
    pub fingerprint: u32,
    pub nodes: usize,
    pub hz: u32,
}

#[expect(clippy::cast_possible_truncation, reason = "times are split in two, and the rest fits")]
#[inline]
pub fn write<const NODES: usize, const BYTES: usize, E>(
    header: &Header,
    outline: Option<Outline>,
    ring: &Ring<NODES, BYTES>,
    mut sink: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut checksum = Fnv::EMPTY;
    let mut write = |bytes: &[u8]| {
        checksum = checksum.and(bytes);
        if bytes.is_empty() { Ok(()) } else { sink(bytes) }
    };
    let [start, end] = ring.span();
    let words = [
        VERSION,
        outline.is_some().into(),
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
        for node in outline.nodes() {
            write(&depth(node))?;
            for text in texts(node) {
                write(text.as_bytes())?;
                write(END_OF_TEXT)?;
            }
        }
    }
    let [older, newer] = ring.records();
    write(ring.states().get(..header.nodes).unwrap_or_default())?;
    write(older)?;
    write(newer)?;
    sink(&checksum.0.to_le_bytes())
}

/// The hash of the bytes that `write` gives for the outline.
pub const fn fingerprint(outline: Outline) -> u32 {
    let (mut hash, mut index) = (Fnv::EMPTY, 0);
    while let Some(node) = outline.find_index(index) {
        hash = hash.and(&depth(node));
        let texts = texts(node);
        let mut rest = texts.as_slice();
        while let [text, later @ ..] = rest {
            hash = hash.and(text.as_bytes()).and(END_OF_TEXT);
            rest = later;
        }
        index += 1;
    }
    hash.0
}

#[expect(clippy::cast_possible_truncation, reason = "no tree that deep compiles")]
const fn depth(node: NodeInfo) -> [u8; 2] {
    (node.depth() as u16).to_le_bytes()
}

const fn texts(node: NodeInfo) -> [&'static str; 5] {
    let (arguments, pattern) = (node.text(Text::Arguments), node.text(Text::Pattern));
    [node.kind().name(), node.label(), arguments, pattern, node.text(Text::TypeName)]
}

/// 32-bit FNV-1a: a few instructions without a table, which also run at compile time.
#[derive(Clone, Copy)]
struct Fnv(u32);

impl Fnv {
    const EMPTY: Self = Self(0x811c_9dc5);

    const fn and(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, later @ ..] = bytes {
            self.0 = (self.0 ^ *byte as u32).wrapping_mul(0x0100_0193);
            bytes = later;
        }
        self
    }
}
