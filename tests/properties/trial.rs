//! Runs a compiled tree and the reference through the same seeded ticks, halts and resets.

use std::fmt;

use bt_core::Status::{Failure, Running, Success};
use bt_core::{Event, NodeId, NodeState, Status, Tree};
use fastrand::Rng;

use crate::description::Description;
use crate::reference::Reference;
use crate::rules::Runs;
use crate::script::journal::{self, Call};
use crate::script::{Player, World};

const STEPS: usize = 40;

/// Leaves that mostly succeed or mostly fail get far along a sequence or a fallback.
const MOODS: [&[Status]; 4] = [
    &[Success, Failure, Running],
    &[Success, Failure, Running, Running, Running],
    &[Success, Success, Success, Success, Success, Failure, Running, Running],
    &[Failure, Failure, Failure, Failure, Failure, Success, Running, Running],
];

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Tick,
    Halt,
    Reset,
}

/// It prints in the notation of scripts, so that a failure can become a test of its own.
#[derive(PartialEq)]
pub struct Step {
    pub command: Command,
    millis: u32,
    mode: i32,
    pub calls: Vec<Call>,
    result: Option<Status>,
    pub state: NodeState,
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { millis, mode, state, .. } = self;
        let calls = journal::words(&self.calls);
        match (self.result.map(journal::letter), self.command) {
            (Some(result), _) => write!(formatter, "\"tick {millis} {mode}: {calls} ={result}\""),
            (None, Command::Halt) => write!(formatter, "\"halt: {calls}\""),
            (None, _) => write!(formatter, "\"reset: {calls}\""),
        }?;
        write!(formatter, ", // {state:?}")
    }
}

/// The text of a tree, and how to build it.
pub struct Case {
    pub named_trees: &'static str,
    pub tree: &'static str,
    pub observed: bool,
    pub build: fn() -> Box<dyn Player>,
}

impl Case {
    /// Asserts that the tree holds the halting rules and makes the reference's calls.
    pub fn check(&self, seeds: u64) {
        let description = Description::of(self.named_trees, self.tree);
        for seed in 0..seeds {
            let expected = run(&mut Reference::new(&description, self.observed), seed);
            let actual = run(&mut *(self.build)(), seed);
            let mut runs = Runs::default();
            for (index, (actual_step, expected_step)) in actual.iter().zip(&expected).enumerate() {
                let complaint = match runs.follow(actual_step) {
                    Err(rule) => rule,
                    Ok(()) if actual_step == expected_step => continue,
                    Ok(()) => format!("the reference has\n{expected_step}"),
                };
                let steps: Vec<_> = actual[..=index].iter().map(ToString::to_string).collect();
                let Self { named_trees, tree, .. } = self;
                panic!("{named_trees}\n{tree}\nseed {seed}:\n{}\n{complaint}", steps.join("\n"));
            }
        }
    }
}

fn run(player: &mut dyn Player, seed: u64) -> Vec<Step> {
    let mut dice = Rng::with_seed(seed);
    journal::improvise(dice.u64(..), MOODS[usize::from(dice.u8(..4))]);
    // Half of the runs cross the counter's wrap.
    let mut millis = if dice.bool() { 0 } else { u32::MAX - dice.u32(..200) };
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
        let world = &mut World::at(millis, mode);
        let command = match dice.u8(..20) {
            0 => Command::Reset,
            1 | 2 => Command::Halt,
            _ => Command::Tick,
        };
        let mut result = None;
        match command {
            Command::Tick => result = Some(player.play_tick(world)),
            Command::Halt => player.play_halt(world),
            Command::Reset => player.play_reset(world),
        }
        Step { command, millis, mode, calls: journal::take(), result, state: player.root() }
    };
    (0..STEPS).map(step).collect()
}

/// A tree whose events go to the journal, between the calls of its leaves.
pub struct Observed<T>(pub T);

fn observe(node: NodeId, event: Event) {
    record_event(node.index(), event);
}

pub fn record_event(node: usize, event: Event) {
    match event {
        Event::Started => journal::record("Started#", node, None),
        Event::Returned(status) => journal::record("Returned#", node, Some(status)),
        Event::Halting => journal::record("Halting#", node, None),
        Event::Halted => journal::record("Halted#", node, None),
        _ => panic!("the reference has no {event:?}"),
    }
}

impl<T: Tree<World>> Player for Observed<T> {
    fn play_tick(&mut self, world: &mut World) -> Status {
        self.0.tick_observed(world, &mut observe)
    }

    fn play_halt(&mut self, world: &mut World) {
        self.0.halt_observed(world, &mut observe);
    }

    fn play_reset(&mut self, world: &mut World) {
        self.play_halt(world);
        self.0.reset(world);
    }

    fn root(&self) -> NodeState {
        self.0.state()
    }
}
