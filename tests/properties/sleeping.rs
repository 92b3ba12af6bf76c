//! The sleeping rule: unless something outside the tree changes, ticking sooner than asked would do
//! nothing new.
//!
//! Two copies of a tree live through the same outside events. One sleeps as it asks. The other is
//! also ticked on every count in between, which must repeat what it did last and change nothing.

use bt_core::NextTick;
use fastrand::Rng;

use crate::script::Player;
use crate::script::journal::{self, Inputs};
use crate::step::{Command, Step};
use crate::trial::{pick_mood, pick_start};

const COUNTS: u32 = 250;
/// Time goes on even for a tree that keeps asking for `Now`.
const MOST_TICKS_A_COUNT: usize = 4;

/// The seeded world around a tree.
struct Outside {
    dice: Rng,
    millis: u32,
    mode: i32,
    inputs: Inputs,
}

impl Outside {
    fn new(seed: u64) -> Self {
        let mut dice = Rng::with_seed(seed);
        let inputs = Inputs::default().map(|_| dice.u64(..));
        journal::hold_steady(inputs, pick_mood(&mut dice));
        Self { millis: pick_start(&mut dice), dice, mode: 1, inputs }
    }

    /// Moves on by a count. If something happens, it tells what the caller does about it.
    fn advance(&mut self) -> Option<Command> {
        self.millis = self.millis.wrapping_add(1);
        match self.dice.u16(..400) {
            0 => return Some(Command::Halt),
            1 | 2 => return Some(Command::Cancel),
            3..=7 => self.mode = self.dice.i32(-1..=3),
            8..=23 => {
                self.inputs[usize::from(self.dice.u8(..)) % self.inputs.len()] = self.dice.u64(..);
                journal::set_inputs(self.inputs);
            }
            _ => return None,
        }
        Some(Command::Tick)
    }

    fn step(&self, player: &mut dyn Player, command: Command) -> Step {
        Step::take(player, command, self.millis, self.mode)
    }
}

/// The counts that may pass after this step, or `None` for as long as nothing happens.
fn sleep_after(step: &Step) -> Option<u32> {
    match step.outcome.and_then(|(_, next)| next) {
        None | Some(NextTick::Now) => Some(0),
        Some(NextTick::In(counts)) => Some(counts),
        Some(NextTick::OnEvent) => None,
    }
}

/// Ticks only at an outside event, or when the tree has asked for it.
pub fn sleep_as_asked(player: &mut dyn Player, seed: u64) -> Vec<Step> {
    let mut outside = Outside::new(seed);
    let mut steps: Vec<Step> = Vec::new();
    for _ in 0..COUNTS {
        steps.extend(outside.advance().map(|command| outside.step(player, command)));
        for _ in 0..MOST_TICKS_A_COUNT {
            let is_due = |last: &Step| {
                let slept = outside.millis.wrapping_sub(last.millis);
                sleep_after(last).is_some_and(|counts| slept >= counts)
            };
            if steps.last().is_none_or(is_due) {
                steps.push(outside.step(player, Command::Tick));
            }
        }
    }
    steps
}

/// Takes the sleeper's steps, and ticks on every count on which that slept.
///
/// An error tells how many of the steps were the same, and what came next.
pub fn tick_on_every_count(
    player: &mut dyn Player,
    seed: u64,
    asleep: &[Step],
) -> Result<(), (usize, String)> {
    let mut outside = Outside::new(seed);
    let mut taken = 0;
    for _ in 0..COUNTS {
        outside.advance();
        while let Some(expected) = asleep.get(taken).filter(|step| step.millis == outside.millis) {
            let step = outside.step(player, expected.command);
            taken += 1;
            if step != *expected {
                return Err((taken, format!("after more ticks than it asked for, it has\n{step}")));
            }
        }
        let last = &asleep[taken - 1];
        if sleep_after(last) != Some(0) {
            let step = outside.step(player, Command::Tick);
            let status = |step: &Step| step.outcome.map(|(status, _)| status);
            let repeats = step.calls.iter().all(|call| last.calls.contains(call));
            if !repeats || status(&step) != status(last) {
                return Err((
                    taken,
                    format!("a tick sooner than asked does something new:\n{step}"),
                ));
            }
        }
    }
    Ok(())
}
