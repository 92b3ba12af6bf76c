/// The time source of `Timeout`, `Delay` and `Sleep`, implemented by the tree's context.
///
/// Durations round up to whole counts and are right across the wrap, as long as a running timer is
/// ticked at least once in every 2³¹ counts. Widen a 16- or 24-bit counter to 32 bits first.
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Board { millis: u32 }
///
/// impl Clock for Board {
///     const HZ: u32 = 1_000;
///     fn now(&self) -> u32 { self.millis }
/// }
///
/// let mut tree = bt! { for Board { Sleep(20ms) } };
/// assert_eq!(tree.tick(&mut Board { millis: u32::MAX }), Status::Running);
/// assert_eq!(tree.tick(&mut Board { millis: 19 }), Status::Success);
/// ```
#[diagnostic::on_unimplemented(
    message = "a timed node needs a clock, and `{Self}` has none",
    label = "this node measures time",
    note = "implement `Clock` for `{Self}`, or add `+ Clock` to its bounds"
)]
pub trait Clock {
    /// Counts a second. It must not be zero.
    const HZ: u32;

    /// A free-running counter that wraps at 2³².
    fn now(&self) -> u32;
}
