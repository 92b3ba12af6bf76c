use crate::sensors::Reading;

/// What the charger is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The power stage is off.
    #[default]
    Idle,
    /// Off until the cell is neither too hot nor too cold.
    Paused,
    /// Reviving a deeply discharged cell.
    Precharge,
    /// The bulk of the charge.
    ConstantCurrent,
    /// Topping up as the current falls.
    ConstantVoltage,
    /// Off until the cell needs charging again.
    Full,
}

/// Why the charger has stopped, until [`State::clear_fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// Three readings in a row failed.
    Sensor,
    /// The enable pin or the setpoint reported an error.
    PowerStage,
    /// The voltage or the current left its safe range.
    OutOfLimits,
    /// A phase, or the whole charge, took too long.
    Timeout,
}

/// What the charger keeps between ticks, and the rest of the firmware may read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) phase: Phase,
    pub(crate) fault: Option<Fault>,
    pub(crate) reading: Option<Reading>,
    pub(crate) level: u16,
    pub(crate) led_lit: bool,
}

impl State {
    /// Idle, with no fault.
    #[must_use]
    pub const fn new() -> Self {
        Self { phase: Phase::Idle, fault: None, reading: None, level: 0, led_lit: false }
    }

    /// What the charger is doing.
    #[must_use]
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// The first fault since the last [`clear_fault`](Self::clear_fault).
    #[must_use]
    pub const fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// The latest reading, unless it failed.
    #[must_use]
    pub const fn reading(&self) -> Option<Reading> {
        self.reading
    }

    /// Allows charging again, say after the cell was replaced.
    pub const fn clear_fault(&mut self) {
        self.fault = None;
    }
}
