//! Drives a tree from an async task, on any executor.

mod driven;
mod handle;
mod pace;

use core::fmt;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};
use core::time::Duration;

use pin_project_lite::pin_project;

use crate::runtime::pass::{ClockOf, Unscheduled};
use crate::snapshot::Saves;
use crate::{Clock, Observer, Snapshot, Status};
use driven::{Driven, Observed, Plain, SizedHandle};
use handle::Handle;
pub use handle::Runnable;
use pace::Pace;

/// Ticks `tree` until it finishes, and gives its `Success` or `Failure`.
///
/// It ticks at once, then whenever one of the tree's futures wakes it or a `period` ends, and
/// sleeps otherwise. `period` waits for one period each time it is called; conditions, timed nodes
/// and plain actions rely on it. Any other wake-up of the same task also causes a tick.
///
/// Dropping the [`Runner`], as `select` does, halts the tree and skips its wind-downs. To run them,
/// use [`until`](Runner::until).
///
/// It is `Send` if its arguments are, but the compiler sees that of an `async` closure with a
/// ticker only if the closure owns it: write `async move || …`.
///
/// ```
/// use bt_core::prelude::*;
/// use core::pin::pin;
/// # async fn sleep_ms(_: u32) {}
///
/// async fn blink(led: &mut bool) -> Status {
///     let mut tree = pin!(bt! {
///         for bool {
///             Scope(enter = |led| *led = true, exit = |led| *led = false) {
///                 Async(|_| sleep_ms(500)),
///             }
///         }
///     });
///     bt_core::run(&mut tree, led, || sleep_ms(10)).await
/// }
/// ```
pub fn run<'a, C, T: Runnable<C> + ?Sized>(
    tree: &'a mut T,
    context: &'a mut C,
    period: impl AsyncFnMut(),
) -> Runner<Plain<'a, C, impl Handle<C, Tree = T>>, impl Pace<C, T>> {
    Runner {
        driven: Plain::new(tree.__handle::<Unscheduled>(), context),
        pace: pace::periodic(period),
        waker: None,
    }
}

/// [`run`] without a period: it sleeps for as long as the tree
/// [asks](crate::Tree::tick_scheduled).
///
/// | The tree asks for | The runner |
/// | --- | --- |
/// | `Now` | Wakes its own task, so that other tasks get their turn first |
/// | `In(counts)` | Awaits `sleep` with that time, rounded up to a nanosecond |
/// | `OnEvent` | Waits until something wakes the task, such as a future in the tree |
///
/// Any wake-up of the task causes a tick. That drops a sleep that has not ended, and the tick asks
/// anew. `sleep` may borrow or own a timer.
///
/// ```
/// use bt_core::prelude::*;
/// # async fn sleep(_: core::time::Duration) {}
/// # struct Board { led: bool }
/// # impl Clock for Board { const HZ: u32 = 1_000; fn now(&self) -> u32 { 0 } }
///
/// async fn blink(board: &mut Board) -> Status {
///     let mut tree = bt! {
///         for Board { Repeat(forever, every = 500ms) { Action(|b| b.led = !b.led) } }
///     };
///     bt_core::run_scheduled(&mut tree, board, sleep).await
/// }
/// ```
pub fn run_scheduled<'a, C: Clock, T: Runnable<C>>(
    tree: &'a mut T,
    context: &'a mut C,
    sleep: impl AsyncFnMut(Duration),
) -> Runner<Plain<'a, C, impl Handle<C, Tree = T>>, impl Pace<C, T>> {
    Runner {
        driven: Plain::new(tree.__handle::<ClockOf<C>>(), context),
        pace: pace::scheduled(sleep, pace::duration_of::<C>),
        waker: None,
    }
}

/// [`run_scheduled`] for a `sleep` that takes counts of the context's clock.
///
/// Where the timer counts as the clock does, that saves the 64-bit divisions of a trip through a
/// `Duration`. On Embassy, with a clock in its ticks, pass `|ticks| Timer::after_ticks(ticks.into())`.
pub fn run_scheduled_in_counts<'a, C: Clock, T: Runnable<C>>(
    tree: &'a mut T,
    context: &'a mut C,
    sleep: impl AsyncFnMut(u32),
) -> Runner<Plain<'a, C, impl Handle<C, Tree = T>>, impl Pace<C, T>> {
    Runner {
        driven: Plain::new(tree.__handle::<ClockOf<C>>(), context),
        pace: pace::scheduled(sleep, |counts| counts),
        waker: None,
    }
}

/// Short for [`run`] with [`observed`](Runner::observed), for a caller that only awaits it.
pub fn run_observed<'a, C, T: Runnable<C>>(
    tree: &'a mut T,
    context: &'a mut C,
    period: impl AsyncFnMut(),
    observer: &'a mut impl Observer,
) -> impl Future<Output = Status> {
    run(tree, context, period).observed(observer)
}

pin_project! {
    /// The future of [`run`] and [`run_scheduled`]. One poll is one tick.
    ///
    /// Pin it to reach the context and the observer between ticks, or to cancel the tree:
    ///
    /// ```
    /// use bt_core::prelude::*;
    /// use core::pin::pin;
    /// # use core::future::Ready;
    /// # async fn race<A, B>(_: A, _: Ready<B>) -> Result<Status, B> { unimplemented!() }
    /// # fn next_order() -> Ready<Option<u32>> { unimplemented!() }
    /// # async fn period() {}
    /// # struct Robot { goal: u32 }
    ///
    /// async fn serve(tree: &mut impl Tree<Robot>, robot: &mut Robot) -> Status {
    ///     let mut runner = pin!(bt_core::run(tree, robot, period));
    ///     loop {
    ///         match race(runner.as_mut(), next_order()).await {
    ///             Ok(status) => return status,
    ///             Err(Some(goal)) => runner.as_mut().context().goal = goal,
    ///             Err(None) => runner.as_mut().cancel(),
    ///         }
    ///     }
    /// }
    /// ```
    ///
    /// Dropping it [halts](crate::Tree::halt) the tree, which starts no wind-down and cuts a running one
    /// short. After a panic in the tree, it touches the tree no more: its drop calls no clean-up,
    /// and a poll gives `Failure`.
    #[must_use = "a runner does nothing until it is awaited"]
    pub struct Runner<D, P> {
        #[pin]
        driven: D,
        #[pin]
        pace: P,
        // That of the last poll, for a cancellation to wake.
        waker: Option<Waker>,
    }
}

impl<'a, C, H: SizedHandle<C>, P> Runner<Plain<'a, C, H>, P> {
    /// Reports every node's events, those of a cancellation and of the halt on drop included.
    pub fn observed<O: Observer>(self, observer: &'a mut O) -> Runner<Observed<'a, C, H, O>, P> {
        let Self { driven, pace, waker } = self;
        Runner { driven: Observed::new(driven, observer), pace, waker }
    }
}

impl<C, H: SizedHandle<C>, O: Observer, P> Runner<Observed<'_, C, H, O>, P> {
    /// The observer, between two ticks.
    #[must_use]
    pub fn observer(self: Pin<&mut Self>) -> &mut O {
        self.project().driven.observer()
    }
}

impl<D: Driven, P> Runner<D, P> {
    /// The context, between two ticks. The tree sees a change at the next poll.
    #[must_use]
    pub fn context(self: Pin<&mut Self>) -> &mut D::Context {
        self.project().driven.context()
    }

    /// The tree's [`Snapshot`], between two ticks. There is none while a wind-down runs.
    #[must_use]
    pub fn snapshot(self: Pin<&mut Self>) -> Option<Snapshot<D::Tree>>
    where
        D::Tree: Saves<D::Context>,
    {
        let (tree, context) = self.project().driven.tree_and_context();
        tree.snapshot(context)
    }

    /// [Cancels](crate::Tree::cancel) the tree. Await the runner afterwards, to let its wind-downs run.
    ///
    /// The runner then gives `Failure`: when they have ended, or without a tick if there are none.
    /// It never starts a run again, even if the tree had finished or had not started.
    pub fn cancel(self: Pin<&mut Self>) {
        let this = self.project();
        this.driven.cancel();
        // The task may be asleep until a deadline of the work that has just been halted.
        if let Some(waker) = this.waker.take() {
            waker.wake();
        }
    }

    /// Runs the tree until it finishes, which gives `Ok` with its status, or until `stop` ends.
    ///
    /// Then it [cancels](Self::cancel) the tree, awaits the wind-downs, and gives `Err` with the
    /// output of `stop`. This is the graceful `select`. `stop` is polled first, so no work is ticked
    /// once it is ready.
    pub fn until<F: Future>(self, stop: F) -> impl Future<Output = Result<Status, F::Output>>
    where
        P: Pace<D::Context, D::Tree>,
    {
        Until { runner: self, stop: Some(stop), reason: None }
    }
}

// Not an `async fn`, which would hold a panic for a poll after its end.
impl<D: Driven, P: Pace<D::Context, D::Tree>> Future for Runner<D, P> {
    type Output = Status;

    fn poll(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Status> {
        let this = self.project();
        if !this.driven.may_tick() {
            return Poll::Ready(Status::Failure);
        }
        match this.pace.tick(this.driven, task) {
            Status::Running => {
                if !this.waker.as_ref().is_some_and(|waker| waker.will_wake(task.waker())) {
                    *this.waker = Some(task.waker().clone());
                }
                Poll::Pending
            }
            finished => Poll::Ready(finished),
        }
    }
}

impl<D, P> fmt::Debug for Runner<D, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Runner").finish_non_exhaustive()
    }
}

pin_project! {
    struct Until<D, P, F: Future> {
        #[pin]
        runner: Runner<D, P>,
        #[pin]
        stop: Option<F>,
        reason: Option<F::Output>,
    }
}

impl<D: Driven, P: Pace<D::Context, D::Tree>, F: Future> Future for Until<D, P, F> {
    type Output = Result<Status, F::Output>;

    fn poll(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Self::Output> {
        let mut this = self.project();
        if let Some(Poll::Ready(reason)) =
            this.stop.as_mut().as_pin_mut().map(|stop| stop.poll(task))
        {
            this.stop.set(None);
            *this.reason = Some(reason);
            this.runner.as_mut().project().driven.cancel();
        }
        this.runner.poll(task).map(|status| this.reason.take().map_or(Ok(status), Err))
    }
}
