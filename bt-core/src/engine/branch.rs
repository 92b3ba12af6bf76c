//! A node with children.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::ControlFlow;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::channel::{Alarm, Listener, send_halted, send_halting, send_returned, send_started};
use super::env::{Env, Plain, Source};
use super::four::{FEW_MARKS, Four, facts, four};
use super::frame::{Home, Setting};
use super::mark::{IDLE, Mark, Outcome, OwnMarks};
use super::passes::Pass;
use super::peek::Peek;
use super::rivals::Rivals;
use super::rule::{Arrangement, Decides, InnerRule, Rest, Rule, Start};
use super::siblings::{At, Behavior, Facts, Halt, Has, Notice, Siblings, Structure};
use super::slots::{Live, Store};
use super::turn::{Below, Turn};
use crate::outline::shape::Shape;

pin_project! {
    /// The node's [`Marks`](super::mark::Marks), its rule, and its children from left to right.
    #[derive(Clone, Eq)]
    pub struct Branch<M, R, A, B, D, E> {
        pub marks: M,
        pub rule: R,
        #[pin] pub a: A,
        #[pin] pub b: B,
        #[pin] pub d: D,
        #[pin] pub e: E,
    }
}

impl<M, R, A, B, D, E> Branch<M, R, A, B, D, E> {
    #[inline(always)]
    fn peek(&self) -> Peek<'_, A, B, D, E> {
        Peek(&self.a, &self.b, &self.d, &self.e)
    }

    #[inline(always)]
    fn split(self: Pin<&mut Self>) -> (&mut R, Four<'_, A, B, D, E>) {
        let this = self.project();
        (this.rule, Four { a: this.a, b: this.b, d: this.d, e: this.e })
    }
}

// Most branches are empty and so have one value. Skipping them matters to the checker in a debug
// build, where a derive would still make a call for every node.
impl<M, R, A, B, D, E> PartialEq for Branch<M, R, A, B, D, E>
where
    R: PartialEq,
    A: PartialEq,
    B: PartialEq,
    D: PartialEq,
    E: PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        size_of::<Self>() == 0
            || self.rule == other.rule
                && self.a == other.a
                && self.b == other.b
                && self.d == other.d
                && self.e == other.e
    }
}

impl<M, R: Hash, A: Hash, B: Hash, D: Hash, E: Hash> Hash for Branch<M, R, A, B, D, E> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if size_of::<Self>() != 0 {
            self.rule.hash(hasher);
            self.a.hash(hasher);
            self.b.hash(hasher);
            self.d.hash(hasher);
            self.e.hash(hasher);
        }
    }
}

impl<M, R, A, B, D, E> Structure for Branch<M, R, A, B, D, E>
where
    M: OwnMarks,
    R: Rule,
    A: Structure,
    B: Structure,
    D: Structure,
    E: Structure,
{
    const FACTS: Facts = {
        let below = facts([A::FACTS, B::FACTS, D::FACTS, E::FACTS]);
        // `bt!` cannot see into a subtree, so it may allow for a wind-down where there is none.
        let own = M::END - Self::STARTED;
        assert!(
            own == R::Rest::WITH_WIND_DOWNS || (own == R::Rest::MARKS && !below.has.wind_downs),
            "`bt!` and a node's rule disagree on its marks"
        );
        if R::Children::ARE_APART {
            assert!(below.lanes == below.len, "`bt!` left out a child's lane");
            assert!(R::Rest::MARKS > 0, "a node whose children are in lanes must rest itself");
        } else {
            assert!(below.lanes == 0, "`bt!` put a child in a lane that its parent never reads");
            assert!(below.first == M::END, "`bt!` numbered a child's marks out of order");
        }
        let commands = matches!(R::START, Start::Command);
        Facts {
            len: 1,
            lanes: 0,
            has_primed_lane: false,
            hear_parent: R::HEARS_PARENT,
            nodes: 1 + below.nodes,
            weight: 1 + below.weight,
            first: M::FIRST,
            end: if R::Children::ARE_APART { M::END } else { below.end },
            has: below.has.or(Has { commands, ..Has::NOTHING }),
        }
    };
    const SHAPE: &'static Shape =
        &Shape::parent_of(&Shape::siblings(&[A::SHAPE, B::SHAPE, D::SHAPE, E::SHAPE]));
    const STARTED: Mark = M::FIRST + !matches!(R::START, Start::Quiet) as usize;

    #[cfg_attr(merge_ticks, inline(always))]
    fn winds_down(&self, mark: Mark, slots: &impl Store) -> bool {
        Self::HAS_WIND_DOWNS && !Self::has_mark(mark) && self.peek().winds_down(IDLE, slots)
    }

    #[inline]
    fn has_running_subtree(&self) -> bool {
        Self::HAS_SUBTREES && self.peek().has_running_subtree()
    }

    #[inline]
    fn notice(self: Pin<&mut Self>, notice: Notice) {
        four!(self.project()).notice(notice);
    }

    fn keep_live(&self, mark: Mark, live: &mut Live<'_, impl Store>) {
        let runs = Self::is_running(mark);
        let has_result = mark > Self::STARTED && mark < M::END;
        if runs && !has_result {
            self.rule.keep_live(mark < M::END, live);
        }
        if runs || self.winds_down(mark, live.all) {
            self.peek().keep_live(mark, live);
        }
    }
}

impl<S, M, R, A, B, D, E> Behavior<S> for Branch<M, R, A, B, D, E>
where
    S: Setting,
    M: OwnMarks,
    R: InnerRule<S>,
    A: Siblings<S>,
    B: Siblings<S>,
    D: Siblings<S>,
    E: Siblings<S>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(
        self: Pin<&mut Self>,
        mark: Mark,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Outcome {
        let (rule, mut children) = self.split();
        let starts = !Self::resumes(mark);
        if env.has_rivals() && is_command::<Self, R, _>(&env.source) && starts && !env.preempt() {
            return Err(env.rest_at::<M::Slot>(mark, Self::FIRST));
        }
        send_started(env.listener(), id, starts);
        if const { Four::<A, B, D, E>::FACTS.hear_parent } && starts {
            children.parent_starts::<S>();
        }
        if R::Children::ARE_APART && starts {
            Four::<A, B, D, E>::open_lanes(R::STARTS_ALL, env.slots_mut());
        }
        let below = Below { children, mark, rest: Self::STARTED, slot: PhantomData::<M::Slot> };
        let turn = &mut Turn { env, id, starts, below };
        let may_wait =
            const { Self::HAS_WIND_DOWNS && R::Rest::WITH_WIND_DOWNS == Decides::WITH_WIND_DOWNS };
        let outcome = match if may_wait { turn.wait_with_result() } else { None } {
            Some(outcome) => outcome,
            None => rule.tick(turn),
        };
        send_returned(env.listener(), id, outcome, Self::CAN_RUN)
    }
}

#[inline(always)]
fn is_command<N: Structure, R: Rule, C>(source: &impl Source<C>) -> bool {
    #[inline(always)]
    fn hides_rivals<C, X: Source<C>>(_: &X) -> bool {
        X::HIDES_RIVALS
    }
    match R::START {
        Start::Quiet => false,
        Start::Command => true,
        Start::Lends => hides_rivals(source) && const { N::FACTS.has.commands },
    }
}

impl<S, M, R, A, B, D, E> Siblings<S> for Branch<M, R, A, B, D, E>
where
    S: Setting,
    M: OwnMarks,
    R: InnerRule<S>,
    A: Siblings<S>,
    B: Siblings<S>,
    D: Siblings<S>,
    E: Siblings<S>,
{
    #[inline(always)]
    fn walk(
        self: Pin<&mut Self>,
        pass: &mut impl Pass<S>,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome> {
        pass.visit(self, at, env)
    }

    // Without `inline`, the several places that halt a node share its code in a build for size.
    fn halt(
        self: Pin<&mut Self>,
        halt: Halt,
        id: usize,
        mut home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        let runs = Self::is_running(halt.mark);
        let is_cut_short =
            Self::HAS_WIND_DOWNS && !halt.is_graceful && self.winds_down(halt.mark, home.slots());
        let is_halted = runs || is_cut_short;
        // A few children check for themselves. What is left of such nodes is one `match` over the
        // marks that need clean-up.
        let relays = const { !R::Children::ARE_APART && Self::END - Self::FIRST <= FEW_MARKS };
        if (!relays || Self::HAS_WIND_DOWNS || listener.listens()) && !is_halted {
            return;
        }
        if listener.listens() && runs {
            send_halting(listener, id);
        }
        let (rule, mut children) = self.split();
        children.halt(halt, id + 1, home.reborrow(), context, listener);
        if R::Children::ARE_APART && Self::HAS_WIND_DOWNS {
            children.peek().close_lanes(0, home.reborrow().into_slots());
        }
        if is_halted && !children.winds_down(IDLE, home.slots()) {
            rule.on_halted(home, context);
            send_halted(listener, id);
        }
    }

    // Wind-downs are rare, so their code stays out of the way of a tick's registers.
    #[inline(never)]
    fn wind_down(
        self: Pin<&mut Self>,
        mark: Mark,
        id: usize,
        env: &mut Plain<'_, S, impl Listener, impl Alarm>,
    ) {
        if !Self::HAS_WIND_DOWNS || !self.winds_down(mark, env.home.slots()) {
            return;
        }
        let (rule, mut children) = self.split();
        if R::WINDS_DOWN_IN_TURN {
            children.a.as_mut().wind_down(IDLE, id + 1, env);
            if !children.a.winds_down(IDLE, env.home.slots()) {
                children.b.as_mut().wind_down(IDLE, id + 1 + A::NODES, env);
            }
        } else {
            children.wind_down(IDLE, id + 1, env);
        }
        if !children.winds_down(IDLE, env.home.slots()) {
            rule.on_halted(env.home.reborrow(), env.source.context);
            send_halted(env.listener(), id);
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
        four!(self.project()).halt_strays(id + 1, home, context, listener);
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &S::Params) {
        let (rule, mut children) = self.split();
        children.reset::<S>(params);
        rule.on_reset();
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn parent_starts(self: Pin<&mut Self>) {
        self.project().rule.on_parent_start();
    }
}
