use core::fmt;

use crate::outline::{NodeInfo, Outline};
use crate::{Event, NodeId, Observer};

/// Keeps the latest `N` events, to read after a fault or to assert on in a test.
///
/// ```
/// use bt_core::{Event, observe::Recorder, prelude::*};
///
/// let mut tree = bt! { for () { Parallel { "Left": AlwaysRunning, "Right": AlwaysRunning } } };
/// let mut recorder = Recorder::<32>::new();
/// let _ = tree.tick_observed(&mut (), &mut recorder);
/// tree.halt_observed(&mut (), &mut recorder);
/// assert!(recorder.leaves(tree.outline(), Event::Halted).eq(["Left", "Right"]));
/// ```
#[derive(Clone)]
pub struct Recorder<const N: usize> {
    ring: [Option<(NodeId, Event)>; N],
    /// Where the next event goes, which is also where the oldest is.
    next: usize,
    lost: usize,
}

impl<const N: usize> Recorder<N> {
    /// An empty recorder.
    #[must_use]
    pub const fn new() -> Self {
        Self { ring: [None; N], next: 0, lost: 0 }
    }

    /// The events that it holds, oldest first.
    #[must_use]
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (NodeId, Event)> + Clone {
        let (newer, older) = self.ring.split_at_checked(self.next).unwrap_or_default();
        older.iter().chain(newer).flatten().copied()
    }

    /// The labels of the leaves that had `event`, oldest first.
    pub fn leaves(&self, outline: Outline, event: Event) -> impl Iterator<Item = &'static str> {
        self.events()
            .filter(move |recorded| recorded.1 == event)
            .filter_map(move |(node, _)| outline.get(node))
            .filter(|node| node.is_leaf())
            .map(NodeInfo::label)
    }

    /// How many events gave way to newer ones. It saturates.
    #[must_use]
    pub const fn lost(&self) -> usize {
        self.lost
    }

    /// Forgets every event, and how many were lost.
    pub fn clear(&mut self) {
        *self = Self::new();
    }
}

impl<const N: usize> Default for Recorder<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Observer for Recorder<N> {
    fn on_event(&mut self, node: NodeId, event: Event) {
        let slot = self.ring.get_mut(self.next);
        if slot.is_none_or(|slot| slot.replace((node, event)).is_some()) {
            self.lost = self.lost.saturating_add(1);
        }
        self.next = if self.next + 1 < N { self.next + 1 } else { 0 };
    }
}

impl<const N: usize> fmt::Debug for Recorder<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.events()).finish()
    }
}
