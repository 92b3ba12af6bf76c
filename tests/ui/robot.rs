// What the cases have in common. Each includes it, so that paths in errors stay short.

pub use bt_core::prelude::*;
pub use core::time::Duration;

#[derive(Default)]
pub struct Robot {
    pub ready: bool,
    pub speed: u8,
    pub mode: Option<u8>,
    pub hand: Hand,
}

#[derive(Default)]
pub struct Hand {
    pub open: bool,
}

impl Clock for Robot {
    const HZ: u32 = 1_000_000;

    fn now(&self) -> u32 {
        0
    }
}

pub struct Drive(pub u8);

impl Drive {
    pub const fn new(speed: u8) -> Self {
        Self(speed)
    }
}

impl Action<Robot> for Drive {
    fn on_running(&mut self, robot: &mut Robot) -> Status {
        robot.speed = self.0;
        Status::Running
    }
}

/// Takes three or four children.
pub struct Vote;

impl Control<Robot> for Vote {
    const MIN_CHILDREN: usize = 3;
    const MAX_CHILDREN: usize = 4;

    fn on_running(&mut self, children: &mut impl Children<Robot>, robot: &mut Robot) -> Status {
        children.tick(0, robot)
    }
}

bt! { pub tree Open for Hand { Action(|hand| hand.open = true) } }

/// Everything that a mistake could cascade into.
pub fn exercise<C: Default>(mut tree: impl Tree<C> + core::fmt::Debug) {
    let _ = tree.tick(&mut C::default());
    println!("{tree:?} {}", tree.outline());
}
