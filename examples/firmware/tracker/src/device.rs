use embassy_sync::{blocking_mutex::raw::NoopRawMutex, mutex::Mutex};
use embassy_time::{Instant, TICK_HZ, Timer};

use crate::{Board, Drivers, Fault, Gauge, Tracker};

/// A future cannot borrow the context, so it locks its driver through a reference.
pub type Shared<T> = Mutex<NoopRawMutex, T>;

/// The trees' context.
pub struct Device<'a, B: Board> {
    /// The supplies and the log.
    pub board: B,
    /// One lock does for all these drivers, since they take turns.
    pub io: &'a Shared<Drivers<B>>,
    /// It is read while the others work.
    pub gauge: &'a Shared<Gauge<B::Bus>>,
    /// What was wrong with the last reading of the battery.
    pub unfit: Option<Fault>,
}

#[allow(clippy::cast_possible_truncation, reason = "the low 32 bits wrap as a `Clock` must")]
impl<B: Board> bt_core::Clock for Device<'_, B> {
    const HZ: u32 = TICK_HZ as u32;

    fn now(&self) -> u32 {
        Instant::now().as_ticks() as u32
    }
}

/// Runs the tracker until `off` ends, and then until the modem is powered down.
pub async fn track<B: Board>(board: B, drivers: Drivers<B>, bus: B::Bus, off: impl Future) {
    let (io, gauge) = (&Mutex::new(drivers), &Mutex::new(Gauge(bus)));
    let mut device = Device { board, io, gauge, unfit: None };
    let sleep = |ticks: u32| Timer::after_ticks(ticks.into());
    _ = bt_core::run_scheduled_in_counts(&mut Tracker::new(), &mut device, sleep).until(off).await;
}
