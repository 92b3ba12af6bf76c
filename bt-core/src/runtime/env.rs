//! A tree's surroundings: its context, events, wake-ups, errors, futures and rivals.

use core::pin::Pin;
use core::task::{Context, Waker};

use super::listener::{FutureCall, Listener};
use super::marks::{self, IDLE, Mark, SUCCESS, Turn, rest_at, runs};
use super::nesting::{CAN_CHECK, note_inner_wait};
use super::pass::{Activity, LONGEST_SLEEP, Mode, Pass, Rated, Stopped, Task};
use super::setting::{Setting, Surroundings};
use super::steps::Phase;
use super::store::Path;
use crate::{NextTick, Status};

/// Where a tree with the setting `S` is ticked. The plainest is a [`Pass`], and `halt_first` nodes,
/// subtrees and users' nodes put layers around that.
///
/// Nodes hold the `Whole`, and ask for their context at each use. So a host can have all of its own
/// in the middle of a subtree's tick, to halt a rival or to handle an error.
pub trait Env<S: Setting>: Sized {
    type Whole;
    type Mode: Mode;

    const SURROUNDINGS: Surroundings;

    // Code under one of these is not even built where it is false.
    const HAS_RIVALS: bool = Self::SURROUNDINGS.has_rivals;
    const IS_SCHEDULED: bool = <Self::Mode as Mode>::Rate::IS_SCHEDULED;
    const DEBOUNCES: bool = Self::Mode::DEBOUNCES;
    const STEERS: bool = Self::Mode::STEERS;
    const ONLY_FREEZES: bool = Self::Mode::ONLY_FREEZES;
    const SUSPENDS: bool = Self::SURROUNDINGS.suspends || S::IS_SAVED;

    fn pass(&mut self) -> &mut Pass<Self::Mode>;

    fn context<'c>(&mut self, whole: &'c mut Self::Whole) -> &'c mut S::Context
    where
        Self: 'c,
        S: 'c;

    /// The way back, if the context is all there is.
    fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut Self::Whole>
    where
        Self: 'c,
        S: 'c;

    fn store<'s>(&'s mut self) -> Option<Pin<&'s mut S::Store>>
    where
        S: 's;

    /// Drops the future at the end of a path.
    #[inline]
    fn vacate<P: Path<S::Store>>(&mut self) {
        if let Some(store) = self.store() {
            P::vacate(store);
        }
    }

    /// Takes an error that leaves the tree.
    fn report(&mut self, whole: &mut Self::Whole, error: S::Error);

    /// Lets the checker play a future.
    fn steer(&mut self, whole: Option<&mut Self::Whole>, call: FutureCall<'_>);

    /// Halts what a command displaces, and says whether it may start.
    #[inline]
    fn preempt(&mut self, _frame: &mut S::Frame, _whole: &mut Self::Whole) -> bool {
        true
    }

    /// The same, for the `halt_first` nodes that have this very context.
    #[inline]
    fn preempt_near(&mut self, _frame: &mut S::Frame, _context: &mut S::Context) -> bool {
        true
    }

    /// The same, for all the others.
    #[inline]
    fn preempt_far(&mut self, _whole: &mut Self::Whole) -> bool {
        true
    }

    #[inline]
    fn started(&mut self, node: usize) {
        if Self::Mode::LISTENS {
            self.pass().tell_started(node);
        }
    }

    /// The same for a node that can run, and so be resumed.
    #[inline]
    fn reached(&mut self, node: usize, starts: bool, kind: Stopped) {
        if Self::Mode::LISTENS && Self::SUSPENDS {
            self.pass().tell_reached(node, starts, kind);
        } else if Self::Mode::LISTENS && starts {
            self.pass().tell_started(node);
        }
    }

    /// The same for a command, which first halts its rivals. False if it is held back while they
    /// wind down.
    #[inline]
    fn commands(
        &mut self,
        node: usize,
        starts: bool,
        kind: Stopped,
        frame: &mut S::Frame,
        whole: &mut Self::Whole,
    ) -> bool {
        if Self::HAS_RIVALS && starts && !self.preempt(frame, whole) {
            self.holds_back();
            return false;
        }
        if Self::Mode::LISTENS {
            self.reached(node, starts, kind);
        }
        true
    }

    /// Whether this is a node's first tick since a stop, or since a snapshot was restored.
    #[inline]
    fn resumes(&mut self, starts: bool) -> bool {
        Self::SUSPENDS && !starts && self.pass().notes.phase != Phase::LIVE
    }

    #[inline]
    fn turn(&mut self, starts: bool) -> Turn {
        match (starts, self.resumes(starts)) {
            (true, _) => Turn::Start,
            (_, true) => Turn::Resume,
            _ => Turn::Run,
        }
    }

    /// That of the branch that is being ticked.
    #[inline]
    fn phase(&mut self) -> Phase {
        if Self::SUSPENDS { self.pass().notes.phase } else { Phase::LIVE }
    }

    /// Changes that, and gives the one to go back to.
    #[inline]
    fn enter_phase(&mut self, phase: Phase) -> Phase {
        if Self::SUSPENDS { core::mem::replace(&mut self.pass().notes.phase, phase) } else { phase }
    }

    #[inline]
    fn returned(&mut self, node: usize, outcome: Mark) -> Mark {
        if Self::Mode::LISTENS { Pass::tell_returned(outcome, self.pass(), node) } else { outcome }
    }

    /// The same for a leaf that cannot run.
    #[inline]
    fn returned_at_once(&mut self, outcome: Mark) -> Mark {
        if Self::Mode::LISTENS {
            marks::outcome(Pass::tell_result(outcome == SUCCESS, self.pass()))
        } else {
            outcome
        }
    }

    /// Says that the node is about to fail with an `Err`.
    #[inline]
    fn erred(&mut self, node: usize) {
        if Self::Mode::LISTENS {
            let (node, pass) = (self.pass().id(node), self.pass());
            pass.listener.hear_error(node);
        }
    }

    #[inline]
    fn wake_now(&mut self) {
        if Self::IS_SCHEDULED {
            self.pass().notes.soonest = 0;
        }
    }

    /// Asks for a tick in so many counts of the context's clock, from zero to [`LONGEST_SLEEP`].
    #[inline]
    fn wake_in(&mut self, counts: u32) {
        if Self::IS_SCHEDULED {
            let notes = &mut self.pass().notes;
            if const { Self::SURROUNDINGS.hz != <Self::Mode as Mode>::Rate::HZ } {
                notes.wake_in_counts_of(Self::SURROUNDINGS.hz, counts);
            } else if counts < notes.soonest {
                notes.soonest = counts;
            }
        }
    }

    /// Takes the `next_tick` of a user's node.
    #[inline]
    fn wake_as(&mut self, node: usize, wish: NextTick) {
        match wish {
            NextTick::OnEvent => {}
            NextTick::Now | NextTick::In(0) => self.wake_now(),
            NextTick::In(counts) => {
                if Self::Mode::STEERS {
                    let (node, pass) = (self.pass().id(node), self.pass());
                    pass.listener.asks_for_time(node);
                } else if CAN_CHECK {
                    note_inner_wait();
                }
                self.wake_in(counts.min(LONGEST_SLEEP));
            }
        }
    }

    /// Compares a lane's marks. If a node began or ended, a guard may have something new to read.
    #[inline]
    fn moved(&mut self, from: Mark, to: Mark) {
        if from != to && (from | to) > SUCCESS {
            self.wake_now();
        }
    }

    /// The same for the root, which has one more mark that is not a running node's.
    #[inline]
    fn root_moved(&mut self, from: Mark, to: Mark) {
        if from != to && (from > IDLE || to > IDLE) {
            self.wake_now();
        }
    }

    /// The outcome of a leaf that rests at `mark` while it runs, and is no built-in wait.
    #[inline]
    fn works(&mut self, at: Mark, status: Status, mark: Mark) -> Mark {
        if Self::Mode::DEBOUNCES && (at == mark || status == Status::Running) {
            self.pass().notes.activity.worked = true;
        }
        rest_at(status, mark)
    }

    /// Ends the tick of such a leaf, with what the user's code gave: nothing after an `Err`.
    #[inline]
    fn answered(&mut self, node: usize, at: Mark, answer: Option<Status>, mark: Mark) -> Mark {
        let status = answer.unwrap_or(Status::Failure);
        let outcome = self.works(at, status, mark);
        if Self::Mode::LISTENS {
            Pass::tell_status(status, self.pass(), node, mark)
        } else {
            outcome
        }
    }

    /// A command is held back.
    #[inline]
    fn holds_back(&mut self) {
        if Self::Mode::DEBOUNCES {
            self.pass().notes.activity.worked = true;
        }
    }

    /// A built-in wait was waiting, or is now.
    #[inline]
    fn waits(&mut self) {
        if Self::Mode::DEBOUNCES {
            self.pass().notes.activity.waited = true;
        }
    }

    /// Takes what is `left` of a built-in wait, and says whether it goes on.
    #[inline]
    fn waits_for(&mut self, left: u32, starts: bool) -> bool {
        if left != 0 || !starts {
            self.waits();
            self.wake_in(left);
        }
        left != 0
    }

    /// Begins to follow what the leaves below a node do. Pass the result to `only_waited`.
    #[inline]
    fn follow_leaves(&mut self) -> Activity {
        if Self::Mode::DEBOUNCES {
            core::mem::take(&mut self.pass().notes.activity)
        } else {
            Activity::default()
        }
    }

    /// Whether a built-in wait is all that has run since.
    #[inline]
    fn only_waited(&mut self, before: Activity) -> bool {
        Self::Mode::DEBOUNCES && {
            let activity = &mut self.pass().notes.activity;
            let only_waited = activity.waited && !activity.worked;
            activity.waited |= before.waited;
            activity.worked |= before.worked;
            only_waited
        }
    }

    /// Lends `poll` the task's context.
    #[inline]
    fn with_task<R>(&mut self, poll: impl FnOnce(&mut Self, &mut Context<'_>) -> R) -> R {
        let task = self.pass().task;
        poll(self, &mut Context::from_waker(task.waker().unwrap_or(Waker::noop())))
    }

    /// Takes the answer of a poll. Without a waker, only another tick can end a pending one.
    #[inline]
    fn polled(&mut self, answer: Option<Status>) -> Option<Status> {
        let has_waker = Self::Mode::STEERS || self.pass().task.waker().is_some();
        if matches!(answer, Some(Status::Running)) && !has_waker {
            self.wake_now();
        }
        answer
    }

    /// Asks for a tick in so many counts if the node still runs.
    #[inline]
    fn wake_if_running(&mut self, outcome: Mark, counts: u32) -> Mark {
        if runs(outcome) {
            self.wake_in(counts);
        }
        outcome
    }
}

/// A tree that has its context to itself: nothing above it displaces, handles or stores.
impl<S: Setting, M: Mode> Env<S> for Pass<M> {
    type Whole = S::Context;
    type Mode = M;

    const SURROUNDINGS: Surroundings = Surroundings {
        has_rivals: false,
        is_caught: false,
        is_whole: true,
        suspends: false,
        hz: M::Rate::HZ,
    };

    #[inline]
    fn pass(&mut self) -> &mut Self {
        self
    }

    #[inline]
    fn context<'c>(&mut self, whole: &'c mut S::Context) -> &'c mut S::Context
    where
        Self: 'c,
        S: 'c,
    {
        whole
    }

    #[inline]
    fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut S::Context>
    where
        Self: 'c,
        S: 'c,
    {
        Some(context)
    }

    #[inline]
    fn store<'s>(&'s mut self) -> Option<Pin<&'s mut S::Store>>
    where
        S: 's,
    {
        None
    }

    #[inline]
    fn report(&mut self, _: &mut S::Context, _: S::Error) {}

    fn steer(&mut self, _: Option<&mut S::Context>, call: FutureCall<'_>) {
        self.listener.cannot_steer(call.leaf);
    }
}
