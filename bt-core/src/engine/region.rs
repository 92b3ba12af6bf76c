//! A part of a tree that stores its own mark.

use core::mem::replace;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::behavior::{At, Behavior, Single};
use super::env::Env;
use super::mark::{Entry, FIRST_MARK, NO_MARK, Rest, narrow};
use crate::outline::shape::Shape;
use crate::{Observer, Status};

pin_project! {
    /// Makes a node with many marks count as one. `bt!` puts it around a node that runs beside its
    /// siblings, and wherever a byte has too few marks. Observers and pictures do not see it.
    pub struct Region<N, W> {
        // `NO_MARK` while the node is not running.
        mark: u8,
        #[pin]
        node: N,
        placement: W,
    }
}

/// Where a region's code goes. A type, because `pin_project!` takes no const parameter.
pub trait Placement {
    const IS_CALLED: bool;
}

/// Into that of its parent.
pub struct Inlined;

impl Placement for Inlined {
    const IS_CALLED: bool = false;
}

/// Into a function of its own. The optimiser's time grows faster than a function's length, so
/// `bt!` cuts large trees into these.
pub struct Called;

impl Placement for Called {
    const IS_CALLED: bool = true;
}

impl<N, W> Region<N, W> {
    #[inline]
    pub const fn new(node: N, placement: W) -> Self {
        Self { mark: narrow(NO_MARK), node, placement }
    }

    #[inline(always)]
    fn run<C, P>(self: Pin<&mut Self>, at: At<'_, P>, env: &mut impl Env<C>) -> Status
    where
        N: Behavior<C, P>,
    {
        let this = self.project();
        let rest = Rest { last: usize::from(*this.mark), first: FIRST_MARK };
        let status = this.node.tick(Entry::new(rest, this.mark), at, env);
        if status != Status::Running {
            *this.mark = narrow(NO_MARK);
        }
        status
    }

    #[inline(never)]
    fn call<C, P>(self: Pin<&mut Self>, at: At<'_, P>, env: &mut impl Env<C>) -> Status
    where
        N: Behavior<C, P>,
    {
        self.run(at, env)
    }
}

impl<N, W> Single for Region<N, W> {}

impl<C, P, N: Behavior<C, P>, W: Placement> Behavior<C, P> for Region<N, W> {
    const MARKS: usize = {
        assert!(FIRST_MARK + N::MARKS <= 256, "`bt!` gave a region too many marks");
        1
    };
    const NODES: usize = N::NODES;
    const SHAPE: &'static Shape = N::SHAPE;

    #[inline(always)]
    fn on_tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        entry.leave(if W::IS_CALLED { self.call(at, env) } else { self.run(at, env) })
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &P) {
        self.project().node.reset(params);
    }

    // The node reports its own events.
    #[inline(always)]
    fn tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        self.on_tick(entry, at, env)
    }

    #[inline]
    fn halt(
        self: Pin<&mut Self>,
        rest: Rest,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        if rest.is_among(1) {
            let this = self.project();
            let last = usize::from(replace(this.mark, narrow(NO_MARK)));
            this.node.halt(Rest { last, first: FIRST_MARK }, at, context, observer);
        }
    }
}
