//! The world as embedded-hal peripherals.

use core::cell::RefCell;
use core::convert::Infallible;
use core::marker::PhantomData;

use bt_core::Clock;
use charger::sensors::{BUS_VOLTAGE, INA226, SHUNT_VOLTAGE, TEMPERATURE, TMP102};
use charger::{Board, Hardware};
use critical_section::Mutex;
use embedded_hal::i2c::{NoAcknowledgeSource, Operation};
use embedded_hal::{digital, i2c, pwm};

use crate::script::Progress;
use crate::world::{MAX_DUTY, World};

/// A [`World`] that several peripherals share.
pub struct Rig {
    world: Mutex<RefCell<World>>,
    pub(crate) progress: Mutex<RefCell<Progress>>,
}

impl Rig {
    /// A deeply discharged cell at room temperature, plugged in.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            world: Mutex::new(RefCell::new(World::START)),
            progress: Mutex::new(RefCell::new(Progress::START)),
        }
    }

    /// The peripherals wired to this rig, beside a board's real `clock`.
    pub const fn hardware<C: Clock>(&self, clock: C) -> Hardware<Simulated<'_, C>> {
        Hardware {
            bus: Bus(self),
            setpoint: Setpoint(self),
            enable: Enable(self),
            led: Led(self),
            supply_good: SupplyGood(self),
            clock,
        }
    }

    /// Reads or changes the world.
    pub fn with<T>(&self, visit: impl FnOnce(&mut World) -> T) -> T {
        critical_section::with(|section| visit(&mut self.world.borrow_ref_mut(section)))
    }
}

impl Default for Rig {
    fn default() -> Self {
        Self::new()
    }
}

/// The board of a [`Rig`]. Real firmware writes its own, with the types of its HAL.
pub struct Simulated<'a, C>(PhantomData<(&'a Rig, C)>);

impl<'a, C: Clock> Board for Simulated<'a, C> {
    type Bus = Bus<'a>;
    type Setpoint = Setpoint<'a>;
    type Enable = Enable<'a>;
    type Led = Led<'a>;
    type SupplyGood = SupplyGood<'a>;
    type Clock = C;
}

macro_rules! parts {
    ($($part:ident: $module:ident, $error:ty;)*) => {$(
        pub struct $part<'a>(&'a Rig);

        impl $module::ErrorType for $part<'_> {
            type Error = $error;
        }
    )*};
}

parts! {
    Bus: i2c, i2c::ErrorKind;
    Setpoint: pwm, pwm::ErrorKind;
    Enable: digital, digital::ErrorKind;
    Led: digital, Infallible;
    SupplyGood: digital, Infallible;
}

impl i2c::I2c for Bus<'_> {
    fn transaction(&mut self, device: u8, steps: &mut [Operation<'_>]) -> Result<(), Self::Error> {
        const NO_ANSWER: i2c::ErrorKind =
            i2c::ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown);

        let [Operation::Write([register]), Operation::Read([high, low])] = steps else {
            return Err(NO_ANSWER);
        };
        let value = self.0.with(|world| {
            if world.bus_errors > 0 {
                world.bus_errors -= 1;
                return Err(i2c::ErrorKind::Bus);
            }
            match (device, *register) {
                (INA226, BUS_VOLTAGE) => Ok(world.millivolts() * 4 / 5),
                (INA226, SHUNT_VOLTAGE) => Ok(world.milliamps() * 10),
                (TMP102, TEMPERATURE) => Ok(world.celsius << 8),
                _ => Err(NO_ANSWER),
            }
        })?;
        [.., *high, *low] = value.to_be_bytes();
        Ok(())
    }
}

impl pwm::SetDutyCycle for Setpoint<'_> {
    fn max_duty_cycle(&self) -> u16 {
        MAX_DUTY
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Self::Error> {
        self.0.with(|world| {
            (!world.setpoint_broken).then(|| world.duty = duty).ok_or(pwm::ErrorKind::Other)
        })
    }
}

impl Enable<'_> {
    fn set(&self, high: bool) -> Result<(), digital::ErrorKind> {
        self.0.with(|world| {
            (!world.enable_broken).then(|| world.enabled = high).ok_or(digital::ErrorKind::Other)
        })
    }
}

impl digital::OutputPin for Enable<'_> {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        self.set(false)
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        self.set(true)
    }
}

impl digital::OutputPin for Led<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.with(|world| world.led_lit = false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.with(|world| world.led_lit = true);
        Ok(())
    }
}

impl digital::InputPin for SupplyGood<'_> {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.with(|world| world.plugged_in))
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|high| !high)
    }
}
