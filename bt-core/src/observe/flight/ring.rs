//! The ring of records. What gives way to newer ones is folded into its tail.

use core::num::NonZeroUsize;

use super::cursor::{Cursor, wrap};
use super::reading;
use super::record::{self, CODE_BITS, TIME_PASSES, VALUE};
use crate::{Event, NodeId, Observer, Value};

/// The most that the number before a reading takes, for 65,535 values.
const LONGEST_SLOT: usize = 3;

#[derive(Clone)]
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Ring<const NODES: usize, const BYTES: usize, const VALUES: usize> {
    /// The failure that comes next is for an `Err`.
    has_error: bool,
    /// The position after the newest record.
    pub head: u32,
    /// The latest time given, without its wraps.
    pub now: u64,
    /// The time of the newest record.
    newest: u64,
    /// Before the oldest record.
    pub tail: Cursor<NODES, VALUES>,
    /// One more than the index of each value's latest reading, unless that is in the tail.
    readings: [Option<NonZeroUsize>; VALUES],
    pub bytes: [u8; BYTES],
}

impl<const NODES: usize, const BYTES: usize, const VALUES: usize> Ring<NODES, BYTES, VALUES> {
    pub const fn new() -> Self {
        // A number takes up to 10 bytes, and must not push out its own beginning.
        const { assert!(BYTES >= 16, "a `FlightRecorder` needs at least 16 bytes") };
        let (tail, readings, bytes) = (Cursor::START, [None; VALUES], [0; BYTES]);
        Self { has_error: false, head: 0, now: 0, newest: 0, tail, readings, bytes }
    }

    #[expect(clippy::cast_possible_truncation, reason = "the low half is the counter's last value")]
    pub fn set_time(&mut self, now: u32) {
        self.now = self.now.wrapping_add(now.wrapping_sub(self.now as u32).into());
    }

    pub const fn len(&self) -> usize {
        self.head.wrapping_sub(self.tail.position) as usize
    }

    /// The records, oldest first, in two pieces.
    pub fn records(&self) -> [&[u8]; 2] {
        let end = self.tail.index + self.len();
        let older = self.bytes.get(self.tail.index..end.min(BYTES));
        let newer = self.bytes.get(..end.saturating_sub(BYTES));
        [older.unwrap_or_default(), newer.unwrap_or_default()]
    }

    /// Records a value, if it has changed.
    pub fn push_value(&mut self, slot: usize, value: Value<'_>) {
        let mut number = [0; 8];
        let (first, rest) = reading::parts(value, &mut number);
        let reading = || core::iter::once(first).chain(rest.iter().copied());
        if reading().enumerate().all(|(offset, byte)| self.latest(slot, offset) == Some(byte)) {
            return;
        }
        self.push_time();
        if LONGEST_SLOT + 1 + rest.len() > BYTES {
            return self.push_into_tail(slot, reading());
        }
        self.push_number((slot as u64) << CODE_BITS | u64::from(VALUE));
        let start = self.next_index();
        reading().for_each(|byte| self.push(byte));
        if let Some(latest) = self.readings.get_mut(slot) {
            *latest = NonZeroUsize::new(start + 1);
        }
    }

    /// A byte of a value's latest reading.
    fn latest(&self, slot: usize, offset: usize) -> Option<u8> {
        match self.readings.get(slot)? {
            Some(start) => self.bytes.get(wrap::<BYTES>(start.get() - 1 + offset)).copied(),
            None => self.tail.values.get(slot)?.get(offset).copied(),
        }
    }

    /// A text that is longer than the ring pushes everything out, and then itself.
    fn push_into_tail(&mut self, slot: usize, reading: impl Iterator<Item = u8>) {
        while self.len() > 0 {
            self.drop_oldest();
        }
        let stored = self.tail.values.get_mut(slot).into_iter().flatten();
        stored.zip(reading).for_each(|(stored, byte)| *stored = byte);
        // A stream must see that it has missed something.
        self.head = self.head.wrapping_add(1);
        self.tail.position = self.head;
    }

    fn push_time(&mut self) {
        if self.now != self.newest {
            let counts = self.now.wrapping_sub(self.newest);
            self.newest = self.now;
            self.push_number(counts << CODE_BITS | u64::from(TIME_PASSES));
        }
    }

    #[inline(never)]
    fn push_number(&mut self, number: u64) {
        record::write_number(number, |byte| self.push(byte));
    }

    fn push(&mut self, byte: u8) {
        if self.len() == BYTES {
            self.drop_oldest();
        }
        let index = self.next_index();
        if let Some(slot) = self.bytes.get_mut(index) {
            *slot = byte;
        }
        self.head = self.head.wrapping_add(1);
    }

    const fn next_index(&self) -> usize {
        wrap::<BYTES>(self.tail.index + self.len())
    }

    fn drop_oldest(&mut self) {
        let Some((slot, start)) = self.tail.advance(&self.bytes) else { return };
        if let Some(latest) = self.readings.get_mut(slot) {
            latest.take_if(|latest| latest.get() == start + 1);
        }
    }
}

/// It expects the events that `ChangesOnly` passes on.
impl<const NODES: usize, const BYTES: usize, const VALUES: usize> Observer
    for Ring<NODES, BYTES, VALUES>
{
    fn on_event(&mut self, node: NodeId, event: Event) {
        self.push_time();
        let has_error = core::mem::take(&mut self.has_error);
        self.push_number(record::of_event(node.0, event, has_error).into());
    }

    fn on_error(&mut self, _: NodeId) {
        self.has_error = true;
    }
}
