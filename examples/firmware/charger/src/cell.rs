//! The cell's limits, here for a typical one of 2,000 mAh.

use core::ops::RangeInclusive;

/// Below this the cell takes only [`PRECHARGE_MA`].
pub const PRECHARGE_BELOW_MV: i32 = 3_000;
/// The current that revives a deeply discharged cell.
pub const PRECHARGE_MA: i32 = 200;
/// The current of the constant-current phase.
pub const CHARGE_MA: i32 = 1_000;
/// The voltage of the constant-voltage phase.
pub const FULL_MV: i32 = 4_200;
/// How far below [`FULL_MV`] still counts as having reached it.
pub const FULL_TOLERANCE_MV: i32 = 10;
/// The cell is full when it takes no more than this at [`FULL_MV`].
pub const TERMINATION_MA: i32 = 100;
/// A full cell is charged again below this.
pub const RECHARGE_BELOW_MV: i32 = 4_050;

/// Outside this the cell is shorted, missing or overcharged.
pub const SAFE_MV: RangeInclusive<i32> = 2_000..=4_250;
/// Above this the power stage is out of control.
pub const MAX_MA: i32 = 1_300;
/// Outside this the charge pauses.
pub const SAFE_CELSIUS: RangeInclusive<i32> = 0..=44;
/// A paused charge goes on inside this, which is narrower so that it does not chatter.
pub const RESUME_CELSIUS: RangeInclusive<i32> = 5..=39;
