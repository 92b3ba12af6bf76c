//! Sets of running children.

use core::ops::Range;

use super::pass::Selection;

/// One bit a child, in `N` words.
#[derive(Clone, Copy)]
pub struct Bits<W, const N: usize>([W; N]);

pub trait Mask: Selection + Copy {
    const EMPTY: Self;
    const FULL: Self;

    fn set(&mut self, index: usize, member: bool);
    fn any(&self, range: Range<usize>) -> bool;
    fn is_empty(&self) -> bool;

    #[inline]
    fn contains(&self, index: usize) -> bool {
        self.any(index..index + 1)
    }

    /// Testing a few children as a group first would cost more than it saves.
    #[inline]
    fn may_have(&self, range: Range<usize>) -> bool {
        matches!(range.len(), 2..=4) || self.any(range)
    }
}

macro_rules! masks {
    ($($word:ty),*) => {$(
        impl<const N: usize> Mask for Bits<$word, N> {
            const EMPTY: Self = Self([0; N]);
            const FULL: Self = Self([<$word>::MAX; N]);

            #[inline]
            fn set(&mut self, index: usize, member: bool) {
                const WIDTH: usize = <$word>::BITS as usize;
                if let Some(word) = self.0.get_mut(index / WIDTH) {
                    let bit = 1 << (index % WIDTH);
                    *word = if member { *word | bit } else { *word & !bit };
                }
            }

            #[inline(always)]
            fn any(&self, range: Range<usize>) -> bool {
                const WIDTH: usize = <$word>::BITS as usize;
                let below = |end: usize, word: usize| match end.saturating_sub(word * WIDTH) {
                    bits @ ..WIDTH => (1 << bits) - 1,
                    _ => <$word>::MAX,
                };
                let mut found = 0;
                for (word, bits) in self.0.iter().enumerate() {
                    found |= bits & below(range.end, word) & !below(range.start, word);
                }
                found != 0
            }

            #[inline]
            fn is_empty(&self) -> bool {
                self.0.iter().all(|&word| word == 0)
            }
        }

        impl<const N: usize> Selection for Bits<$word, N> {
            #[inline]
            fn in_front(&self, half: Range<usize>) -> bool {
                self.may_have(half)
            }

            #[inline]
            fn in_back(&self, half: Range<usize>) -> bool {
                self.may_have(half)
            }
        }
    )*};
}

masks!(u8, u16, u32);
