//! Measuring durations on a counter that wraps.

use core::time::Duration;

use super::channel::LONGEST_SLEEP;
use super::frame::{Home, Hook, Setting};
use super::slots::{Live, Store, Variable};
use super::vocabulary::Step;
use crate::Clock;

/// A setting whose context has a clock.
pub trait Timed: Setting<Context: Clock> {}

impl<S: Setting<Context: Clock>> Timed for S {}

/// Rounds up. Saturating takes more than a century even at the highest rate.
#[inline]
pub const fn counts(duration: Duration, hz: u32) -> u64 {
    let fraction = (duration.subsec_nanos() as u64 * hz as u64).div_ceil(1_000_000_000);
    duration.as_secs().saturating_mul(hz as u64).saturating_add(fraction)
}

/// `C::HZ`, checked.
pub const fn rate<C: Clock>() -> u32 {
    const {
        assert!(C::HZ != 0, "`Clock::HZ` is zero; set it to the counter's counts a second");
        C::HZ
    }
}

/// A number of counts: a `u32` for a constant duration, and a `u64` for any other.
pub trait Counts: Copy + Ord + From<u32> {
    fn saturated(self) -> u32;
    /// As much of it as a tree may sleep.
    fn to_sleep(self) -> u32;
    #[must_use]
    fn minus(self, other: Self) -> Self;
    #[must_use]
    fn doubled(self) -> Self;
    /// From half of it, at zero, to all of it, at `u32::MAX`.
    #[must_use]
    fn jittered(self, jitter: u32) -> Self;
}

macro_rules! counts {
    ($($width:ty, $product:ty;)*) => {$(
        impl Counts for $width {
            #[cfg_attr(merge_ticks, inline(always))]
            fn saturated(self) -> u32 {
                self.try_into().unwrap_or(u32::MAX)
            }

            #[cfg_attr(merge_ticks, inline(always))]
            fn to_sleep(self) -> u32 {
                // No constant duration is longer.
                let counts = self.saturated();
                if Self::BITS == u32::BITS { counts } else { counts.min(LONGEST_SLEEP) }
            }

            #[cfg_attr(merge_ticks, inline(always))]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other)
            }

            #[cfg_attr(merge_ticks, inline(always))]
            fn doubled(self) -> Self {
                self.saturating_add(self)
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

/// The counts in the duration that a hook gives at run time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Measured<H>(pub H);

impl<S: Timed, H: Hook<S, Duration>> Hook<S, u64> for Measured<H> {
    #[inline]
    fn call(&mut self, home: Home<'_, S>, context: &mut S::Context, (): ()) -> u64 {
        counts(self.0.call(home, context, ()), rate::<S::Context>())
    }
}

/// The counts of a constant duration, beside one that is not.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Widened<H>(pub H);

impl<S: Setting, H: Hook<S, u32>> Hook<S, u64> for Widened<H> {
    #[inline]
    fn call(&mut self, home: Home<'_, S>, context: &mut S::Context, (): ()) -> u64 {
        self.0.call(home, context, ()).into()
    }
}

/// What a timer keeps, whatever its context.
pub trait Timing {
    fn keep(&self, live: &mut Live<'_, impl Store>);
    /// See [`Variable::forget`].
    fn forget(&mut self) {}
}

/// Each method gives the counts that are left, up to [`LONGEST_SLEEP`].
pub trait Timer<S: Setting>: Timing {
    fn start(&mut self, step: &mut impl Step<S>) -> u32;
    /// By the clock alone.
    fn measure(&mut self, step: &mut impl Step<S>) -> u32;

    /// Reads a timer that an earlier tick started. Once that gives zero, it is not read again.
    #[inline(always)]
    fn read(&mut self, step: &mut impl Step<S>) -> u32 {
        let left = self.measure(step);
        step.unless_cut_short(left)
    }

    /// Starts it with the node's run, and reads it after that.
    #[inline(always)]
    fn follow_run(&mut self, step: &mut impl Step<S>) -> u32 {
        if step.starts() { self.start(step) } else { self.read(step) }
    }
}

/// Times a constant duration: the hook that gives its counts, and when it started.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FixedTimer<L, V>(pub L, pub V);

impl<L, V: Variable> Timing for FixedTimer<L, V> {
    fn keep(&self, live: &mut Live<'_, impl Store>) {
        self.1.keep(live);
    }

    #[inline]
    fn forget(&mut self) {
        self.1.forget();
    }
}

impl<S: Timed, L: Hook<S, u32>, V: Variable<Value = u32>> Timer<S> for FixedTimer<L, V> {
    #[cfg_attr(merge_ticks, inline(always))]
    fn start(&mut self, step: &mut impl Step<S>) -> u32 {
        let now = step.context().now();
        step.set(&mut self.1, now);
        step.call(&mut self.0)
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn measure(&mut self, step: &mut impl Step<S>) -> u32 {
        let elapsed = step.context().now().wrapping_sub(step.get(&self.1));
        step.call(&mut self.0).saturating_sub(elapsed)
    }
}

/// The clock's last reading, and the counts that are left. The counter may wrap many times.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Countdown<Last, Left>(pub Last, pub Left);

impl<Last: Variable, Left: Variable> Timing for Countdown<Last, Left> {
    fn keep(&self, live: &mut Live<'_, impl Store>) {
        self.0.keep(live);
        self.1.keep(live);
    }

    #[inline]
    fn forget(&mut self) {
        self.0.forget();
        self.1.forget();
    }
}

impl<Last: Variable<Value = u32>, Left: Variable<Value: Counts>> Countdown<Last, Left> {
    #[cfg_attr(merge_ticks, inline(always))]
    pub fn start<S: Timed>(&mut self, length: Left::Value, step: &mut impl Step<S>) -> u32 {
        let now = step.context().now();
        step.set(&mut self.0, now);
        step.set(&mut self.1, length);
        length.to_sleep()
    }

    /// Gives the counts that are left, and those that have passed since there were none.
    #[inline]
    pub fn advance<S: Timed>(&mut self, step: &mut impl Step<S>) -> (u32, u32) {
        let now = step.context().now();
        let (passed, before) = (now.wrapping_sub(step.get(&self.0)), step.get(&self.1));
        let left = before.minus(passed.into());
        step.set(&mut self.0, now);
        step.set(&mut self.1, left);
        (left.to_sleep(), passed.saturating_sub(before.saturated()))
    }
}

/// Times a duration known only at run time: the hook that gives it, and a [`Countdown`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RuntimeTimer<L, T>(pub L, pub T);

impl<L, T: Timing> Timing for RuntimeTimer<L, T> {
    fn keep(&self, live: &mut Live<'_, impl Store>) {
        self.1.keep(live);
    }

    #[inline]
    fn forget(&mut self) {
        self.1.forget();
    }
}

impl<S, L, Last, Left> Timer<S> for RuntimeTimer<L, Countdown<Last, Left>>
where
    S: Timed,
    L: Hook<S, u64>,
    Last: Variable<Value = u32>,
    Left: Variable<Value = u64>,
{
    #[cfg_attr(merge_ticks, inline(always))]
    fn start(&mut self, step: &mut impl Step<S>) -> u32 {
        self.1.start(step.call(&mut self.0), step)
    }

    #[cfg_attr(merge_ticks, inline(always))]
    fn measure(&mut self, step: &mut impl Step<S>) -> u32 {
        self.1.advance(step).0
    }
}

/// A duration that a node needs again and again in one run.
pub trait Length<S: Setting>: Timing {
    type Counts: Counts;

    /// The node starts.
    #[inline(always)]
    fn take(&mut self, _: &mut impl Step<S>) {}
    fn counts(&mut self, step: &mut impl Step<S>) -> Self::Counts;
}

/// The hook of a constant duration.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fixed<H>(pub H);

impl<H> Timing for Fixed<H> {
    fn keep(&self, _: &mut Live<'_, impl Store>) {}
}

impl<S: Setting, H: Hook<S, u32>> Length<S> for Fixed<H> {
    type Counts = u32;

    #[inline]
    fn counts(&mut self, step: &mut impl Step<S>) -> u32 {
        step.call(&mut self.0)
    }
}

/// The hook of any other duration, and what it gave when the node started.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Kept<H, V>(pub H, pub V);

impl<H, V: Variable> Timing for Kept<H, V> {
    fn keep(&self, live: &mut Live<'_, impl Store>) {
        self.1.keep(live);
    }
}

impl<S: Setting, H: Hook<S, u64>, V: Variable<Value = u64>> Length<S> for Kept<H, V> {
    type Counts = u64;

    #[cfg_attr(merge_ticks, inline(always))]
    fn take(&mut self, step: &mut impl Step<S>) {
        let counts = step.call(&mut self.0);
        step.set(&mut self.1, counts);
    }

    #[inline]
    fn counts(&mut self, step: &mut impl Step<S>) -> u64 {
        step.get(&self.1)
    }
}
