//! What the nodes of one `bt!` share, and how they call the user's code.

use core::marker::PhantomData;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::slots::Store;

/// The types that are the same for every node of one `bt!`.
pub trait Setting {
    type Context;
    /// A named tree's parameters, which also carry its closures.
    type Params;
    type Slots: Store;
    /// The closures of an anonymous tree's `OnError` nodes.
    type Handlers;
    type Futures;

    /// The rate of the context's clock, or zero if none is known.
    const HZ: u32;
}

/// Parameters that know the rate of `C`'s clock. See [`Setting::HZ`].
pub trait Clocked<C> {
    const HZ: u32;
}

/// The [`Setting`] of a tree with the parameters `P` and the frame `F`.
pub struct Of<C, P, F>(PhantomData<(C, P, F)>);

impl<C, P: Clocked<C>, S: Store, H, F> Setting for Of<C, P, Frame<S, H, F>> {
    type Context = C;
    type Params = P;
    type Slots = S;
    type Handlers = H;
    type Futures = F;

    const HZ: u32 = P::HZ;
}

pin_project! {
    /// The storage that the nodes of one `bt!` share.
    #[derive(Clone)]
    #[repr(C)]
    pub struct Frame<S, H, F> {
        pub(super) slots: S,
        pub(super) handlers: H,
        #[pin]
        pub(super) futures: F,
    }
}

impl<S: Store, H, F> Frame<S, H, F> {
    #[inline]
    pub const fn new(handlers: H, futures: F) -> Self {
        Self { slots: S::EMPTY, handlers, futures }
    }

    #[inline(always)]
    pub(super) fn slots_mut(self: Pin<&mut Self>) -> &mut S {
        self.project().slots
    }
}

/// The tree that a node was written in. It is two words, so it travels in registers and an unused
/// half is dropped.
pub struct Home<'a, S: Setting + 'a> {
    pub params: &'a S::Params,
    pub(super) frame: Pin<&'a mut Frame<S::Slots, S::Handlers, S::Futures>>,
}

impl<'a, S: Setting> Home<'a, S> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Home<'_, S> {
        Home { params: self.params, frame: self.frame.as_mut() }
    }

    #[inline(always)]
    pub fn slots(&self) -> &S::Slots {
        &self.frame.slots
    }

    #[inline(always)]
    pub fn into_slots(self) -> &'a mut S::Slots {
        self.frame.slots_mut()
    }

    #[inline(always)]
    pub fn into_handlers(self) -> &'a mut S::Handlers {
        self.frame.project().handlers
    }

    #[inline(always)]
    pub fn into_futures(self) -> Pin<&'a mut S::Futures> {
        self.frame.project().futures
    }
}

/// A piece of the user's code, whose result has been converted to `Out`.
pub trait Hook<S: Setting, Out, In = ()> {
    /// True if the argument was left out. Even an empty branch sways the optimiser.
    const IS_ABSENT: bool = false;

    fn call(&mut self, home: Home<'_, S>, context: &mut S::Context, input: In) -> Out;
}
