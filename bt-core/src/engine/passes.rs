//! The ways to walk over a node's children in a tick.

use core::marker::PhantomData;
use core::ops::ControlFlow::{self, Break, Continue};
use core::pin::Pin;

use super::channel::{Alarm, Listener};
use super::env::{Env, Outside, Source};
use super::frame::Setting;
use super::lane::TO_START;
use super::mark::{Ending, IDLE, Mark, Outcome, status_of};
use super::rivals::{Incumbent, Rivals};
use super::siblings::{At, Behavior, Halt};
use super::slots::{MarkSlot, Unused};

#[allow(unused_variables)]
pub trait Pass<S: Setting> {
    /// Whether it begins at the mark and goes on from there.
    const RESUMES: bool = false;

    /// Whether the walk begins after the children whose indices and marks end here.
    #[inline(always)]
    fn skips(&self, end_index: usize, end_mark: Mark) -> bool {
        false
    }

    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome>;
}

#[inline(always)]
fn go_on_if(outcome: Outcome, go_on: Ending, is_observed: bool) -> ControlFlow<Outcome> {
    // As statuses they take one comparison, which pays only where events hide the outcome.
    let goes_on =
        if is_observed { status_of(outcome) == status_of(Ok(go_on)) } else { outcome == Ok(go_on) };
    if goes_on { Continue(()) } else { Break(outcome) }
}

/// Enters the active child, or else the first, then starts the following ones while they go on.
pub(super) struct Onward<const ON_SUCCESS: bool> {
    pub mark: Mark,
}

impl<S: Setting, const ON_SUCCESS: bool> Pass<S> for Onward<ON_SUCCESS> {
    const RESUMES: bool = true;

    #[inline(always)]
    fn skips(&self, _: usize, end_mark: Mark) -> bool {
        self.mark >= end_mark
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        let outcome = child.tick(self.mark, at.id, env);
        go_on_if(outcome, Ending::success_if(ON_SUCCESS), env.listener().listens())
    }
}

/// Ticks one child. The mark is none of a later child's.
pub(super) struct Pick {
    pub index: usize,
    pub mark: Mark,
}

impl<S: Setting> Pass<S> for Pick {
    #[inline(always)]
    fn skips(&self, end_index: usize, _: Mark) -> bool {
        self.index >= end_index
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        Break(child.tick(self.mark, at.id, env))
    }
}

/// Ticks from the first child while they go on. All start afresh, except the incumbent.
pub(super) struct Recheck<'a, const ON_SUCCESS: bool, M> {
    pub incumbent: &'a Incumbent,
    /// Where the parent rests if it reaches a child that is winding down.
    pub blocked: Mark,
    pub slot: PhantomData<M>,
    /// The end of the children's marks.
    pub end: Mark,
    /// The first mark of the children that the walk has not reached.
    pub unreached: Mark,
}

impl<S: Setting, const ON_SUCCESS: bool, M: MarkSlot> Pass<S> for Recheck<'_, ON_SUCCESS, M> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        // No mark lies beyond the last child's, which the optimiser cannot work out for itself.
        let end = if N::END == self.end { Mark::MAX } else { N::END };
        let mark = if self.incumbent.get() < end { self.incumbent.get() } else { IDLE };
        let outcome = if N::HAS_WIND_DOWNS && child.winds_down(mark, env.home.slots()) {
            Err(env.rest_at::<M>(self.incumbent.get(), self.blocked))
        } else {
            child.tick(mark, at.id, env)
        };
        self.unreached = end;
        go_on_if(outcome, Ending::success_if(ON_SUCCESS), env.listener().listens())
    }
}

/// Ticks every child that has not finished, until one's result decides. They are in lanes.
pub(super) struct Unfinished<F> {
    pub starts: bool,
    /// Whether any result decides, so that none has finished.
    pub is_race: bool,
    pub decides: F,
    /// The index after the child that decided.
    pub unreached: usize,
}

impl<S: Setting, F: FnMut(Ending, &mut S::Slots) -> bool> Pass<S> for Unfinished<F> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        // A child that never runs has no slot to say that it has yet to start.
        let is_unfinished = self.is_race
            || if N::CAN_RUN { N::has_open_lane(env.home.slots()) } else { self.starts };
        if is_unfinished {
            // Given an `if`, opt-level 3 copies the child's code into both arms. That makes a leaf
            // quicker, but would double a larger child again at each `Parallel` above it.
            let hint = if const { N::NODES > 1 } {
                Mark::from(self.starts) * TO_START
            } else if self.starts {
                TO_START
            } else {
                IDLE
            };
            if let Ok(ending) = child.tick(hint, at.id, env) {
                if (self.decides)(ending, env.slots_mut()) {
                    self.unreached = at.index + 1;
                    return Break(Ok(ending));
                }
            }
        }
        Continue(())
    }
}

/// Ticks one child in a lane, unless it is winding down.
pub(super) struct TickLane(pub usize);

impl<S: Setting> Pass<S> for TickLane {
    #[inline(always)]
    fn skips(&self, end_index: usize, _: Mark) -> bool {
        self.0 >= end_index
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        if N::HAS_WIND_DOWNS && child.winds_down(IDLE, env.home.slots()) {
            // Its wind-down has a lane of its own.
            return Break(Err(env.rest_at::<Unused>(IDLE, IDLE)));
        }
        Break(child.tick(IDLE, at.id, env))
    }
}

/// Halts one child in a lane, and gives its wind-downs their first tick.
pub(super) struct HaltLane<const AND_RESET: bool>(pub usize);

impl<S: Setting, const AND_RESET: bool> Pass<S> for HaltLane<AND_RESET> {
    #[inline(always)]
    fn skips(&self, end_index: usize, _: Mark) -> bool {
        self.0 >= end_index
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn visit<N: Behavior<S>>(
        &mut self,
        mut child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        if child.is_active(0, IDLE, env.home.slots()) {
            let Outside { context, channel } = env.source.outside();
            let (halt, home) = (Halt::gracefully(IDLE), env.home.reborrow());
            child.as_mut().halt(halt, at.id, home, context, channel.listener);
            channel.alarm.wake_now();
            child.close_lanes(0, env.slots_mut());
            if N::HAS_WIND_DOWNS {
                child.as_mut().wind_down(IDLE, at.id, &mut env.plain());
            }
        }
        if AND_RESET {
            child.reset_after_halt(env.home.reborrow());
        }
        Break(Ok(Ending::Success))
    }
}
