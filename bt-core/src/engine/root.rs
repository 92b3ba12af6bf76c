//! The top of one `bt!`: its frame, its parameters and its nodes.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::DerefMut;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::channel::{Alarm, Listener};
use super::env::{Env, Outside, Source};
use super::frame::{Clocked, Frame, Home, Of, Setting};
use super::mark::{Ending, IDLE, Mark, status_of};
use super::rivals::{NoRivals, Rivals};
use super::siblings::{Behavior, Facts, Halt, Notice, Structure};
use super::slots::{Live, Store, Unused};
use crate::outline::Outline;
use crate::outline::shape::{Shape, Table};
use crate::{NodeState, Status};

// The root's mark is `IDLE`, one of these, or a node's.
const FAILED: Mark = 1 + Ending::Failure as Mark;
const SUCCEEDED: Mark = 1 + Ending::Success as Mark;
/// The parent of this subtree has halted it, and it is winding down.
const HALTING: Mark = 3;
/// The same after `cancel`, which a tree that embeds it later knows nothing of.
const CANCELLED: Mark = 4;
pub const FIRST_MARK: Mark = 5;

/// What is known of a tree without naming its context.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tree", note = "`bt!` makes trees")]
pub trait Rooted {
    /// A type stands in for constants, which would rule out `dyn Tree`.
    #[doc(hidden)]
    type Layout: Layout
    where
        Self: Sized;

    #[doc(hidden)]
    fn __top(&self) -> &impl Top
    where
        Self: Sized;

    #[doc(hidden)]
    fn __top_mut(self: Pin<&mut Self>) -> Pin<&mut impl Top>
    where
        Self: Sized;
}

/// A whole tree's facts and shape, root included.
pub trait Layout {
    const FACTS: Facts;
    const SHAPE: &'static Shape;
    const NODES: usize = Self::FACTS.nodes;
}

#[diagnostic::do_not_recommend]
impl<P: DerefMut<Target: Rooted + Sized>> Rooted for Pin<P> {
    type Layout = <P::Target as Rooted>::Layout;

    #[inline(always)]
    fn __top(&self) -> &impl Top {
        (**self).__top()
    }

    #[inline(always)]
    fn __top_mut(self: Pin<&mut Self>) -> Pin<&mut impl Top> {
        self.as_deref_mut().__top_mut()
    }
}

/// What a [`Root`] can do without a context.
pub trait Top {
    fn state(&self) -> NodeState;
    /// Whether a parent has halted it, and waits for a wind-down in it.
    fn is_halting(&self) -> bool;
    /// Whether it only carries on wind-downs, after a halt or a `cancel`.
    fn winds_down(&self) -> bool;
    /// Whether it or a tree in it is running.
    fn has_running_tree(&self) -> bool;
    /// Says that the halt which it is winding down from came from outside.
    fn disown(self: Pin<&mut Self>);
    fn notice(self: Pin<&mut Self>, notice: Notice);
}

/// What a [`Root`] can do with the context `C`. `id` is its index in the outermost tree.
pub trait Drive<C>: Top {
    type Setting: Setting<Context = C>;

    fn tick(
        self: Pin<&mut Self>,
        id: usize,
        source: impl Source<C>,
        rivals: impl Rivals<Self::Setting>,
    ) -> Status;

    /// The tree is running or winding down.
    fn halt(
        self: Pin<&mut Self>,
        is_graceful: bool,
        id: usize,
        context: &mut C,
        listener: &mut impl Listener,
    );

    /// The tree is winding down.
    fn wind_down(
        self: Pin<&mut Self>,
        id: usize,
        outside: Outside<'_, C, impl Listener, impl Alarm>,
    );

    fn halt_strays(self: Pin<&mut Self>, id: usize, context: &mut C, listener: &mut impl Listener);
    fn reset(self: Pin<&mut Self>);
}

pin_project! {
    /// A tree's frame, its parameters and its nodes.
    #[must_use = "a tree does nothing until it is ticked"]
    #[derive(Clone)]
    // The slots come first, where a Cortex-M0 reaches them in one instruction.
    #[repr(C)]
    pub struct Root<P, F, N> {
        #[pin]
        frame: F,
        params: P,
        #[pin]
        child: N,
    }
}

impl<P, F, N> Root<P, F, N> {
    #[inline]
    pub const fn new(params: P, frame: F, child: N) -> Self {
        Self { frame, params, child }
    }
}

impl<P, S: Store, H, F, N> Root<P, Frame<S, H, F>, N> {
    #[inline(always)]
    fn mark(&self) -> Mark {
        self.frame.slots.root_mark()
    }

    #[inline]
    pub fn last_state(&self) -> NodeState {
        match self.mark() {
            IDLE => NodeState::Idle,
            FAILED => NodeState::Failure,
            SUCCEEDED => NodeState::Success,
            _ => NodeState::Running,
        }
    }

    #[inline(always)]
    #[allow(clippy::type_complexity)]
    fn split<C>(self: Pin<&mut Self>) -> (Home<'_, Of<C, P, Frame<S, H, F>>>, Pin<&mut N>)
    where
        P: Clocked<C>,
    {
        let this = self.project();
        (Home { params: &*this.params, frame: this.frame }, this.child)
    }
}

impl<P: Table, S: Store, H, F, N: Structure> Layout for Root<P, Frame<S, H, F>, N> {
    const FACTS: Facts = Facts { nodes: 1 + N::NODES, ..N::FACTS };
    const SHAPE: &'static Shape = &Shape::tree(P::ROWS, N::SHAPE);
}

impl<P, S: Store, H, F, N: Structure> Top for Root<P, Frame<S, H, F>, N> {
    #[inline(always)]
    fn state(&self) -> NodeState {
        self.last_state()
    }

    #[inline(always)]
    fn is_halting(&self) -> bool {
        N::HAS_WIND_DOWNS && self.mark() == HALTING
    }

    #[inline(always)]
    fn winds_down(&self) -> bool {
        N::HAS_WIND_DOWNS && matches!(self.mark(), HALTING | CANCELLED)
    }

    #[inline]
    fn has_running_tree(&self) -> bool {
        self.mark() >= HALTING || self.child.has_running_subtree()
    }

    #[inline]
    fn disown(self: Pin<&mut Self>) {
        self.project().frame.slots_mut().set_root_mark(CANCELLED);
    }

    #[inline]
    fn notice(self: Pin<&mut Self>, notice: Notice) {
        if N::TAKES_NOTICES {
            self.project().child.notice(notice);
        }
    }
}

impl<C, P, S, H, F, N> Drive<C> for Root<P, Frame<S, H, F>, N>
where
    P: Clocked<C>,
    S: Store,
    N: Behavior<Of<C, P, Frame<S, H, F>>>,
{
    type Setting = Of<C, P, Frame<S, H, F>>;

    #[inline]
    fn tick(
        mut self: Pin<&mut Self>,
        id: usize,
        mut source: impl Source<C>,
        rivals: impl Rivals<Self::Setting>,
    ) -> Status {
        const {
            let fits = N::FIRST == FIRST_MARK && N::END as u64 <= S::MARK_LIMIT as u64;
            assert!(fits, "`bt!` gave the root marks that it cannot hold");
        }
        if N::HAS_WIND_DOWNS && self.winds_down() {
            self.as_mut().wind_down(id, source.outside());
            return if self.winds_down() { Status::Running } else { Status::Failure };
        }
        let mark = self.mark();
        let (home, mut child) = self.split();
        if const { N::FACTS.hear_parent } && mark < FIRST_MARK {
            child.as_mut().parent_starts();
        }
        let env = &mut Env { home, source, rivals };
        let outcome = child.tick(mark, id + 1, env);
        if let Ok(ending) = outcome {
            env.slots_mut().set_root_mark(FAILED + ending as Mark);
            if env.is_scheduled() && mark >= FIRST_MARK {
                env.alarm().wake_now();
            }
        }
        status_of(outcome)
    }

    #[inline]
    fn halt(
        self: Pin<&mut Self>,
        is_graceful: bool,
        id: usize,
        context: &mut C,
        listener: &mut impl Listener,
    ) {
        let halt = Halt { mark: self.mark(), is_graceful };
        let (mut home, mut child) = self.split();
        home.reborrow().into_slots().set_root_mark(IDLE);
        child.as_mut().halt(halt, id + 1, home.reborrow(), context, listener);
        if N::HAS_WIND_DOWNS && child.winds_down(IDLE, home.slots()) {
            home.into_slots().set_root_mark(HALTING);
        }
    }

    fn wind_down(
        self: Pin<&mut Self>,
        id: usize,
        outside: Outside<'_, C, impl Listener, impl Alarm>,
    ) {
        let (home, mut child) = self.split();
        let mut env = Env { home, source: outside, rivals: NoRivals };
        child.as_mut().wind_down(IDLE, id + 1, &mut env.plain());
        if !child.winds_down(IDLE, env.home.slots()) {
            env.slots_mut().set_root_mark(IDLE);
        }
    }

    #[inline]
    fn halt_strays(self: Pin<&mut Self>, id: usize, context: &mut C, listener: &mut impl Listener) {
        if N::HAS_SUBTREES {
            let (home, child) = self.split();
            child.halt_strays(id + 1, home, context, listener);
        }
    }

    #[inline]
    fn reset(self: Pin<&mut Self>) {
        // A tree that was embedded while it ran is unknown to its parent until a tick reaches it.
        // Keeping its state lets that tick resume it, so that its actions still end exactly once.
        if self.mark() < HALTING {
            let (home, child) = self.split::<C>();
            child.reset(home.params);
            home.into_slots().set_root_mark(IDLE);
        }
    }
}

impl<P, S: Store, N: Structure> Root<P, Frame<S, (), Unused>, N> {
    /// The slots, without the last result or anything else that an ended run left behind.
    fn live_slots(&self) -> S {
        let mut live = Live { all: &self.frame.slots, kept: S::EMPTY };
        if self.mark() >= HALTING {
            live.kept.set_root_mark(self.mark());
            self.child.keep_live(self.mark(), &mut live);
        }
        live.kept
    }
}

impl<P, S, N> PartialEq for Root<P, Frame<S, (), Unused>, N>
where
    P: PartialEq,
    S: Store + PartialEq,
    N: Structure + PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        self.live_slots() == other.live_slots()
            && (&self.params, &self.child) == (&other.params, &other.child)
    }
}

impl<P: Eq, S: Store + Eq, N: Structure + Eq> Eq for Root<P, Frame<S, (), Unused>, N> {}

impl<P: Hash, S: Store + Hash, N: Structure + Hash> Hash for Root<P, Frame<S, (), Unused>, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.live_slots(), &self.params, &self.child).hash(hasher);
    }
}

impl<P, S: Store, H, F, N> fmt::Debug for Root<P, Frame<S, H, F>, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_tree("Tree", self.last_state(), formatter)
    }
}

#[inline]
pub fn outline_of<T: Rooted>(_: &T) -> Outline {
    Outline::new(T::Layout::SHAPE)
}

pub fn debug_tree(name: &str, state: NodeState, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.debug_struct(name).field("state", &state).finish_non_exhaustive()
}
