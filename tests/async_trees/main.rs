//! Leaves that hold futures, and the runner.

mod between_ticks;
mod leaves;
mod named;
mod outputs;
mod panics;
mod pitfalls;
mod poll_fn;
mod runner;
mod scheduled;
mod stored_beside;
mod until;
mod wind_downs;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::Wake;

/// A waker that counts.
#[derive(Default)]
struct Wakes(AtomicUsize);

impl Wakes {
    fn count(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}
