//! The ways to walk over a node's children in a tick.

use core::ops::ControlFlow::{self, Break, Continue};
use core::pin::Pin;

use super::channel::Alarm;
use super::env::{Env, Outside, Source};
use super::frame::Setting;
use super::mark::{Ending, IDLE, Mark, Outcome, Running};
use super::rivals::{Incumbent, Rivals};
use super::siblings::{At, Behavior, Halt};

#[allow(unused_variables)]
pub trait Pass<S: Setting> {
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
fn go_on_if(outcome: Outcome, go_on: Ending) -> ControlFlow<Outcome> {
    match outcome {
        Ok(ending) if ending == go_on => Continue(()),
        Ok(_) => Break(Ok(!go_on)),
        Err(running) => Break(Err(running)),
    }
}

/// Enters the active child, or else the first, then starts the following ones while they go on.
pub(super) struct Onward<const ON_SUCCESS: bool> {
    pub mark: Mark,
}

impl<S: Setting, const ON_SUCCESS: bool> Pass<S> for Onward<ON_SUCCESS> {
    #[inline(always)]
    fn skips(&self, _: usize, end_mark: Mark) -> bool {
        self.mark >= end_mark
    }

    #[inline]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        go_on_if(child.tick(self.mark, at.id, env), Ending::success_if(ON_SUCCESS))
    }
}

/// Ticks one child. The mark is none of a later child's.
pub(super) struct Pick {
    pub index: usize,
    pub mark: Mark,
    /// Whether the child was running before.
    pub resumed: bool,
}

impl<S: Setting> Pass<S> for Pick {
    #[inline(always)]
    fn skips(&self, end_index: usize, _: Mark) -> bool {
        self.index >= end_index
    }

    #[inline]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        self.resumed = N::resumes(self.mark);
        Break(child.tick(self.mark, at.id, env))
    }
}

/// Ticks from the first child while they go on. All start afresh, except the incumbent.
pub(super) struct Recheck<'a, const ON_SUCCESS: bool> {
    pub incumbent: &'a Incumbent,
    /// Where the parent rests if it reaches a child that is winding down.
    pub blocked: Running,
    /// The end of the children's marks.
    pub end: Mark,
    /// The first mark of the children that the walk has not reached.
    pub unreached: Mark,
}

impl<S: Setting, const ON_SUCCESS: bool> Pass<S> for Recheck<'_, ON_SUCCESS> {
    #[inline]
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
            Err(self.blocked)
        } else {
            child.tick(mark, at.id, env)
        };
        self.unreached = end;
        go_on_if(outcome, Ending::success_if(ON_SUCCESS))
    }
}

/// Ticks every child that has not finished, until one's result decides. They are in lanes.
pub(super) struct Unfinished<F> {
    pub starts: bool,
    pub decides: F,
    pub any_runs: bool,
}

impl<S: Setting, F: FnMut(Ending, &mut S::Slots) -> bool> Pass<S> for Unfinished<F> {
    #[inline]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        if self.starts || child.is_active(0, IDLE, env.home.slots()) {
            match child.tick(IDLE, at.id, env) {
                Ok(ending) if (self.decides)(ending, env.slots_mut()) => return Break(Ok(ending)),
                Ok(_) => {}
                Err(_) => self.any_runs = true,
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

    #[inline]
    fn visit<N: Behavior<S>>(
        &mut self,
        child: Pin<&mut N>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        if N::HAS_WIND_DOWNS && child.winds_down(IDLE, env.home.slots()) {
            return Break(Err(Running(IDLE)));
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

    #[inline]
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
