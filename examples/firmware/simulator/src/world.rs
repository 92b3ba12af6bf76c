use charger::cell;

pub(crate) const MAX_DUTY: u16 = 1_000;
const MA_PER_DUTY: i32 = 2;
const CELL_MILLIOHMS: i32 = 100;
/// Raises the cell by a microvolt. That is a tiny cell, so that a charge takes minutes.
const MILLIAMP_MS_PER_UV: i32 = 100;

/// The cell, the power stage and what is wrong with them.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent wires")]
pub struct World {
    /// The cell's voltage with no current.
    pub resting_uv: i32,
    /// The cell's temperature.
    pub celsius: i32,
    /// A dead cell takes current and gains nothing.
    pub cell_dead: bool,
    /// Whether the supply is there.
    pub plugged_in: bool,
    /// How many of the next bus transfers fail.
    pub bus_errors: u32,
    /// Writes to the enable pin fail, and leave it as it is.
    pub enable_broken: bool,
    /// Writes to the setpoint fail, and leave it as it is.
    pub setpoint_broken: bool,
    pub(crate) reset_pressed: bool,
    pub(crate) enabled: bool,
    pub(crate) duty: u16,
    pub(crate) led_lit: bool,
}

impl World {
    pub(crate) const START: Self = Self {
        resting_uv: 2_960_000,
        celsius: 25,
        cell_dead: false,
        plugged_in: true,
        bus_errors: 0,
        enable_broken: false,
        setpoint_broken: false,
        reset_pressed: false,
        enabled: false,
        duty: 0,
        led_lit: false,
    };

    /// The current into the cell.
    #[must_use]
    pub fn milliamps(&self) -> i32 {
        if self.enabled && self.plugged_in { i32::from(self.duty) * MA_PER_DUTY } else { 0 }
    }

    /// The voltage at the cell's terminals.
    #[must_use]
    pub fn millivolts(&self) -> i32 {
        (self.resting_uv + self.milliamps() * CELL_MILLIOHMS) / 1_000
    }

    /// Whether both the enable pin and the setpoint are at rest.
    #[must_use]
    pub fn is_switched_off(&self) -> bool {
        !self.enabled && self.duty == 0
    }

    /// Lets time pass.
    ///
    /// # Panics
    ///
    /// If the cell is being harmed.
    pub fn advance(&mut self, ms: u32) {
        let milliamps = self.milliamps();
        if milliamps > 0 {
            assert!(milliamps <= cell::MAX_MA, "too much current: {self:?}");
            assert!(cell::SAFE_MV.contains(&self.millivolts()), "unsafe voltage: {self:?}");
            assert!(cell::SAFE_CELSIUS.contains(&self.celsius), "unsafe temperature: {self:?}");
        }
        if !self.cell_dead {
            self.resting_uv += milliamps * ms.cast_signed() / MILLIAMP_MS_PER_UV;
        }
    }
}
