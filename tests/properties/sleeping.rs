//! The sleeping rule: unless something outside the tree changes, ticking sooner than asked would do
//! nothing new.
//!
//! Copies of a tree live through the same outside events, and one of them sleeps as it asks.
//!
//! - Another is also ticked on every count in between, which must repeat what it did last.
//! - Another is spared the ticks in which the first only waited, which must change nothing.
//! - A leaf whose input has no interrupt must be polled as often as the nodes above it promise.

use bt_core::NextTick;
use bt_core::Status::{Failure, Running};
use fastrand::Rng;

use crate::description::Description;
use crate::reference::Driving;
use crate::script::journal::{self, Call, Inputs};
use crate::script::{Player, World};
use crate::step::{Command, Step};
use crate::trial::{pick_mood, pick_start};
use crate::wild::Wild;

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
    ///
    /// It raises only flags that the tree looked for in its `last` step, and then slept. One that
    /// lies about while the tree is busy is an item in a queue, which the rule leaves out.
    fn advance(&mut self, last: Option<&Step>) -> Option<Command> {
        self.millis = self.millis.wrapping_add(1);
        match self.dice.u16(..400) {
            0 => return Some(Command::Halt),
            1 | 2 => return Some(Command::Cancel),
            3..=7 => self.mode = self.dice.i32(-1..=3),
            8..=23 => {
                self.inputs[usize::from(self.dice.u8(..)) % self.inputs.len()] = self.dice.u64(..);
                journal::set_inputs(self.inputs);
            }
            24..=31 => {
                let asleep = last.filter(|step| sleep_after(step) != Some(0));
                let calls = asleep.iter().flat_map(|step| &step.calls);
                let missed = calls.filter(|c| c.name == "take" && c.answer == Some(Failure));
                journal::set_flags(missed.map(|call| call.node).collect());
            }
            _ => return None,
        }
        Some(Command::Tick)
    }

    fn step(&self, player: &mut dyn Player, command: Command) -> Step {
        let step = Step::take(player, command, self.millis, self.mode);
        journal::set_flags(Vec::new());
        step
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
        let command = outside.advance(steps.last());
        steps.extend(command.map(|command| outside.step(player, command)));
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

/// How many of the sleeper's steps lead up to a breach of the rule, and what that is.
type Breach = (usize, String);

/// The steps of a tree that slept as it asked.
pub struct Sleeper<'a> {
    pub tree: &'a Description,
    pub driving: Driving,
    pub seed: u64,
    pub asleep: Vec<Step>,
}

impl Sleeper<'_> {
    pub fn check(&self, build: &dyn Fn() -> Box<dyn Player>) -> Result<(), Breach> {
        self.polls_in_time()?;
        self.tick_on_every_count(&mut *build())?;
        if heeds_idle_ticks(self.tree) { Ok(()) } else { self.skip_idle_ticks(&mut *build()) }
    }

    /// Takes the sleeper's steps, and ticks on every count on which that slept.
    fn tick_on_every_count(&self, player: &mut dyn Player) -> Result<(), Breach> {
        let mut outside = Outside::new(self.seed);
        let mut taken = 0;
        for _ in 0..COUNTS {
            outside.advance(self.asleep[..taken].last());
            while let Some(expected) = self.due(taken, &outside) {
                let step = outside.step(player, expected.command);
                taken += 1;
                if step != *expected {
                    return Err((taken, format!("after ticks it did not ask for, it has\n{step}")));
                }
            }
            let last = &self.asleep[taken - 1];
            if sleep_after(last) != Some(0) {
                let step = outside.step(player, Command::Tick);
                let status = |step: &Step| step.outcome.map(|(status, _)| status);
                // That a flag is gone is nothing new, unless something comes of it.
                let repeats = |call: &Call| call.name == "take" || last.calls.contains(call);
                if !step.calls.iter().all(repeats) || status(&step) != status(last) {
                    return Err((taken, format!("an early tick does something new:\n{step}")));
                }
            }
        }
        Ok(())
    }

    /// Takes the sleeper's steps, but for those that called no leaf and changed nothing.
    fn skip_idle_ticks(&self, player: &mut dyn Player) -> Result<(), Breach> {
        let mut outside = Outside::new(self.seed);
        let mut taken = 0;
        for _ in 0..COUNTS {
            outside.advance(self.asleep[..taken].last());
            while let Some(expected) = self.due(taken, &outside) {
                taken += 1;
                let is_idle = matches!(expected.outcome, Some((Running, Some(NextTick::In(_)))))
                    && expected.calls.iter().all(|call| call.is_event());
                if is_idle {
                    journal::set_flags(Vec::new());
                    continue;
                }
                let step = outside.step(player, expected.command);
                if step != *expected {
                    return Err((taken, format!("without its idle ticks, it has\n{step}")));
                }
            }
        }
        Ok(())
    }

    fn due(&self, taken: usize, outside: &Outside) -> Option<&Step> {
        self.asleep.get(taken).filter(|step| step.millis == outside.millis)
    }

    /// Takes each leaf that is left running for one that only polling can end.
    fn polls_in_time(&self) -> Result<(), Breach> {
        for (index, step) in self.asleep.iter().enumerate() {
            for call in &step.calls {
                let promise = self.promise_to(*call, self.tree, u32::MAX).unwrap_or(u32::MAX);
                if sleep_after(step).unwrap_or(u32::MAX) > promise {
                    return Err((index + 1, format!("`{call}` needs a tick in {promise} counts")));
                }
            }
        }
        Ok(())
    }

    /// The counts after which the leaf that made this call is to be ticked, if it goes on running.
    fn promise_to(&self, call: Call, node: &Description, above: u32) -> Option<u32> {
        let own = match (node.kind.as_str(), node.first_argument()) {
            ("WakeEvery", Some(period)) => longest(period),
            ("Control" | "Decorator", _) => match Wild(node.number()).wish() {
                NextTick::In(counts) => counts,
                _ => u32::MAX,
            },
            ("Async", _) if !self.driving.has_waker => 0,
            _ => u32::MAX,
        };
        let goes_on = matches!(
            (node.kind.as_str(), call.name, call.answer),
            ("Action" | "Async", "start" | "again" | "run", Some(Running))
                | ("WaitUntil", "probe" | "read", Some(Failure))
        );
        if goes_on && !node.uses("Filler") && node.number() == call.node {
            return Some(above.min(own));
        }
        node.children.iter().find_map(|child| self.promise_to(call, child, above.min(own)))
    }
}

/// The most counts that a duration can stand for.
fn longest(duration: &str) -> u32 {
    crate::reference::counts_of(duration, &World::at(0, 3))
}

/// Whether a tick that calls no leaf may rightly start a `held` over: it rests in a leaf that is no
/// wait, or has chosen another branch, or the `held` is that of a `WaitUntil`.
fn heeds_idle_ticks(node: &Description) -> bool {
    match node.kind.as_str() {
        "AlwaysRunning" | "Switch" | "IfThenElse" | "WhileDoElse" => true,
        "WaitUntil" => node.argument("held").is_some(),
        _ => node.children.iter().any(heeds_idle_ticks),
    }
}
