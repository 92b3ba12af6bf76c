//! The top of a tree: the one node that keeps a state of its own.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::behavior::{At, Behavior};
use super::env::Env;
use super::mark::{Entry, Rest};
use crate::outline::shape::{Shape, Table};
use crate::{Event, Node, NodeId, NodeState, Observer, Status};

/// What is known of a tree without naming its context.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tree", note = "`bt!` makes trees")]
pub trait Rooted {
    /// A type stands in for constants, which would rule out `dyn Tree`.
    #[doc(hidden)]
    type Layout: Layout
    where
        Self: Sized;

    #[doc(hidden)]
    fn root_state(&self) -> NodeState;
}

/// A whole tree's size and shape, root included.
pub trait Layout {
    const NODES: usize;
    const SHAPE: &'static Shape;
}

#[diagnostic::do_not_recommend]
impl<P: Deref<Target: Rooted + Sized>> Rooted for Pin<P> {
    type Layout = <P::Target as Rooted>::Layout;

    #[inline]
    fn root_state(&self) -> NodeState {
        (**self).root_state()
    }
}

// The root's byte is one of these or, while the tree runs, a mark. Zero keeps a `static` tree out
// of flash.
const IDLE: u8 = 0;
const FAILED: u8 = 1 + Status::Failure as u8;
const SUCCEEDED: u8 = 1 + Status::Success as u8;
const FIRST_MARK: usize = 3;

pin_project! {
    /// A tree's state, its parameters and its nodes.
    #[must_use = "a tree does nothing until it is ticked"]
    // The byte comes first, where a Cortex-M0 reaches it in one instruction.
    #[repr(C)]
    pub struct Root<P, N> {
        state: u8,
        params: P,
        #[pin]
        child: N,
    }
}

impl<P, N> Root<P, N> {
    #[inline]
    pub const fn new(params: P, child: N) -> Self {
        Self { state: IDLE, params, child }
    }

    #[inline]
    pub const fn last_state(&self) -> NodeState {
        match self.state {
            IDLE => NodeState::Idle,
            FAILED => NodeState::Failure,
            SUCCEEDED => NodeState::Success,
            _ => NodeState::Running,
        }
    }

    #[inline]
    fn rest(&self) -> Rest {
        Rest { last: self.state.into(), first: FIRST_MARK }
    }

    #[inline]
    pub(crate) fn run<C>(self: Pin<&mut Self>, id: usize, env: &mut impl Env<C>) -> Status
    where
        N: Behavior<C, P>,
    {
        const { assert!(FIRST_MARK + N::MARKS <= 256, "`bt!` gave the root too many marks") };
        let rest = self.rest();
        let this = self.project();
        let at = At { params: &*this.params, id: id + 1 };
        let status = this.child.tick(Entry::new(rest, this.state), at, env);
        if status != Status::Running {
            *this.state = FAILED + status as u8;
        }
        status
    }

    /// The tree is running.
    #[inline]
    pub(crate) fn stop<C>(
        self: Pin<&mut Self>,
        id: usize,
        context: &mut C,
        observer: &mut impl Observer,
    ) where
        N: Behavior<C, P>,
    {
        let rest = self.rest();
        let this = self.project();
        *this.state = IDLE;
        this.child.halt(rest, At { params: this.params, id: id + 1 }, context, observer);
    }

    #[inline]
    pub(crate) fn forget<C>(self: Pin<&mut Self>)
    where
        N: Behavior<C, P>,
    {
        // A tree that was embedded while it ran is unknown to its parent until the first tick.
        // Keeping its state lets that tick resume it, so that its actions still end exactly once.
        if !self.rest().is_running() {
            let this = self.project();
            this.child.reset(this.params);
            *this.state = IDLE;
        }
    }
}

/// An anonymous tree's parameters: none but its context `C` and its table of labels `T`.
pub struct Unnamed<C, T>(pub(crate) PhantomData<fn(&mut C, T)>);

impl<C, T: Table, N: Behavior<C, Unnamed<C, T>>> Layout for Root<Unnamed<C, T>, N> {
    const NODES: usize = 1 + N::NODES;
    const SHAPE: &'static Shape = &Shape::tree(T::ROWS, N::SHAPE);
}

#[diagnostic::do_not_recommend]
impl<C, T: Table, N: Behavior<C, Unnamed<C, T>>> Rooted for Root<Unnamed<C, T>, N> {
    type Layout = Self;

    #[inline]
    fn root_state(&self) -> NodeState {
        self.last_state()
    }
}

#[diagnostic::do_not_recommend]
impl<C, T: Table, N: Behavior<C, Unnamed<C, T>>> Node<C> for Root<Unnamed<C, T>, N> {
    #[inline]
    fn __tick<E: Env<C>>(self: Pin<&mut Self>, id: usize, env: &mut E) -> Status {
        self.run(id, env)
    }

    #[inline]
    fn __halt(self: Pin<&mut Self>, id: usize, context: &mut C, observer: &mut impl Observer) {
        self.stop(id, context, observer);
    }

    #[inline]
    fn __reset(self: Pin<&mut Self>) {
        self.forget::<C>();
    }
}

impl<P, N> fmt::Debug for Root<P, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_tree("Tree", self.last_state(), formatter)
    }
}

pub fn debug_tree(name: &str, state: NodeState, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.debug_struct(name).field("state", &state).finish_non_exhaustive()
}

/// Runs `halt` between a node's `Halting` and `Halted`.
#[inline]
pub fn report_halt<O: Observer>(id: usize, observer: &mut O, halt: impl FnOnce(&mut O)) {
    observer.on_event(NodeId(id), Event::Halting);
    halt(observer);
    observer.on_event(NodeId(id), Event::Halted);
}
