//! The context of scripted trees. It nests, so that a `SubTree` can work on a part of it.

use std::time::Duration;

use bt_core::Clock;

pub type World = Level<Part>;
pub type Part = Level<Core>;
pub type Core = Level<()>;

/// A context that is made anew at each use, and borrows from its host.
pub type View<'a> = Level<&'a i32>;

pub struct Level<P> {
    pub millis: u32,
    pub mode: i32,
    pub part: P,
}

impl World {
    pub fn at(millis: u32, mode: i32) -> Self {
        let core = Level { millis, mode, part: () };
        Level { millis, mode, part: Level { millis, mode, part: core } }
    }
}

impl<P> Level<P> {
    /// A duration known only at run time: 10 ms for each unit of `mode`.
    pub fn wait(&self) -> Duration {
        Duration::from_millis(10) * self.mode.unsigned_abs()
    }

    /// A period that is no whole number of counts: 3.3 ms for each unit of `mode`.
    pub fn beat(&self) -> Duration {
        Duration::from_micros(3_300) * self.mode.unsigned_abs()
    }

    /// Half of a pause in an odd `mode`, and all of it in an even one.
    pub fn jitter(&self) -> u32 {
        if self.mode % 2 == 0 { u32::MAX } else { 0 }
    }
}

impl<P> Clock for Level<P> {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

/// A context that a library's tree knows only by this trait, and not as a `Clock`.
pub trait Radio {
    const COUNTS_A_MILLI: u32;

    fn millis(&self) -> u32;
}

/// A [`Radio`] whose clock counts faster than its host's. It holds the milliseconds.
pub struct Crystal(pub u32);

impl Radio for Crystal {
    const COUNTS_A_MILLI: u32 = 32;

    fn millis(&self) -> u32 {
        self.0
    }
}

impl Clock for Crystal {
    const HZ: u32 = 1_000 * Self::COUNTS_A_MILLI;

    fn now(&self) -> u32 {
        self.0.wrapping_mul(Self::COUNTS_A_MILLI)
    }
}
