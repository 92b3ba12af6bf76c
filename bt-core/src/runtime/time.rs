//! Timers on a counter that wraps.

use super::marks::seldom;
use super::pass::LONGEST_SLEEP;
use crate::Clock;

/// A number of counts: a `u32` for a constant duration, and a `u64` for any other.
pub trait Counts: Copy + Ord + From<u32> + Into<u64> {
    fn saturated(self) -> u32;
    /// As much of it as a tree may sleep.
    fn to_sleep(self) -> u32;
    #[must_use]
    fn minus(self, other: Self) -> Self;
    /// Twice as much, but no more than `longest`.
    #[must_use]
    fn doubled(self, longest: Self) -> Self;
    /// From half of it, at zero, to all of it, at `u32::MAX`.
    #[must_use]
    fn jittered(self, jitter: u32) -> Self;
}

macro_rules! counts {
    ($($width:ty, $product:ty;)*) => {$(
        impl Counts for $width {
            #[inline]
            fn saturated(self) -> u32 {
                self.try_into().unwrap_or(u32::MAX)
            }

            #[inline]
            fn to_sleep(self) -> u32 {
                // No constant duration is longer.
                let counts = self.saturated();
                if Self::BITS == u32::BITS { counts } else { counts.min(LONGEST_SLEEP) }
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other)
            }

            #[inline]
            fn doubled(self, longest: Self) -> Self {
                self.saturating_add(self).min(longest)
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation, reason = "it is at most half of `self`")]
            fn jittered(self, jitter: u32) -> Self {
                // Out of 2³², which a shift divides by.
                let share = <$product>::from(!jitter) + <$product>::from(!jitter >> 31);
                self - ((<$product>::from(self / 2) * share) >> 32) as Self
            }
        }
    )*};
}

counts! { u32, u64; u64, u128; }

/// The counts that are left of a constant `length`, which is measured from the tick that `starts`.
#[inline]
pub fn left(since: &mut u32, length: u32, starts: bool, clock: &impl Clock) -> u32 {
    // One reading of the clock before both branches would cost a register for its address. They
    // begin differently, or the optimiser would move the readings there.
    if starts {
        *since = clock.now();
        return length;
    }
    let since = *since;
    length.saturating_sub(clock.now().wrapping_sub(since))
}

/// Whether a `Timeout` with so much `left` ends its child, which it ticks in any case when it `starts`.
#[inline]
pub const fn times_out(left: u32, starts: bool) -> bool {
    let times_out = left == 0 && !starts;
    if times_out {
        seldom();
    }
    times_out
}

/// Turns a timer's reading into the counts that have passed since, so that it stands still. The same
/// turns those back into a reading.
#[inline]
pub fn freeze_or_thaw(reading: &mut u32, clock: &impl Clock) {
    *reading = clock.now().wrapping_sub(*reading);
}

/// Takes the counts since the `last` reading off `left`, and gives up to [`LONGEST_SLEEP`] of that.
/// The counter may wrap many times on the way.
#[inline]
pub fn count_down<T: Counts>(
    last: &mut u32,
    left: &mut T,
    starts: bool,
    clock: &impl Clock,
) -> u32 {
    let now = clock.now();
    if !starts {
        *left = left.minus(now.wrapping_sub(*last).into());
    }
    *last = now;
    left.to_sleep()
}
