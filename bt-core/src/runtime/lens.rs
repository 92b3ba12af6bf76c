//! The context of a subtree: its host's, or a part of that.

use super::pass::Rated;
use super::store::Tag;

/// Gives a subtree its context, from its host's `C` and the host's parameters and locals `O`.
pub trait Lens<C, O> {
    type Part;

    const IS_WHOLE: bool;
    /// The rate of the part's clock, if the host knows of one.
    const HZ: u32;

    fn pick<'c>(&mut self, own: &mut O, context: &'c mut C) -> &'c mut Self::Part;
    fn widen(part: &mut Self::Part) -> Option<&mut C>;
}

/// The subtree has its host's context.
#[derive(Clone, Copy)]
pub struct Whole;

impl<C, O> Lens<C, O> for Whole {
    type Part = C;

    const IS_WHOLE: bool = true;
    const HZ: u32 = 0;

    #[inline]
    fn pick<'c>(&mut self, _: &mut O, context: &'c mut C) -> &'c mut C {
        context
    }

    #[inline]
    fn widen(part: &mut C) -> Option<&mut C> {
        Some(part)
    }
}

/// The closure of `context`, the [`Tag`] of what it picks, and the rate of that.
#[derive(Clone, Copy)]
pub struct Part<F, P, R>(pub(crate) F, pub(crate) P, pub(crate) R);

impl<C, O, P, F, R: Rated> Lens<C, O> for Part<F, Tag<P>, R>
where
    F: for<'c> FnMut(&mut O, &'c mut C, Tag<P>) -> &'c mut P,
{
    type Part = P;

    const IS_WHOLE: bool = false;
    const HZ: u32 = R::HZ;

    #[inline]
    fn pick<'c>(&mut self, own: &mut O, context: &'c mut C) -> &'c mut P {
        self.0(own, context, Tag::NEW)
    }

    #[inline]
    fn widen(_: &mut P) -> Option<&mut C> {
        None
    }
}
