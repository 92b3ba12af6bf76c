use core::convert::Infallible;
use core::future::pending;

use embassy_time::Timer;
use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::{self, I2c, Operation};
use embedded_io_async::{ErrorType, Read, Write};
use tracker::{Board, CHUNKS, Drivers, Fault, Flash, Gnss, Modem};

use crate::World;
use crate::scenarios::Part;

/// The board of a [`World`], and each of its parts but the receiver.
#[derive(Clone, Copy)]
pub struct Sim<'a>(pub &'a World<'a>);

pub struct Receiver<'a>(&'a World<'a>);

impl Sim<'_> {
    /// The drivers over its parts.
    #[must_use]
    pub fn drivers(self) -> Drivers<Self> {
        Drivers { accel: self, gnss: Gnss(Receiver(self.0)), modem: Modem(self), flash: self }
    }
}

impl<'a> Board for Sim<'a> {
    type MotionPin = Self;
    type GnssUart = Receiver<'a>;
    type ModemUart = Self;
    type Bus = Self;
    type Flash = Self;

    fn gnss_on(&mut self) {
        self.0.gnss_is_on.set(true);
    }

    fn gnss_off(&mut self) {
        self.0.gnss_is_on.set(false);
    }

    fn cut_modem_rail(&mut self) {
        self.0.modem_is_on.set(false);
    }

    fn report(&mut self, fault: Fault) {
        self.0.log(format_args!("fault: {fault:?}"));
    }
}

impl embedded_hal::digital::ErrorType for Sim<'_> {
    type Error = Infallible;
}

/// Each move is a pulse with no width, so every wait ends with it.
impl Wait for Sim<'_> {
    async fn wait_for_high(&mut self) -> Result<(), Infallible> {
        match self.0.scenario.moves_at.get(self.0.moves.get()) {
            Some(&second) => self.0.at(second).await,
            None => pending().await,
        }
        self.0.moves.update(|moves| moves + 1);
        Ok(())
    }

    async fn wait_for_low(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    async fn wait_for_rising_edge(&mut self) -> Result<(), Infallible> {
        self.wait_for_high().await
    }

    async fn wait_for_falling_edge(&mut self) -> Result<(), Infallible> {
        self.wait_for_high().await
    }

    async fn wait_for_any_edge(&mut self) -> Result<(), Infallible> {
        self.wait_for_high().await
    }
}

impl ErrorType for Receiver<'_> {
    type Error = Infallible;
}

impl Read for Receiver<'_> {
    async fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Infallible> {
        if self.0.scenario.broken == Some(Part::Antenna) || !self.0.gnss_is_on.get() {
            pending::<()>().await;
        }
        Timer::after_secs(10).await;
        self.0.fixes.update(|fixes| fixes + 1);
        bytes[0] = self.0.fixes.get();
        Ok(2)
    }
}

impl ErrorType for Sim<'_> {
    type Error = Infallible;
}

impl Write for Sim<'_> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.0.command.set((bytes[0], bytes.get(1).copied().unwrap_or(0)));
        self.0.modem_is_on.update(|is_on| is_on || bytes[0] == b'U');
        Ok(bytes.len())
    }

    async fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl Read for Sim<'_> {
    async fn read(&mut self, reply: &mut [u8]) -> Result<usize, Infallible> {
        let Self(world) = *self;
        let (command, argument) = world.command.get();
        assert!(world.modem_is_on.get(), "a command to a modem that is off");
        match command {
            b'A' => Timer::after_secs(8).await,
            b'F' => Timer::after_secs(6).await,
            b'D' if world.scenario.broken == Some(Part::PowerDown) => pending().await,
            b'D' => Timer::after_secs(3).await,
            _ => Timer::after_secs(2).await,
        }
        reply[0] = b'K';
        match command {
            b'U' => world.log(format_args!("modem up")),
            b'A' if world.attaches.replace(world.attaches.get() + 1) < world.scenario.refusals => {
                reply[0] = b'E';
            }
            b'A' => world.log(format_args!("attached")),
            b'P' => {
                world.log(format_args!("published fix {argument}"));
                reply[1] = (world.scenario.offers_update && !world.is_updated.get()).into();
            }
            b'F' => reply[1] = argument,
            _ => world.log(format_args!("modem down")),
        }
        Ok(2)
    }
}

impl i2c::ErrorType for Sim<'_> {
    type Error = i2c::ErrorKind;
}

impl I2c for Sim<'_> {
    async fn transaction(&mut self, _: u8, steps: &mut [Operation<'_>]) -> Result<(), Self::Error> {
        Timer::after_millis(10).await;
        let (scenario, second) = (self.0.scenario, self.0.second());
        match steps {
            [Operation::Read(bytes)] if scenario.broken != Some(Part::Gauge) => {
                let millivolts: u16 = if scenario.low.contains(&second) { 3_100 } else { 3_900 };
                bytes[..2].copy_from_slice(&millivolts.to_le_bytes());
                bytes[2] = if scenario.hot.contains(&second) { 70 } else { 20 };
                Ok(())
            }
            _ => Err(i2c::ErrorKind::Bus),
        }
    }
}

impl Flash for Sim<'_> {
    async fn write(&mut self, chunk: u8, data: &[u8]) -> Result<(), Fault> {
        Timer::after_millis(100).await;
        assert_eq!(data[0], chunk, "a chunk in the wrong place");
        self.0.is_updated.set(chunk + 1 == CHUNKS);
        self.0.log(format_args!("stored chunk {chunk}"));
        Ok(())
    }
}
