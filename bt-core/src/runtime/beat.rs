//! A period that does not drift, even if it is no whole number of counts.

use core::num::{NonZeroU32, NonZeroU64};

use super::length::{Length, NANOS};
use super::time::Counts;
use crate::Clock;

/// A `Repeat(every)`: its period, and by how many billionths of a count its next multiple has been
/// rounded up. Carrying those from period to period is what keeps the rate from drifting.
///
/// Each method gives the counts until the next multiple, and sets `owed` if one has passed, or if
/// the checker says so in `is_cut_short`.
pub struct Beat<'a, T> {
    pub period: Length<T>,
    pub slack: &'a mut u32,
    pub owed: &'a mut u8,
    pub is_cut_short: bool,
}

impl Beat<'_, u32> {
    /// For a constant period, which ends its whole counts after `since`.
    #[inline]
    pub fn since(mut self, since: &mut u32, starts: bool, clock: &impl Clock) -> u32 {
        let (now, counts) = (clock.now(), self.period.counts);
        let passed = now.wrapping_sub(*since);
        if let Some(late) = self.strikes(starts, passed.checked_sub(counts)) {
            *since = now.wrapping_sub(late);
        }
        counts.saturating_sub(now.wrapping_sub(*since))
    }
}

impl Beat<'_, u64> {
    /// For any other, which ends `left` counts after the `last` reading.
    #[inline]
    pub fn down(mut self, last: &mut u32, left: &mut u64, starts: bool, clock: &impl Clock) -> u32 {
        let now = clock.now();
        let passed = u64::from(now.wrapping_sub(*last));
        *left = match self.strikes(starts, passed.checked_sub(*left).map(Counts::saturated)) {
            Some(late) => self.period.counts.minus(late.into()),
            None => left.minus(passed),
        };
        *last = now;
        left.to_sleep()
    }
}

impl<T: Counts> Beat<'_, T> {
    /// If a period begins, the counts to take off it. `late` is how long ago the last one ended.
    #[inline]
    fn strikes(&mut self, starts: bool, late: Option<u32>) -> Option<u32> {
        let Length { counts, slack } = self.period;
        let (late, slack) = match late {
            // The checker's time stands still, so it has no drift to make up for.
            _ if starts || self.is_cut_short => (0, slack),
            None => return None,
            // A period that does not fit a `u32` is longer than any lateness.
            Some(late) if slack == 0 => {
                (NonZeroU32::new(counts.saturated()).map_or(0, |counts| remainder(late, counts)), 0)
            }
            Some(late) => into_period(late, *self.slack, Length { counts: counts.into(), slack }),
        };
        (*self.slack, *self.owed) = (slack, (!starts).into());
        Some(late)
    }
}

/// `late % period`. A tick is seldom a whole period late, and a Cortex-M0 would link 400 bytes of
/// division for it.
#[inline]
fn remainder(mut late: u32, period: NonZeroU32) -> u32 {
    while late >= period.get() {
        let mut multiple = period.get();
        while multiple <= late / 2 {
            multiple *= 2;
        }
        late -= multiple;
    }
    late
}

/// From how `late` a tick is after a multiple: the counts to take off a whole period to reach the
/// next one, and the slack of that.
#[allow(clippy::cast_possible_truncation, reason = "neither is more than what it came from")]
fn into_period(late: u32, slack: u32, period: Length<u64>) -> (u32, u32) {
    let nanos = u64::from(NANOS);
    let exact = period.counts.saturating_mul(nanos).saturating_sub(period.slack.into());
    let late = u64::from(late) * nanos + u64::from(slack);
    let late = NonZeroU64::new(exact).map_or(0, |exact| late % exact) + u64::from(period.slack);
    ((late / nanos) as u32, (late % nanos) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remainder_is_that_of_a_division() {
        let numbers = [0, 1, 2, 3, 7, 1_000, 5_000, 123_456_789, 1 << 31, u32::MAX - 1, u32::MAX];
        for period in numbers.into_iter().filter_map(NonZeroU32::new) {
            assert_eq!(
                numbers.map(|late| remainder(late, period)),
                numbers.map(|late| late % period)
            );
        }
    }
}
