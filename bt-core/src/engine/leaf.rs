//! A node without children.

use core::ops::ControlFlow;
use core::pin::Pin;

use super::channel::{Listener, send_halted, send_halting, send_returned, send_started};
use super::env::{Env, Source};
use super::frame::{Home, Hook, Setting};
use super::mark::{Mark, Outcome, OwnMarks};
use super::passes::Pass;
use super::rivals::Rivals;
use super::rule::{LeafResult, LeafRule, Leaflike};
use super::siblings::{At, Behavior, Facts, Halt, Has, Notice, Siblings, Structure};
use super::slots::{Live, Store};
use super::turn::Turn;
use super::vocabulary::Step;
use crate::outline::shape::Shape;
use crate::{NodeId, Status};

/// The leaf's [`Marks`](super::mark::Marks), its rule, and the hook that reports its `else`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Leaf<M, R, Else>(pub M, pub R, pub Else);

// It pins nothing: a future is in the frame.
impl<M, R, Else> Unpin for Leaf<M, R, Else> {}

impl<M: OwnMarks, R: Leaflike, Else> Structure for Leaf<M, R, Else> {
    const FACTS: Facts = {
        let marks = R::IS_COMMAND as usize + R::Result::CAN_RUN as usize;
        assert!(M::END - M::FIRST == marks, "`bt!` and a leaf's rule disagree on its marks");
        let has = Has { commands: R::IS_COMMAND, notices: R::TAKES_NOTICES, ..Has::NOTHING };
        Facts { hear_parent: R::HEARS_PARENT, ..Facts::leaf(M::FIRST, M::END, has) }
    };
    const SHAPE: &'static Shape = &Shape::LEAF;
    const STARTED: Mark = M::FIRST + R::IS_COMMAND as usize;

    #[inline(always)]
    fn notice(mut self: Pin<&mut Self>, notice: Notice) {
        self.1.notice(notice);
    }

    fn keep_live(&self, mark: Mark, live: &mut Live<'_, impl Store>) {
        if Self::is_running(mark) {
            self.1.keep_live(live);
        }
    }
}

impl<S: Setting, M: OwnMarks, R: LeafRule<S>, Else: Hook<S, ()>> Behavior<S> for Leaf<M, R, Else> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(
        self: Pin<&mut Self>,
        mark: Mark,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Outcome {
        let Self(_, rule, otherwise) = self.get_mut();
        let starts = !Self::resumes(mark);
        if R::IS_COMMAND && env.has_rivals() && starts && !env.preempt() {
            return Err(env.rest_at::<M::Slot>(mark, Self::FIRST));
        }
        send_started(env.listener(), id, starts);
        let turn = &mut Turn { env, id, starts, below: () };
        let status = if turn.env.listener().replaces(NodeId(id)) {
            turn.env.listener().stand_in(NodeId(id))
        } else {
            rule.tick(turn).status()
        };
        if !Else::IS_ABSENT && status == Status::Failure {
            turn.call(otherwise);
        }
        let outcome = env.outcome_of::<M::Slot>(status, mark, Self::STARTED);
        send_returned(env.listener(), id, outcome, Self::CAN_RUN)
    }
}

impl<S: Setting, M: OwnMarks, R: LeafRule<S>, Else: Hook<S, ()>> Siblings<S> for Leaf<M, R, Else> {
    #[inline(always)]
    fn walk(
        self: Pin<&mut Self>,
        pass: &mut impl Pass<S>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        pass.visit(self, at, env)
    }

    #[inline]
    fn halt(
        mut self: Pin<&mut Self>,
        halt: Halt,
        id: usize,
        home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        if Self::is_running(halt.mark) {
            send_halting(listener, id);
            if !listener.replaces(NodeId(id)) {
                self.1.on_halted(home, context);
            }
            send_halted(listener, id);
        }
    }

    #[inline]
    fn reset(mut self: Pin<&mut Self>, _: &S::Params) {
        self.1.on_reset();
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn parent_starts(mut self: Pin<&mut Self>) {
        self.1.on_parent_start();
    }
}
