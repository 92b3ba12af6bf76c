//! Drives a tree from an async task, on any executor.

use core::future::poll_fn;
use core::pin::pin;
use core::task::{Context, Poll};

use crate::{Observer, Status, Tree};

/// Ticks `tree` until it finishes, and gives its `Success` or `Failure`.
///
/// It ticks at once, then whenever one of the tree's futures wakes it or a `period` ends, and sleeps
/// otherwise. `period` waits for one period each time it is called; conditions, timed nodes and
/// plain actions rely on it. Any other wake-up of the same task also causes a tick.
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
    let job = HaltOnDrop { parts: (tree, context), halt: |(tree, context)| tree.halt(context) };
    drive(job, |(tree, context), task| tree.poll_tick(context, task), period)
}

/// [`run`], reporting every node's events, those of the halt on drop included.
pub fn run_observed<C, T: Tree<C>>(
    tree: &mut T,
    context: &mut C,
    period: impl AsyncFnMut(),
    observer: &mut impl Observer,
) -> impl Future<Output = Status> {
    let job = HaltOnDrop {
        parts: (tree, context, observer),
        halt: |(tree, context, observer)| tree.halt_observed(context, *observer),
    };
    drive(
        job,
        |(tree, context, observer), task| tree.poll_tick_observed(context, task, *observer),
        period,
    )
}

/// Made before the first poll, so that a runner which is never polled halts its tree too.
struct HaltOnDrop<T, H: Fn(&mut T)> {
    parts: T,
    halt: H,
}

impl<T, H: Fn(&mut T)> Drop for HaltOnDrop<T, H> {
    fn drop(&mut self) {
        (self.halt)(&mut self.parts);
    }
}

async fn drive<T, H: Fn(&mut T)>(
    mut job: HaltOnDrop<T, H>,
    tick: impl Fn(&mut T, &mut Context<'_>) -> Status,
    period: impl AsyncFnMut(),
) -> Status {
    let mut metronome = pin!(metronome(period));
    poll_fn(|task| {
        let _always_pending = metronome.as_mut().poll(task);
        match tick(&mut job.parts, task) {
            Status::Running => Poll::Pending,
            finished => Poll::Ready(finished),
        }
    })
    .await
}

/// Wakes the task at the end of every period, for ever.
async fn metronome(mut period: impl AsyncFnMut()) {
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
