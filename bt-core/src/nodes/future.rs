use core::pin::Pin;
use core::task::Context;

use pin_project_lite::pin_project;

use crate::engine::behavior::{At, Behavior, Single};
use crate::engine::checked::For;
use crate::engine::env::Env;
use crate::engine::hook::Hook;
use crate::engine::mark::{Entry, Rest};
use crate::{IntoStatus, Observer, Status};

pin_project! {
    /// Runs the future that `make` returns, stored inline.
    pub struct Async<M, F, Halted> {
        make: M,
        on_halted: Halted,
        #[pin]
        future: Option<F>,
    }
}

#[inline(always)]
pub fn future<C, M, F, Halted>(
    _: For<C>,
    make: M,
    on_halted: Halted,
) -> Async<M, F::IntoFuture, Halted>
where
    M: FnMut(&mut C) -> F,
    F: IntoFuture<Output: IntoStatus>,
{
    Async { make, on_halted, future: None }
}

impl<M, F, Halted> Single for Async<M, F, Halted> {}

impl<C, P, M, F, Made, Halted> Behavior<C, P> for Async<M, F, Halted>
where
    M: FnMut(&mut C) -> Made,
    Made: IntoFuture<IntoFuture = F>,
    F: Future<Output: IntoStatus>,
    Halted: Hook<C, P, ()>,
{
    const IS_COMMAND: bool = true;

    #[inline(always)]
    fn on_tick(
        self: Pin<&mut Self>,
        entry: Entry<'_>,
        _: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let mut this = self.project();
        // Also after a future whose output was `Running`: that asks for another one.
        if this.future.is_none() {
            this.future.set(Some((this.make)(env.context()).into_future()));
        }
        let Some(future) = this.future.as_mut().as_pin_mut() else {
            return Status::Failure;
        };
        let poll = future.poll(&mut Context::from_waker(env.base().waker));
        if poll.is_ready() {
            this.future.set(None);
        }
        entry.leave(poll.into_status())
    }

    #[inline]
    fn on_halt(
        self: Pin<&mut Self>,
        _: Rest,
        at: At<'_, P>,
        context: &mut C,
        _: &mut impl Observer,
    ) {
        let mut this = self.project();
        this.future.set(None);
        this.on_halted.call(at.params, context);
    }
}
