//! The records: each a LEB128 number, with a code in its low bits and a node or a time above them.

use crate::{Event, Status};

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
/// A reading follows the number.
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
