//! The structs that hold children, and the traits for the rules that drive them.
//!
//! A node's rule sits in the same struct as its first four slots. One struct a level is what lets
//! deep trees stay inside rustc's recursion limit, and it keeps pinning out of the rules.

use core::ops::ControlFlow;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::behavior::{At, Behavior, Single};
use super::env::Env;
use super::mark::{Entry, Rest};
use super::pass::{All, Edge, Near, Pass, Selection};
use super::siblings::{Halves, Incumbent, Siblings, Slot};
use crate::outline::shape::Shape;
use crate::{Observer, Status};

/// The rule of a node with several children. `at` is the first child's place.
///
/// `bt!` splits the children evenly, except where a rule documents what its halves hold.
pub trait ControlRule<C, P> {
    /// See [`Behavior::IS_COMMAND`].
    const IS_COMMAND: bool = false;
    /// Whether it keeps track of its running children itself, and so has one mark and not theirs.
    const TRACKS_CHILDREN: bool = false;

    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry<'_>,
        children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status;

    #[inline]
    fn halt<S: Siblings<C, P>>(
        &mut self,
        rest: Rest,
        mut children: S,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        children.halt(Edge::under(rest), Near(rest.last), at, context, observer);
    }

    #[inline]
    fn reset(&mut self) {}
}

/// The rule of a node with one child. `at` is the child's place.
pub trait DecoratorRule<C, P> {
    /// See [`Behavior::IS_COMMAND`].
    const IS_COMMAND: bool = false;
    /// Whether it can run while its child does not. It then has a mark before the child's.
    const WAITS: bool = false;
    /// See [`ControlRule::TRACKS_CHILDREN`].
    const TRACKS_CHILD: bool = false;
    /// Whether it has a `halted`.
    const CLEANS_UP: bool = false;

    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        child: Pin<&mut N>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status;

    /// Where the child rests, for a halt.
    #[inline(always)]
    fn child_rest(&self, rest: Rest) -> Rest {
        rest.skip(Self::WAITS.into())
    }

    /// Called after the child was halted.
    #[inline]
    fn halted(&mut self, _: &P, _: &mut C) {}

    #[inline]
    fn reset(&mut self) {}
}

/// The marks of a node whose `children` have `below` in all.
const fn marks(tracks_them: bool, children: usize, below: usize) -> usize {
    assert!(!tracks_them || below <= children, "`bt!` left out a region");
    if tracks_them { 1 } else { below }
}

pin_project! {
    /// A decorator node.
    pub struct Wrap<R, N> {
        pub rule: R,
        #[pin]
        pub child: N,
    }
}

impl<R, N> Single for Wrap<R, N> {}

impl<C, P, R: DecoratorRule<C, P>, N: Behavior<C, P>> Behavior<C, P> for Wrap<R, N> {
    const IS_COMMAND: bool = R::IS_COMMAND;
    const RELAYS_HALTS: bool = !(R::TRACKS_CHILD || R::CLEANS_UP);
    const MARKS: usize =
        R::WAITS as usize + marks(R::TRACKS_CHILD, 1, <N as Behavior<C, P>>::MARKS);
    const NODES: usize = 1 + <N as Behavior<C, P>>::NODES;
    const SHAPE: &'static Shape = &Shape::parent_of(<N as Behavior<C, P>>::SHAPE);

    #[inline(always)]
    fn on_tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let this = self.project();
        this.rule.tick(entry, this.child, at.skip(1), env)
    }

    #[inline]
    fn on_halt(
        self: Pin<&mut Self>,
        rest: Rest,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        let this = self.project();
        this.child.halt(this.rule.child_rest(rest), at.skip(1), context, observer);
        this.rule.halted(at.params, context);
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &P) {
        let this = self.project();
        this.child.reset(params);
        this.rule.reset();
    }
}

/// The two halves of a projected [`Branch`] or [`Group`].
macro_rules! halves {
    ($this:ident) => {
        Halves {
            front: Halves { front: $this.a.view(), back: $this.b.view() },
            back: Halves { front: $this.d.view(), back: $this.e.view() },
        }
    };
}

pin_project! {
    /// A control node: `a` and `b` are the front half of its children, `d` and `e` the back.
    pub struct Branch<R, A, B, D, E> {
        pub rule: R,
        #[pin] pub a: A,
        #[pin] pub b: B,
        #[pin] pub d: D,
        #[pin] pub e: E,
    }
}

impl<R, A, B, D, E> Single for Branch<R, A, B, D, E> {}

impl<C, P, R, A, B, D, E> Behavior<C, P> for Branch<R, A, B, D, E>
where
    R: ControlRule<C, P>,
    A: Slot<C, P>,
    B: Slot<C, P>,
    D: Slot<C, P>,
    E: Slot<C, P>,
{
    const IS_COMMAND: bool = R::IS_COMMAND;
    const RELAYS_HALTS: bool = !R::TRACKS_CHILDREN;
    const MARKS: usize = marks(
        R::TRACKS_CHILDREN,
        A::LEN + B::LEN + D::LEN + E::LEN,
        A::MARKS + B::MARKS + D::MARKS + E::MARKS,
    );
    const NODES: usize = 1 + A::NODES + B::NODES + D::NODES + E::NODES;
    const SHAPE: &'static Shape =
        &Shape::parent_of(&Shape::siblings(&[A::SHAPE, B::SHAPE, D::SHAPE, E::SHAPE]));

    #[inline(always)]
    fn on_tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let this = self.project();
        this.rule.tick(entry, halves!(this), at.skip(1), env)
    }

    #[inline]
    fn on_halt(
        self: Pin<&mut Self>,
        rest: Rest,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        let this = self.project();
        this.rule.halt(rest, halves!(this), at.skip(1), context, observer);
    }

    #[inline]
    fn reset(self: Pin<&mut Self>, params: &P) {
        let this = self.project();
        halves!(this).reset(Edge::APART, All, params);
        this.rule.reset();
    }
}

pin_project! {
    /// Several siblings in one slot, for a node with more than four children.
    pub struct Group<A, B, D, E> {
        #[pin] pub a: A,
        #[pin] pub b: B,
        #[pin] pub d: D,
        #[pin] pub e: E,
    }
}

impl<C, P, A, B, D, E> Slot<C, P> for Group<A, B, D, E>
where
    A: Slot<C, P>,
    B: Slot<C, P>,
    D: Slot<C, P>,
    E: Slot<C, P>,
{
    const LEN: usize = A::LEN + B::LEN + D::LEN + E::LEN;
    const MARKS: usize = A::MARKS + B::MARKS + D::MARKS + E::MARKS;
    const NODES: usize = A::NODES + B::NODES + D::NODES + E::NODES;
    const SHAPE: &'static Shape = &Shape::siblings(&[A::SHAPE, B::SHAPE, D::SHAPE, E::SHAPE]);

    type View<'a>
        = Unopened<'a, Self>
    where
        Self: 'a;

    #[inline(always)]
    fn view(self: Pin<&mut Self>) -> Unopened<'_, Self> {
        Unopened(self)
    }
}

/// A group that is split into halves only when a walk enters it.
pub struct Unopened<'a, G>(Pin<&'a mut G>);

impl<C, P, A, B, D, E> Siblings<C, P> for Unopened<'_, Group<A, B, D, E>>
where
    A: Slot<C, P>,
    B: Slot<C, P>,
    D: Slot<C, P>,
    E: Slot<C, P>,
{
    const LEN: usize = <Group<A, B, D, E> as Slot<C, P>>::LEN;
    const MARKS: usize = <Group<A, B, D, E> as Slot<C, P>>::MARKS;
    const NODES: usize = <Group<A, B, D, E> as Slot<C, P>>::NODES;

    #[inline(always)]
    fn walk(
        &mut self,
        start: Edge,
        pass: &mut impl Pass,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        let this = self.0.as_mut().project();
        halves!(this).walk(start, pass, at, env)
    }

    #[inline(always)]
    fn walk_preempting(
        &mut self,
        start: Edge,
        pass: &mut impl Pass,
        incumbent: &Incumbent,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> ControlFlow<()> {
        let this = self.0.as_mut().project();
        halves!(this).walk_preempting(start, pass, incumbent, at, env)
    }

    #[inline]
    fn halt(
        &mut self,
        start: Edge,
        which: impl Selection + Copy,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        let this = self.0.as_mut().project();
        halves!(this).halt(start, which, at, context, observer);
    }

    #[inline]
    fn reset(&mut self, start: Edge, which: impl Selection + Copy, params: &P) {
        let this = self.0.as_mut().project();
        halves!(this).reset(start, which, params);
    }
}
