//! Drives a tree from an async task, on any executor.

use core::convert::Infallible;
use core::future::poll_fn;
use core::pin::{Pin, pin};
use core::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::{Observer, Status, Tree};

/// Ticks `tree` until it finishes, and gives its `Success` or `Failure`.
///
/// It ticks at once, then whenever one of the tree's futures wakes it or a `period` ends, and
/// sleeps otherwise. `period` waits for one period each time it is called; conditions, timed nodes
/// and plain actions rely on it. Any other wake-up of the same task also causes a tick.
///
/// Dropping the returned future halts the tree, so it is safe to `select` on. The future is `Send`
/// if its arguments are, but the compiler sees that of an `async` closure with a ticker only if the
/// closure owns it: write `async move || …`.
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
pub fn run<C, T: Tree<C> + ?Sized>(
    tree: &mut T,
    context: &mut C,
    period: impl AsyncFnMut(),
) -> impl Future<Output = Status> {
    Runner::new(
        (tree, context),
        |(tree, context), task| tree.poll_tick(context, task),
        |(tree, context)| tree.halt(context),
        metronome(period),
    )
}

/// [`run`], reporting every node's events, those of the halt on drop included.
pub fn run_observed<C, T: Tree<C>>(
    tree: &mut T,
    context: &mut C,
    period: impl AsyncFnMut(),
    observer: &mut impl Observer,
) -> impl Future<Output = Status> {
    Runner::new(
        (tree, context, observer),
        |(tree, context, observer), task| tree.poll_tick_observed(context, task, *observer),
        |(tree, context, observer)| tree.halt_observed(context, *observer),
        metronome(period),
    )
}

pin_project! {
    /// Not an `async fn`, which would hold a panic for a poll after its end.
    struct Runner<P, T, H: Fn(&mut P), M> {
        parts: P,
        tick: T,
        halt: H,
        #[pin]
        metronome: M,
    }

    impl<P, T, H: Fn(&mut P), M> PinnedDrop for Runner<P, T, H, M> {
        fn drop(this: Pin<&mut Self>) {
            let this = this.project();
            (this.halt)(this.parts);
        }
    }
}

impl<P, T: Fn(&mut P, &mut Context<'_>) -> Status, H: Fn(&mut P), M> Runner<P, T, H, M> {
    /// Gives the closures their signatures.
    fn new(parts: P, tick: T, halt: H, metronome: M) -> Self {
        Self { parts, tick, halt, metronome }
    }
}

impl<P, T, H, M> Future for Runner<P, T, H, M>
where
    T: Fn(&mut P, &mut Context<'_>) -> Status,
    H: Fn(&mut P),
    M: Future<Output = Infallible>,
{
    type Output = Status;

    fn poll(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Status> {
        let this = self.project();
        let Poll::Pending = this.metronome.poll(task);
        match (this.tick)(this.parts, task) {
            Status::Running => Poll::Pending,
            finished => Poll::Ready(finished),
        }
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
