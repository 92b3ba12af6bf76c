//! When a runner's next tick comes: after a period, or when the tree asked for it.

use core::convert::Infallible;
use core::future::poll_fn;
use core::mem;
use core::pin::{Pin, pin};
use core::task::{Context, Poll};
use core::time::Duration;

use pin_project_lite::pin_project;

use super::driven::Driven;
use crate::{Clock, NextTick, Status};

/// A way to time the ticks of a tree `T` for the context `C`.
pub trait Pace<C, T: ?Sized> {
    /// Ticks once, and sees to it that `task` is woken for the next tick.
    fn tick(
        self: Pin<&mut Self>,
        driven: Pin<&mut impl Driven<Context = C, Tree = T>>,
        task: &mut Context<'_>,
    ) -> Status;
}

pub fn periodic(period: impl AsyncFnMut()) -> Periodic<impl Future<Output = Infallible>> {
    Periodic { metronome: metronome(period) }
}

pin_project! {
    pub struct Periodic<M> {
        #[pin]
        metronome: M,
    }
}

impl<C, T: ?Sized, M: Future<Output = Infallible>> Pace<C, T> for Periodic<M> {
    fn tick(
        self: Pin<&mut Self>,
        driven: Pin<&mut impl Driven<Context = C, Tree = T>>,
        task: &mut Context<'_>,
    ) -> Status {
        let Poll::Pending = self.project().metronome.poll(task);
        driven.tick(task)
    }
}

/// Wakes the task at the end of every period, for ever.
async fn metronome(mut period: impl AsyncFnMut()) -> Infallible {
    loop {
        let mut pause = pin!(period());
        let mut suspended = false;
        let mut over = false;
        poll_fn(|task| {
            over = over || pause.as_mut().poll(task).is_ready();
            if over && suspended {
                return Poll::Ready(());
            }
            if over {
                // A period that is over at once must still let the tree and other tasks run.
                task.waker().wake_by_ref();
            }
            suspended = true;
            Poll::Pending
        })
        .await;
    }
}

/// `time_of` turns counts of the clock into what `sleep` takes.
pub fn scheduled<C: Clock, T, Time, S: AsyncFnMut(Time)>(
    sleep: S,
    time_of: impl Fn(u32) -> Time,
) -> impl Pace<C, T> {
    let start_nap = move |sleep, counts| nap(sleep, time_of(counts));
    Scheduled { sleep: Some(sleep), start_nap, nap: None }
}

pin_project! {
    /// The future of `sleep` may borrow it, so no safe struct can hold both. Instead each nap takes
    /// `sleep` with it, and gives it back.
    struct Scheduled<S, F, N> {
        sleep: Option<S>,
        start_nap: F,
        #[pin]
        nap: Option<N>,
    }
}

impl<S, F: Fn(S, u32) -> N, N: Future<Output = S>> Scheduled<S, F, N> {
    fn start_nap(self: Pin<&mut Self>, counts: u32) {
        let mut this = self.project();
        this.nap.set(this.sleep.take().map(|sleep| (this.start_nap)(sleep, counts)));
    }

    /// Tells whether no nap is left.
    fn poll_nap(self: Pin<&mut Self>, task: &mut Context<'_>) -> bool {
        let mut this = self.project();
        if let Some(Poll::Ready(sleep)) = this.nap.as_mut().as_pin_mut().map(|nap| nap.poll(task)) {
            *this.sleep = Some(sleep);
            this.nap.set(None);
        }
        this.nap.is_none()
    }
}

impl<C: Clock, T, S, F: Fn(S, u32) -> N, N: Future<Output = S>> Pace<C, T> for Scheduled<S, F, N> {
    fn tick(
        mut self: Pin<&mut Self>,
        driven: Pin<&mut impl Driven<Context = C, Tree = T>>,
        task: &mut Context<'_>,
    ) -> Status {
        self.as_mut().poll_nap(task);
        let (status, next) = driven.tick_scheduled(task.waker());
        let is_due = status == Status::Running
            && match next {
                NextTick::Now => true,
                NextTick::In(counts) => {
                    self.as_mut().start_nap(counts);
                    self.poll_nap(task)
                }
                NextTick::OnEvent => false,
            };
        if is_due {
            task.waker().wake_by_ref();
        }
        status
    }
}

/// Sleeps for `time`, but ends at its second poll in any case: whatever woke the task, the tick
/// that follows says anew how long to sleep. That poll still reaches the sleep, which may have work
/// to do after its timer.
async fn nap<Time, S: AsyncFnMut(Time)>(mut sleep: S, time: Time) -> S {
    {
        let mut pause = pin!(sleep(time));
        let mut is_woken = false;
        poll_fn(|task| {
            let is_over = pause.as_mut().poll(task).is_ready() || mem::replace(&mut is_woken, true);
            if is_over { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }
    sleep
}

/// Rounds up, since a tick before the deadline would be wasted.
pub fn duration_of<C: Clock>(counts: u32) -> Duration {
    const NANOS_PER_SECOND: u64 = 1_000_000_000;
    const { assert!(C::HZ > 0, "`Clock::HZ` must not be zero") };
    Duration::from_nanos((u64::from(counts) * NANOS_PER_SECOND).div_ceil(C::HZ.into()))
}
