use core::cell::Cell;
use core::hint::black_box;
use core::pin::Pin;
use core::task::{Context, Poll};
use core::time::Duration;

use bt_core::{Clock, NextTick, Status};

/// A source of inputs that might, for all the optimiser knows, have any value.
pub struct Noise(Cell<u32>);

impl Noise {
    /// The same `seed` gives the same inputs.
    #[must_use]
    pub const fn new(seed: u32) -> Self {
        Self(Cell::new(seed))
    }

    fn next(&self) -> u32 {
        self.0.set(self.0.get().wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        self.0.get()
    }

    /// Small when run, so that a test gets everywhere.
    #[inline(never)]
    pub fn number(&self) -> u32 {
        black_box(self.next() >> 28)
    }

    pub(crate) fn flag(&self) -> bool {
        self.number() < 8
    }

    pub(crate) fn status(&self) -> Status {
        match self.number() {
            ..5 => Status::Success,
            5..10 => Status::Failure,
            10.. => Status::Running,
        }
    }

    pub(crate) fn result(&self) -> Result<(), ()> {
        self.flag().then_some(()).ok_or(())
    }

    pub(crate) fn answer(&self) -> Result<bool, ()> {
        self.result().map(|()| self.flag())
    }

    pub(crate) fn next_tick(&self) -> NextTick {
        match self.number() {
            0 => NextTick::Now,
            1 => NextTick::OnEvent,
            _ => NextTick::In(self.number()),
        }
    }

    pub(crate) fn fork(&self) -> Self {
        Self::new(self.next())
    }

    pub(crate) fn duration(&self) -> Duration {
        black_box(Duration::from_secs(self.number().into()))
    }

    pub(crate) fn touch(&self) {
        self.number();
    }
}

/// Not an `async` block, because the compiler gives each of those a panic for a poll after its end.
impl Future for Noise {
    type Output = Status;

    fn poll(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Status> {
        black_box(task.waker());
        if self.flag() { Poll::Ready(self.status()) } else { Poll::Pending }
    }
}

impl Clock for Noise {
    const HZ: u32 = 32_768;

    fn now(&self) -> u32 {
        black_box(self.next())
    }
}
