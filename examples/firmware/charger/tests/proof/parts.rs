//! Peripherals with as few states as will reach every leaf.

use bt_core::Clock;
use charger::{Board, sensors};
use embedded_hal::{digital, i2c, pwm};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fake;

impl Board for Fake {
    type Bus = Sensors;
    type Setpoint = Output<u16>;
    type Enable = Output<bool>;
    type Led = Unwatched;
    #[cfg(feature = "supply-sense")]
    type SupplyGood = Output<bool>;
    type Clock = Unwatched;
}

/// One reading from each range that the charger tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Flat,
    Half,
    NearlyFull,
    Full,
    Overcharged,
    /// Half full, with too much current.
    Runaway,
}

impl Cell {
    /// No current is so low that the regulator rises, or it would count to 65,535.
    fn millivolts_and_milliamps(self) -> (i16, i16) {
        match self {
            Self::Flat => (2_800, 1_000),
            Self::Half => (3_700, 1_000),
            Self::NearlyFull => (4_200, 500),
            Self::Full => (4_200, 100),
            Self::Overcharged => (4_300, 0),
            Self::Runaway => (3_700, 1_400),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sensors {
    pub cell: Cell,
    pub celsius: i16,
    /// The next reading shows no current, so that the regulator takes a step up.
    pub lags: bool,
    pub broken: bool,
}

impl i2c::ErrorType for Sensors {
    type Error = i2c::ErrorKind;
}

impl i2c::I2c for Sensors {
    fn transaction(
        &mut self,
        device: u8,
        operations: &mut [i2c::Operation<'_>],
    ) -> Result<(), Self::Error> {
        let [i2c::Operation::Write([register]), i2c::Operation::Read(bytes)] = operations else {
            panic!("the sensors only answer reads of one register");
        };
        if self.broken {
            return Err(i2c::ErrorKind::Bus);
        }
        let (millivolts, milliamps) = self.cell.millivolts_and_milliamps();
        let value = match (device, *register) {
            (sensors::INA226, sensors::BUS_VOLTAGE) => millivolts / 5 * 4,
            (sensors::INA226, sensors::SHUNT_VOLTAGE) => {
                if std::mem::take(&mut self.lags) {
                    0
                } else {
                    milliamps * 10
                }
            }
            (sensors::TMP102, sensors::TEMPERATURE) => self.celsius * 256,
            unknown => panic!("there is no register {unknown:?}"),
        };
        bytes.copy_from_slice(&value.to_be_bytes());
        Ok(())
    }
}

/// A pin or a PWM channel. While it is stuck it keeps its level, and reports an error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Output<T> {
    pub level: T,
    pub stuck: bool,
}

impl<T> Output<T> {
    fn set<E>(&mut self, level: T, error: E) -> Result<(), E> {
        if self.stuck {
            return Err(error);
        }
        self.level = level;
        Ok(())
    }
}

impl pwm::ErrorType for Output<u16> {
    type Error = pwm::ErrorKind;
}

impl pwm::SetDutyCycle for Output<u16> {
    fn max_duty_cycle(&self) -> u16 {
        u16::MAX
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Self::Error> {
        self.set(duty, pwm::ErrorKind::Other)
    }
}

impl digital::ErrorType for Output<bool> {
    type Error = digital::ErrorKind;
}

impl digital::OutputPin for Output<bool> {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        self.set(false, digital::ErrorKind::Other)
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        self.set(true, digital::ErrorKind::Other)
    }
}

impl digital::InputPin for Output<bool> {
    fn is_high(&mut self) -> Result<bool, Self::Error> {
        Ok(self.level)
    }

    fn is_low(&mut self) -> Result<bool, Self::Error> {
        Ok(!self.level)
    }
}

/// A lamp that nobody looks at, and a clock that stands still.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unwatched;

impl digital::ErrorType for Unwatched {
    type Error = digital::ErrorKind;
}

impl digital::OutputPin for Unwatched {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl Clock for Unwatched {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        0
    }
}
