use crate::ModemError;

/// What can go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// A command to the modem failed.
    Modem(ModemError),
    /// The receiver could not be read.
    Gnss,
    /// The fuel gauge could not be read.
    Gauge,
    /// A chunk of an update could not be stored.
    Flash,
    /// No fix came in time.
    NoFix,
    /// The modem did not attach in time.
    NoNetwork,
    /// The modem did not power down in time, so its rail was cut.
    StuckOn,
    /// The battery is too low to transmit.
    LowBattery,
    /// The battery is too hot to transmit.
    TooHot,
}

impl From<ModemError> for Fault {
    fn from(error: ModemError) -> Self {
        Self::Modem(error)
    }
}
