//! Nodes that pick one branch.

use core::ops::ControlFlow;

use crate::engine::behavior::At;
use crate::engine::branch::ControlRule;
use crate::engine::env::Env;
use crate::engine::hook::Hook;
use crate::engine::mark::{Entry, Rest};
use crate::engine::mask::{Bits, Mask};
use crate::engine::pass::{Displaced, Edge, Marked, Near, Only, Pass, Selection, go_on_if};
use crate::engine::siblings::{Halves, Siblings};
use crate::{Observer, Status};

pub struct IfThenElse;

impl IfThenElse {
    pub const NEW: Self = Self;
}

impl<C, P> ControlRule<C, P> for IfThenElse {
    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let mut pass = Decide { entry, status: Status::Success };
        _ = children.walk(Edge::under(entry.rest), &mut pass, at, env);
        pass.status
    }
}

/// Goes on from a first child that has finished to one branch. Without a second branch, the walk
/// ends with the first child's `Failure`.
struct Decide<'a> {
    entry: Entry<'a>,
    status: Status,
}

impl Selection for Decide<'_> {
    #[inline(always)]
    fn in_front(&self, start: Edge, end: Edge) -> bool {
        Marked(self.entry.rest.last).is_before(end) && self.in_back(start, end)
    }

    #[inline(always)]
    fn in_back(&self, start: Edge, end: Edge) -> bool {
        let is_first_branch = (start.index, end.index) == (1, 2);
        !is_first_branch || self.status == Status::Success
    }
}

impl Pass for Decide<'_> {
    #[inline(always)]
    fn enter(&self, start: Edge, _: Edge) -> Entry<'_> {
        self.entry.with(Marked(self.entry.rest.last).rest(start))
    }

    #[inline(always)]
    fn leave(&mut self, end: Edge, status: Status) -> ControlFlow<()> {
        self.status = status;
        go_on_if(end.index == 1 && status != Status::Running)
    }
}

/// The front half holds the first child, and the back half the one or two branches. The first
/// child and a branch can run at once.
pub struct WhileDoElse {
    running: Bits<u8, 1>,
}

impl WhileDoElse {
    pub const NEW: Self = Self { running: Bits::EMPTY };
}

impl<C, P> ControlRule<C, P> for WhileDoElse {
    const TRACKS_CHILDREN: bool = true;

    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let answer = children.front.tick_apart(0, self.running.contains(0), at, env);
        if answer == Status::Running {
            self.running.set(0, true);
            return entry.leave(answer);
        }
        let at = at.skip(F::NODES);
        // Both count within the back half.
        let branch = usize::from(answer == Status::Failure);
        let other = 1 - branch;
        if other < B::LEN && self.running.contains(1 + other) {
            children.back.interrupt(Edge::APART, Only(other), at, env);
        }
        let status = if branch < B::LEN {
            children.back.tick_apart(branch, self.running.contains(1 + branch), at, env)
        } else {
            Status::Failure
        };
        self.running = Bits::EMPTY;
        self.running.set(1 + branch, status == Status::Running);
        entry.leave(status)
    }

    #[inline]
    fn halt<S: Siblings<C, P>>(
        &mut self,
        _: Rest,
        mut children: S,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        children.halt(Edge::APART, self.running, at, context, observer);
        self.running = Bits::EMPTY;
    }
}

/// `select` runs the user's `match` and gives the index of the arm.
pub struct Switch<H> {
    select: H,
}

impl<H> Switch<H> {
    #[inline]
    pub const fn new(select: H) -> Self {
        Self { select }
    }
}

impl<C, P, H: Hook<C, P, usize>> ControlRule<C, P> for Switch<H> {
    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let arm = self.select.call(at.params, env.context());
        let (start, marked) = (Edge::under(entry.rest), Marked(entry.rest.last));
        if entry.resumes() {
            children.interrupt(start, Displaced { near: Near(marked.0), spared: arm }, at, env);
        }
        children.tick_one(arm, entry, |start, end| marked.revisit(start, end), at, env)
    }
}
