//! What happens to a machine while it is measured.

use core::iter;

use bt_core::Status::{self, Failure, Running, Success};

use crate::Machine;
use crate::world::{Answers, GUARD, QUICK, SLOW, World};

#[derive(Clone, Copy)]
pub enum Step {
    Tick { answers: Answers, after_millis: u32 },
    Halt,
}

impl Step {
    /// Gives the tick's status. The counters measure this function and what it calls.
    #[inline(never)]
    pub fn perform(&self, machine: &mut dyn Machine, world: &mut World) -> Option<Status> {
        let Self::Tick { answers, after_millis } = *self else {
            machine.halt(world);
            return None;
        };
        world.answers = answers;
        world.millis = world.millis.wrapping_add(after_millis);
        Some(machine.tick(world))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Script {
    /// Every tick resumes the same leaves.
    Steady,
    /// Seeded random results, with preemptions, timeouts and halts.
    Eventful,
    /// One halt, from the steady state.
    Halt,
    /// One tick in which the first guard fails, from the steady state.
    Preempted,
    /// That tick, again and again.
    Blocked,
}

impl Script {
    pub const ALL: [Self; 5] =
        [Self::Steady, Self::Eventful, Self::Halt, Self::Preempted, Self::Blocked];

    pub fn name(self) -> &'static str {
        match self {
            Self::Steady => "steady",
            Self::Eventful => "eventful",
            Self::Halt => "halt",
            Self::Preempted => "preempted",
            Self::Blocked => "blocked",
        }
    }

    pub fn steps(self) -> impl ExactSizeIterator<Item = Step> {
        // The first seed that reaches every leaf.
        let mut dice = Dice::new(2);
        let length = if matches!(self, Self::Halt | Self::Preempted) { 1 } else { STEPS };
        iter::repeat_n(self, length).map(move |script| match script {
            Self::Steady => Step::Tick { answers: steady_answers(), after_millis: PERIOD_MILLIS },
            Self::Eventful => dice.step(32),
            Self::Halt => Step::Halt,
            Self::Preempted | Self::Blocked => {
                let mut answers = steady_answers();
                answers[GUARD] = Failure;
                Step::Tick { answers, after_millis: PERIOD_MILLIS }
            }
        })
    }
}

/// The length of a script that is more than one step.
pub const STEPS: usize = 1_000;
const PERIOD_MILLIS: u32 = 100;

fn steady_answers() -> Answers {
    core::array::from_fn(|slot| if slot < SLOW { Success } else { Running })
}

/// Brings a machine to its steady state, and gives the world that it is in.
pub fn settle(machine: &mut dyn Machine) -> World {
    let mut world = World::default();
    machine.halt(&mut world);
    world.answers = steady_answers();
    // stackbt moves on by one child a tick, so it needs this many for the largest tree.
    for _ in 0..1_000 {
        world.millis += PERIOD_MILLIS;
        assert!(machine.tick(&mut world) == Running, "the steady script keeps a tree running");
    }
    world
}

/// A xorshift generator, which gives the same steps on every target.
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9E37_79B9) | 1)
    }

    /// A halt, a jump of the clock and each leaf's failure come once in `rarity` steps.
    pub fn step(&mut self, rarity: u32) -> Step {
        const FOUR_HOURS: u32 = 4 * 3_600_000;
        if self.below(rarity) == 0 {
            return Step::Halt;
        }
        let answers = core::array::from_fn(|slot| {
            let running_in_four = match slot {
                ..QUICK => 0,
                QUICK..SLOW => 1,
                _ => 3,
            };
            match (self.below(rarity), self.below(4)) {
                (0, _) => Failure,
                (_, roll) if roll < running_in_four => Running,
                _ => Success,
            }
        });
        let longest = if self.below(rarity) == 0 { FOUR_HOURS } else { 1_000 };
        // Whole periods, so that timers are often read exactly when they are due.
        Step::Tick { answers, after_millis: self.below(longest / PERIOD_MILLIS) * PERIOD_MILLIS }
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (self.0 >> 8) % limit
    }
}
