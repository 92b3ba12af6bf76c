//! What a tree's state in a snapshot is made of: its numbers, and the user's values.
//!
//! They are nested in pairs, and filled in where they lie, since moving them would take much code.

/// Room for all the numbers that one tree can have.
#[derive(Clone)]
pub struct Record<const N: usize>(pub(super) [u32; N]);

pub trait Members: Clone {
    /// How many there are, with those of subtrees.
    const COUNT: usize;

    fn empty() -> Self;
}

impl<const N: usize> Members for Record<N> {
    const COUNT: usize = 1;

    #[inline]
    fn empty() -> Self {
        Self([0; N])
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
