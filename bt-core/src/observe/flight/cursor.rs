//! A place in the ring, with all that the records before it have said.

use super::reading::{self, Reading};
use super::record::{CODE_BITS, LONG, LONG_CODE_BITS, MORE, TIME_PASSES, VALUE};

#[derive(Clone)]
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Cursor<const NODES: usize, const VALUES: usize> {
    pub time: u64,
    /// How many bytes of records lie before it. It wraps.
    pub position: u32,
    /// Where in the ring the next record begins.
    pub index: usize,
    /// The code of each node's latest record.
    pub states: [u8; NODES],
    pub values: [Reading; VALUES],
}

impl<const NODES: usize, const VALUES: usize> Cursor<NODES, VALUES> {
    pub const START: Self = Self {
        time: 0,
        position: 0,
        index: 0,
        states: [0; NODES],
        values: [[0; reading::SIZE]; VALUES],
    };

    /// Not `clone_from`, whose `memcpy` would take more flash than all the rest of a stream.
    pub fn jump_to(&mut self, other: &Self) {
        #[inline(never)]
        fn copy(to: &mut [u8], from: &[u8]) {
            to.iter_mut()
                .zip(from)
                .filter(|(to, from)| *to != *from)
                .for_each(|(to, from)| *to = *from);
        }
        (self.time, self.position, self.index) = (other.time, other.position, other.index);
        copy(&mut self.states, &other.states);
        if VALUES > 0 {
            copy(self.values.as_flattened_mut(), other.values.as_flattened());
        }
    }

    /// Moves past one record. For a value, it gives its slot and where its reading was.
    #[expect(clippy::cast_possible_truncation, reason = "an index came from a `usize`")]
    // Inlined into the loops that call it, it takes more flash.
    #[inline(never)]
    pub fn advance<const BYTES: usize>(&mut self, ring: &[u8; BYTES]) -> Option<(usize, usize)> {
        let (mut record, mut shift) = (0_u64, 0);
        loop {
            let byte = self.take(ring);
            record |= u64::from(byte & !MORE).wrapping_shl(shift);
            shift += 7;
            if byte & MORE == 0 {
                break;
            }
        }
        let low = record as u32;
        let bits = match low as u8 & ((1 << CODE_BITS) - 1) {
            TIME_PASSES => {
                self.time = self.time.wrapping_add(record >> CODE_BITS);
                return None;
            }
            VALUE if VALUES > 0 => return self.take_reading((low >> CODE_BITS) as usize, ring),
            LONG => LONG_CODE_BITS,
            _ => CODE_BITS,
        };
        *self.states.get_mut((low >> bits) as usize)? = (low & ((1 << bits) - 1)) as u8;
        None
    }

    fn take_reading<const BYTES: usize>(
        &mut self,
        slot: usize,
        ring: &[u8; BYTES],
    ) -> Option<(usize, usize)> {
        let start = self.index;
        for offset in 0..=reading::length(*ring.get(start)?) {
            let byte = self.take(ring);
            *self.values.get_mut(slot)?.get_mut(offset)? = byte;
        }
        Some((slot, start))
    }

    fn take<const BYTES: usize>(&mut self, ring: &[u8; BYTES]) -> u8 {
        let byte = ring.get(self.index).copied().unwrap_or_default();
        self.index = wrap::<BYTES>(self.index + 1);
        self.position = self.position.wrapping_add(1);
        byte
    }
}

/// Not `%`, which is a library call on a core without division.
pub const fn wrap<const BYTES: usize>(index: usize) -> usize {
    if index < BYTES { index } else { index - BYTES }
}
