//! The words in which the rule of a node is written.
//!
//! A rule cannot make up a `Running`. It passes on a child's, or gets one from a method that only
//! a rule with a place to rest has.

use core::task::Waker;

use super::frame::{Home, Hook, Setting};
use super::mark::{Ending, Outcome, Running};
use super::rule::{CanRest, CanWait, Decides, InTurn, Preemption, Rechecks, Rule, SideBySide};
use super::slots::Variable;
use crate::{Child, Children, NextTick, Status};

/// One tick of one node.
pub trait Step<S: Setting> {
    /// Whether this is the first tick of a run.
    fn starts(&self) -> bool;

    fn context(&mut self) -> &mut S::Context;
    fn home(&mut self) -> Home<'_, S>;
    /// All that the user's code may need, at once.
    fn open(&mut self) -> (Home<'_, S>, &mut S::Context, &Waker);

    /// Asks for a tick in so many counts of the clock, from zero to 2³¹.
    fn wake_in(&mut self, counts: u32);
    /// The same, only if `outcome` is `Running`. Gives that back.
    fn wake_if_running(&mut self, outcome: Outcome, counts: u32) -> Outcome;
    /// Asks for the tick that `wish` gives. Only a scheduled tick calls it.
    fn wake_as(&mut self, wish: impl FnOnce(&S::Context) -> NextTick);
    /// The counts that are `left` on this node's timer, or zero if the checker ends it.
    fn unless_cut_short(&mut self, left: u32) -> u32;

    #[inline(always)]
    fn wake_now(&mut self) {
        self.wake_in(0);
    }

    #[inline(always)]
    fn call<Out>(&mut self, hook: &mut impl Hook<S, Out>) -> Out {
        let (home, context, _) = self.open();
        hook.call(home, context, ())
    }

    #[inline(always)]
    fn get<V: Variable>(&mut self, variable: &V) -> V::Value {
        variable.get(self.home().slots())
    }

    #[inline(always)]
    fn set<V: Variable>(&mut self, variable: &mut V, value: V::Value) {
        variable.set(self.home().into_slots(), value);
    }
}

/// One tick of an inner node with the rule `R`.
pub trait Run<S: Setting, R: Rule>: Step<S> {
    /// How many children there are.
    fn len(&self) -> usize;

    /// The children by their roles, for a kind whose row in the catalogue gives them roles.
    fn first(&mut self) -> impl Part<S, R>;
    fn second(&mut self) -> impl Part<S, R>;
    fn third(&mut self) -> impl Part<S, R>;

    /// The child of a decorator.
    #[inline(always)]
    fn child(&mut self) -> impl Part<S, R> {
        self.first()
    }

    /// Resumes at the running child, and goes on while they succeed, or else fail.
    fn resume_while<const SUCCESS: bool>(&mut self) -> Outcome
    where
        R: Rule<Children = InTurn>;

    /// Ticks from the first child while they succeed, or else fail. Then halts a later child that
    /// was running, and waits for wind-downs if that leaves the node with its result.
    fn restart_while<const SUCCESS: bool>(&mut self) -> Outcome
    where
        R: Rule<Children = InTurn, Rest = Rechecks>;

    /// The same, but that child is halted just before a command starts in an earlier one.
    fn restart_halting_first_while<const SUCCESS: bool>(&mut self) -> Outcome
    where
        R: Rule<Children = InTurn, Rest = Rechecks>;

    /// Ticks the child at `index`. No later child is active.
    fn tick_nth(&mut self, index: usize) -> Outcome
    where
        R: Rule<Children = InTurn>;

    /// Whether the last tick left a child running, which is not so of one that is held back.
    fn has_running_child(&self) -> bool
    where
        R: Rule<Children = InTurn>;

    /// Whether the child at `index` is running or held back.
    fn is_active(&mut self, index: usize) -> bool;

    /// Ticks the children that have not finished, left to right, until the result of one `decides`.
    /// Gives that result, or nothing if all have finished without. In a race, any result decides.
    fn tick_unfinished(
        &mut self,
        is_race: bool,
        decides: impl FnMut(Ending, &mut S::Slots) -> bool,
    ) -> Result<Option<Ending>, Running>
    where
        R: Rule<Children = SideBySide>;

    /// Lends the children and the context to a user's node.
    fn lend<P: Preemption>(
        &mut self,
    ) -> (impl Children<S::Context> + Child<S::Context>, &mut S::Context)
    where
        R: Rule<Children = SideBySide>;

    /// Goes on at the next tick.
    fn rest(&mut self) -> Outcome
    where
        R::Rest: CanRest;

    /// The same, and asks for that tick now.
    #[inline(always)]
    fn yield_now(&mut self) -> Outcome
    where
        R::Rest: CanRest,
    {
        self.wake_now();
        self.rest()
    }

    /// The running child has finished, so whichever is ticked next starts.
    fn start_over(&mut self)
    where
        R::Rest: CanRest;

    /// Halts the running children, and waits for their wind-downs.
    fn halt_children(&mut self) -> Result<(), Running>
    where
        R: Rule<Children = InTurn>,
        R::Rest: CanWait;

    /// Ticks the wind-downs that earlier ticks began, and waits for them. Says if there were any.
    fn await_wind_downs(&mut self) -> Result<bool, Running>
    where
        R::Rest: CanWait;

    /// Ticks those wind-downs without waiting.
    fn carry_on_wind_downs(&mut self);

    /// Halts the running children, and gives `ending` once their wind-downs have ended. The rule
    /// gets no tick meanwhile.
    fn finish(&mut self, ending: Ending) -> Outcome
    where
        R: Rule<Rest = Decides>;

    /// Rests if `status` is `Running`, and otherwise finishes.
    #[inline(always)]
    fn give(&mut self, status: Status) -> Outcome
    where
        R: Rule<Rest = Decides>,
    {
        match status {
            Status::Running => self.rest(),
            status => self.finish(Ending::success_if(status == Status::Success)),
        }
    }

    /// Makes the children forget earlier runs. None of them is running.
    fn reset_children(&mut self);
}

/// The child that has a role in a node with the rule `R`. It may have been left out.
pub trait Part<S: Setting, R: Rule> {
    /// Whether the last tick came to rest in it, or among children that take turns in a later one.
    fn was_reached(&self) -> bool;

    /// Ticks it. Several children in one role run as a `Sequence`, and none fails.
    fn tick(self) -> Outcome;

    /// Halts it if it is running, and waits for its wind-downs.
    fn halt(self) -> Result<(), Running>
    where
        R: Rule<Children = SideBySide>;
}
