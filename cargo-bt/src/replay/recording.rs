//! What a dump says.

use super::outline::Outline;

pub struct Recording {
    pub fingerprint: u32,
    pub node_count: usize,
    pub outline: Option<Outline>,
    /// Counts a second, above zero.
    pub hz: u32,
    /// The first time that it covers, in counts.
    pub start: u64,
    /// The last time that it covers, in counts.
    pub end: u64,
    /// Each node's state at `start`. Empty if the dump breaks off before they are all known.
    pub initial: Vec<State>,
    /// In the order in which they happened, each for a node of `initial`.
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Change {
    pub time: u64,
    pub node: u32,
    pub state: State,
}

/// Numbered as in a dump, and as in the page's script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Idle = 0,
    Running = 1,
    Succeeded = 2,
    Failed = 3,
    Halting = 4,
    Halted = 5,
}

impl State {
    pub fn from_code(code: u8) -> Option<Self> {
        use State::{Failed, Halted, Halting, Idle, Running, Succeeded};
        [Idle, Running, Succeeded, Failed, Halting, Halted].get(usize::from(code)).copied()
    }
}

impl Recording {
    /// Whether older changes gave way to those that it holds.
    pub fn has_wrapped(&self) -> bool {
        self.initial.iter().any(|&state| state != State::Idle)
    }

    /// How many decimals of a second tell any two counts apart, and at least three.
    pub fn decimals(&self) -> u32 {
        (self.hz - 1).checked_ilog10().map_or(0, |digits| digits + 1).max(3)
    }

    /// Leaves out each `Halting` that is over at once, so that those left stand for wind-downs.
    pub fn drop_instant_halting(&mut self) {
        let mut halted_at = vec![None; self.initial.len()];
        self.changes.reverse();
        self.changes.retain(|change| {
            let next = &mut halted_at[change.node as usize];
            let is_instant = change.state == State::Halting && *next == Some(change.time);
            *next = (change.state == State::Halted).then_some(change.time);
            !is_instant
        });
        self.changes.reverse();
    }
}
