use crate::engine::pass::narrow;

/// Remembers which child of a node is running. It means something only while the node runs.
pub trait Place {
    const FIRST: Self;
    fn get(&self) -> usize;
    fn set(&mut self, index: usize);
}

impl Place for u8 {
    const FIRST: Self = 0;

    #[inline]
    fn get(&self) -> usize {
        usize::from(*self)
    }

    #[inline]
    fn set(&mut self, index: usize) {
        *self = narrow(index);
    }
}

/// The place of a node in which no child but this one can run, so there is nothing to store.
pub struct Fixed<const INDEX: usize>;

impl<const INDEX: usize> Place for Fixed<INDEX> {
    const FIRST: Self = Self;

    #[inline]
    fn get(&self) -> usize {
        INDEX
    }

    #[inline]
    fn set(&mut self, _: usize) {}
}
