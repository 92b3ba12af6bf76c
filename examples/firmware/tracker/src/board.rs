use core::convert::Infallible;

use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::I2c;
use embedded_io_async::{Read, Write};

use crate::{Fault, Gnss, Modem};

/// The types of a board's peripherals, and what it does without waiting.
pub trait Board {
    /// The accelerometer's interrupt line, which is high while the tracker moves.
    type MotionPin: Wait<Error = Infallible>;
    /// The line from the GNSS receiver.
    type GnssUart: Read;
    /// The line to the modem.
    type ModemUart: Read + Write;
    /// The bus of the fuel gauge.
    type Bus: I2c;
    /// Where an update goes.
    type Flash: Flash;

    /// Gives the GNSS receiver its supply.
    fn gnss_on(&mut self);
    /// Takes that away.
    fn gnss_off(&mut self);
    /// Takes the modem's supply away, until its next power-up.
    fn cut_modem_rail(&mut self);
    /// Logs a fault.
    fn report(&mut self, fault: Fault);
}

/// Stores an update.
pub trait Flash {
    /// Writes one chunk. After an interruption, the same chunk is written again.
    fn write(&mut self, chunk: u8, data: &[u8]) -> impl Future<Output = Result<(), Fault>>;
}

/// The drivers that a report uses, one after another.
#[allow(missing_docs, reason = "`Board` describes each")]
pub struct Drivers<B: Board> {
    pub accel: B::MotionPin,
    pub gnss: Gnss<B::GnssUart>,
    pub modem: Modem<B::ModemUart>,
    pub flash: B::Flash,
}
