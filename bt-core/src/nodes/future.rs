//! A future as a leaf.

use core::marker::PhantomData;
use core::task::{Context, Poll};

use super::prelude::*;
use crate::Status;
use crate::engine::futures::Path;

/// Runs the future that `make` returns, at the end of the [`Path`] `P` in its tree's frame.
pub struct Async<P, Make, Done, Halted> {
    pub path: PhantomData<P>,
    pub make: Make,
    /// Turns the output into a status.
    pub on_done: Done,
    pub on_halted: Halted,
}

impl<P, Make, Done, Halted> Leaflike for Async<P, Make, Done, Halted> {
    type Result = Status;

    const IS_COMMAND: bool = true;
}

impl<S, P, Make, Done, Halted> LeafRule<S> for Async<P, Make, Done, Halted>
where
    S: Setting,
    P: Path<S::Futures, Future: Future>,
    Make: Hook<S, P::Future>,
    Done: Hook<S, Status, <P::Future as Future>::Output>,
    Halted: Hook<S, ()>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn tick(&mut self, step: &mut impl Step<S>) -> Status {
        let (mut home, context, waker) = step.open();
        // Also after a result of `Running`: that asks for another future.
        if P::find(home.reborrow().into_futures()).is_none_or(|place| place.is_none()) {
            P::claim(home.reborrow().into_futures());
            let future = self.make.call(home.reborrow(), context, ());
            if let Some(mut place) = P::find(home.reborrow().into_futures()) {
                place.set(Some(future));
            }
        }
        let Some(mut place) = P::find(home.reborrow().into_futures()) else {
            return Status::Failure;
        };
        let task = &mut Context::from_waker(waker);
        let Some(Poll::Ready(output)) = place.as_mut().as_pin_mut().map(|future| future.poll(task))
        else {
            return Status::Running;
        };
        place.set(None);
        let status = self.on_done.call(home, context, output);
        if status == Status::Running {
            step.wake_now();
        }
        status
    }

    #[inline]
    fn on_halted(&mut self, mut home: Home<'_, S>, context: &mut S::Context) {
        if let Some(mut place) = P::find(home.reborrow().into_futures()) {
            place.set(None);
        }
        self.on_halted.call(home, context, ());
    }
}
