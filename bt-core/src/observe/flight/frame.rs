//! One frame of a stream, as it is built and then as it is sent.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use super::{reading, record};

const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
/// The zero before a frame, and COBS's first distance.
const LEAD: usize = 2;
/// Where the records begin, the checksum, and the zero after it.
const TRAIL: usize = 6;
/// A number and a reading.
const LONGEST_RECORD: usize = 3 + reading::SIZE;
/// No more than this, so that COBS only ever replaces bytes.
const SIZE: usize = 255;

#[derive(Clone)]
#[repr(C)]
pub struct Frame {
    sent: usize,
    len: usize,
    bytes: [u8; SIZE],
}

impl Frame {
    pub const EMPTY: Self = Self { sent: 0, len: 0, bytes: [0; SIZE] };

    pub fn begin(&mut self, numbers: &[u32]) {
        (self.sent, self.len) = (0, LEAD);
        for &number in numbers {
            record::write_number(number.into(), |byte| self.push(byte));
        }
    }

    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether any one record still fits.
    pub const fn has_room(&self) -> bool {
        self.len <= SIZE - LONGEST_RECORD - TRAIL
    }

    #[inline(never)]
    pub fn push(&mut self, byte: u8) {
        if let Some(slot) = self.bytes.get_mut(self.len) {
            *slot = byte;
            self.len += 1;
        }
    }

    #[inline(never)]
    pub fn push_all(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.push(byte);
        }
    }

    /// Adds the checksum, and puts the frame between two zeros with none inside.
    #[expect(clippy::cast_possible_truncation, reason = "a frame is shorter than 256 bytes")]
    pub fn finish(&mut self, records_begin: usize) {
        self.push((records_begin - LEAD) as u8);
        let checksum = CHECKSUM.checksum(self.bytes.get(LEAD..self.len).unwrap_or_default());
        self.push_all(&checksum.to_le_bytes());
        // COBS, in place: each zero becomes the distance to the next.
        self.bytes[LEAD - 1] = 0;
        let mut distance = 0;
        for byte in self.bytes.get_mut(LEAD - 1..self.len).unwrap_or_default().iter_mut().rev() {
            distance += 1;
            if *byte == 0 {
                *byte = core::mem::take(&mut distance);
            }
        }
        self.push(0);
    }

    pub fn unsent(&self) -> &[u8] {
        self.bytes.get(self.sent..self.len).unwrap_or_default()
    }

    pub fn mark_sent(&mut self, count: usize) {
        self.sent = self.sent.saturating_add(count);
    }
}
