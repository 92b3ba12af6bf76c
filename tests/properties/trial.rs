//! Runs a compiled tree and the reference through the same seeded ticks, halts, cancels and resets.

use bt_core::Status::{self, Failure, Running, Success};
use fastrand::Rng;

use crate::description::Description;
use crate::event_rules::Watch;
use crate::reference::{Driving, Reference};
use crate::rules::Runs;
use crate::script::{Player, journal};
use crate::sleeping::{self, Sleeper};
use crate::step::{Command, Step};

const STEPS: usize = 40;

/// Leaves that mostly succeed or mostly fail get far along a sequence or a fallback.
const MOODS: [&[Status]; 4] = [
    &[Success, Failure, Running],
    &[Success, Failure, Running, Running, Running],
    &[Success, Success, Success, Success, Success, Failure, Running, Running],
    &[Failure, Failure, Failure, Failure, Failure, Success, Running, Running],
];

pub fn pick_mood(dice: &mut Rng) -> &'static [Status] {
    MOODS[usize::from(dice.u8(..4))]
}

/// Half of the runs cross the counter's wrap.
pub fn pick_start(dice: &mut Rng) -> u32 {
    if dice.bool() { 0 } else { u32::MAX - dice.u32(..200) }
}

/// The text of a tree, and how to build it.
pub struct Case {
    pub named_trees: &'static str,
    pub tree: &'static str,
    pub driving: Driving,
    pub build: fn() -> Box<dyn Player>,
}

impl Case {
    /// Asserts that the tree holds the rules and makes the reference's calls.
    pub fn check(&self, seeds: u64) {
        let description = Description::of(self.named_trees, self.tree);
        for seed in 0..seeds {
            self.compare(&description, seed, run);
            if self.driving.scheduled {
                // The reference asks only for deadlines, so this shows that the tree does too.
                let asleep = self.compare(&description, seed, sleeping::sleep_as_asked);
                let sleeper = Sleeper { tree: &description, driving: self.driving, seed, asleep };
                if let Err((index, complaint)) = sleeper.check(&self.build) {
                    self.fail(seed, &sleeper.asleep[..index], &complaint);
                }
            }
        }
    }

    fn compare(
        &self,
        description: &Description,
        seed: u64,
        run: fn(&mut dyn Player, u64) -> Vec<Step>,
    ) -> Vec<Step> {
        let expected = run(&mut Reference::new(description, self.driving), seed);
        let actual = run(&mut *(self.build)(), seed);
        let mut runs = Runs::of(description);
        let mut watch = self.driving.observed.then(|| Watch::of(description));
        for (index, (step, expected_step)) in actual.iter().zip(&expected).enumerate() {
            let watched = watch.as_mut().map_or(Ok(()), |watch| watch.follow(step));
            let complaint = match runs.follow(step).and(watched) {
                Err(rule) => rule,
                Ok(()) if step == expected_step => continue,
                Ok(()) => format!("the reference has\n{expected_step}"),
            };
            self.fail(seed, &actual[..=index], &complaint);
        }
        actual
    }

    fn fail(&self, seed: u64, steps: &[Step], complaint: &str) -> ! {
        let steps: Vec<_> = steps.iter().map(ToString::to_string).collect();
        let Self { named_trees, tree, .. } = self;
        panic!("{named_trees}\n{tree}\nseed {seed}:\n{}\n{complaint}", steps.join("\n"));
    }
}

pub fn run(player: &mut dyn Player, seed: u64) -> Vec<Step> {
    let mut dice = Rng::with_seed(seed);
    journal::improvise(dice.u64(..), pick_mood(&mut dice));
    let mut millis = pick_start(&mut dice);
    let mut mode = 0;
    let step = |_| {
        millis = millis.wrapping_add(match dice.u8(..20) {
            // All jumps together stay within half the counter's range, as `Clock` asks.
            0 => dice.u32(..1 << 25),
            1 => dice.u32(..10),
            _ => 5 * dice.u32(..4),
        });
        if dice.u8(..3) == 0 {
            mode = dice.i32(-1..=3);
        }
        let command = match dice.u8(..32) {
            0 => Command::Reset,
            1 | 2 => Command::Halt,
            3 | 4 => Command::Cancel,
            _ => Command::Tick,
        };
        Step::take(player, command, millis, mode)
    };
    (0..STEPS).map(step).collect()
}
