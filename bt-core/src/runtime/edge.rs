//! The layer between a host and its subtree, for what crosses it.

use core::marker::PhantomData;
use core::pin::Pin;

use super::code::{Code, Layout};
use super::env::Env;
use super::errors::{Sink, Site};
use super::forward::{forward, layer};
use super::layer::Layer;
use super::lens::Lens;
use super::marks::Mark;
use super::orders::{Order, Stop};
use super::own_layers::suspendable;
use super::pass::{Mode, Rated};
use super::setting::{Frame, OwnOf, Setting, Surroundings};
use super::store::{Path, open};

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

    /// Out of line, since the way to a store leads through every layer, and each leaf needs it.
    #[inline(never)]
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

/// The layer between a host with the setting `H` and its subtree with the setting `S`.
pub(super) struct Edge<'a, H: Setting, S, E, L, N, O, P> {
    pub outer: &'a mut E,
    pub frame: &'a mut H::Frame,
    pub site: Site,
    pub lens: &'a mut L,
    pub sink: &'a mut N,
    pub types: PhantomData<(S, O, P)>,
}

impl<S: Setting, H: Setting, E: Env<H>, L, N, O: Order, P> Edge<'_, H, S, E, L, N, O, P>
where
    L: Lens<H::Context, OwnOf<H>, Part = S::Context>,
    N: Sink<H, S::Error>,
    P: Shelf<H::Store, S::Store>,
{
    #[inline]
    pub fn cross<T>(mut self, order: O, code: S, tree: Pin<&mut T>, whole: &mut E::Whole) -> Mark
    where
        S: Code<T>,
    {
        // As a constant, so that rustc checks only one of them, and reports a mistake once.
        let cross: fn(&mut Self, O, S, Pin<&mut T>, &mut E::Whole) -> Mark = const {
            let (inside, facts) = (Self::SURROUNDINGS, S::Layout::FACTS);
            let has_own_clock = E::IS_SCHEDULED && inside.hz != <E::Mode as Mode>::Rate::HZ;
            let needs_the_layer = inside.has_rivals && facts.commands
                || inside.is_caught && facts.open_errors
                || facts.futures
                || has_own_clock;
            match (needs_the_layer, inside.has_rivals) {
                (true, true) => Self::cross_as::<O, T>,
                (true, false) => Self::cross_as::<Stop, T>,
                _ if inside.suspends && !E::Mode::SUSPENDS => Self::cross_in_a_suspend,
                _ => Self::cross_bare,
            }
        };
        self.outer.pass().enter(self.site.0);
        let outcome = cross(&mut self, order, code, tree, whole);
        self.outer.pass().leave(self.site.0);
        outcome
    }

    /// Without a layer, all uses of a subtree have one type, and so share their code.
    #[inline]
    fn cross_bare<T>(&mut self, order: O, code: S, tree: Pin<&mut T>, whole: &mut E::Whole) -> Mark
    where
        S: Code<T>,
    {
        let part = self.lens.pick(self.frame.own(), self.outer.context(whole));
        order.obey(code, tree, part, self.outer.pass())
    }

    #[inline]
    fn cross_in_a_suspend<T>(
        &mut self,
        order: O,
        code: S,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
    ) -> Mark
    where
        S: Code<T>,
    {
        let part = self.lens.pick(self.frame.own(), self.outer.context(whole));
        order.obey(code, tree, part, &mut suspendable(self.outer.pass()))
    }

    /// Crosses with the layer for the order `As`. A tick that cannot preempt takes that of a halt,
    /// so that both share the code that stops.
    #[inline]
    fn cross_as<As: Order, T>(
        &mut self,
        order: O,
        code: S,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
    ) -> Mark
    where
        S: Code<T>,
    {
        let Self { outer, frame, site, lens, sink, .. } = self;
        let types = PhantomData::<(S, As, P)>;
        let edge =
            &mut Edge::<H, _, E, L, N, _, _> { outer, frame, site: *site, lens, sink, types };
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

impl<S: Setting, H: Setting, E: Layer, L, N, O: Order, P> Layer for Edge<'_, H, S, E, L, N, O, P>
where
    L: Lens<H::Context, OwnOf<H>>,
    N: Sink<H, S::Error>,
{
    layer!(
        E,
        Surroundings {
            has_rivals: O::IS_EXPOSED && E::SURROUNDINGS.has_rivals,
            is_caught: N::IS_HANDLER || E::SURROUNDINGS.is_caught,
            is_whole: L::IS_WHOLE && E::SURROUNDINGS.is_whole,
            suspends: E::SUSPENDS || S::IS_SAVED,
            hz: match (L::HZ, S::HZ) {
                (0, 0) => E::SURROUNDINGS.hz,
                (0, hz) | (hz, _) => hz,
            },
        }
    );
}

impl<S: Setting, H: Setting, E: Env<H>, L, N, O: Order, P> Env<S> for Edge<'_, H, S, E, L, N, O, P>
where
    L: Lens<H::Context, OwnOf<H>, Part = S::Context>,
    N: Sink<H, S::Error>,
    P: Shelf<H::Store, S::Store>,
{
    type Whole = E::Whole;

    forward!(E as H: steer);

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
