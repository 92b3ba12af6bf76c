//! One thing that is done to a tree, and all that came of it.

use std::fmt;

use bt_core::{IntoStatus, NodeState};

use crate::script::journal::{self, Call};
use crate::script::{Outcome, Player, World, outcome_words};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Tick,
    Halt,
    Cancel,
    Reset,
    Save,
    /// After so many milliseconds.
    Restart(u32),
}

/// It prints in the notation of scripts, so that a failure can become a test of its own.
#[derive(PartialEq)]
pub struct Step {
    pub command: Command,
    pub millis: u32,
    pub mode: i32,
    pub calls: Vec<Call>,
    pub outcome: Option<Outcome>,
    pub state: NodeState,
}

impl Step {
    pub fn take(player: &mut dyn Player, command: Command, millis: u32, mode: i32) -> Self {
        let world = &mut World::at(millis, mode);
        let mut outcome = None;
        match command {
            Command::Tick => outcome = Some(player.play_tick(world)),
            Command::Halt => player.play_halt(world),
            Command::Cancel => player.play_cancel(world),
            Command::Reset => player.play_reset(world),
            Command::Save => outcome = Some((player.play_save(world).into_status(), None)),
            Command::Restart(asleep) => player.play_restart(asleep),
        }
        if matches!(command, Command::Save | Command::Restart(_)) {
            journal::forget_drops();
        }
        Self { command, millis, mode, calls: journal::take(), outcome, state: player.root() }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { millis, mode, state, .. } = self;
        let command = match self.command {
            Command::Tick => &format!("tick {millis} {mode}"),
            Command::Halt => "halt",
            Command::Cancel => "cancel",
            Command::Reset => "reset",
            Command::Save => &format!("save {millis}"),
            Command::Restart(asleep) => &format!("restart {asleep}"),
        };
        let words =
            self.calls.iter().map(ToString::to_string).chain(self.outcome.map(outcome_words));
        write!(formatter, "\"{command}: {}\", // {state:?}", words.collect::<Vec<_>>().join(" "))
    }
}
