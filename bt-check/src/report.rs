use std::fmt;

use bt_core::outline::NodeInfo;

/// A proof: every state was visited, and every property holds. It prints as a summary.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) states: usize,
    pub(crate) transitions: u64,
    pub(crate) unreached: Vec<NodeInfo>,
    pub(crate) most_leaf_calls: usize,
    pub(crate) can_stay_awake: bool,
}

impl Report {
    /// The distinct pairs of tree and context: the first, and those after a tick or an event.
    #[must_use]
    pub fn states(&self) -> usize {
        self.states
    }

    /// The ticks that were made, and the events that changed something.
    #[must_use]
    pub fn transitions(&self) -> u64 {
        self.transitions
    }

    /// The nodes that never start, in pre-order. The proof says nothing about them: each is dead
    /// code, or waits for an event that the check lacks.
    pub fn unreached(&self) -> impl Iterator<Item = NodeInfo> {
        self.unreached.iter().copied()
    }

    /// The most times that one tick ticks or halts a leaf.
    #[must_use]
    pub fn most_leaf_calls(&self) -> usize {
        self.most_leaf_calls
    }

    /// Whether ticks can ask for [`NextTick::Now`](bt_core::NextTick::Now) for ever, while no event
    /// happens and no timer or future ends. Firmware in such a loop never sleeps.
    ///
    /// An [`any_result`](crate::Checker::any_result) leaf may keep the loop going, by changing its
    /// answer on every tick.
    #[must_use]
    pub fn can_stay_awake(&self) -> bool {
        self.can_stay_awake
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "every property holds")?;
        writeln!(out, "states: {}", self.states)?;
        writeln!(out, "transitions: {}", self.transitions)?;
        writeln!(out, "most leaf calls in one tick: {}", self.most_leaf_calls)?;
        let answer = if self.can_stay_awake { "yes" } else { "no" };
        writeln!(out, "can ask for `Now` for ever: {answer}")?;
        write!(out, "nodes that never start: {}", self.unreached.len())?;
        self.unreached().try_for_each(|node| write!(out, "\n  #{} {node}", node.id().index()))
    }
}
