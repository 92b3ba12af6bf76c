//! What an ill-typed value or tree becomes, so that its uses add no error.

use core::pin::Pin;

use super::checked::For;
use crate::outline::shape::Shape;
use crate::runtime::code::{Code, Facts, Layout, Root};
use crate::runtime::env::Env;
use crate::runtime::hooks::Hook;
use crate::runtime::marks::{IDLE, Mark};
use crate::runtime::node::Unnamed;
use crate::runtime::notices::Notice;
use crate::runtime::pass::{Mode, Pass};
use crate::runtime::setting::{Frame, Setting};
use crate::runtime::spares::RoomFor;
use crate::runtime::steps::How;
use crate::runtime::store::Tag;
use crate::{Action, Child, Children, Clock, Condition, Control, Decorator, Status};

/// Fails the build in which it is instantiated, so that a stand-in can never run.
pub(super) fn refuse<C, T>() -> T {
    const {
        // Without a value that depends on `C`, the optimiser would evaluate this in bt-core itself.
        let _size = size_of::<C>();
        panic!("this tree has a node that does not fit its context")
    }
}

/// What an ill-typed value becomes, so that its uses still type-check.
#[derive(Clone, Copy)]
pub enum Unfit {}

impl<C, O, In> Hook<C, O, In> for Unfit {
    type Output = Status;

    fn call(&mut self, _: &mut O, _: &mut C, _: In) -> Status {
        match *self {}
    }
}

#[diagnostic::do_not_recommend]
impl<C> Action<C> for Unfit {
    fn on_running(&mut self, _: &mut C) -> Status {
        match *self {}
    }
}

#[diagnostic::do_not_recommend]
impl<C> Condition<C> for Unfit {
    fn check(&self, _: &C) -> bool {
        match *self {}
    }
}

#[diagnostic::do_not_recommend]
impl<C> Control<C> for Unfit {
    fn on_running(&mut self, _: &mut impl Children<C>, _: &mut C) -> Status {
        match *self {}
    }
}

#[diagnostic::do_not_recommend]
impl<C> Decorator<C> for Unfit {
    fn on_running(&mut self, _: &mut impl Child<C>, _: &mut C) -> Status {
        match *self {}
    }
}

#[diagnostic::do_not_recommend]
impl Clock for Unfit {
    const HZ: u32 = 1;

    fn now(&self) -> u32 {
        match *self {}
    }
}

impl Frame for Unfit {
    type Own = Self;

    fn own(&mut self) -> &mut Self {
        self
    }

    fn mark(&self) -> Mark {
        match *self {}
    }

    fn set_mark(&mut self, _: Mark) {}
}

impl Layout for Unfit {
    type Room = RoomFor<0>;

    const FACTS: Facts = Facts::NONE;
    const SHAPE: &'static Shape = &Shape::EMPTY;
    const END: Mark = IDLE + 1;
}

/// The same for the code of a tree with the context `C` and the errors `X`.
pub type Refused<C, X> = Tag<(For<C>, X)>;
pub type RefusedTree<C, X> = Root<Unfit, (), Refused<C, X>>;

impl<C, X> Unnamed for Refused<C, X> {
    const CODE: Self = Self::NEW;
}

impl<C, X> Setting for Refused<C, X> {
    type Context = C;
    type Frame = Unfit;
    type Error = X;
    type Store = ();

    const HZ: u32 = 0;
}

impl<C, X, T> Code<T> for Refused<C, X> {
    type Layout = Unfit;

    fn tick<E: Env<Self>>(self, _: Pin<&mut T>, _: &mut E::Whole, _: &mut E) -> Mark {
        refuse::<T, _>()
    }

    fn frame(self, _: Pin<&mut T>) -> &mut Unfit {
        refuse::<T, _>()
    }

    fn stop<E: Env<Self>>(self, _: How, _: Pin<&mut T>, _: &mut E::Whole, _: &mut E) -> bool {
        refuse::<T, _>()
    }

    fn notice<M: Mode>(self, _: Notice, _: Pin<&mut T>, _: &mut Pass<M>) {}
}
