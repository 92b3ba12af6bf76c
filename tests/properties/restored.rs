//! Trees that are saved at random ticks and restarted at others, or are given damaged bytes.

use fastrand::Rng;

use crate::description::Description;
use crate::script::{Player, Saved, World, journal};
use crate::step::{Command, Step};
use crate::trial::{Case, pick_mood, pick_start};

const STEPS: usize = 60;

pub fn run(player: &mut dyn Player, seed: u64) -> Vec<Step> {
    let mut dice = Rng::with_seed(seed);
    journal::improvise(dice.u64(..), pick_mood(&mut dice));
    let (mut millis, mut mode, mut has_restarted) = (pick_start(&mut dice), 0, false);
    let step = |_| {
        millis = millis.wrapping_add(5 * dice.u32(..4));
        if dice.u8(..3) == 0 {
            mode = dice.i32(-1..=3);
        }
        // What a restored tree owes shows only if it is stopped before its first tick.
        let command = match dice.u8(..if has_restarted { 12 } else { 32 }) {
            0 => Command::Reset,
            1 => Command::Halt,
            2 | 3 => Command::Cancel,
            4 | 12..=16 => Command::Save,
            17 => Command::Restart(dice.u32(..1 << 20)),
            18..=20 => Command::Restart(dice.u32(..20)),
            _ => Command::Tick,
        };
        has_restarted = matches!(command, Command::Restart(_));
        if has_restarted {
            millis = pick_start(&mut dice);
        }
        Step::take(player, command, millis, mode)
    };
    (0..STEPS).map(step).collect()
}

impl Case {
    /// Asserts that the tree makes the reference's calls, across restarts.
    pub fn check_restarts(&self, seeds: u64) {
        let description = Description::of(self.named_trees, self.tree);
        for seed in 0..seeds {
            self.compare(&description, seed, run);
        }
    }
}

/// Asserts that bytes which are cut short are refused, that a refusal leaves the tree as it was, and
/// that no damage causes a panic, then or later.
pub fn check_damage<P: Player>(mut tree: Saved<P>, seeds: u64) {
    let world = &mut World::at(0, 0);
    let new = (tree.save)(&mut (tree.new)(), world);
    for seed in 0..seeds {
        (tree.player, tree.bytes) = ((tree.new)(), None);
        run(&mut tree, seed);
        let Some(bytes) = tree.bytes.take() else { continue };
        let mut dice = Rng::with_seed(seed);
        let cut = (0..bytes.len()).map(|length| bytes[..length].to_vec());
        let damaged: Vec<_> = (0..40).map(|_| damaged(&bytes, &mut dice)).collect();
        for given in cut.chain(damaged) {
            let mut player = (tree.new)();
            let asleep =
                std::time::Duration::new(dice.u64(..) >> dice.u8(..64), dice.u32(..1 << 29));
            if (tree.load)(&mut player, &given, asleep) {
                assert!(given.len() >= bytes.len(), "it takes {given:?}, cut from {bytes:?}");
                go_on(&mut player, &mut dice);
            } else {
                assert_eq!((tree.save)(&mut player, world), new, "after it refused {given:?}");
            }
        }
    }
}

/// Small numbers are the most likely to be taken for another place or count.
fn damaged(bytes: &[u8], dice: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..dice.u8(1..=3) {
        // `usize` would give other numbers on a 32-bit host.
        let at = usize::from(dice.u16(..)) % bytes.len();
        match dice.u8(..5) {
            0 => bytes[at] = dice.u8(..),
            1 => bytes[at] ^= 1 << dice.u8(..8),
            2 => drop(bytes.splice(at..at, [u8::MAX; 4])),
            _ => bytes[at] = dice.u8(..12),
        }
    }
    bytes.extend(std::iter::repeat_with(|| dice.u8(..4)).take(16));
    bytes
}

fn go_on(player: &mut dyn Player, dice: &mut Rng) {
    for millis in (0..60).step_by(10) {
        let command = if dice.u8(..6) == 0 { Command::Cancel } else { Command::Tick };
        Step::take(player, command, millis, dice.i32(-1..=3));
    }
    Step::take(player, Command::Halt, 60, 0);
}
