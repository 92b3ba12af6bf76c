//! The records: each a LEB128 number, with a code in its low bits and a node or a time above them.

use crate::{Event, NodeId, Observer, Status};

const CODE_BITS: u32 = 3;
const CODE_MASK: u8 = (1 << CODE_BITS) - 1;
/// Set in every byte of a number but the last.
const MORE: u8 = 0x80;

/// As a node's state, this code means that it has never run.
const TIME_PASSES: u8 = 0;
const STARTED: u8 = 1;
const SUCCEEDED: u8 = 2;
const FAILED: u8 = 3;
const HALTING: u8 = 4;
const HALTED: u8 = 5;

#[derive(Clone)]
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Ring<const NODES: usize, const BYTES: usize> {
    /// The latest time given, without its wraps.
    now: u64,
    /// The time of the newest record.
    newest: u64,
    /// The time before the oldest record.
    start: u64,
    /// Where the oldest record begins.
    oldest: usize,
    len: usize,
    /// Each node's code before the oldest record.
    states: [u8; NODES],
    bytes: [u8; BYTES],
}

impl<const NODES: usize, const BYTES: usize> Ring<NODES, BYTES> {
    pub const fn new() -> Self {
        // A record takes up to 10 bytes, and must not push out its own beginning.
        const { assert!(BYTES >= 16, "a `FlightRecorder` needs at least 16 bytes") };
        let (states, bytes) = ([0; NODES], [0; BYTES]);
        Self { now: 0, newest: 0, start: 0, oldest: 0, len: 0, states, bytes }
    }

    #[expect(clippy::cast_possible_truncation, reason = "the low half is the counter's last value")]
    pub fn set_time(&mut self, now: u32) {
        self.now = self.now.wrapping_add(now.wrapping_sub(self.now as u32).into());
    }

    pub const fn len(&self) -> usize {
        self.len
    }

    /// The first and the last time that it covers.
    pub const fn span(&self) -> [u64; 2] {
        [self.start, self.now]
    }

    pub const fn states(&self) -> &[u8] {
        &self.states
    }

    /// The records, oldest first, in two pieces.
    pub fn records(&self) -> [&[u8]; 2] {
        let end = self.oldest + self.len;
        let older = self.bytes.get(self.oldest..end.min(BYTES));
        let newer = self.bytes.get(..end.saturating_sub(BYTES));
        [older.unwrap_or_default(), newer.unwrap_or_default()]
    }

    #[expect(clippy::cast_possible_truncation, reason = "it takes seven bits at a time")]
    fn push(&mut self, code: u8, value: u64) {
        let mut rest = value << CODE_BITS | u64::from(code);
        loop {
            if self.len == BYTES {
                self.drop_oldest();
            }
            let low = rest as u8 & !MORE;
            rest >>= 7;
            if let Some(slot) = self.bytes.get_mut(Self::wrap(self.oldest + self.len)) {
                *slot = if rest == 0 { low } else { low | MORE };
            }
            self.len += 1;
            if rest == 0 {
                return;
            }
        }
    }

    /// Folds the oldest record into `start` or `states`.
    #[expect(clippy::cast_possible_truncation, reason = "a node's index came from a `usize`")]
    fn drop_oldest(&mut self) {
        let (mut record, mut shift) = (0_u64, 0);
        while let Some(&byte) = self.bytes.get(self.oldest) {
            self.oldest = Self::wrap(self.oldest + 1);
            self.len -= 1;
            record |= u64::from(byte & !MORE).wrapping_shl(shift);
            shift += 7;
            if byte & MORE == 0 {
                break;
            }
        }
        let (code, value) = (record as u8 & CODE_MASK, record >> CODE_BITS);
        if code == TIME_PASSES {
            self.start = self.start.wrapping_add(value);
        } else if let Some(state) = self.states.get_mut(value as usize) {
            *state = code;
        }
    }

    /// Not `%`, which is a library call on a core without division.
    const fn wrap(index: usize) -> usize {
        if index < BYTES { index } else { index - BYTES }
    }
}

/// It expects the events that `ChangesOnly` passes on.
impl<const NODES: usize, const BYTES: usize> Observer for Ring<NODES, BYTES> {
    fn on_event(&mut self, node: NodeId, event: Event) {
        if self.now != self.newest {
            self.push(TIME_PASSES, self.now.wrapping_sub(self.newest));
            self.newest = self.now;
        }
        let code = match event {
            Event::Started | Event::Returned(Status::Running) => STARTED,
            Event::Returned(Status::Success) => SUCCEEDED,
            Event::Returned(Status::Failure) => FAILED,
            Event::Halting => HALTING,
            Event::Halted => HALTED,
            Event::Suspended | Event::Resumed => return,
        };
        self.push(code, node.0 as u64);
    }
}
