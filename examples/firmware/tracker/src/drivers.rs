//! Ordinary drivers with `async fn(&mut self)`, which know nothing of trees. Their protocols are
//! made up, and as short as can be.

#![allow(clippy::missing_errors_doc, reason = "each fails when its transfer does")]

use embedded_hal_async::i2c::I2c;
use embedded_io_async::{Read, Write};

use crate::Fault;

/// The number of chunks in an update.
pub const CHUNKS: u8 = 4;
/// The bytes in each.
pub const CHUNK_SIZE: usize = 256;

/// A position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fix {
    /// North of the equator.
    pub latitude: i32,
    /// East of Greenwich.
    pub longitude: i32,
}

/// A reading of the battery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Health {
    /// Its voltage.
    pub millivolts: u16,
    /// Its temperature.
    pub celsius: i8,
}

impl Health {
    /// Why the battery is unfit to transmit, if it is.
    #[must_use]
    pub fn fault(self) -> Option<Fault> {
        if self.millivolts < 3_300 {
            Some(Fault::LowBattery)
        } else if self.celsius > 60 {
            Some(Fault::TooHot)
        } else {
            None
        }
    }
}

/// Why a command to the modem failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModemError {
    /// The line failed.
    Io,
    /// The modem refused the command with this letter.
    Refused(u8),
}

/// A cellular modem.
pub struct Modem<U>(pub U);

impl<U: Read + Write> Modem<U> {
    async fn command(&mut self, command: &[u8]) -> Result<u8, ModemError> {
        let mut reply = [0; 64];
        self.0.write_all(command).await.map_err(|_| ModemError::Io)?;
        self.0.read(&mut reply).await.map_err(|_| ModemError::Io)?;
        if reply[0] == b'K' { Ok(reply[1]) } else { Err(ModemError::Refused(command[0])) }
    }

    /// Switches it on.
    pub async fn power_up(&mut self) -> Result<(), ModemError> {
        self.command(b"U").await.map(drop)
    }

    /// Joins the network.
    pub async fn attach(&mut self) -> Result<(), ModemError> {
        self.command(b"A").await.map(drop)
    }

    /// Sends a fix, and tells whether an update is on offer.
    pub async fn publish(&mut self, fix: &Fix) -> Result<bool, ModemError> {
        Ok(self.command(&[b'P', fix.latitude.to_le_bytes()[0]]).await? == 1)
    }

    /// Downloads a chunk of the update.
    pub async fn fetch(&mut self, chunk: u8, into: &mut [u8]) -> Result<(), ModemError> {
        into.fill(self.command(&[b'F', chunk]).await?);
        Ok(())
    }

    /// Leaves the network, and switches it off.
    pub async fn power_down(&mut self) -> Result<(), ModemError> {
        self.command(b"D").await.map(drop)
    }
}

/// A GNSS receiver.
pub struct Gnss<U>(pub U);

impl<U: Read> Gnss<U> {
    /// Waits for a fix.
    pub async fn fix(&mut self) -> Result<Fix, Fault> {
        let mut bytes = [0; 2];
        self.0.read(&mut bytes).await.map_err(|_| Fault::Gnss)?;
        Ok(Fix { latitude: bytes[0].into(), longitude: bytes[1].into() })
    }
}

/// A fuel gauge.
pub struct Gauge<I>(pub I);

impl<I: I2c> Gauge<I> {
    /// Reads the battery.
    pub async fn read(&mut self) -> Result<Health, Fault> {
        let mut bytes = [0; 3];
        self.0.read(0x36, &mut bytes).await.map_err(|_| Fault::Gauge)?;
        let [low, high, celsius] = bytes;
        Ok(Health { millivolts: u16::from_le_bytes([low, high]), celsius: celsius.cast_signed() })
    }
}
