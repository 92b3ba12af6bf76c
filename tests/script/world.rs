//! The context of scripted trees. It nests, so that a `SubTree` can work on a part of it.

use std::time::Duration;

use bt_core::Clock;

pub type World = Level<Part>;
pub type Part = Level<Core>;
pub type Core = Level<()>;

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
}

impl<P> Clock for Level<P> {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}
