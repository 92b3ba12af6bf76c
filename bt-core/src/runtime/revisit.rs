//! Picks how often a view is made: once for a tick or halt, or for each use of the context.

use core::cell::RefCell;
use core::marker::PhantomData;
use core::pin::Pin;

use super::code::{Layout, Remakes};
use super::edge::{Shelf, Unstored};
use super::env::Env;
use super::errors::{Sink, Site};
use super::layer::Layer;
use super::listener::FutureCall;
use super::marks::Mark;
use super::node::Rooted;
use super::notices::Notice;
use super::orders::Order;
use super::own_layers::Lent;
use super::pass::{Mode, Pass};
use super::remade::{Access, Host, Remaker, Visitor};
use super::setting::{Frame, Setting, Surroundings};
use super::view::Shows;
use super::way::Way;

/// The way through a view, the [`Sink`] for the subtree's errors, and where its futures go.
/// `IS_MADE` is false if the closure only picks a part of a view further out.
#[derive(Clone, Copy)]
pub struct Revisited<W, N, F, const IS_MADE: bool>(pub W, pub N, pub F);

/// In a named tree: the subtree's [`Remaker`], and the [`Shelf`] of its store.
#[derive(Clone, Copy)]
pub struct Shelved<R, P>(pub(crate) R, pub(crate) P);

/// Where a host with the store `St` keeps the futures of `T`.
pub trait Futures<St, T: Rooted> {
    const HAS_ROOM: bool;

    fn obey(&self, order: impl Order, tree: Pin<&mut T>, link: impl Link<St, T>) -> Mark;
}

impl<St, T: Rooted, R: Remaker<T, T::Error, T::Visits>, P: Shelf<St, R::Store>> Futures<St, T>
    for Shelved<R, P>
{
    const HAS_ROOM: bool = true;

    #[inline]
    fn obey(&self, order: impl Order, tree: Pin<&mut T>, link: impl Link<St, T>) -> Mark {
        link.cross::<P, _>(order, self.0, tree)
    }
}

impl<St, T: Rooted> Futures<St, T> for Unstored {
    const HAS_ROOM: bool = false;

    #[inline]
    fn obey(&self, order: impl Order, tree: Pin<&mut T>, link: impl Link<St, T>) -> Mark {
        link.cross::<Self, _>(order, T::__remaker(), tree)
    }
}

impl<S: Setting, T: Rooted, W, N, F, const IS_MADE: bool> Way<S, T> for Revisited<W, N, F, IS_MADE>
where
    W: Way<S, T> + Shows<S, T>,
    N: Sink<S, T::Error>,
    F: Futures<S::Store, T>,
{
    type Tree = T;

    const HAS_CLOSURE: bool = true;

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
        env: &mut E,
    ) -> Mark {
        // As a constant, so that rustc checks only one of the two at each level of nested views.
        let send: fn(_, _, _, _, _, _, _) -> Mark = const {
            let facts = T::Layout::FACTS;
            let can_remake = match facts.remakes {
                Remakes::Nothing => false,
                Remakes::OwnedViews => IS_MADE,
                Remakes::AnyView => true,
            };
            assert!(
                !facts.futures || can_remake && F::HAS_ROOM,
                "the futures of this subtree have no store behind a `view`; that takes a named host, and a subtree for a written context that has `else` or an `Async` of its own, and no `Control` or `Decorator` if the view borrows; use `context`"
            );
            let is_caught = N::IS_HANDLER || E::SURROUNDINGS.is_caught;
            assert!(
                can_remake || !(is_caught && facts.has_else && facts.open_errors),
                "an error cannot leave this subtree through a `view`; that takes a named tree for a written context, which has no `Control` or `Decorator` if the view borrows; use `context`, or give the subtree an `OnError`"
            );
            if can_remake && (facts.futures || is_caught && facts.open_errors) {
                Self::send_remade
            } else {
                |this: &mut Self, order, site, tree, frame, whole, env| {
                    this.0.send(order, site, tree, frame, whole, env)
                }
            }
        };
        send(self, order, site, tree, frame, whole, env)
    }

    #[inline]
    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        self.0.pass_on(notice, tree, frame, pass);
    }
}

impl<W, N, F, const IS_MADE: bool> Revisited<W, N, F, IS_MADE> {
    #[inline]
    fn send_remade<S: Setting, T: Rooted, E: Env<S>>(
        &mut self,
        order: impl Order,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Mark
    where
        W: Shows<S, T>,
        N: Sink<S, T::Error>,
        F: Futures<S::Store, T>,
    {
        let (Self(view, sink, futures), context) = (self, env.context(whole));
        futures.obey(
            order,
            tree,
            Crossing { site, view, sink, frame, context, env: Lent::new(env) },
        )
    }
}

/// All that a host lends to one order.
pub trait Link<St, T: Rooted> {
    fn cross<P: Shelf<St, R::Store>, R: Remaker<T, T::Error, T::Visits>>(
        self,
        order: impl Order,
        remaker: R,
        tree: Pin<&mut T>,
    ) -> Mark;
}

struct Crossing<'a, S: Setting, E, W, N> {
    site: Site,
    view: &'a mut W,
    sink: &'a mut N,
    frame: &'a mut S::Frame,
    context: &'a mut S::Context,
    env: Lent<'a, S, E>,
}

impl<S: Setting, T: Rooted, E: Env<S>, W: Shows<S, T>, N: Sink<S, T::Error>> Link<S::Store, T>
    for Crossing<'_, S, E, W, N>
{
    #[inline]
    fn cross<P: Shelf<S::Store, R::Store>, R: Remaker<T, T::Error, T::Visits>>(
        self,
        order: impl Order,
        remaker: R,
        tree: Pin<&mut T>,
    ) -> Mark {
        let Self { site, view, sink, frame, context, mut env } = self;
        // A use of the context and a report never overlap, so neither finds this borrowed.
        let (view, shared) = (RefCell::new(view), &RefCell::new((frame, context)));
        let access = |visitor: Visitor<'_, T::Visits>| {
            if let (Ok(mut view), Ok(mut shared)) = (view.try_borrow_mut(), shared.try_borrow_mut())
            {
                let (frame, context) = &mut *shared;
                view.show(frame.own(), context, visitor);
            }
        };
        env.pass().enter(site.0);
        let host = &mut Waiting { site, sink, shared, env, shelf: PhantomData::<P> };
        let outcome = remaker.obey(order, tree, Access(&access), host);
        host.env.pass().leave(site.0);
        outcome
    }
}

/// A host, while its subtree is at work.
struct Waiting<'a, 'b, S: Setting, E, N, P> {
    site: Site,
    sink: &'a mut N,
    shared: &'b RefCell<(&'a mut S::Frame, &'a mut S::Context)>,
    env: Lent<'a, S, E>,
    shelf: PhantomData<P>,
}

impl<S: Setting, E: Env<S>, X, St, N: Sink<S, X>, P: Shelf<S::Store, St>> Host<X, St>
    for Waiting<'_, '_, S, E, N, P>
{
    type Mode = E::Mode;

    const SURROUNDINGS: Surroundings =
        Surroundings { is_caught: N::IS_HANDLER || E::SURROUNDINGS.is_caught, ..E::SURROUNDINGS };

    #[inline]
    fn pass(&mut self) -> &mut Pass<E::Mode> {
        self.env.pass()
    }

    #[inline]
    fn store(&mut self) -> Option<Pin<&mut St>> {
        P::open(self.env.store()?)
    }

    #[inline]
    fn report(&mut self, error: X) {
        if let Ok(mut shared) = self.shared.try_borrow_mut() {
            let (frame, context) = &mut *shared;
            self.env.pass().leave(self.site.0);
            self.sink.deliver(self.site, error, frame, &mut **context, &mut self.env);
            self.env.pass().enter(self.site.0);
        }
    }

    fn steer(&mut self, call: FutureCall<'_>) {
        let mut shared = self.shared.try_borrow_mut().ok();
        self.env.steer(shared.as_mut().map(|shared| &mut *shared.1), call);
    }
}
