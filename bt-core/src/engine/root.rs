//! The top of a tree: the one node that keeps a state of its own.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::behavior::{At, Behavior, Entry};
use super::env::Env;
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

pin_project! {
    /// A tree's state, its parameters and its nodes.
    #[must_use = "a tree does nothing until it is ticked"]
    pub struct Root<P, N> {
        state: NodeState,
        params: P,
        #[pin]
        child: N,
    }
}

impl<P, N> Root<P, N> {
    #[inline]
    pub const fn new(params: P, child: N) -> Self {
        Self { state: NodeState::Idle, params, child }
    }

    #[inline]
    pub const fn last_state(&self) -> NodeState {
        self.state
    }

    #[inline]
    pub(crate) fn run<C>(self: Pin<&mut Self>, id: usize, env: &mut impl Env<C>) -> Status
    where
        N: Behavior<C, P>,
    {
        let this = self.project();
        let entry = Entry::of(*this.state == NodeState::Running);
        let status = this.child.tick(entry, At { params: this.params, id: id + 1 }, env);
        *this.state = status.into();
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
        let this = self.project();
        this.child.halt(At { params: this.params, id: id + 1 }, context, observer);
        *this.state = NodeState::Idle;
    }

    #[inline]
    pub(crate) fn forget<C>(self: Pin<&mut Self>)
    where
        N: Behavior<C, P>,
    {
        let this = self.project();
        // A tree that was embedded while it ran is unknown to its parent until the first tick.
        // Keeping its state lets that tick resume it, so that its actions still end exactly once.
        if *this.state != NodeState::Running {
            this.child.reset(this.params);
            *this.state = NodeState::Idle;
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
        self.state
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
        debug_tree("Tree", self.state, formatter)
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
