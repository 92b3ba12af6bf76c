//! A subtree on a struct that is made anew at each use.
//!
//! A view that borrows has a type that no signature can name, so it cannot leave the function that
//! makes it. The work goes to it instead, as an [`Errand`].

use core::marker::PhantomData;
use core::pin::Pin;
use core::task::Waker;

use super::code::{Code, Layout};
use super::env::{Env, Frame, OwnOf, Setting, Surroundings, forward};
use super::errors::Site;
use super::listener::{Deaf, Listener};
use super::marks::Notice;
use super::node::{Node, Rooted};
use super::orders::{AnyOrder, Order};
use super::pass::{Mode, NoClock, Notes, Pass, Rated, Unscheduled, With};
use super::phases::Book;
use super::remade::{Shown, Visitor};
use super::subtree::Way;
use super::suspending::Booking;
use crate::{Event, NodeId, Observer, Status, Value};

/// A view, unless the errand needs none, and the rate of its clock.
pub struct Viewed<'a, V, R>(pub(crate) Option<Shown<'a, V>>, pub(crate) R);

/// Work for a subtree. The status means something only after an [`Order`].
pub trait Errand<T> {
    fn run<V, R: Rated>(self, view: Viewed<'_, V, R>) -> Status
    where
        T: Node<V>;
}

/// Makes the view if it gets a context, and runs the errand. `N` is the node's row.
pub trait Viewer<C, T, const N: usize> {
    fn send(&mut self, context: Option<&mut C>, errand: impl Errand<T>) -> Status;
}

/// What a view's subtree knows of its place.
pub trait Around {
    type Booking: Booking;

    const SURROUNDINGS: Surroundings;
}

struct Below<S, E, const IS_CAUGHT: bool>(PhantomData<(S, E)>);

impl<S: Setting, E: Env<S>, const IS_CAUGHT: bool> Around for Below<S, E, IS_CAUGHT> {
    type Booking = E::Booking;

    const SURROUNDINGS: Surroundings =
        Surroundings { is_caught: IS_CAUGHT || E::SURROUNDINGS.is_caught, ..E::SURROUNDINGS };
}

struct Ordered<'a, 'b, T, M: Mode, O, A>(
    O,
    Pin<&'a mut T>,
    &'a mut Pass<M>,
    Option<Book<'b>>,
    PhantomData<A>,
);

impl<T, M: Mode, O: Order, A: Around> Errand<T> for Ordered<'_, '_, T, M, O, A> {
    #[inline]
    fn run<V, R: Rated>(self, view: Viewed<'_, V, R>) -> Status
    where
        T: Node<V>,
    {
        let (Self(order, tree, outer, book, _), Viewed(Some(mut view), _)) = (self, view) else {
            return Status::Failure;
        };
        let env = &mut Apart { outer, book, types: PhantomData::<(A, R)> };
        order.obey(T::__code(), tree, view.get(), env)
    }
}

struct Noticed<'a, T, M: Mode>(Notice, Pin<&'a mut T>, &'a mut Pass<M>);

impl<T, M: Mode> Errand<T> for Noticed<'_, T, M> {
    #[inline]
    fn run<V, R: Rated>(self, _: Viewed<'_, V, R>) -> Status
    where
        T: Node<V>,
    {
        T::__code().notice(self.0, self.1, self.2);
        Status::Failure
    }
}

/// One use of the context by a subtree whose view is made anew for each.
struct Visited<'f, T: Rooted>(Visitor<'f, T::Visits>)
where
    T::Visits: 'f;

impl<T: Rooted> Errand<T> for Visited<'_, T> {
    #[inline]
    fn run<V, R: Rated>(self, view: Viewed<'_, V, R>) -> Status
    where
        T: Node<V>,
    {
        if let Some(view) = view.0 {
            T::__show(view, self.0);
        }
        Status::Failure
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

impl<S: Setting, T: Rooted, F, B: Booking, const IS_CAUGHT: bool> Shows<S, T>
    for UnnamedView<F, B, IS_CAUGHT>
where
    F: FnMut(&mut OwnOf<S>, Option<&mut S::Context>, Erased<'_, '_, T, B, IS_CAUGHT>) -> Status,
{
    #[inline]
    fn show(
        &mut self,
        own: &mut OwnOf<S>,
        context: &mut S::Context,
        visitor: Visitor<'_, T::Visits>,
    ) {
        _ = self.0(own, Some(context), Erased(Work::Visit(visitor), PhantomData));
    }
}

/// The layer below a view, which holds the host's context for as long as the errand takes.
struct Apart<'a, 'b, M: Mode, T> {
    outer: &'a mut Pass<M>,
    book: Option<Book<'b>>,
    types: PhantomData<T>,
}

impl<S: Setting, M: Mode, A: Around, R: Rated> Env<S> for Apart<'_, '_, M, (A, R)> {
    type Whole = S::Context;
    type Mode = M;
    type Booking = A::Booking;

    const SURROUNDINGS: Surroundings = Surroundings {
        // The view is a command, so it has preempted already.
        has_rivals: false,
        is_whole: true,
        hz: match (R::HZ, S::HZ) {
            (0, 0) => A::SURROUNDINGS.hz,
            (0, hz) | (hz, _) => hz,
        },
        ..A::SURROUNDINGS
    };

    forward!(Pass<M> as S: pass context store report steer preempt preempt_far);

    #[inline]
    fn with_book(&mut self) -> (&mut Pass<M>, Option<Book<'_>>) {
        (self.outer, self.book.as_mut().map(Book::lend))
    }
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
    ) -> Status {
        let (context, (pass, book)) = (env.context(whole), env.with_book());
        pass.enter(node);
        let book = book.map(|book| book.of_subtree(node));
        let errand = Ordered(order, tree, pass, book, PhantomData::<Below<S, E, IS_CAUGHT>>);
        let status = frame.own().send(Some(context), errand);
        pass.leave(node);
        status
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

/// The closure that makes a view in an anonymous tree. `B` says whether that tree can suspend it.
pub struct UnnamedView<F, B, const IS_CAUGHT: bool>(pub(crate) F, pub(crate) PhantomData<B>);

impl<S: Setting, T: Rooted, F, B: Booking, const IS_CAUGHT: bool> Way<S, T>
    for UnnamedView<F, B, IS_CAUGHT>
where
    F: FnMut(&mut OwnOf<S>, Option<&mut S::Context>, Erased<'_, '_, T, B, IS_CAUGHT>) -> Status,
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
    ) -> Status {
        const {
            assert!(
                IS_CAUGHT || !(E::SURROUNDINGS.is_caught && T::Layout::FACTS.open_errors),
                "an `Err` behind this `view` could not reach the `OnError` above its anonymous host; name the host, or give it an `OnError`"
            );
            assert!(
                B::SUSPENDS || !E::SUSPENDS,
                "a `Suspend` cannot reach through the `view` of an anonymous subtree; name the tree that has the `view`"
            );
        }
        let (context, (pass, book)) = (env.context(whole), env.with_book());
        let mut book = book.map(|book| book.of_subtree(node));
        // The errand counts in the clock of this tree, which may not be the outermost's.
        let hz = if E::SURROUNDINGS.hz == 0 { pass.notes.hz } else { E::SURROUNDINGS.hz };
        let mut notes = Notes { soonest: Notes::NEVER, hz, ..pass.notes };
        notes.base = notes.base.wrapping_add(node);
        let mut relay = Relay(&mut *pass.listener);
        let call = Call {
            work: Ok(order.erased()),
            tree,
            notes: &mut notes,
            book: book.as_mut().map(Book::lend),
            observer: if E::Mode::LISTENS { Some(&mut relay) } else { None },
            waker: E::Mode::waker(&pass.task),
            is_scheduled: <E::Mode as Mode>::Rate::IS_SCHEDULED,
        };
        let status = self.0(frame.own(), Some(context), Erased(Work::Call(call), PhantomData));
        pass.notes.activity = notes.activity;
        if notes.soonest != Notes::NEVER {
            env.wake_in(notes.soonest);
        }
        status
    }

    #[inline]
    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        let (work, notes) = (Err(notice), &mut pass.notes);
        let call = Call {
            work,
            tree,
            notes,
            book: None,
            observer: None,
            waker: None,
            is_scheduled: false,
        };
        _ = self.0(frame.own(), None, Erased(Work::Call(call), PhantomData));
    }
}

/// An errand for a closure, which cannot be generic. Once it is inlined, only one arm is left.
pub struct Erased<'a, 'f, T: Rooted, B, const IS_CAUGHT: bool>(Work<'a, 'f, T>, PhantomData<B>)
where
    T::Visits: 'f;

enum Work<'a, 'f, T: Rooted>
where
    T::Visits: 'f,
{
    Call(Call<'a, T>),
    Visit(Visitor<'f, T::Visits>),
}

struct Call<'a, T> {
    work: Result<AnyOrder, Notice>,
    tree: Pin<&'a mut T>,
    notes: &'a mut Notes,
    book: Option<Book<'a>>,
    observer: Option<&'a mut dyn Observer>,
    waker: Option<&'a Waker>,
    is_scheduled: bool,
}

impl<T: Rooted, B: Booking, const IS_CAUGHT: bool> Around for Erased<'_, '_, T, B, IS_CAUGHT> {
    type Booking = B;

    const SURROUNDINGS: Surroundings =
        Surroundings { has_rivals: false, is_caught: IS_CAUGHT, is_whole: true, hz: 0 };
}

impl<T: Rooted, B: Booking, const IS_CAUGHT: bool> Errand<T> for Erased<'_, '_, T, B, IS_CAUGHT> {
    #[inline(always)]
    #[allow(clippy::inline_always)]
    fn run<V, R: Rated>(self, view: Viewed<'_, V, R>) -> Status
    where
        T: Node<V>,
    {
        let Call { work, tree, notes, book, observer, waker: task, is_scheduled } = match self.0 {
            Work::Call(call) => call,
            Work::Visit(visitor) => return Visited::<T>(visitor).run(view),
        };
        macro_rules! in_mode {
            ($listener:expr, $rate:ty, |$pass:ident| $errand:expr) => {{
                let $pass = &mut Pass::<With<'_, _, $rate, true>> {
                    listener: $listener,
                    task,
                    notes: *notes,
                };
                let status = $errand.run(view);
                *notes = $pass.notes;
                status
            }};
        }
        let around = PhantomData::<Self>;
        match (work, observer) {
            (Err(notice), _) => {
                in_mode!(&mut Deaf, Unscheduled, |pass| Noticed(notice, tree, pass))
            }
            (Ok(order), Some(observer)) => {
                in_mode!(observer, NoClock, |pass| Ordered(order, tree, pass, book, around))
            }
            (Ok(order), None) if is_scheduled => {
                in_mode!(&mut Deaf, NoClock, |pass| Ordered(order, tree, pass, book, around))
            }
            (Ok(order), None) => {
                in_mode!(&mut Deaf, Unscheduled, |pass| Ordered(order, tree, pass, book, around))
            }
        }
    }
}

/// A listener as an observer. The checker takes no anonymous tree, so nothing is lost.
struct Relay<'a, L: ?Sized>(&'a mut L);

impl<L: Listener + ?Sized> Observer for Relay<'_, L> {
    fn on_event(&mut self, node: NodeId, event: Event) {
        self.0.hear(node, event);
    }

    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        self.0.hear_value(node, index, value);
    }

    fn on_error(&mut self, node: NodeId) {
        self.0.hear_error(node);
    }
}
