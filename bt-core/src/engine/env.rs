//! What a tick carries down the tree.

use core::task::Waker;

use crate::Observer;

/// The context, the observer, the waker, and the means to preempt.
///
/// Nodes ask for the context at each use and never hold it across a child's tick, because
/// [`preempt`](Self::preempt) needs the whole context even inside a subtree on a part of it.
pub trait Env<C> {
    type Observer: Observer;

    /// Everything at once, for a halt or a user's node. It cannot preempt.
    fn base(&mut self) -> BaseEnv<'_, C, Self::Observer>;

    fn observer(&mut self) -> &mut Self::Observer;

    /// A command is about to start: halts the child that a `halt_first` node above would displace.
    fn preempt(&mut self);

    #[inline]
    fn context<'a>(&'a mut self) -> &'a mut C
    where
        Self::Observer: 'a,
    {
        self.base().context
    }
}

/// The environment at the root, and below a user's node.
pub struct BaseEnv<'a, C, O> {
    pub context: &'a mut C,
    pub observer: &'a mut O,
    pub waker: &'a Waker,
}

impl<C, O: Observer> Env<C> for BaseEnv<'_, C, O> {
    type Observer = O;

    #[inline]
    fn base(&mut self) -> BaseEnv<'_, C, O> {
        BaseEnv { context: self.context, observer: self.observer, waker: self.waker }
    }

    #[inline]
    fn observer(&mut self) -> &mut O {
        self.observer
    }

    #[inline]
    fn preempt(&mut self) {}
}
