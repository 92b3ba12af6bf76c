//! The tracker in plain Embassy, with `select` and `with_timeout`, over the same drivers.

#![no_std]
#![allow(clippy::missing_panics_doc, clippy::unit_arg)]

use embassy_futures::join::join;
use embassy_futures::select::{Either, select};
use embassy_sync::{blocking_mutex::raw::NoopRawMutex, watch::Watch};
use embassy_time::{Duration, Ticker, Timer, with_timeout};
use embedded_hal_async::digital::Wait;
use tracker::{Board, CHUNK_SIZE, CHUNKS, Drivers, Fault, Fix, Flash, Gauge, Health};

type Unfit = Watch<NoopRawMutex, Option<Fault>, 1>;

/// Runs `work` unless the device is or becomes unfit.
async fn guarded<T>(
    unfit: &Unfit,
    work: impl Future<Output = Result<T, Fault>>,
) -> Result<T, Fault> {
    match select(unfit.receiver().unwrap().get_and(Option::is_some), work).await {
        Either::First(fault) => Err(fault.unwrap()),
        Either::Second(result) => result,
    }
}

async fn within<T, E>(
    seconds: u64,
    late: Fault,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, Fault>
where
    Fault: From<E>,
{
    Ok(with_timeout(Duration::from_secs(seconds), work).await.map_err(|_| late)??)
}

struct Tracker<B: Board> {
    board: B,
    drivers: Drivers<B>,
    next_chunk: Option<u8>,
}

impl<B: Board> Tracker<B> {
    async fn locate(&mut self, unfit: &Unfit) -> Result<Fix, Fault> {
        self.board.gnss_on();
        let fix = guarded(unfit, within(60, Fault::NoFix, self.drivers.gnss.fix())).await;
        self.board.gnss_off();
        fix
    }

    async fn exchange(&mut self, fix: &mut Option<Fix>) -> Result<(), Fault> {
        self.drivers.modem.power_up().await?;
        within(30, Fault::NoNetwork, self.drivers.modem.attach()).await?;
        if let Some(at) = fix {
            if self.drivers.modem.publish(at).await? {
                self.next_chunk.get_or_insert(0);
            }
            *fix = None;
        }
        while let Some(n) = self.next_chunk {
            let mut data = [0; CHUNK_SIZE];
            self.drivers.modem.fetch(n, &mut data).await?;
            self.drivers.flash.write(n, &data).await?;
            self.next_chunk = Some(n + 1).filter(|&n| n < CHUNKS);
        }
        Ok(())
    }

    async fn cycle(&mut self, unfit: &Unfit) -> Result<(), Fault> {
        let mut fix = None;
        if self.next_chunk.is_none() {
            _ = guarded(unfit, async { Ok(self.drivers.accel.wait_for_high().await) }).await?;
            fix = Some(self.locate(unfit).await?);
        }
        for pause in [Some(5), Some(10), None] {
            let result = guarded(unfit, self.exchange(&mut fix)).await;
            let result = result.inspect_err(|&fault| self.board.report(fault));
            let down = within(10, Fault::StuckOn, self.drivers.modem.power_down()).await;
            _ = down.map_err(|fault| self.board.report(fault));
            self.board.cut_modem_rail();
            let (Err(fault), Some(pause)) = (result, pause) else { break };
            if matches!(fault, Fault::LowBattery | Fault::TooHot | Fault::Gauge) {
                break;
            }
            guarded(unfit, async { Ok(Timer::after_secs(pause).await) }).await?;
        }
        Ok(())
    }
}

/// Runs the tracker for ever.
pub async fn track<B: Board>(board: B, drivers: Drivers<B>, bus: B::Bus) {
    let (unfit, mut gauge) = (Unfit::new(), Gauge(bus));
    let mut tracker = Tracker { board, drivers, next_chunk: None };
    let monitor = async {
        let mut ticker = Ticker::every(Duration::from_secs(5));
        loop {
            unfit.sender().send(gauge.read().await.map_or_else(Some, Health::fault));
            ticker.next().await;
        }
    };
    let work = async {
        loop {
            unfit.receiver().unwrap().get_and(Option::is_none).await;
            _ = tracker.cycle(&unfit).await.map_err(|fault| tracker.board.report(fault));
        }
    };
    join(monitor, work).await;
}
