//! Measuring durations on a counter that wraps.

use core::num::{NonZeroU32, NonZeroU64};
use core::time::Duration;

use super::marks::seldom;
use super::pass::LONGEST_SLEEP;
use crate::Clock;

const NANOS: u32 = 1_000_000_000;

/// A duration on a clock: whole counts, rounded up, and by how many billionths of one.
#[derive(Clone, Copy)]
pub struct Length<T> {
    pub counts: T,
    pub slack: u32,
}

/// Saturating takes more than a century even at the highest rate.
#[inline]
#[allow(clippy::cast_possible_truncation, reason = "a remainder is below a billion")]
pub const fn length(duration: Duration, hz: u32) -> Length<u64> {
    let billionths = duration.subsec_nanos() as u64 * hz as u64;
    let fraction = billionths.div_ceil(NANOS as u64);
    let counts = duration.as_secs().saturating_mul(hz as u64).saturating_add(fraction);
    Length { counts, slack: (fraction * NANOS as u64 - billionths) as u32 }
}

/// A constant duration, unless it passes half the counter's range. The other half is the time that
/// a tick may be late by.
#[allow(clippy::cast_possible_truncation)]
pub const fn length_within_range(duration: Duration, hz: u32) -> Option<Length<u32>> {
    let Length { counts, slack } = length(duration, hz);
    if counts <= LONGEST_SLEEP as u64 {
        Some(Length { counts: counts as u32, slack })
    } else {
        None
    }
}

/// `C::HZ`, checked.
pub const fn rate<C: Clock>() -> u32 {
    const {
        assert!(C::HZ != 0, "`Clock::HZ` is zero; set it to the counter's counts a second");
        C::HZ
    }
}

/// A duration that is known only at run time.
#[inline]
pub fn measure<C: Clock>(duration: Duration, _: &C) -> Length<u64> {
    let hz = rate::<C>();
    let (fraction, part) = part_in_counts(duration, hz);
    let (fraction, slack) =
        if part == 0 { (fraction, 0) } else { (fraction.wrapping_add(1), NANOS - part) };
    Length { counts: with_seconds(duration, hz, fraction), slack }
}

/// The whole counts in `time`.
#[inline]
pub(crate) fn counts_in(time: Duration, hz: u32) -> u64 {
    with_seconds(time, hz, part_in_counts(time, hz).0)
}

/// It multiplies half by half, which takes less code than a saturating product does.
#[inline]
fn with_seconds(time: Duration, hz: u32, fraction: u32) -> u64 {
    const HALF: u64 = u32::MAX as u64;
    let low = (time.as_secs() & HALF) * u64::from(hz) + u64::from(fraction);
    let high = (time.as_secs() >> 32) * u64::from(hz) + (low >> 32);
    if high > HALF { u64::MAX } else { high << 32 | low & HALF }
}

/// What `time` has beyond its seconds, as counts and billionths of one.
#[inline]
fn part_in_counts(time: Duration, hz: u32) -> (u32, u32) {
    in_billions(u64::from(time.subsec_nanos()) * u64::from(hz))
}

/// A quotient that fits, and its remainder. A Cortex-M0 would link most of a kilobyte to divide.
#[inline(never)]
#[allow(clippy::cast_possible_truncation, reason = "it takes the halves")]
fn in_billions(number: u64) -> (u32, u32) {
    let (mut low, mut high) = (number as u32, (number >> 32) as u32);
    for _ in 0..u32::BITS {
        (low, high) = (low << 1, high << 1 | low >> 31);
        if high >= NANOS {
            (low, high) = (low | 1, high - NANOS);
        }
    }
    (low, high)
}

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
    // With one reading before the branch, the optimiser keeps the clock's address in a register.
    if starts {
        *since = clock.now();
        return length;
    }
    length.saturating_sub(clock.now().wrapping_sub(*since))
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

/// Whether two constants can be the ends of a doubling pause.
pub const fn is_in_order(first: Duration, longest: Duration) -> bool {
    first.as_nanos() <= longest.as_nanos()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_measured_as_a_constant_is() {
        struct At<const HZ: u32>;

        impl<const HZ: u32> Clock for At<HZ> {
            const HZ: u32 = HZ;

            fn now(&self) -> u32 {
                0
            }
        }

        fn check<const HZ: u32>(time: Duration) {
            let [measured, constant] = [measure(time, &At::<HZ>), length(time, HZ)];
            assert_eq!((measured.counts, measured.slack), (constant.counts, constant.slack));
            assert_eq!(counts_in(time, HZ), time.saturating_mul(HZ).as_secs());
        }

        for seconds in [0, 1, 59, 1 << 32, u64::MAX / 1_000, u64::MAX] {
            for time in [0, 1, 30_517, NANOS - 1].map(|nanos| Duration::new(seconds, nanos)) {
                for check in [check::<1>, check::<1_000>, check::<32_768>, check::<{ u32::MAX }>] {
                    check(time);
                }
            }
        }
    }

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
