//! What a snapshot is made of: the numbers of a tree and its subtrees, and the user's values.
//!
//! They are nested in pairs, and filled in where they lie, since moving them would take much code.

pub trait Members: Clone {
    /// How many numbers, or values, it has room for.
    const COUNT: usize;

    fn empty() -> Self;
}

impl Members for () {
    const COUNT: usize = 0;

    #[inline]
    fn empty() {}
}

impl<const N: usize> Members for [u32; N] {
    const COUNT: usize = N;

    #[inline]
    fn empty() -> Self {
        [0; N]
    }
}

impl<V: Clone> Members for Option<V> {
    const COUNT: usize = 1;

    #[inline]
    fn empty() -> Self {
        None
    }
}

impl<A: Members, B: Members> Members for (A, B) {
    const COUNT: usize = A::COUNT + B::COUNT;

    #[inline]
    fn empty() -> Self {
        (A::empty(), B::empty())
    }
}

/// Room for numbers. A generic tree cannot add up its subtrees' in the length of one array.
pub trait Words {
    fn word(&mut self, index: usize) -> Option<&mut u32>;
}

impl<const N: usize> Words for [u32; N] {
    #[inline]
    fn word(&mut self, index: usize) -> Option<&mut u32> {
        self.get_mut(index)
    }
}

impl<A: Words + Members, B: Words> Words for (A, B) {
    #[inline]
    fn word(&mut self, index: usize) -> Option<&mut u32> {
        index.checked_sub(A::COUNT).map_or_else(|| self.0.word(index), |index| self.1.word(index))
    }
}
