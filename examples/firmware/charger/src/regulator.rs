//! An integral controller that holds a current, and never pushes past the full voltage.

use crate::cell::FULL_MV;
use crate::sensors::Reading;

/// A step of the level is about 0.03 mA, so this removes a quarter of a current error each tick.
const STEPS_PER_MA: i32 = 8;
/// Settles without overshoot for a cell and wiring of up to 1 Ω.
const STEPS_PER_MV: i32 = 32;
/// About 30 mA a tick, for a soft start. Falling is not limited.
const MAX_RISE: i32 = 1_000;

/// The next level of the power stage, out of `u16::MAX`.
pub(crate) fn next_level(level: u16, reading: Reading, target_ma: i32) -> u16 {
    let for_current = (target_ma - reading.milliamps) * STEPS_PER_MA;
    let for_voltage = (FULL_MV - reading.millivolts) * STEPS_PER_MV;
    let level = i32::from(level) + for_current.min(for_voltage).min(MAX_RISE);
    u16::try_from(level.max(0)).unwrap_or(u16::MAX)
}
