//! Nodes that go back to their first child on every tick.

use core::marker::PhantomData;
use core::ops::ControlFlow;

use super::onward;
use crate::Status;
use crate::engine::behavior::At;
use crate::engine::branch::ControlRule;
use crate::engine::env::Env;
use crate::engine::mark::Entry;
use crate::engine::pass::{Displaced, Edge, Marked, Near, Pass, Selection, go_on_if};
use crate::engine::siblings::{Halves, Incumbent, Siblings};

pub type ReactiveSequence<H> = Reactive<true, H>;
pub type ReactiveFallback<H> = Reactive<false, H>;

pub struct Reactive<const ON_SUCCESS: bool, H>(PhantomData<H>);

impl<const ON_SUCCESS: bool, H> Reactive<ON_SUCCESS, H> {
    pub const NEW: Self = Self(PhantomData);
}

impl<C, P, const ON_SUCCESS: bool, H: HaltOrder> ControlRule<C, P> for Reactive<ON_SUCCESS, H> {
    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let start = Edge::under(entry.rest);
        let incumbent = &Incumbent::new(entry.rest.last);
        let status = onward::<ON_SUCCESS>();
        let mut pass = Recheck::<ON_SUCCESS> {
            entry,
            incumbent,
            children: F::LEN + B::LEN,
            status,
            unreached: 0,
        };
        _ = H::walk(&mut children, start, &mut pass, incumbent, at, env);
        if incumbent.get() >= pass.unreached {
            // Nothing comes before the first child, so no code is spent on halting it here.
            let later = Displaced { near: Near(incumbent.get()), spared: 0 };
            children.interrupt(start, later, at, env);
        }
        pass.status
    }
}

/// Starts every child afresh, except the incumbent.
struct Recheck<'a, const ON_SUCCESS: bool> {
    entry: Entry<'a>,
    incumbent: &'a Incumbent,
    children: usize,
    /// That of the latest child.
    status: Status,
    /// The first mark after the latest child.
    unreached: usize,
}

impl<const ON_SUCCESS: bool> Recheck<'_, ON_SUCCESS> {
    /// No mark lies beyond the last child, which the optimiser cannot work out for itself.
    #[inline(always)]
    fn open(&self, end: Edge) -> Edge {
        if end.index == self.children { Edge { mark: usize::MAX, ..end } } else { end }
    }
}

impl<const ON_SUCCESS: bool> Selection for Recheck<'_, ON_SUCCESS> {}

impl<const ON_SUCCESS: bool> Pass for Recheck<'_, ON_SUCCESS> {
    #[inline(always)]
    fn enter(&self, start: Edge, end: Edge) -> Entry<'_> {
        self.entry.with(Marked(self.incumbent.get()).revisit(start, self.open(end)))
    }

    #[inline(always)]
    fn leave(&mut self, end: Edge, status: Status) -> ControlFlow<()> {
        self.status = status;
        self.unreached = self.open(end).mark;
        go_on_if(status == onward::<ON_SUCCESS>())
    }
}

/// When a displaced child is halted. It is a type and not a flag, because rustc would instantiate
/// both walks for a flag, doubling its work at every level.
pub trait HaltOrder {
    fn walk<C, P>(
        children: &mut impl Siblings<C, P>,
        start: Edge,
        pass: &mut impl Pass,
        incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()>;
}

/// After the earlier child has had its tick.
pub struct AfterStart;

impl HaltOrder for AfterStart {
    #[inline(always)]
    fn walk<C, P>(
        children: &mut impl Siblings<C, P>,
        start: Edge,
        pass: &mut impl Pass,
        _: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        children.walk(start, pass, at, env)
    }
}

/// Just before a command starts in an earlier child.
pub struct HaltFirst;

impl HaltOrder for HaltFirst {
    #[inline(always)]
    fn walk<C, P>(
        children: &mut impl Siblings<C, P>,
        start: Edge,
        pass: &mut impl Pass,
        incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        children.walk_preempting(start, pass, incumbent, at, env)
    }
}
