//! Trees inside trees: how a host reaches one, and the layer between the two.

use core::marker::PhantomData;
use core::pin::Pin;

use super::code::{Code, Layout};
use super::env::{Env, Frame, OwnOf, Setting, Surroundings, forward};
use super::errors::{Sink, Site};
use super::marks::{How, Notice, state};
use super::node::{Node, Rooted, winds_down};
use super::orders::{Order, Stop, Strays};
use super::pass::{Mode, Pass, Rated};
use super::phases::Book;
use super::store::{Path, Tag, open};
use super::suspending::Booking;
use crate::{NodeState, Status};

/// How a host with the setting `S` reaches its subtree `T`.
pub trait Way<S: Setting, T> {
    /// `T` itself. That it is a tree is asked only here, so that it is one error if it is not.
    type Tree: Rooted;

    /// Whether a closure of the user's gives the subtree its context.
    const HAS_CLOSURE: bool;

    fn tree(tree: &T) -> &Self::Tree;

    fn send<E: Env<S>>(
        &mut self,
        order: impl Order,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Status;

    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        pass: &mut Pass<M>,
    );

    /// Sends a tick to a subtree that may have been winding down when it was embedded.
    #[inline]
    fn tick_or_carry_on<E: Env<S>>(
        &mut self,
        tick: impl Order,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Status {
        if const { <Self::Tree as Rooted>::Layout::FACTS.wind_downs }
            && winds_down(Self::tree(&tree))
        {
            self.send(Stop(How::CarryOn), site, tree, frame, whole, env)
        } else {
            self.send(tick, site, tree, frame, whole, env)
        }
    }

    /// Takes one step of a halt, and says whether the subtree has stopped.
    #[inline]
    fn stop<E: Env<S>>(
        &mut self,
        how: How,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> bool {
        let status = self.send(Stop(how), site, tree, frame, whole, env);
        status != Status::Running || const { !<Self::Tree as Rooted>::Layout::FACTS.wind_downs }
    }

    #[inline]
    fn notice<M: Mode>(
        &mut self,
        notice: Notice,
        node: usize,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        if notice == Notice::RollCall {
            pass.notes.a_subtree_runs |= is_running(Self::tree(&tree));
        }
        if const { <Self::Tree as Rooted>::Layout::FACTS.notices }
            || matches!(notice, Notice::RollCall | Notice::Reset)
        {
            pass.enter(node);
            self.pass_on(notice, tree, frame, pass);
            pass.leave(node);
        }
    }

    #[inline]
    fn halt_strays<E: Env<S>>(
        &mut self,
        site: Site,
        mut tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) {
        let runs = is_running(Self::tree(&tree));
        // The user's closure may count on being called only while its subtree is in use.
        let may_hold_one = const { <Self::Tree as Rooted>::Layout::FACTS.subtrees }
            && (!Self::HAS_CLOSURE || {
                env.pass().notes.a_subtree_runs = false;
                self.pass_on(Notice::RollCall, tree.as_mut(), frame, env.pass());
                env.pass().notes.a_subtree_runs
            });
        if runs {
            env.halting(site.0);
        }
        if runs || may_hold_one {
            _ = self.send(Strays, site, tree, frame, whole, env);
        }
        if runs {
            env.halted(site.0);
        }
    }
}

#[inline]
fn is_running(tree: &impl Rooted) -> bool {
    state(tree.__mark()) == NodeState::Running
}

/// Gives a subtree its context, from its host's `C` and the host's parameters and locals `O`.
pub trait Lens<C, O> {
    type Part;

    const IS_WHOLE: bool;
    /// The rate of the part's clock, if the host knows of one.
    const HZ: u32;

    fn pick<'c>(&mut self, own: &mut O, context: &'c mut C) -> &'c mut Self::Part;
    fn widen(part: &mut Self::Part) -> Option<&mut C>;
}

/// The subtree has its host's context.
#[derive(Clone, Copy)]
pub struct Whole;

impl<C, O> Lens<C, O> for Whole {
    type Part = C;

    const IS_WHOLE: bool = true;
    const HZ: u32 = 0;

    #[inline]
    fn pick<'c>(&mut self, _: &mut O, context: &'c mut C) -> &'c mut C {
        context
    }

    #[inline]
    fn widen(part: &mut C) -> Option<&mut C> {
        Some(part)
    }
}

/// The closure of `context`, the [`Tag`] of what it picks, and the rate of that.
#[derive(Clone, Copy)]
pub struct Part<F, P, R>(pub(crate) F, pub(crate) P, pub(crate) R);

impl<C, O, P, F, R: Rated> Lens<C, O> for Part<F, Tag<P>, R>
where
    F: for<'c> FnMut(&mut O, &'c mut C, Tag<P>) -> &'c mut P,
{
    type Part = P;

    const IS_WHOLE: bool = false;
    const HZ: u32 = R::HZ;

    #[inline]
    fn pick<'c>(&mut self, own: &mut O, context: &'c mut C) -> &'c mut P {
        self.0(own, context, Tag::NEW)
    }

    #[inline]
    fn widen(_: &mut P) -> Option<&mut C> {
        None
    }
}

/// In a named tree: a [`Lens`], a [`Sink`], the subtree's code, and the [`Path`] to its futures.
#[derive(Clone, Copy)]
pub struct Embedded<L, N, K, P>(pub(crate) L, pub(crate) N, pub(crate) K, pub(crate) P);

impl<S: Setting, T: Rooted, L, N, K, P> Way<S, T> for Embedded<L, N, K, P>
where
    L: Lens<S::Context, OwnOf<S>, Part = K::Context>,
    N: Sink<S, K::Error>,
    K: Code<T>,
    P: Path<S::Store, Place = K::Store>,
{
    type Tree = T;

    const HAS_CLOSURE: bool = !L::IS_WHOLE;

    #[inline]
    fn tree(tree: &T) -> &T {
        tree
    }

    #[inline]
    fn send<E: Env<S>>(
        &mut self,
        order: impl Order,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> Status {
        let Self(lens, sink, code, _) = self;
        let edge = Edge { outer, frame, site, lens, sink, types: PhantomData::<(_, Stored<P>)> };
        edge.cross(order, *code, tree, whole)
    }

    #[inline]
    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        _: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        self.2.notice(notice, tree, pass);
    }
}

/// In an anonymous tree, which stores no futures for its subtrees: a [`Lens`] and a [`Sink`].
#[derive(Clone, Copy)]
pub struct Included<L, N>(pub L, pub N);

impl<S: Setting, T, L, N> Way<S, T> for Included<L, N>
where
    L: Lens<S::Context, OwnOf<S>>,
    T: Node<L::Part>,
    N: Sink<S, T::Error>,
{
    type Tree = T;

    const HAS_CLOSURE: bool = !L::IS_WHOLE;

    #[inline]
    fn tree(tree: &T) -> &T {
        tree
    }

    #[inline]
    fn send<E: Env<S>>(
        &mut self,
        order: impl Order,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> Status {
        const {
            assert!(
                !T::Layout::FACTS.futures,
                "an anonymous tree has no store for the futures of a named subtree; embed `tree.with_futures()`"
            );
        }
        let Self(lens, sink) = self;
        let edge = Edge { outer, frame, site, lens, sink, types: PhantomData::<(_, Unstored)> };
        edge.cross(order, T::__code(), tree, whole)
    }

    #[inline]
    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        _: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        T::__code().notice(notice, tree, pass);
    }
}

/// Finds a subtree's store `Inner` in its host's.
pub trait Shelf<Outer, Inner> {
    fn open(store: Pin<&mut Outer>) -> Option<Pin<&mut Inner>>;

    /// Empties the subtree's store.
    #[inline]
    fn vacate<H: Setting<Store = Outer>>(_: &mut impl Env<H>) {}
}

#[derive(Clone, Copy)]
pub struct Stored<P>(pub(crate) P);
pub struct Unstored;

impl<Outer, P: Path<Outer>> Shelf<Outer, P::Place> for Stored<P> {
    #[inline]
    fn open(store: Pin<&mut Outer>) -> Option<Pin<&mut P::Place>> {
        open::<_, P>(store)
    }

    #[inline]
    fn vacate<H: Setting<Store = Outer>>(host: &mut impl Env<H>) {
        host.vacate::<P>();
    }
}

impl<Outer, Inner> Shelf<Outer, Inner> for Unstored {
    #[inline]
    fn open(_: Pin<&mut Outer>) -> Option<Pin<&mut Inner>> {
        None
    }
}

/// The layer between a host with the setting `H` and its subtree.
struct Edge<'a, H: Setting, E, L, N, O, P> {
    outer: &'a mut E,
    frame: &'a mut H::Frame,
    site: Site,
    lens: &'a mut L,
    sink: &'a mut N,
    types: PhantomData<(O, P)>,
}

impl<H: Setting, E: Env<H>, L: Lens<H::Context, OwnOf<H>>, N, O: Order, P>
    Edge<'_, H, E, L, N, O, P>
{
    #[inline]
    fn cross<T, K>(mut self, order: O, code: K, tree: Pin<&mut T>, whole: &mut E::Whole) -> Status
    where
        K: Code<T, Context = L::Part>,
        N: Sink<H, K::Error>,
        P: Shelf<H::Store, K::Store>,
    {
        self.outer.pass().enter(self.site.0);
        // Without a layer, all uses of a subtree have one type, and so share their code.
        let status = if const {
            let (inside, facts) = (<Self as Env<K>>::SURROUNDINGS, K::Layout::FACTS);
            let rate = <E::Mode as Mode>::Rate::HZ;
            let has_own_clock = <E::Mode as Mode>::Rate::IS_SCHEDULED && inside.hz != rate;
            inside.has_rivals && facts.commands
                || inside.is_caught && facts.open_errors
                || facts.futures
                || has_own_clock
        } {
            // As a constant, so that rustc checks only one of the two, and reports a mistake once.
            let cross: fn(&mut Self, O, K, Pin<&mut T>, &mut E::Whole) -> Status = const {
                if O::IS_EXPOSED && E::SURROUNDINGS.has_rivals {
                    Self::cross_as::<O, T, K>
                } else {
                    Self::cross_as::<Stop, T, K>
                }
            };
            cross(&mut self, order, code, tree, whole)
        } else {
            let part = self.lens.pick(self.frame.own(), self.outer.context(whole));
            E::Booking::obey(order, code, tree, part, <Self as Env<K>>::with_book(&mut self))
        };
        self.outer.pass().leave(self.site.0);
        status
    }

    /// Crosses with the layer for the order `As`. A tick that cannot preempt takes that of a halt,
    /// so that both share the code that stops.
    #[inline]
    fn cross_as<As: Order, T, K>(
        &mut self,
        order: O,
        code: K,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
    ) -> Status
    where
        K: Code<T, Context = L::Part>,
        N: Sink<H, K::Error>,
        P: Shelf<H::Store, K::Store>,
    {
        let Self { outer, frame, site, lens, sink, .. } = self;
        let types = PhantomData::<(As, P)>;
        let edge = &mut Edge::<H, E, L, N, _, _> { outer, frame, site: *site, lens, sink, types };
        order.obey(code, tree, whole, edge)
    }

    /// Goes back to the host for a moment.
    #[inline]
    fn in_host<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.outer.pass().leave(self.site.0);
        let result = work(self);
        self.outer.pass().enter(self.site.0);
        result
    }
}

impl<S: Setting, H: Setting, E: Env<H>, L, N, O: Order, P> Env<S> for Edge<'_, H, E, L, N, O, P>
where
    L: Lens<H::Context, OwnOf<H>, Part = S::Context>,
    N: Sink<H, S::Error>,
    P: Shelf<H::Store, S::Store>,
{
    type Whole = E::Whole;
    type Mode = E::Mode;
    type Booking = E::Booking;

    const SURROUNDINGS: Surroundings = Surroundings {
        has_rivals: O::IS_EXPOSED && E::SURROUNDINGS.has_rivals,
        is_caught: N::IS_HANDLER || E::SURROUNDINGS.is_caught,
        is_whole: L::IS_WHOLE && E::SURROUNDINGS.is_whole,
        hz: match (L::HZ, S::HZ) {
            (0, 0) => E::SURROUNDINGS.hz,
            (0, hz) | (hz, _) => hz,
        },
    };

    forward!(E as H: pass steer);

    #[inline]
    fn with_book(&mut self) -> (&mut Pass<E::Mode>, Option<Book<'_>>) {
        let (pass, book) = self.outer.with_book();
        (pass, book.map(|book| book.of_subtree(self.site.0)))
    }

    #[inline]
    fn context<'c>(&mut self, whole: &'c mut E::Whole) -> &'c mut S::Context
    where
        Self: 'c,
        S: 'c,
    {
        self.lens.pick(self.frame.own(), self.outer.context(whole))
    }

    #[inline]
    fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut E::Whole>
    where
        Self: 'c,
        S: 'c,
    {
        E::widen(L::widen(context)?)
    }

    #[inline]
    fn store<'s>(&'s mut self) -> Option<Pin<&'s mut S::Store>>
    where
        S: 's,
    {
        P::open(self.outer.store()?)
    }

    #[inline]
    fn vacate<Q: Path<S::Store>>(&mut self) {
        if Q::IS_ALONE {
            P::vacate::<H>(self.outer);
        } else if let Some(store) = Env::<S>::store(self) {
            Q::vacate(store);
        }
    }

    #[inline]
    fn report(&mut self, whole: &mut E::Whole, error: S::Error) {
        self.in_host(|edge| edge.sink.deliver(edge.site, error, edge.frame, whole, edge.outer));
    }

    #[inline]
    fn preempt(&mut self, _: &mut S::Frame, whole: &mut E::Whole) -> bool {
        !O::IS_EXPOSED || self.in_host(|edge| edge.outer.preempt(edge.frame, whole))
    }

    #[inline]
    fn preempt_near(&mut self, _: &mut S::Frame, part: &mut S::Context) -> bool {
        match L::widen(part) {
            Some(context) if O::IS_EXPOSED => {
                self.in_host(|edge| edge.outer.preempt_near(edge.frame, context))
            }
            _ => true,
        }
    }

    #[inline]
    fn preempt_far(&mut self, whole: &mut E::Whole) -> bool {
        !O::IS_EXPOSED
            || self.in_host(|edge| {
                if L::IS_WHOLE {
                    edge.outer.preempt_far(whole)
                } else {
                    edge.outer.preempt(edge.frame, whole)
                }
            })
    }
}
