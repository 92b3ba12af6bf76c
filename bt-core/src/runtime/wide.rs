//! What a node with many children needs to find one, and to keep its stack frame small.

use super::marks::Mark;

/// The index of the child that `at` is in. The table has one for each mark from the `first` on.
#[inline]
pub fn index_at(at: Mark, first: Mark, table: &[u8], otherwise: u8) -> usize {
    table.get(at.wrapping_sub(first)).copied().unwrap_or(otherwise).into()
}

/// These are methods of a tree's code, since rustc then builds them in one unit with their callers,
/// where it can drop the arguments that they do not use.
pub trait Apart: Sized {
    /// Gives some of the children a stack frame of their own.
    #[inline]
    fn apart<F, W, E, R>(
        self,
        frame: &mut F,
        whole: &mut W,
        env: &mut E,
        children: impl FnOnce(&mut F, &mut W, &mut E) -> R,
    ) -> R {
        children(frame, whole, env)
    }

    /// The same, where the optimiser's time would grow faster than the tree if it merged them.
    #[inline(never)]
    fn far_apart<F, W, E, R>(
        self,
        frame: &mut F,
        whole: &mut W,
        env: &mut E,
        children: impl FnOnce(&mut F, &mut W, &mut E) -> R,
    ) -> R {
        children(frame, whole, env)
    }
}

impl<K> Apart for K {}
