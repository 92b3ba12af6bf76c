//! A value as it is stored: a byte with its type and length, and then that many bytes.

use crate::Value;

const LONGEST_TEXT: usize = 64;
const TEXT: u8 = 0x80;
pub const SIZE: usize = 1 + LONGEST_TEXT;

/// Room for any reading. Zeros are that of a value which has not been read yet.
pub type Reading = [u8; SIZE];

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
            let text = (0..=LONGEST_TEXT).rev().find_map(|end| text.get(..end)).unwrap_or_default();
            return (TEXT | text.len() as u8, text.as_bytes());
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
    (first & if first < TEXT { 0x0f } else { !TEXT }) as usize
}

/// The part of the room that is in use.
// A dump and a stream share it.
#[inline(never)]
pub fn bytes(reading: &Reading) -> &[u8] {
    let [first, ..] = *reading;
    reading.get(..=length(first)).unwrap_or_default()
}
