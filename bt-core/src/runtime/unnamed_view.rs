//! A view in an anonymous tree. A closure makes it, and that cannot be generic over its errand.

use core::marker::PhantomData;
use core::pin::Pin;
use core::task::Waker;

use super::code::Layout;
use super::env::Env;
use super::errors::Site;
use super::listener::{Deaf, Listener, Spares};
use super::marks::Mark;
use super::node::{Node, Rooted};
use super::notices::Notice;
use super::orders::{AnyOrder, Order};
use super::pass::{Mode, NoClock, Notes, Pass, Rated, Task, Unscheduled, With};
use super::remade::Visitor;
use super::setting::{Frame, OwnOf, Setting, Surroundings};
use super::spares::Lending;
use super::view::{Around, Errand, Noticed, Ordered, Shows, Viewed, Visited};
use super::way::Way;
use crate::{Event, NodeId, Observer, Value};

/// The closure that makes a view in an anonymous tree. `SUSPENDS` says whether that tree can suspend it.
pub struct UnnamedView<F, const SUSPENDS: bool, const IS_CAUGHT: bool>(pub(crate) F);

impl<S: Setting, T: Rooted, F, const SUSPENDS: bool, const IS_CAUGHT: bool> Way<S, T>
    for UnnamedView<F, SUSPENDS, IS_CAUGHT>
where
    F: FnMut(
        &mut OwnOf<S>,
        Option<&mut S::Context>,
        Erased<'_, '_, T, SUSPENDS, IS_CAUGHT>,
    ) -> Mark,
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
        const {
            assert!(
                IS_CAUGHT || !(E::SURROUNDINGS.is_caught && T::Layout::FACTS.open_errors),
                "an `Err` behind this `view` could not reach the `OnError` above its anonymous host; name the host, or give it an `OnError`"
            );
            assert!(
                SUSPENDS || !E::SUSPENDS,
                "a `Suspend` cannot reach through the `view` of an anonymous subtree; name the tree that has the `view`"
            );
        }
        let (context, pass) = (env.context(whole), env.pass());
        // The errand counts in the clock of this tree, which may not be the outermost's.
        let hz = if E::SURROUNDINGS.hz == 0 { pass.notes.hz } else { E::SURROUNDINGS.hz };
        let mut notes = Notes { soonest: Notes::NEVER, hz, ..pass.notes };
        notes.base = notes.base.wrapping_add(node);
        let mut relay = Relay(&mut *pass.listener);
        let call = Call {
            work: Ok(order.erased()),
            tree,
            notes: &mut notes,
            spares: None,
            observer: if E::Mode::LISTENS { Some(&mut relay) } else { None },
            waker: pass.task.waker(),
            is_scheduled: <E::Mode as Mode>::Rate::IS_SCHEDULED,
        };
        let outcome = self.0(frame.own(), Some(context), Erased(Work::Call(call)));
        (pass.notes.activity, pass.notes.has_found) = (notes.activity, notes.has_found);
        if notes.soonest != Notes::NEVER {
            env.wake_in(notes.soonest);
        }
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
        let (work, notes) = (Err(notice), &mut pass.notes);
        let call = Call {
            work,
            tree,
            notes,
            spares: pass.listener.spares().map(|spares| spares as _),
            observer: None,
            waker: None,
            is_scheduled: false,
        };
        _ = self.0(frame.own(), None, Erased(Work::Call(call)));
    }
}

impl<S: Setting, T: Rooted, F, const SUSPENDS: bool, const IS_CAUGHT: bool> Shows<S, T>
    for UnnamedView<F, SUSPENDS, IS_CAUGHT>
where
    F: FnMut(
        &mut OwnOf<S>,
        Option<&mut S::Context>,
        Erased<'_, '_, T, SUSPENDS, IS_CAUGHT>,
    ) -> Mark,
{
    #[inline]
    fn show(
        &mut self,
        own: &mut OwnOf<S>,
        context: &mut S::Context,
        visitor: Visitor<'_, T::Visits>,
    ) {
        _ = self.0(own, Some(context), Erased(Work::Visit(visitor)));
    }
}

/// An errand for a closure, which cannot be generic. Once it is inlined, only one arm is left.
pub struct Erased<'a, 'f, T: Rooted, const SUSPENDS: bool, const IS_CAUGHT: bool>(Work<'a, 'f, T>)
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
    spares: Option<&'a mut dyn Spares>,
    observer: Option<&'a mut dyn Observer>,
    waker: Option<&'a Waker>,
    is_scheduled: bool,
}

impl<T: Rooted, const SUSPENDS: bool, const IS_CAUGHT: bool> Around
    for Erased<'_, '_, T, SUSPENDS, IS_CAUGHT>
{
    const SURROUNDINGS: Surroundings = Surroundings {
        has_rivals: false,
        is_caught: IS_CAUGHT,
        is_whole: true,
        suspends: SUSPENDS,
        hz: 0,
    };
}

impl<T: Rooted, const SUSPENDS: bool, const IS_CAUGHT: bool> Errand<T>
    for Erased<'_, '_, T, SUSPENDS, IS_CAUGHT>
{
    #[inline(always)]
    #[allow(clippy::inline_always)]
    fn run<V, R: Rated>(self, view: Viewed<'_, V, R>) -> Mark
    where
        T: Node<V>,
    {
        let Call { work, tree, notes, spares, observer, waker: task, is_scheduled } = match self.0 {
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
                let outcome = $errand.run(view);
                *notes = $pass.notes;
                outcome
            }};
        }
        let around = PhantomData::<Self>;
        match (work, observer) {
            (Err(notice), _) => match spares {
                Some(spares) if SUSPENDS => {
                    in_mode!(&mut Lending(spares), Unscheduled, |pass| Noticed(notice, tree, pass))
                }
                _ => in_mode!(&mut Deaf, Unscheduled, |pass| Noticed(notice, tree, pass)),
            },
            (Ok(order), Some(observer)) => {
                in_mode!(observer, NoClock, |pass| Ordered(order, tree, pass, around))
            }
            (Ok(order), None) if is_scheduled => {
                in_mode!(&mut Deaf, NoClock, |pass| Ordered(order, tree, pass, around))
            }
            (Ok(order), None) => {
                in_mode!(&mut Deaf, Unscheduled, |pass| Ordered(order, tree, pass, around))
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
