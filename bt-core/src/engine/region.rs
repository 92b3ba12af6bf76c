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
    pub struct Region<N> {
        // `NO_MARK` while the node is not running.
        mark: u8,
        #[pin]
        node: N,
    }
}

impl<N> Region<N> {
    #[inline]
    pub const fn new(node: N) -> Self {
        Self { mark: narrow(NO_MARK), node }
    }
}

impl<N> Single for Region<N> {}

impl<C, P, N: Behavior<C, P>> Behavior<C, P> for Region<N> {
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
        let this = self.project();
        let rest = Rest { last: usize::from(*this.mark), first: FIRST_MARK };
        let status = this.node.tick(Entry::new(rest, this.mark), at, env);
        if status != Status::Running {
            *this.mark = narrow(NO_MARK);
        }
        entry.leave(status)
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
        _: Rest,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        let this = self.project();
        let rest =
            Rest { last: usize::from(replace(this.mark, narrow(NO_MARK))), first: FIRST_MARK };
        this.node.halt(rest, at, context, observer);
    }
}
