//! A tree's surroundings: its context, events, wake-ups, errors, futures and rivals.

use core::pin::Pin;
use core::task::{Context, Waker};

use super::listener::{Call, FutureCall, Listener};
use super::marks::{How, IDLE, Mark, SUCCESS, rest_at, runs};
use super::nesting::{CAN_CHECK, note_inner_wait};
use super::pass::{Activity, LONGEST_SLEEP, Mode, Pass, Rated};
use super::phases::{Book, Phase};
use super::store::Path;
use super::suspending::{self, Booking, NoBook, Stopped};
use crate::{Clock, NextTick, Status};

/// The types that are the same for every node of one `bt!`.
pub trait Setting {
    type Context;
    type Frame: Frame;
    /// What leaves it: `Leaving<E>` for a tree with `else E`, and else `Silent`.
    type Error;
    /// Its futures, with those of its subtrees.
    type Store;

    /// The rate of the context's clock, or zero if the tree knows of none.
    const HZ: u32;
}

/// The struct of lanes, counts and timers that `bt!` declares for a tree.
pub trait Frame {
    /// What the user's closures may use: parameters and locals.
    type Own;

    fn own(&mut self) -> &mut Self::Own;
    /// The root's.
    fn mark(&self) -> Mark;
}

pub type OwnOf<S> = <<S as Setting>::Frame as Frame>::Own;

/// What is known of a tree's place in the outermost one.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// A `halt_first` node above has something to displace.
    pub has_rivals: bool,
    /// An `OnError` is above.
    pub is_caught: bool,
    /// [`Env::widen`] gives something.
    pub is_whole: bool,
    /// The rate of the clock that its nodes count in.
    pub hz: u32,
}

/// Where a tree with the setting `S` is ticked. The plainest is a [`Pass`], and `halt_first` nodes,
/// subtrees and users' nodes put layers around that.
///
/// Nodes hold the `Whole`, and ask for their context at each use. So a host can have all of its own
/// in the middle of a subtree's tick, to halt a rival or to handle an error.
pub trait Env<S: Setting>: Sized {
    type Whole;
    type Mode: Mode;
    type Booking: Booking;

    const SURROUNDINGS: Surroundings;

    // Code under one of these is not even built where it is false.
    const HAS_RIVALS: bool = Self::SURROUNDINGS.has_rivals;
    const IS_SCHEDULED: bool = <Self::Mode as Mode>::Rate::IS_SCHEDULED;
    const DEBOUNCES: bool = Self::Mode::DEBOUNCES;
    const STEERS: bool = Self::Mode::STEERS;
    const SUSPENDS: bool = Self::Booking::SUSPENDS;

    fn pass(&mut self) -> &mut Pass<Self::Mode>;

    /// The pass, and the book of the nearest thing above that can suspend this tree.
    fn with_book(&mut self) -> (&mut Pass<Self::Mode>, Option<Book<'_>>);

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
    fn preempt(&mut self, frame: &mut S::Frame, whole: &mut Self::Whole) -> bool;

    /// The same, for the `halt_first` nodes that have this very context.
    fn preempt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context) -> bool;

    /// The same, for all the others.
    fn preempt_far(&mut self, whole: &mut Self::Whole) -> bool;

    #[inline]
    fn started(&mut self, node: usize, starts: bool) {
        if Self::Mode::LISTENS && starts {
            self.pass().tell_started(node);
        }
    }

    #[inline]
    fn returned(&mut self, node: usize, outcome: Mark) -> Mark {
        if Self::Mode::LISTENS { self.pass().tell_returned(node, outcome) } else { outcome }
    }

    #[inline]
    fn halting(&mut self, node: usize) {
        if Self::Mode::LISTENS {
            self.pass().tell_halting(node);
        }
    }

    #[inline]
    fn halted(&mut self, node: usize) {
        if Self::Mode::LISTENS {
            self.pass().tell_halted(node);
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

    /// The same for a command that is held back at `mark`.
    #[inline]
    fn holds_back(&mut self, mark: Mark) -> Mark {
        self.works(mark, Status::Running, mark)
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
        poll(self, &mut Context::from_waker(Self::Mode::waker(&task).unwrap_or(Waker::noop())))
    }

    /// Takes the status of a poll. Without a waker, only another tick can end a pending one.
    #[inline]
    fn polled(&mut self, status: Status) -> Status {
        let has_waker = Self::Mode::STEERS || Self::Mode::waker(&self.pass().task).is_some();
        if status == Status::Running && !has_waker {
            self.wake_now();
        }
        status
    }

    /// Asked just before the code would run.
    #[inline]
    fn replaces(&mut self, leaf: usize) -> bool {
        Self::Mode::STEERS && {
            let pass = self.pass();
            let leaf = pass.id(leaf);
            pass.listener.takes_turn(leaf)
        }
    }

    /// What the checker has a leaf give that it replaces.
    fn stand_in(&mut self, leaf: usize) -> Status {
        let (leaf, pass) = (self.pass().id(leaf), self.pass());
        pass.listener.stand_in(leaf)
    }

    /// Reads the clock for a built-in timer, in a tree that can be checked.
    #[inline]
    fn read_clock(&mut self, node: usize, clock: &impl Clock) {
        if Self::Mode::STEERS {
            let (node, pass) = (self.pass().id(node), self.pass());
            pass.listener.reads_clock(node, clock.now());
        }
    }

    /// The counts that are left on a timer that an earlier tick started, unless the checker ends it.
    #[inline]
    fn unless_cut_short(&mut self, node: usize, starts: bool, left: u32) -> u32 {
        if Self::Mode::STEERS && !starts && left != 0 {
            let (node, pass) = (self.pass().id(node), self.pass());
            if pass.listener.ends_timer(node) {
                return 0;
            }
        }
        if CAN_CHECK && !Self::Mode::STEERS && left != 0 {
            note_inner_wait();
        }
        left
    }

    #[inline]
    fn calls(&mut self, node: usize, call: Call) {
        if Self::Mode::STEERS {
            let (node, pass) = (self.pass().id(node), self.pass());
            pass.listener.calls(node, call);
        }
    }

    /// `started`, for a node that can run. Says whether this tick resumes it.
    #[inline]
    fn reached(&mut self, node: usize, starts: bool, kind: Stopped) -> bool {
        self.started(node, starts);
        Self::SUSPENDS && !starts && suspending::resumes(self, node, kind)
    }

    /// Begins a node's part in one step of a halt. Gives its phase, unless it has no part.
    #[inline]
    fn halts(&mut self, node: usize, how: How, kind: Stopped) -> Option<Phase> {
        if Self::SUSPENDS {
            return suspending::halts(self, node, how, kind);
        }
        if how.is_new() {
            self.halting(node);
        }
        Some(Phase::Plain)
    }

    #[inline]
    fn has_halted(&mut self, node: usize, how: How, kind: Stopped) {
        if Self::SUSPENDS {
            suspending::has_halted(self, node, how, kind);
        } else {
            self.halted(node);
        }
    }

    /// Whether this step leaves marks, locals and made trees as they are.
    #[inline]
    fn keeps_places(&self, how: How) -> bool {
        Self::SUSPENDS && how.keeps_places()
    }

    /// Gives the node's phase, and changes it if there is a `new` one.
    #[inline]
    fn phase(&mut self, node: usize, new: Option<Phase>) -> Phase {
        self.with_book().1.map_or(Phase::Plain, |mut book| book.swap(node, new))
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
    type Booking = NoBook;

    const SURROUNDINGS: Surroundings =
        Surroundings { has_rivals: false, is_caught: false, is_whole: true, hz: M::Rate::HZ };

    #[inline]
    fn pass(&mut self) -> &mut Self {
        self
    }

    #[inline]
    fn with_book(&mut self) -> (&mut Self, Option<Book<'_>>) {
        (self, None)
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

    #[inline]
    fn preempt(&mut self, _: &mut S::Frame, _: &mut S::Context) -> bool {
        true
    }

    #[inline]
    fn preempt_near(&mut self, _: &mut S::Frame, _: &mut S::Context) -> bool {
        true
    }

    #[inline]
    fn preempt_far(&mut self, _: &mut S::Context) -> bool {
        true
    }
}

/// Writes the methods of [`Env`] that a layer leaves to its field `outer`, given that field's type.
macro_rules! forward {
    ($outer:ty as $setting:ty: $($method:ident)*) => {
        $(crate::runtime::env::forward!(@$method $outer, $setting);)*
    };
    (@pass $outer:ty, $setting:ty) => {
        #[inline]
        fn pass(&mut self) -> &mut crate::runtime::pass::Pass<Self::Mode> {
            <$outer as Env<$setting>>::pass(self.outer)
        }
    };
    (@book $outer:ty, $setting:ty) => {
        type Booking = <$outer as Env<$setting>>::Booking;

        #[inline]
        fn with_book(
            &mut self,
        ) -> (&mut crate::runtime::pass::Pass<Self::Mode>, Option<crate::runtime::phases::Book<'_>>) {
            <$outer as Env<$setting>>::with_book(self.outer)
        }
    };
    (@context $outer:ty, $setting:ty) => {
        #[inline]
        fn context<'c>(&mut self, whole: &'c mut Self::Whole) -> &'c mut S::Context
        where
            Self: 'c,
            S: 'c,
        {
            <$outer as Env<$setting>>::context(self.outer, whole)
        }

        #[inline]
        fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut Self::Whole>
        where
            Self: 'c,
            S: 'c,
        {
            <$outer as Env<$setting>>::widen(context)
        }
    };
    (@store $outer:ty, $setting:ty) => {
        #[inline]
        fn store<'s>(&'s mut self) -> Option<core::pin::Pin<&'s mut S::Store>>
        where
            S: 's,
        {
            <$outer as Env<$setting>>::store(self.outer)
        }

        #[inline]
        fn vacate<Q: crate::runtime::store::Path<S::Store>>(&mut self) {
            <$outer as Env<$setting>>::vacate::<Q>(self.outer);
        }
    };
    (@report $outer:ty, $setting:ty) => {
        #[inline]
        fn report(&mut self, whole: &mut Self::Whole, error: S::Error) {
            <$outer as Env<$setting>>::report(self.outer, whole, error);
        }
    };
    (@steer $outer:ty, $setting:ty) => {
        fn steer(
            &mut self,
            whole: Option<&mut Self::Whole>,
            call: crate::runtime::listener::FutureCall<'_>,
        ) {
            <$outer as Env<$setting>>::steer(self.outer, whole, call);
        }
    };
    (@preempt $outer:ty, $setting:ty) => {
        #[inline]
        fn preempt(&mut self, frame: &mut S::Frame, whole: &mut Self::Whole) -> bool {
            <$outer as Env<$setting>>::preempt(self.outer, frame, whole)
        }

        #[inline]
        fn preempt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context) -> bool {
            <$outer as Env<$setting>>::preempt_near(self.outer, frame, context)
        }
    };
    (@preempt_far $outer:ty, $setting:ty) => {
        #[inline]
        fn preempt_far(&mut self, whole: &mut Self::Whole) -> bool {
            <$outer as Env<$setting>>::preempt_far(self.outer, whole)
        }
    };
}

pub(super) use forward;
