//! A subtree on a struct that is made anew at each use.
//!
//! A view that borrows has a type that no signature can name, so it cannot leave the function that
//! makes it. The work goes to it instead, as an [`Errand`].

use core::marker::PhantomData;
use core::pin::Pin;

use super::code::Code;
use super::env::Env;
use super::errors::Site;
use super::forward::{forward, layer};
use super::layer::Layer;
use super::marks::{FAILURE, Mark};
use super::node::{Node, Rooted};
use super::notices::Notice;
use super::orders::Order;
use super::pass::{Mode, Pass, Rated};
use super::remade::{Shown, Visitor};
use super::setting::{Frame, OwnOf, Setting, Surroundings};
use super::way::Way;

/// A view, unless the errand needs none, and the rate of its clock.
pub struct Viewed<'a, V, R>(pub(crate) Option<Shown<'a, V>>, pub(crate) R);

/// Work for a subtree. What it gives means something only after an [`Order`].
pub trait Errand<T> {
    fn run<V, R: Rated>(self, view: Viewed<'_, V, R>) -> Mark
    where
        T: Node<V>;
}

/// Makes the view if it gets a context, and runs the errand. `N` is the node's row.
pub trait Viewer<C, T, const N: usize> {
    fn send(&mut self, context: Option<&mut C>, errand: impl Errand<T>) -> Mark;
}

/// What a view's subtree knows of its place.
pub trait Around {
    const SURROUNDINGS: Surroundings;
}

struct Below<E, const IS_CAUGHT: bool>(PhantomData<E>);

impl<E: Layer, const IS_CAUGHT: bool> Around for Below<E, IS_CAUGHT> {
    const SURROUNDINGS: Surroundings =
        Surroundings { is_caught: IS_CAUGHT || E::SURROUNDINGS.is_caught, ..E::SURROUNDINGS };
}

pub(super) struct Ordered<'a, T, M: Mode, O, A>(
    pub O,
    pub Pin<&'a mut T>,
    pub &'a mut Pass<M>,
    pub PhantomData<A>,
);

impl<T, M: Mode, O: Order, A: Around> Errand<T> for Ordered<'_, T, M, O, A> {
    #[inline]
    fn run<V, R: Rated>(self, view: Viewed<'_, V, R>) -> Mark
    where
        T: Node<V>,
    {
        let (Self(order, tree, outer, _), Viewed(Some(mut view), _)) = (self, view) else {
            return FAILURE;
        };
        let env = &mut Apart { outer, types: PhantomData::<(_, A, R)> };
        order.obey(T::__code(), tree, view.get(), env)
    }
}

pub(super) struct Noticed<'a, T, M: Mode>(pub Notice, pub Pin<&'a mut T>, pub &'a mut Pass<M>);

impl<T, M: Mode> Errand<T> for Noticed<'_, T, M> {
    #[inline]
    fn run<V, R: Rated>(self, _: Viewed<'_, V, R>) -> Mark
    where
        T: Node<V>,
    {
        T::__code().notice(self.0, self.1, self.2);
        FAILURE
    }
}

/// One use of the context by a subtree whose view is made anew for each.
pub(super) struct Visited<'f, T: Rooted>(pub Visitor<'f, T::Visits>)
where
    T::Visits: 'f;

impl<T: Rooted> Errand<T> for Visited<'_, T> {
    #[inline]
    fn run<V, R: Rated>(self, view: Viewed<'_, V, R>) -> Mark
    where
        T: Node<V>,
    {
        if let Some(view) = view.0 {
            T::__show(view, self.0);
        }
        FAILURE
    }
}

/// A [`Way`] through a view, which can also make that for one use.
pub trait Shows<S: Setting, T: Rooted> {
    fn show(
        &mut self,
        own: &mut OwnOf<S>,
        context: &mut S::Context,
        visitor: Visitor<'_, T::Visits>,
    );
}

impl<S: Setting, T: Rooted, const N: usize, const IS_CAUGHT: bool> Shows<S, T>
    for NamedView<N, IS_CAUGHT>
where
    OwnOf<S>: Viewer<S::Context, T, N>,
{
    #[inline]
    fn show(
        &mut self,
        own: &mut OwnOf<S>,
        context: &mut S::Context,
        visitor: Visitor<'_, T::Visits>,
    ) {
        _ = own.send(Some(context), Visited(visitor));
    }
}

/// The layer below a view, which holds the host's context for as long as the errand takes.
struct Apart<'a, M: Mode, T> {
    outer: &'a mut Pass<M>,
    types: PhantomData<T>,
}

impl<S: Setting, M: Mode, A: Around, R: Rated> Layer for Apart<'_, M, (S, A, R)> {
    layer!(
        Pass<M>,
        Surroundings {
            // The view is a command, so it has preempted already.
            has_rivals: false,
            is_whole: true,
            suspends: A::SURROUNDINGS.suspends || S::IS_SAVED,
            hz: match (R::HZ, S::HZ) {
                (0, 0) => A::SURROUNDINGS.hz,
                (0, hz) | (hz, _) => hz,
            },
            ..A::SURROUNDINGS
        }
    );
}

impl<S: Setting, M: Mode, A: Around, R: Rated> Env<S> for Apart<'_, M, (S, A, R)> {
    type Whole = S::Context;

    forward!(Pass<M> as S: context store report steer);
}

/// The view in row `N` of a named tree. `IS_CAUGHT` says that the tree has a handler above it.
#[derive(Clone, Copy)]
pub struct NamedView<const N: usize, const IS_CAUGHT: bool>;

impl<S: Setting, T: Rooted, const N: usize, const IS_CAUGHT: bool> Way<S, T>
    for NamedView<N, IS_CAUGHT>
where
    OwnOf<S>: Viewer<S::Context, T, N>,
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
        Site(node, _): Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Mark {
        let (context, pass) = (env.context(whole), env.pass());
        pass.enter(node);
        let errand = Ordered(order, tree, pass, PhantomData::<Below<E, IS_CAUGHT>>);
        let outcome = frame.own().send(Some(context), errand);
        pass.leave(node);
        outcome
    }

    #[inline]
    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        _ = frame.own().send(None, Noticed(notice, tree, pass));
    }
}
