//! Nodes that keep several children running at once.

use core::ops::ControlFlow::{self, Break, Continue};

use crate::engine::behavior::At;
use crate::engine::branch::ControlRule;
use crate::engine::env::Env;
use crate::engine::hook::Hook;
use crate::engine::mark::{Entry, Rest, narrow};
use crate::engine::mask::Mask;
use crate::engine::pass::{Edge, Pass, Selection};
use crate::engine::siblings::{Halves, Siblings};
use crate::{IntoStatus, Observer, Status};

/// `Parallel` and `ParallelAll`, which differ in their `Tally`.
pub struct Parallel<T, M> {
    tally: T,
    /// The children that the last tick left running. A race has no need of it.
    running: M,
}

impl<T, M: Mask> Parallel<T, M> {
    #[inline]
    pub const fn new(tally: T) -> Self {
        Self { tally, running: M::EMPTY }
    }
}

impl<T: Tally, M: Mask> Parallel<T, M> {
    /// Those of so many `children` that are running. A race must be running itself.
    #[inline(always)]
    fn running(&self, children: usize) -> M {
        if T::IS_RACE { M::before(children) } else { self.running }
    }

    #[inline(always)]
    fn remember(&mut self, running: M) {
        if !T::IS_RACE {
            self.running = running;
        }
    }
}

impl<C, P, T: Tally + Begin<C, P>, M: Mask> ControlRule<C, P> for Parallel<T, M> {
    const TRACKS_CHILDREN: bool = true;

    #[inline(always)]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let len = F::LEN + B::LEN;
        let unfinished = if entry.starts() {
            self.tally.begin(narrow(len), at.params, env.context());
            M::before(len)
        } else {
            self.running(len)
        };
        let resumes = entry.resumes();
        let mut pass =
            Round { node: self, children: len, resumes, unfinished, status: Status::Running };
        let walk = children.walk(Edge::APART, &mut pass, at, env);
        let Round { unfinished, status, .. } = pass;
        if walk.is_break() {
            self.remember(M::EMPTY);
            children.interrupt(Edge::APART, unfinished, at, env);
            return status;
        }
        self.remember(unfinished);
        if unfinished.is_empty() {
            return self.tally.when_all_finished();
        }
        entry.leave(Status::Running)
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
        let running = self.running(S::LEN);
        self.remember(M::EMPTY);
        children.halt(Edge::APART, running, at, context, observer);
    }
}

/// One tick of every unfinished child.
struct Round<'a, T, M> {
    node: &'a mut Parallel<T, M>,
    children: usize,
    resumes: bool,
    /// After a break, only those that are running.
    unfinished: M,
    /// That of the child that decided.
    status: Status,
}

impl<T, M: Mask> Selection for Round<'_, T, M> {
    #[inline(always)]
    fn in_front(&self, start: Edge, end: Edge) -> bool {
        self.unfinished.in_front(start, end)
    }

    #[inline(always)]
    fn in_back(&self, start: Edge, end: Edge) -> bool {
        self.unfinished.in_back(start, end)
    }
}

impl<T: Tally, M: Mask> Pass for Round<'_, T, M> {
    #[inline(always)]
    fn enter(&self, _: Edge, _: Edge) -> Entry<'_> {
        Entry::apart(self.resumes)
    }

    #[inline(always)]
    fn leave(&mut self, end: Edge, status: Status) -> ControlFlow<()> {
        if status == Status::Running {
            return Continue(());
        }
        self.unfinished.set(end.index - 1, false);
        if !self.node.tally.decides(status) {
            return Continue(());
        }
        if end.index < self.children {
            // A later child has started only if an earlier tick left it running. Asking the node,
            // where it knows, leaves a register free during the children's ticks.
            let is_new_race = T::IS_RACE && !self.resumes;
            let earlier = if is_new_race { M::EMPTY } else { self.node.running(self.children) };
            self.unfinished = self.unfinished.and(M::before(end.index).or(earlier));
        }
        self.status = status;
        Break(())
    }
}

/// Turns the children's results into the node's.
pub trait Tally {
    /// Whether any child's result decides, so that all of them run for as long as the node does.
    const IS_RACE: bool = false;

    /// Counts a child's `Success` or `Failure`, and says whether the node ends with it.
    fn decides(&mut self, status: Status) -> bool;
    /// The result if no child decided.
    fn when_all_finished(&self) -> Status;
}

pub trait Begin<C, P> {
    #[inline(always)]
    fn begin(&mut self, _children: u8, _: &P, _: &mut C) {}
}

/// Thresholds that need no counter: each is met by the first child or only by all of them.
pub struct FirstToFinish<const SUCCESS_DECIDES: bool, const FAILURE_DECIDES: bool>;

impl<C, P, const S: bool, const F: bool> Begin<C, P> for FirstToFinish<S, F> {}

impl<const SUCCESS_DECIDES: bool, const FAILURE_DECIDES: bool> Tally
    for FirstToFinish<SUCCESS_DECIDES, FAILURE_DECIDES>
{
    const IS_RACE: bool = SUCCESS_DECIDES && FAILURE_DECIDES;

    #[inline(always)]
    fn decides(&mut self, status: Status) -> bool {
        if status == Status::Success { SUCCESS_DECIDES } else { FAILURE_DECIDES }
    }

    #[inline(always)]
    fn when_all_finished(&self) -> Status {
        FAILURE_DECIDES.into_status()
    }
}

/// `success = S, failure = F`, each between 1 and the number of children.
pub struct Thresholds<S, F> {
    success: S,
    failure: F,
    successes_left: u8,
    failures_left: u8,
}

impl<S, F> Thresholds<S, F> {
    #[inline]
    pub const fn new(success: S, failure: F) -> Self {
        Self { success, failure, successes_left: 0, failures_left: 0 }
    }
}

impl<C, P, S: Hook<C, P, Option<u8>>, F: Hook<C, P, Option<u8>>> Begin<C, P> for Thresholds<S, F> {
    #[inline(always)]
    fn begin(&mut self, children: u8, params: &P, context: &mut C) {
        let complement = |threshold: u8| children - threshold + 1;
        let failure = self.failure.call(params, context);
        let success = self.success.call(params, context);
        self.successes_left = success.or(failure.map(complement)).unwrap_or(children);
        let out_of_reach = complement(self.successes_left);
        self.failures_left = failure.map_or(out_of_reach, |failure| failure.min(out_of_reach));
    }
}

impl<S, F> Tally for Thresholds<S, F> {
    #[inline(always)]
    fn decides(&mut self, status: Status) -> bool {
        let left = if status == Status::Success {
            &mut self.successes_left
        } else {
            &mut self.failures_left
        };
        *left -= 1;
        *left == 0
    }

    /// Never asked: one of the thresholds is met by the last child at the latest.
    #[inline(always)]
    fn when_all_finished(&self) -> Status {
        Status::Failure
    }
}

/// `ParallelAll(failure = F)`.
pub struct AllFinish<F> {
    failure: F,
    failures_left: u8,
}

impl<F> AllFinish<F> {
    #[inline]
    pub const fn new(failure: F) -> Self {
        Self { failure, failures_left: 0 }
    }
}

impl<C, P, F: Hook<C, P, Option<u8>>> Begin<C, P> for AllFinish<F> {
    #[inline(always)]
    fn begin(&mut self, _: u8, params: &P, context: &mut C) {
        self.failures_left = self.failure.call(params, context).unwrap_or(1);
    }
}

impl<F> Tally for AllFinish<F> {
    #[inline(always)]
    fn decides(&mut self, status: Status) -> bool {
        if status == Status::Failure {
            self.failures_left = self.failures_left.saturating_sub(1);
        }
        false
    }

    #[inline(always)]
    fn when_all_finished(&self) -> Status {
        (self.failures_left != 0).into_status()
    }
}
