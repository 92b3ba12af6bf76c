//! Counting runs and results.

/// An integer that counts runs or results down to zero.
pub trait Tally {
    /// Counts one, and says whether it was the last.
    fn is_last(&mut self) -> bool;
}

macro_rules! tallies {
    ($($width:ty),*) => {$(
        impl Tally for $width {
            #[inline]
            fn is_last(&mut self) -> bool {
                *self = self.wrapping_sub(1);
                *self == 0
            }
        }
    )*};
}

tallies!(u8, u16, u32, usize, i64);

/// Holds every count that is not a literal.
#[cfg(not(target_pointer_width = "16"))]
pub type Wide = usize;
#[cfg(target_pointer_width = "16")]
pub type Wide = i64;

/// The successes, and the failures, that end a `Parallel` of so many children.
#[inline]
pub const fn thresholds(children: u8, success: Option<u8>, failure: Option<u8>) -> (u8, u8) {
    const fn complement(children: u8, threshold: u8) -> u8 {
        children.wrapping_sub(threshold).wrapping_add(1)
    }
    let needed = match (success, failure) {
        (Some(needed), _) => needed,
        (None, Some(failure)) => complement(children, failure),
        (None, None) => children,
    };
    match (failure, complement(children, needed)) {
        (Some(failure), out_of_reach) if failure < out_of_reach => (needed, failure),
        (_, out_of_reach) => (needed, out_of_reach),
    }
}
