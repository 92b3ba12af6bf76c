//! Nodes that keep several children running at once.

use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;

use crate::engine::behavior::{At, Entry};
use crate::engine::branch::ControlRule;
use crate::engine::env::Env;
use crate::engine::hook::Hook;
use crate::engine::mask::Mask;
use crate::engine::pass::{Pass, Selection, narrow};
use crate::engine::siblings::{Halves, Siblings};
use crate::{IntoStatus, Observer, Status};

/// `Parallel` and `ParallelAll`, which differ in their [`Tally`].
pub struct Parallel<T, M> {
    tally: T,
    running: M,
}

impl<T, M: Mask> Parallel<T, M> {
    #[inline]
    pub const fn new(tally: T) -> Self {
        Self { tally, running: M::EMPTY }
    }
}

impl<C, P, T: Tally + Begin<C, P>, M: Mask> ControlRule<C, P> for Parallel<T, M> {
    #[inline]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let mut pass = if entry == Entry::Start {
            self.tally.begin(narrow(F::LEN + B::LEN), at.params, env.context());
            Round { entry, unfinished: M::FULL, running: M::EMPTY, tally: &mut self.tally }
        } else {
            Round { entry, unfinished: self.running, running: self.running, tally: &mut self.tally }
        };
        let walk = children.walk(0, &mut pass, at, env);
        self.running = pass.running;
        match walk {
            Break(status) => {
                children.interrupt(self.running, at, env);
                status
            }
            Continue(()) if self.running.is_empty() => self.tally.when_all_finished(),
            Continue(()) => Status::Running,
        }
    }

    #[inline]
    fn halt(
        &mut self,
        mut children: impl Siblings<C, P>,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        children.halt(0, self.running, at, context, observer);
    }
}

/// One tick of every unfinished child.
struct Round<'a, T, M> {
    entry: Entry,
    unfinished: M,
    /// On the starting tick, a child that has not been reached is unfinished but not running.
    running: M,
    tally: &'a mut T,
}

impl<T, M: Mask> Selection for Round<'_, T, M> {
    #[inline]
    fn in_front(&self, half: Range<usize>) -> bool {
        self.unfinished.in_front(half)
    }

    #[inline]
    fn in_back(&self, half: Range<usize>) -> bool {
        self.unfinished.in_back(half)
    }
}

impl<T: Tally, M: Mask> Pass for Round<'_, T, M> {
    #[inline]
    fn enter(&mut self, _: usize) -> Entry {
        self.entry
    }

    #[inline]
    fn leave(&mut self, index: usize, status: Status) -> ControlFlow<Status> {
        self.running.set(index, status == Status::Running);
        if status != Status::Running && self.tally.decides(status) {
            Break(status)
        } else {
            Continue(())
        }
    }
}

/// Turns the children's results into the node's.
pub trait Tally {
    /// Counts a child's `Success` or `Failure`, and says whether the node ends with it.
    fn decides(&mut self, status: Status) -> bool;
    /// The result if no child decided.
    fn when_all_finished(&self) -> Status;
}

pub trait Begin<C, P> {
    #[inline]
    fn begin(&mut self, _children: u8, _: &P, _: &mut C) {}
}

/// Thresholds that need no counter: each is met by the first child or only by all of them.
pub struct FirstToFinish<const SUCCESS_DECIDES: bool, const FAILURE_DECIDES: bool>;

impl<C, P, const S: bool, const F: bool> Begin<C, P> for FirstToFinish<S, F> {}

impl<const SUCCESS_DECIDES: bool, const FAILURE_DECIDES: bool> Tally
    for FirstToFinish<SUCCESS_DECIDES, FAILURE_DECIDES>
{
    #[inline]
    fn decides(&mut self, status: Status) -> bool {
        if status == Status::Success { SUCCESS_DECIDES } else { FAILURE_DECIDES }
    }

    #[inline]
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
    #[inline]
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
    #[inline]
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
    #[inline]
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
    #[inline]
    fn begin(&mut self, _: u8, params: &P, context: &mut C) {
        self.failures_left = self.failure.call(params, context).unwrap_or(1);
    }
}

impl<F> Tally for AllFinish<F> {
    #[inline]
    fn decides(&mut self, status: Status) -> bool {
        if status == Status::Failure {
            self.failures_left = self.failures_left.saturating_sub(1);
        }
        false
    }

    #[inline]
    fn when_all_finished(&self) -> Status {
        (self.failures_left != 0).into_status()
    }
}
