//! The part of a tree's surroundings that is the same for all trees: events, phases and wake-ups.

use core::task::{Context, Waker};

use super::listener::Listener;
use super::marks::{self, IDLE, Mark, SUCCESS, Turn, rest_at, runs};
use super::nesting::{CAN_CHECK, note_inner_wait};
use super::pass::{Activity, LONGEST_SLEEP, Mode, Pass, Rated, Stopped, Task};
use super::setting::Surroundings;
use super::steps::Phase;
use crate::{NextTick, Status};

/// A [`Pass`], or a layer around one. It names no tree, so a crate builds these methods once for all
/// its trees, and not once for each.
pub trait Layer: Sized {
    type Mode: Mode;

    const SURROUNDINGS: Surroundings;

    // Code under one of these is not even built where it is false.
    const HAS_RIVALS: bool = Self::SURROUNDINGS.has_rivals;
    const IS_SCHEDULED: bool = <Self::Mode as Mode>::Rate::IS_SCHEDULED;
    const DEBOUNCES: bool = Self::Mode::DEBOUNCES;
    const STEERS: bool = Self::Mode::STEERS;
    const ONLY_FREEZES: bool = Self::Mode::ONLY_FREEZES;
    const SUSPENDS: bool = Self::SURROUNDINGS.suspends;

    fn pass(&mut self) -> &mut Pass<Self::Mode>;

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

impl<M: Mode> Layer for Pass<M> {
    type Mode = M;

    const SURROUNDINGS: Surroundings = Surroundings {
        has_rivals: false,
        is_caught: false,
        is_whole: true,
        suspends: M::SUSPENDS,
        hz: M::Rate::HZ,
    };

    #[inline]
    fn pass(&mut self) -> &mut Self {
        self
    }
}
