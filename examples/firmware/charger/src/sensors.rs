//! An INA226 across a 25 mΩ shunt and a TMP102 on the cell. Both convert continuously from
//! power-up, so neither needs setting up.

use embedded_hal::i2c::I2c;

/// The INA226's address, with A0 and A1 grounded.
pub const INA226: u8 = 0x40;
/// Its shunt voltage register: 2.5 µV a count, which is 0.1 mA.
pub const SHUNT_VOLTAGE: u8 = 0x01;
/// Its bus voltage register: 1.25 mV a count.
pub const BUS_VOLTAGE: u8 = 0x02;
/// The TMP102's address, with ADD0 grounded.
pub const TMP102: u8 = 0x48;
/// Its temperature register, with whole degrees in the high byte.
pub const TEMPERATURE: u8 = 0x00;

/// One look at the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    /// At its terminals.
    pub millivolts: i32,
    /// Positive into the cell.
    pub milliamps: i32,
    /// Rounded down.
    pub celsius: i32,
}

pub(crate) fn read<I: I2c>(bus: &mut I) -> Result<Reading, I::Error> {
    let mut register = |device, register| {
        let mut bytes = [0; 2];
        bus.write_read(device, &[register], &mut bytes)?;
        Ok(i32::from(i16::from_be_bytes(bytes)))
    };
    Ok(Reading {
        millivolts: register(INA226, BUS_VOLTAGE)? * 5 / 4,
        milliamps: register(INA226, SHUNT_VOLTAGE)? / 10,
        celsius: register(TMP102, TEMPERATURE)? >> 8,
    })
}
