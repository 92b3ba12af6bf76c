//! The later children of a `halt_first` node, which a command in an earlier one displaces.

use core::cell::Cell;

use super::env::Env;
use super::marks::Mark;
use super::own_layers::Lent;
use super::setting::Setting;
use super::steps::Phase;

/// Where a `halt_first` node rested. A command that displaces that child takes the mark.
pub struct Old {
    pub at: Cell<Mark>,
    pub phase: Phase,
}

/// A tree's code, for the later children that begin at `ROW` and have the storage `N`.
///
/// A closure would not do: its type names the `Env` that it was made in, so the types of nested
/// layers would double with each.
pub trait Displace<S: Setting, N, const ROW: usize>: Copy {
    /// Whether the command may be below a user's node, which has the context in its hands.
    const MAY_BE_LENT: bool;

    /// Halts them, and says whether they have stopped.
    fn displace<E: Env<S>>(
        self,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        old: &Old,
        later: &mut N,
        env: &mut E,
    ) -> bool;
}

/// Those children, for the one environment `E` that their node has.
pub trait Later<S: Setting, E: Env<S>> {
    fn halt(&mut self, frame: &mut S::Frame, whole: &mut E::Whole, env: &mut E) -> bool;
    /// The same from below a user's node.
    fn halt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context, env: &mut E) -> bool;
}

/// The tree's code, its node's old mark, and the storage of the children.
pub struct FromRow<'a, const ROW: usize, K, N>(pub K, pub &'a Old, pub N);

impl<S: Setting, E: Env<S>, const ROW: usize, K: Displace<S, N, ROW>, N> Later<S, E>
    for FromRow<'_, ROW, K, N>
{
    #[inline]
    fn halt(&mut self, frame: &mut S::Frame, whole: &mut E::Whole, env: &mut E) -> bool {
        self.0.displace(frame, whole, self.1, &mut self.2, env)
    }

    #[inline]
    fn halt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context, env: &mut E) -> bool {
        // rustc would also check a copy that nothing calls, and a `Lent` may refuse its errors.
        let displace: fn(_, _, _, _, _, _) -> bool =
            const { if K::MAY_BE_LENT { K::displace } else { |_, _, _, _, _, _| true } };
        displace(self.0, frame, context, self.1, &mut self.2, &mut Lent::new(env))
    }
}

/// Hides the types of many closures, which each earlier child's code would otherwise name.
#[inline]
pub fn unnamed<S: Setting, E: Env<S>>(later: &mut impl Later<S, E>) -> &mut dyn Later<S, E> {
    later
}

impl<S: Setting, E: Env<S>> Later<S, E> for &mut dyn Later<S, E> {
    #[inline]
    fn halt(&mut self, frame: &mut S::Frame, whole: &mut E::Whole, env: &mut E) -> bool {
        (**self).halt(frame, whole, env)
    }

    #[inline]
    fn halt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context, env: &mut E) -> bool {
        (**self).halt_near(frame, context, env)
    }
}
