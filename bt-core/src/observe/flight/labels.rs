//! The bytes of an outline, one at a time, so that a stream can break off anywhere.

use crate::outline::{NodeInfo, Outline};

/// UTF-8 holds neither of these bytes.
pub const END_OF_TEXT: u8 = 0xff;
pub const END_OF_NODE: u8 = 0xfe;

/// A place in the bytes of an outline.
#[derive(Clone)]
pub struct Labels {
    index: usize,
    /// The node's entry has the two bytes of its depth, then its kind, then its texts.
    part: usize,
    offset: usize,
    node: Option<NodeInfo>,
}

impl Labels {
    pub const START: Self = Self { index: 0, part: 0, offset: 0, node: None };

    /// Only at the start or the end.
    pub const fn rewind(&mut self) {
        self.index = 0;
    }

    // A dump and a stream share it.
    #[inline(never)]
    pub fn next(&mut self, outline: Outline) -> Option<u8> {
        if self.part == 0 {
            self.node = outline.find_index(self.index);
        }
        let node = self.node.as_ref()?;
        let part = self.part;
        self.part += 1;
        let text = match part {
            0 | 1 => return depth(*node).get(part).copied(),
            2 => Some(node.kind().name()),
            _ => node.texts().get(part - 3).copied(),
        };
        let Some(text) = text else {
            (self.index, self.part) = (self.index + 1, 0);
            return Some(END_OF_NODE);
        };
        let Some(&byte) = text.as_bytes().get(self.offset) else {
            self.offset = 0;
            return Some(END_OF_TEXT);
        };
        (self.part, self.offset) = (part, self.offset + 1);
        Some(byte)
    }
}

#[expect(clippy::cast_possible_truncation, reason = "no tree that deep compiles")]
const fn depth(node: NodeInfo) -> [u8; 2] {
    (node.depth() as u16).to_le_bytes()
}
