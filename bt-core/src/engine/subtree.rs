//! Trees inside trees. An embedded root keeps its own mark, so here it counts as a leaf.

use core::ops::ControlFlow;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::channel::{Alarm, Listener, send_halted, send_halting, send_returned, send_started};
use super::env::{Env, Plain, Source};
use super::frame::{Home, Setting};
use super::mark::{Mark, Outcome, OwnMarks};
use super::passes::Pass;
use super::rivals::Rivals;
use super::root::{Layout, Rooted, Top};
use super::siblings::{At, Behavior, Facts, Halt, Has, Notice, Siblings, Structure};
use super::slots::Store;
use super::ways::{Access, Manner, Way};
use crate::NodeState;
use crate::outline::shape::Shape;

pin_project! {
    /// The node's [`Marks`](super::mark::Marks), its tree, and the [`Way`] to that one's context.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub struct SubTree<M, T, W> {
        pub marks: M,
        #[pin]
        pub tree: T,
        pub way: W,
    }
}

impl<M: OwnMarks, T: Rooted, W: Access> Structure for SubTree<M, T, W> {
    const FACTS: Facts = {
        let marks = W::IS_COMMAND as usize + 1;
        assert!(M::END - M::FIRST == marks, "`bt!` and a `SubTree` disagree on its marks");
        let own = Has { subtrees: true, commands: W::IS_COMMAND, ..Has::NOTHING };
        let has = own.or(T::Layout::FACTS.has);
        Facts { nodes: T::Layout::NODES, ..Facts::leaf(M::FIRST, M::END, has) }
    };
    const SHAPE: &'static Shape = &Shape::embedding(T::Layout::SHAPE);
    const STARTED: Mark = M::END - 1;

    #[inline(always)]
    fn winds_down(&self, _: Mark, _: &impl Store) -> bool {
        Self::HAS_WIND_DOWNS && self.tree.__top().is_halting()
    }

    #[inline]
    fn has_running_subtree(&self) -> bool {
        self.tree.__top().has_running_tree()
    }

    #[inline]
    fn notice(self: Pin<&mut Self>, notice: Notice) {
        self.project().tree.__top_mut().notice(notice);
    }
}

impl<S: Setting, M: OwnMarks, T: Rooted, W: Way<S, T>> Behavior<S> for SubTree<M, T, W> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(
        self: Pin<&mut Self>,
        mark: Mark,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Outcome {
        let starts = !Self::resumes(mark);
        if W::IS_COMMAND && env.has_rivals() && starts && !env.preempt() {
            return Err(env.rest_at::<M::Slot>(mark, Self::FIRST));
        }
        send_started(env.listener(), id, starts);
        let this = self.project();
        let status = this.way.tick(this.tree, id, env);
        let outcome = env.outcome_of::<M::Slot>(status, mark, Self::STARTED);
        send_returned(env.listener(), id, outcome, Self::CAN_RUN)
    }
}

impl<S: Setting, M: OwnMarks, T: Rooted, W: Way<S, T>> Siblings<S> for SubTree<M, T, W> {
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
        } else if halt.is_graceful || !self.winds_down(halt.mark, home.slots()) {
            return;
        }
        let this = self.as_mut().project();
        let manner = if halt.is_graceful { Manner::Gracefully } else { Manner::AtOnce };
        this.way.halt(this.tree, manner, id, home.params, context, listener);
        if !self.winds_down(halt.mark, home.slots()) {
            send_halted(listener, id);
        }
    }

    #[inline]
    fn wind_down(
        mut self: Pin<&mut Self>,
        mark: Mark,
        id: usize,
        env: &mut Plain<'_, S, impl Listener, impl Alarm>,
    ) {
        if Self::HAS_WIND_DOWNS && self.winds_down(mark, env.home.slots()) {
            let this = self.as_mut().project();
            this.way.wind_down(this.tree, id, env.home.params, env.source.outside());
            if !self.winds_down(mark, env.home.slots()) {
                send_halted(env.listener(), id);
            }
        }
    }

    #[inline]
    fn halt_strays(
        self: Pin<&mut Self>,
        id: usize,
        home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        // The user's closure may count on being called only while its subtree is in use.
        if !self.has_running_subtree() {
            return;
        }
        let runs = self.tree.__top().state() == NodeState::Running;
        if runs {
            send_halting(listener, id);
        }
        let this = self.project();
        this.way.halt(this.tree, Manner::WithStrays, id, home.params, context, listener);
        if runs {
            send_halted(listener, id);
        }
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &S::Params) {
        let this = self.project();
        this.way.reset(this.tree, params);
    }
}
