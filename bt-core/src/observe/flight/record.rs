//! The records: each a LEB128 number, with a code in its low bits and a node or a time above them.

use crate::{Event, Status, Value};

pub const CODE_BITS: u32 = 3;
/// A code that has these bits in its low three goes on for two more.
pub const LONG: u8 = 6;
pub const LONG_CODE_BITS: u32 = 5;
/// Set in every byte of a number but the last.
pub const MORE: u8 = 0x80;

/// As a node's state, this code means that it has never run.
pub const TIME_PASSES: u8 = 0;
const STARTED: u8 = 1;
const SUCCEEDED: u8 = 2;
const FAILED: u8 = 3;
const HALTING: u8 = 4;
const HALTED: u8 = 5;
const GAVE_ERROR: u8 = LONG;
const SUSPENDED: u8 = LONG | 1 << CODE_BITS;
const RESUMED: u8 = LONG | 2 << CODE_BITS;
/// A [`Reading`] follows the number.
pub const VALUE: u8 = 7;

/// The record of an event that `ChangesOnly` has passed on.
pub const fn of_event(node: usize, event: Event, has_error: bool) -> u32 {
    let code = match event {
        _ if has_error => GAVE_ERROR,
        Event::Started | Event::Returned(Status::Running) => STARTED,
        Event::Returned(Status::Success) => SUCCEEDED,
        Event::Returned(Status::Failure) => FAILED,
        Event::Halting => HALTING,
        Event::Halted => HALTED,
        Event::Suspended => SUSPENDED,
        Event::Resumed => RESUMED,
    };
    #[expect(clippy::cast_possible_truncation, reason = "no tree that large compiles")]
    let node = node as u32;
    node << if code < LONG { CODE_BITS } else { LONG_CODE_BITS } | code as u32
}

/// Gives `push` the bytes of a LEB128 number.
#[expect(clippy::cast_possible_truncation, reason = "it takes seven bits at a time")]
#[inline]
pub fn write_number(mut rest: u64, mut push: impl FnMut(u8)) {
    loop {
        let low = rest as u8 & !MORE;
        rest >>= 7;
        push(if rest == 0 { low } else { low | MORE });
        if rest == 0 {
            return;
        }
    }
}

/// A value as it is stored: a byte with its type and length, and then that many bytes.
#[derive(Clone, Copy)]
pub struct Reading(pub [u8; Self::SIZE]);

impl Reading {
    const LONGEST_TEXT: usize = 64;
    pub const SIZE: usize = 1 + Self::LONGEST_TEXT;
    /// That of a value which has not been read yet.
    pub const UNKNOWN: Self = Self([0; Self::SIZE]);
    const TEXT: u8 = 0x80;

    /// The first byte of a value's reading, and the rest. `number` is room for the rest.
    #[expect(clippy::cast_possible_truncation, reason = "a length is at most 64")]
    pub fn parts<'a>(value: Value<'a>, number: &'a mut [u8; 8]) -> (u8, &'a [u8]) {
        let (kind, bits) = match value {
            Value::None => (0x10, 0),
            Value::Bool(value) => (0x20, value.into()),
            Value::Unsigned(value) => (0x30, value),
            #[expect(clippy::cast_sign_loss, reason = "the sign moves to the lowest bit")]
            Value::Signed(value) => (0x40, (value << 1 ^ value >> 63) as u64),
            Value::F32(value) => (0x50, value.to_bits().into()),
            Value::F64(value) => (0x60, value.to_bits()),
            Value::Text(text) => {
                let mut cuts = (0..=Self::LONGEST_TEXT).rev();
                let text = cuts.find_map(|end| text.get(..end)).unwrap_or_default();
                return (Self::TEXT | text.len() as u8, text.as_bytes());
            }
        };
        *number = bits.to_le_bytes();
        let mut bytes = number.as_slice();
        while let [lower @ .., 0] = bytes {
            bytes = lower;
        }
        (kind | bytes.len() as u8, bytes)
    }

    /// How many bytes follow the first.
    pub const fn length(first: u8) -> usize {
        (first & if first < Self::TEXT { 0x0f } else { !Self::TEXT }) as usize
    }

    pub fn bytes(&self) -> &[u8] {
        let [first, ..] = self.0;
        self.0.get(..=Self::length(first)).unwrap_or_default()
    }
}
