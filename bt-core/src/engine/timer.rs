//! Measuring durations on a counter that wraps.

use core::marker::PhantomData;
use core::time::Duration;

use super::hook::Hook;
use crate::Clock;

pub trait Timer<C, P> {
    /// Starts over, and says whether the duration is zero.
    fn start(&mut self, params: &P, context: &mut C) -> bool;
    fn has_elapsed(&mut self, params: &P, context: &mut C) -> bool;
}

/// Rounds up. Saturating takes more than a century even at the highest rate.
#[inline]
const fn counts(duration: Duration, hz: u32) -> u64 {
    let fraction = (duration.subsec_nanos() as u64 * hz as u64).div_ceil(1_000_000_000);
    duration.as_secs().saturating_mul(hz as u64).saturating_add(fraction)
}

/// The counts in a constant duration, unless they pass half the counter's range. The other half is
/// the time that a tick may be late by.
#[must_use]
#[allow(clippy::cast_possible_truncation)]
pub const fn counts_within_range(duration: Duration, hz: u32) -> Option<u32> {
    match counts(duration, hz) {
        counts @ ..=0x8000_0000 => Some(counts as u32),
        _ => None,
    }
}

/// The rate of `C`'s clock. Without a clock, `Unbounded` stands in and adds no second error.
pub struct Rate<C>(PhantomData<C>);

impl<C: Clock> Rate<C> {
    pub const __HZ: u32 = {
        assert!(C::HZ != 0, "`Clock::HZ` is zero; set it to the counter's counts a second");
        C::HZ
    };
}

/// Times a constant duration, which `length` gives in counts.
pub struct FixedTimer<L> {
    length: L,
    started: u32,
}

impl<L> FixedTimer<L> {
    #[inline]
    pub const fn new(length: L) -> Self {
        Self { length, started: 0 }
    }
}

impl<C: Clock, P, L: Hook<C, P, u32>> Timer<C, P> for FixedTimer<L> {
    #[inline]
    fn start(&mut self, params: &P, context: &mut C) -> bool {
        self.started = context.now();
        self.length.call(params, context) == 0
    }

    #[inline]
    fn has_elapsed(&mut self, params: &P, context: &mut C) -> bool {
        context.now().wrapping_sub(self.started) >= self.length.call(params, context)
    }
}

/// Times a duration known only at run time. It counts down, so the counter may wrap many times.
pub struct RuntimeTimer<L> {
    length: L,
    last_reading: u32,
    remaining: u64,
}

impl<L> RuntimeTimer<L> {
    #[inline]
    pub const fn new(length: L) -> Self {
        Self { length, last_reading: 0, remaining: 0 }
    }
}

impl<C: Clock, P, L: Hook<C, P, Duration>> Timer<C, P> for RuntimeTimer<L> {
    #[inline]
    fn start(&mut self, params: &P, context: &mut C) -> bool {
        self.remaining = counts(self.length.call(params, context), Rate::<C>::__HZ);
        self.last_reading = context.now();
        self.remaining == 0
    }

    #[inline]
    fn has_elapsed(&mut self, _: &P, context: &mut C) -> bool {
        let now = context.now();
        self.remaining = self.remaining.saturating_sub(now.wrapping_sub(self.last_reading).into());
        self.last_reading = now;
        self.remaining == 0
    }
}
