//! Holds users' own nodes to the halting rules, by tracking their children for them.

use super::channel::{Alarm, Channel, Listener};
use super::env::{Env, Outside};
use super::four::Four;
use super::frame::{Home, Setting};
use super::mark::{IDLE, status_of};
use super::passes::{HaltLane, Pass, TickLane};
use super::rivals::Rivals;
use super::siblings::{At, Siblings};
use crate::custom::Sealed;
use crate::{Child, Children, Status};

/// What a user's node is lent for one tick: all that its children need, except the context.
pub(super) struct Lent<'a, S: Setting, K, L, A, V> {
    pub children: K,
    pub id: usize,
    pub home: Home<'a, S>,
    pub channel: Channel<'a, L, A>,
    pub rivals: V,
}

impl<S: Setting, K, L, A, V> Sealed for Lent<'_, S, K, L, A, V> {}

impl<S, L, T, V, A, B, D, E> Lent<'_, S, Four<'_, A, B, D, E>, L, T, V>
where
    S: Setting,
    L: Listener,
    T: Alarm,
    V: Rivals<S>,
    A: Siblings<S>,
    B: Siblings<S>,
    D: Siblings<S>,
    E: Siblings<S>,
{
    const LEN: usize = A::LEN + B::LEN + D::LEN + E::LEN;

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn in_range(index: usize) -> bool {
        let len = Self::LEN;
        debug_assert!(
            index < len,
            "child index {index} is out of range: this node has {len} children"
        );
        index < len
    }

    #[inline(always)]
    fn walk(&mut self, mut pass: impl Pass<S>, context: &mut S::Context) -> Status {
        let source = Outside { context, channel: self.channel.reborrow() };
        let env = &mut Env { home: self.home.reborrow(), source, rivals: &mut self.rivals };
        let walk = self.children.walk(&mut pass, At { index: 0, id: self.id }, env);
        walk.break_value().map_or(Status::Failure, status_of)
    }
}

impl<S, L, T, V, A, B, D, E> Children<S::Context> for Lent<'_, S, Four<'_, A, B, D, E>, L, T, V>
where
    S: Setting,
    L: Listener,
    T: Alarm,
    V: Rivals<S>,
    A: Siblings<S>,
    B: Siblings<S>,
    D: Siblings<S>,
    E: Siblings<S>,
{
    #[inline(always)]
    fn len(&self) -> usize {
        Self::LEN
    }

    #[inline]
    fn is_running(&self, index: usize) -> bool {
        Self::in_range(index) && self.children.peek().is_active(index, IDLE, self.home.slots())
    }

    // Not always inlined, or each call in the user's node would get a copy of the children.
    #[inline]
    fn tick(&mut self, index: usize, context: &mut S::Context) -> Status {
        if Self::in_range(index) { self.walk(TickLane(index), context) } else { Status::Failure }
    }

    #[inline]
    fn halt(&mut self, index: usize, context: &mut S::Context) {
        if Self::in_range(index) {
            _ = self.walk(HaltLane::<false>(index), context);
        }
    }

    #[inline]
    fn reset(&mut self, index: usize, context: &mut S::Context) {
        if Self::in_range(index) {
            _ = self.walk(HaltLane::<true>(index), context);
        }
    }
}

impl<C, S: Setting, K, L, A, V> Child<C> for Lent<'_, S, K, L, A, V>
where
    Self: Children<C>,
{
    #[inline(always)]
    fn is_running(&self) -> bool {
        Children::is_running(self, 0)
    }

    #[inline(always)]
    fn tick(&mut self, context: &mut C) -> Status {
        Children::tick(self, 0, context)
    }

    #[inline(always)]
    fn halt(&mut self, context: &mut C) {
        Children::halt(self, 0, context);
    }

    #[inline(always)]
    fn reset(&mut self, context: &mut C) {
        Children::reset(self, 0, context);
    }
}
