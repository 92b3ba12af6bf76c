//! What a dump or a stream says.

use std::collections::HashMap;

use super::outline::{Identity, Outline};
use super::reading::Reading;

/// Its times are in counts. They go on through a restart, so [`Moment::clock`] gives the device's.
pub struct Recording {
    pub identity: Identity,
    pub outline: Option<Outline>,
    pub start: u64,
    pub end: u64,
    /// At `start`. Empty if the dump breaks off before it is all known.
    pub initial: Moment,
    /// In the order in which they happened, each for a node or a value of `initial`.
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub struct Change {
    pub time: u64,
    pub news: News,
}

#[derive(Clone)]
pub enum News {
    Node {
        node: usize,
        state: State,
    },
    /// A node's state, where the change to it was lost.
    Found {
        node: usize,
        state: State,
    },
    Value {
        slot: usize,
        reading: Reading,
    },
    Lost(Loss),
    /// With what the device's clock now reads.
    Restart {
        clock: u64,
    },
}

/// Why changes are missing. Numbered as in a dump.
#[derive(Clone, Copy)]
pub enum Loss {
    SlowLink = 0,
    Damage = 1,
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
    GaveError = 6,
    Suspended = 14,
    Resumed = 22,
}

impl State {
    pub fn from_code(code: u8) -> Option<Self> {
        use State::{
            Failed, GaveError, Halted, Halting, Idle, Resumed, Running, Succeeded, Suspended,
        };
        [Idle, Running, Succeeded, Failed, Halting, Halted, GaveError, Suspended, Resumed]
            .into_iter()
            .find(|&state| state as u8 == code)
    }

    /// Whether the node has a run that has not ended.
    pub fn is_active(self) -> bool {
        matches!(self, Self::Running | Self::Halting | Self::Suspended | Self::Resumed)
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::GaveError)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Running | Self::Resumed => "running",
            Self::Succeeded => "succeeded",
            Self::Failed | Self::GaveError => "failed",
            Self::Halting => "halting",
            Self::Halted => "halted",
            Self::Suspended => "suspended",
        }
    }
}

/// All that is known between two changes.
#[derive(Clone, Default)]
pub struct Moment {
    pub states: Vec<State>,
    pub values: Vec<Reading>,
    /// How far the recording's time is ahead of the device's clock. It wraps.
    pub ahead: u64,
}

impl Moment {
    /// Before the first tick.
    pub fn blank(identity: Identity) -> Self {
        let values = vec![Reading::unknown(); identity.values];
        Self { states: vec![State::Idle; identity.nodes], values, ahead: 0 }
    }

    pub fn apply(&mut self, change: &Change) {
        match &change.news {
            &News::Node { node, state } | &News::Found { node, state } => self.states[node] = state,
            News::Value { slot, reading } => self.values[*slot].clone_from(reading),
            News::Lost(_) => {}
            News::Restart { clock } => self.ahead = change.time.wrapping_sub(*clock),
        }
    }

    /// What the device's clock read at a time.
    pub fn clock(&self, time: u64) -> u64 {
        time.wrapping_sub(self.ahead)
    }
}

impl Recording {
    /// Whether there were changes before those that it holds.
    pub fn has_wrapped(&self) -> bool {
        self.initial.states.iter().any(|&state| state != State::Idle)
            || self.initial.values.iter().any(Reading::is_known)
    }

    /// How many decimals of a second tell any two counts apart, and at least three.
    pub fn decimals(&self) -> u32 {
        (self.identity.hz - 1).checked_ilog10().map_or(0, |digits| digits + 1).max(3)
    }

    /// Why a node failed, if the tree says. `before` is the moment before the failure.
    pub fn reason(&self, node: usize, state: State, before: &Moment) -> Option<String> {
        let written = self.outline.as_ref().map(|outline| &outline.nodes()[node]);
        // A `Timeout` reports only its own expiry, and not its child's failure.
        let has_child_failed = before.states.get(node + 1).is_some_and(|child| child.is_failure());
        let named = written.filter(|node| {
            state.is_failure()
                && !node.else_text.is_empty()
                && !(node.kind == "Timeout" && has_child_failed)
        });
        match (state == State::GaveError, named) {
            (true, Some(node)) => Some(format!("gave an Err, else = {}", node.else_text)),
            (true, None) => Some("gave an Err".to_owned()),
            (false, Some(node)) => Some(format!("else = {}", node.else_text)),
            (false, None) => None,
        }
    }
}

/// Leaves out each `Halting` that is over at once, so that those left stand for wind-downs.
pub fn drop_instant_halting(changes: &mut Vec<Change>) {
    let mut halted_at = HashMap::new();
    changes.reverse();
    changes.retain(|change| match change.news {
        News::Node { node, state: State::Halted } => {
            halted_at.insert(node, change.time);
            true
        }
        News::Node { node, state: State::Halting } => halted_at.remove(&node) != Some(change.time),
        _ => true,
    });
    changes.reverse();
}
