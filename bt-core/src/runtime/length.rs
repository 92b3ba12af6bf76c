//! Turns a `Duration` into the counts of a clock.

use core::time::Duration;

use super::pass::LONGEST_SLEEP;
use crate::Clock;

pub const NANOS: u32 = 1_000_000_000;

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
}
