//! Takes bytes apart, for dumps and streams alike.

/// The bytes that are left.
pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn up_to(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.up_to(N).try_into().ok()
    }

    pub fn word(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn until(&mut self, end: u8) -> Option<&'a [u8]> {
        let taken = self.up_to(self.0.iter().position(|&byte| byte == end)?);
        self.up_to(1);
        Some(taken)
    }

    pub fn number(&mut self) -> Option<u64> {
        leb128::read::unsigned(&mut self.0).ok()
    }
}

/// 32-bit FNV-1a.
#[derive(Clone, Copy)]
pub struct Fnv(pub u32);

impl Fnv {
    pub const EMPTY: Self = Self(0x811c_9dc5);

    pub fn of(bytes: &[u8]) -> u32 {
        Self::EMPTY.and(bytes).0
    }

    pub fn and(self, bytes: &[u8]) -> Self {
        let step = |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self(bytes.iter().fold(self.0, step))
    }
}
