//! Says what to do when a tree with a future is ticked before it is pinned.
//!
//! Such a tree is no `Tree`, and as its type holds closures, rustc would only list bounds. But method
//! lookup goes on through `Deref`, to methods that can never be called and have an error of ours.

use core::ops::Deref;

use crate::runtime::stocked::WithFutures;
use crate::{NextTick, Status};

#[doc(hidden)]
impl<T, K, S> Deref for WithFutures<T, K, S> {
    type Target = Unpinned;

    fn deref(&self) -> &Unpinned {
        &Unpinned
    }
}

#[diagnostic::on_unimplemented(
    message = "a tree with an `Async` leaf must be pinned before it is ticked",
    label = "this needs a pinned tree",
    note = "write `let mut tree = core::pin::pin!(tree);` first, and have `bt_core::Tree` in scope"
)]
pub trait Pinned<T>: Sized {
    fn result(self) -> T;
}

pub struct Unpinned;

macro_rules! methods {
    ($($name:ident($($argument:ident),*) -> $result:ty;)*) => {
        #[allow(clippy::unused_self)]
        impl Unpinned {$(
            pub fn $name<$($argument),*>(&self, context: impl Pinned<$result> $(, _: $argument)*) -> $result {
                context.result()
            }
        )*}
    };
}

methods! {
    tick() -> Status;
    tick_observed(Observer) -> Status;
    poll_tick(Task) -> Status;
    poll_tick_observed(Task, Observer) -> Status;
    tick_scheduled() -> (Status, NextTick);
    tick_scheduled_observed(Observer) -> (Status, NextTick);
    poll_tick_scheduled(Task) -> (Status, NextTick);
    poll_tick_scheduled_observed(Task, Observer) -> (Status, NextTick);
    halt() -> ();
    cancel() -> ();
    reset() -> ();
}
