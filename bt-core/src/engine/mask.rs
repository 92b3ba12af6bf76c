//! Sets of running children.

use core::ops::Range;

use super::pass::{Edge, Selection};

/// One bit a child, in `N` words.
#[derive(Clone, Copy)]
pub struct Bits<W, const N: usize>([W; N]);

pub trait Mask: Selection + Copy {
    const EMPTY: Self;

    /// The children before the index `end`.
    fn before(end: usize) -> Self;
    fn set(&mut self, index: usize, member: bool);
    #[must_use]
    fn and(self, other: Self) -> Self;
    #[must_use]
    fn or(self, other: Self) -> Self;
    fn any(&self, range: Range<usize>) -> bool;
    fn is_empty(&self) -> bool;

    #[inline(always)]
    fn contains(&self, index: usize) -> bool {
        self.any(index..index + 1)
    }

    /// Testing a few children as a group first would cost more than it saves.
    #[inline(always)]
    fn may_have(&self, range: Range<usize>) -> bool {
        matches!(range.len(), 2..=4) || self.any(range)
    }
}

macro_rules! masks {
    ($($word:ty),*) => {$(
        impl<const N: usize> Mask for Bits<$word, N> {
            const EMPTY: Self = Self([0; N]);

            #[inline(always)]
            fn before(end: usize) -> Self {
                const WIDTH: usize = <$word>::BITS as usize;
                let mut words = [0; N];
                for (index, word) in words.iter_mut().enumerate() {
                    *word = match end.saturating_sub(index * WIDTH) {
                        bits @ ..WIDTH => (1 << bits) - 1,
                        _ => <$word>::MAX,
                    };
                }
                Self(words)
            }

            #[inline(always)]
            fn and(mut self, other: Self) -> Self {
                for (word, other) in self.0.iter_mut().zip(other.0) {
                    *word &= other;
                }
                self
            }

            #[inline(always)]
            fn or(mut self, other: Self) -> Self {
                for (word, other) in self.0.iter_mut().zip(other.0) {
                    *word |= other;
                }
                self
            }

            #[inline(always)]
            fn set(&mut self, index: usize, member: bool) {
                const WIDTH: usize = <$word>::BITS as usize;
                if let Some(word) = self.0.get_mut(index / WIDTH) {
                    let bit = 1 << (index % WIDTH);
                    *word = if member { *word | bit } else { *word & !bit };
                }
            }

            #[inline(always)]
            fn any(&self, range: Range<usize>) -> bool {
                let from_start = Self(Self::before(range.start).0.map(|word| !word));
                !self.and(Self::before(range.end).and(from_start)).is_empty()
            }

            #[inline(always)]
            fn is_empty(&self) -> bool {
                self.0.iter().all(|&word| word == 0)
            }
        }

        impl<const N: usize> Selection for Bits<$word, N> {
            #[inline(always)]
            fn in_front(&self, start: Edge, end: Edge) -> bool {
                self.may_have(start.index..end.index)
            }

            #[inline(always)]
            fn in_back(&self, start: Edge, end: Edge) -> bool {
                self.may_have(start.index..end.index)
            }
        }
    )*};
}

masks!(u8, u16, u32);
