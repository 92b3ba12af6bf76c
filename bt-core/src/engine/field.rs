//! The children that have one role in their node, as a [`Part`].

use core::marker::PhantomData;
use core::ops::ControlFlow::{Break, Continue};
use core::pin::Pin;

use super::env::{Env, Source};
use super::frame::Setting;
use super::mark::{Ending, IDLE, Mark, Outcome, Running};
use super::passes::{HaltLane, Onward};
use super::rivals::Rivals;
use super::rule::{Arrangement, Rule};
use super::siblings::{At, Siblings};
use super::slots::MarkSlot;
use super::vocabulary::Part;

/// The children in one field of a node with the rule `R`.
pub(super) struct Field<'a, 'tree, S: Setting, X, V, N, R, M> {
    children: Pin<&'a mut N>,
    mark: Mark,
    rest: Mark,
    id: usize,
    env: &'a mut Env<'tree, S, X, V>,
    rule: PhantomData<(R, M)>,
}

impl<'a, 'tree, S: Setting, X, V, N, R, M> Field<'a, 'tree, S, X, V, N, R, M> {
    #[inline(always)]
    pub(super) fn new(
        children: Pin<&'a mut N>,
        mark: Mark,
        rest: Mark,
        id: usize,
        env: &'a mut Env<'tree, S, X, V>,
    ) -> Self {
        Self { children, mark, rest, id, env, rule: PhantomData }
    }
}

impl<S, X, V, N, R, M> Part<S, R> for Field<'_, '_, S, X, V, N, R, M>
where
    S: Setting,
    X: Source<S::Context>,
    V: Rivals<S>,
    N: Siblings<S>,
    R: Rule,
    M: MarkSlot,
{
    #[inline(always)]
    fn was_reached(&self) -> bool {
        if R::Children::ARE_APART {
            self.children.is_active(0, IDLE, self.env.home.slots())
        } else {
            N::LEN != 0 && self.mark >= N::FIRST
        }
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(self) -> Outcome {
        let mut pass = Onward::<true> { mark: self.mark };
        match self.children.walk(&mut pass, At { index: 0, id: self.id }, self.env) {
            Continue(()) => Ok(Ending::success_if(N::LEN != 0)),
            Break(Err(_)) if R::Children::ARE_APART => {
                Err(self.env.rest_at::<M>(self.mark, self.rest))
            }
            Break(outcome) => outcome,
        }
    }

    #[inline]
    fn halt(mut self) -> Result<(), Running> {
        let at = At { index: 0, id: self.id };
        _ = self.children.as_mut().walk(&mut HaltLane::<false>(0), at, self.env);
        let waits = N::HAS_WIND_DOWNS && self.children.winds_down(IDLE, self.env.home.slots());
        if waits { Err(self.env.rest_at::<M>(self.mark, self.rest)) } else { Ok(()) }
    }
}
