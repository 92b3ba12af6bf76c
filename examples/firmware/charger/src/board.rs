use bt_core::Clock;
use embedded_hal::digital::OutputPin;
use embedded_hal::i2c::I2c;
use embedded_hal::pwm::SetDutyCycle;

/// The types of a board's peripherals. [`Hardware`] says what each is wired to.
#[allow(missing_docs, reason = "each is described at its field")]
pub trait Board {
    type Bus: I2c;
    type Setpoint: SetDutyCycle;
    type Enable: OutputPin;
    type Led: OutputPin;
    #[cfg(feature = "supply-sense")]
    type SupplyGood: embedded_hal::digital::InputPin;
    type Clock: Clock;
}

/// The peripherals that the charger owns. Hand them over with `enable` low.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hardware<B: Board> {
    /// Reaches the [sensors](crate::sensors). It must time out rather than hang.
    pub bus: B::Bus,
    /// Sets the power stage's current: none at 0%, and about 2 A at 100%.
    pub setpoint: B::Setpoint,
    /// High switches the power stage on.
    pub enable: B::Enable,
    /// Blinks during a charge, and is lit after one.
    pub led: B::Led,
    /// High while the supply is plugged in.
    #[cfg(feature = "supply-sense")]
    pub supply_good: B::SupplyGood,
    /// At most 74 kHz, or the safety timer does not fit its range and the build fails.
    pub clock: B::Clock,
}
