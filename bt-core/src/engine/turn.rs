//! What the [vocabulary](super::vocabulary) means in terms of marks.

use core::marker::PhantomData;
use core::ops::ControlFlow::{self, Break, Continue};
use core::task::Waker;

use super::channel::{Alarm, LONGEST_SLEEP, Listener};
use super::env::{Env, Outside, Source};
use super::field::Field;
use super::four::Four;
use super::frame::{Home, Setting};
use super::lent::Lent;
use super::mark::{Ending, IDLE, Mark, Outcome, Running};
use super::passes::{Onward, Pick, Recheck, Unfinished};
use super::rivals::{Incumbent, Rivals};
use super::rule::{Preemption, Rule};
use super::siblings::{At, Halt, Notice, Siblings};
use super::slots::MarkSlot;
use super::vocabulary::{Part, Run, Step};
use crate::{Child, Children, NextTick, NodeId};

/// A node's turn in a tick. `K` is its [`Below`], or nothing for a leaf.
pub(super) struct Turn<'a, 'tree, S: Setting, X, V, K> {
    pub env: &'a mut Env<'tree, S, X, V>,
    pub id: usize,
    pub starts: bool,
    pub below: K,
}

pub(super) struct Below<'a, M, A, B, D, E> {
    pub children: Four<'a, A, B, D, E>,
    /// Where the last tick came to rest.
    pub mark: Mark,
    /// The node's own place to rest. A node that decides has two more after it.
    pub rest: Mark,
    pub slot: PhantomData<M>,
}

/// Where a node that rests at `rest` waits with its result.
#[inline(always)]
const fn decided(rest: Mark, ending: Ending) -> Mark {
    rest + 1 + ending as Mark
}

impl<S: Setting, X: Source<S::Context>, V: Rivals<S>, K> Step<S> for Turn<'_, '_, S, X, V, K> {
    #[inline(always)]
    fn starts(&self) -> bool {
        self.starts
    }

    #[inline(always)]
    fn context(&mut self) -> &mut S::Context {
        self.env.source.outside().context
    }

    #[inline(always)]
    fn home(&mut self) -> Home<'_, S> {
        self.env.home.reborrow()
    }

    #[inline(always)]
    fn open(&mut self) -> (Home<'_, S>, &mut S::Context, &Waker) {
        let Outside { context, channel } = self.env.source.outside();
        (self.env.home.reborrow(), context, channel.waker)
    }

    #[inline(always)]
    fn wake_in(&mut self, counts: u32) {
        self.env.alarm().wake_in(counts);
    }

    #[inline(always)]
    fn wake_if_running(&mut self, outcome: Outcome, counts: u32) -> Outcome {
        if self.env.is_scheduled() && outcome.is_err() {
            self.wake_in(counts);
        }
        outcome
    }

    #[inline(always)]
    fn wake_as(&mut self, wish: impl FnOnce(&S::Context) -> NextTick) {
        if self.env.is_scheduled() {
            match wish(self.context()) {
                NextTick::Now => self.wake_now(),
                NextTick::In(counts) => self.wake_in(counts.min(LONGEST_SLEEP)),
                NextTick::OnEvent => {}
            }
        }
    }

    #[inline(always)]
    fn unless_cut_short(&mut self, left: u32) -> u32 {
        if left != 0 && self.env.listener().ends_timer(NodeId(self.id)) { 0 } else { left }
    }
}

impl<S, X, V, M, A, B, D, E> Turn<'_, '_, S, X, V, Below<'_, M, A, B, D, E>>
where
    S: Setting,
    X: Source<S::Context>,
    V: Rivals<S>,
    M: MarkSlot,
    A: Siblings<S>,
    B: Siblings<S>,
    D: Siblings<S>,
    E: Siblings<S>,
{
    const HAS_WIND_DOWNS: bool = Four::<A, B, D, E>::HAS_WIND_DOWNS;

    #[inline(always)]
    fn first_child(&self) -> At {
        At { index: 0, id: self.id + 1 }
    }

    #[inline(always)]
    fn rest_at(&mut self, mark: Mark) -> Running {
        self.env.rest_at::<M>(self.below.mark, mark)
    }

    /// Ticks the wind-downs of halted children, while the node rests at `mark`. Says if any go on.
    #[inline(always)]
    fn wind_down(&mut self, mark: Mark) -> bool {
        if !self.below.children.winds_down(mark, self.env.home.slots()) {
            return false;
        }
        self.below.children.wind_down(mark, self.id + 1, &mut self.env.plain());
        self.below.children.winds_down(mark, self.env.home.slots())
    }

    /// Gives `ending` once no child winds down.
    #[inline(always)]
    fn give_when_still(&mut self, ending: Ending) -> Outcome {
        if self.wind_down(IDLE) {
            Err(self.rest_at(decided(self.below.rest, ending)))
        } else {
            Ok(ending)
        }
    }

    /// The tick of a node that has its result and only waits, if it is one.
    #[inline(always)]
    pub(super) fn wait_with_result(&mut self) -> Option<Outcome> {
        let Below { mark, rest, .. } = self.below;
        if mark != decided(rest, Ending::Success) && mark != decided(rest, Ending::Failure) {
            return None;
        }
        self.below.children.notice(Notice::Waited);
        Some(self.give_when_still(Ending::success_if(mark == decided(rest, Ending::Success))))
    }

    #[inline(always)]
    fn recheck<'a, const SUCCESS: bool>(
        &self,
        incumbent: &'a Incumbent,
    ) -> Recheck<'a, SUCCESS, M> {
        let (blocked, end) = (self.below.rest, const { Four::<A, B, D, E>::FACTS.end });
        Recheck { incumbent, blocked, end, unreached: IDLE, slot: PhantomData }
    }

    /// What follows the walk of a reactive node.
    #[inline(always)]
    fn displace<const SUCCESS: bool>(
        &mut self,
        walk: ControlFlow<Outcome>,
        pass: &Recheck<'_, SUCCESS, M>,
    ) -> Outcome {
        let outcome = walk.break_value().unwrap_or(Ok(Ending::success_if(SUCCESS)));
        let incumbent = pass.incumbent.get();
        if incumbent >= pass.unreached {
            self.below.children.halt_after_first(incumbent, self.id + 1, self.env);
        }
        if let Ok(ending) = outcome {
            return self.give_when_still(ending);
        }
        self.wind_down(M::mark(self.env.home.slots()));
        outcome
    }
}

impl<S, R, X, V, M, A, B, D, E> Run<S, R> for Turn<'_, '_, S, X, V, Below<'_, M, A, B, D, E>>
where
    S: Setting,
    R: Rule,
    X: Source<S::Context>,
    V: Rivals<S>,
    M: MarkSlot,
    A: Siblings<S>,
    B: Siblings<S>,
    D: Siblings<S>,
    E: Siblings<S>,
{
    #[inline(always)]
    fn len(&self) -> usize {
        A::LEN + B::LEN + D::LEN + E::LEN
    }

    #[inline(always)]
    fn first(&mut self) -> impl Part<S, R> {
        let Below { children, mark, rest, .. } = &mut self.below;
        Field::<_, _, _, _, _, M>::new(children.a.as_mut(), *mark, *rest, self.id + 1, self.env)
    }

    #[inline(always)]
    fn second(&mut self) -> impl Part<S, R> {
        let Below { children, mark, rest, .. } = &mut self.below;
        Field::<_, _, _, _, _, M>::new(
            children.b.as_mut(),
            *mark,
            *rest,
            self.id + 1 + A::NODES,
            self.env,
        )
    }

    #[inline(always)]
    fn third(&mut self) -> impl Part<S, R> {
        let Below { children, mark, rest, .. } = &mut self.below;
        Field::<_, _, _, _, _, M>::new(
            children.d.as_mut(),
            *mark,
            *rest,
            self.id + 1 + A::NODES + B::NODES,
            self.env,
        )
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn resume_while<const SUCCESS: bool>(&mut self) -> Outcome {
        let (mut pass, at) = (Onward::<SUCCESS> { mark: self.below.mark }, self.first_child());
        let walk = self.below.children.walk(&mut pass, at, self.env);
        walk.break_value().unwrap_or(Ok(Ending::success_if(SUCCESS)))
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn restart_while<const SUCCESS: bool>(&mut self) -> Outcome {
        let incumbent = Incumbent::new(self.below.mark);
        let (mut pass, at) = (self.recheck::<SUCCESS>(&incumbent), self.first_child());
        let walk = self.below.children.walk(&mut pass, at, self.env);
        self.displace(walk, &pass)
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn restart_halting_first_while<const SUCCESS: bool>(&mut self) -> Outcome {
        let incumbent = Incumbent::new(self.below.mark);
        let (mut pass, at) = (self.recheck::<SUCCESS>(&incumbent), self.first_child());
        let walk = self.below.children.walk_preempting(&mut pass, &incumbent, at, self.env);
        self.displace(walk, &pass)
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn tick_nth(&mut self, index: usize) -> Outcome {
        let mut pass = Pick { index, mark: self.below.mark };
        let at = self.first_child();
        let walk = self.below.children.walk(&mut pass, at, self.env);
        walk.break_value().unwrap_or(Ok(Ending::Failure))
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn has_running_child(&self) -> bool {
        let Below { children, mark, .. } = &self.below;
        *mark >= A::FIRST && !(self.env.has_rivals() && children.peek().is_held_back(*mark))
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn is_active(&mut self, index: usize) -> bool {
        self.below.children.peek().is_active(index, self.below.mark, self.env.home.slots())
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn tick_unfinished(
        &mut self,
        is_race: bool,
        decides: impl FnMut(Ending, &mut S::Slots) -> bool,
    ) -> Result<Option<Ending>, Running> {
        let mut pass = Unfinished { starts: self.starts, is_race, decides, unreached: 0 };
        let at = self.first_child();
        match self.below.children.walk(&mut pass, at, self.env) {
            Break(outcome) => {
                if const { Four::<A, B, D, E>::FACTS.has_primed_lane } && self.starts {
                    // Their lanes say that they run, but they never will.
                    self.below.children.peek().close_lanes(pass.unreached, self.env.slots_mut());
                }
                outcome.map(Some)
            }
            Continue(()) if is_race || Four::<A, B, D, E>::has_open_lane(self.env.home.slots()) => {
                Err(self.rest_at(self.below.rest))
            }
            Continue(()) => Ok(None),
        }
    }

    #[inline(always)]
    fn lend<P: Preemption>(
        &mut self,
    ) -> (impl Children<S::Context> + Child<S::Context>, &mut S::Context) {
        let Outside { context, channel } = self.env.source.outside();
        let lent = Lent {
            children: self.below.children.reborrow(),
            id: self.id + 1,
            home: self.env.home.reborrow(),
            channel,
            rivals: P::below(&mut self.env.rivals),
        };
        (lent, context)
    }

    #[inline(always)]
    fn rest(&mut self) -> Outcome {
        Err(self.rest_at(self.below.rest))
    }

    #[inline(always)]
    fn start_over(&mut self) {
        self.below.mark = IDLE;
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn halt_children(&mut self) -> Result<(), Running> {
        let halt = Halt::gracefully(core::mem::replace(&mut self.below.mark, IDLE));
        self.below.children.halt_in_tick(halt, self.id + 1, self.env);
        if self.wind_down(IDLE) { Err(self.rest_at(self.below.rest)) } else { Ok(()) }
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn await_wind_downs(&mut self) -> Result<bool, Running> {
        let mark = self.below.mark;
        if !Self::HAS_WIND_DOWNS
            || self.starts
            || !self.below.children.winds_down(mark, self.env.home.slots())
        {
            return Ok(false);
        }
        self.below.children.notice(Notice::Waited);
        if self.wind_down(mark) { Err(self.rest_at(self.below.rest)) } else { Ok(true) }
    }

    #[inline(always)]
    fn carry_on_wind_downs(&mut self) {
        self.wind_down(self.below.mark);
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn finish(&mut self, ending: Ending) -> Outcome {
        self.below.children.halt_in_tick(Halt::gracefully(self.below.mark), self.id + 1, self.env);
        if Self::HAS_WIND_DOWNS {
            self.below.children.peek().close_lanes(0, self.env.slots_mut());
        }
        self.give_when_still(ending)
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn reset_children(&mut self) {
        self.below.children.reset::<S>(self.env.home.params);
    }
}
