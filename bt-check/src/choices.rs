//! The answers of one tick.
//!
//! Which timers, futures and stand-ins a tick consults depends on the answers that it gets. So the
//! same tick is run again and again, counting through the answers like an odometer.

use bt_core::NodeId;

/// A user's node may tick a child several times, but one that passes this is in a loop.
const MOST_CHOICES_A_NODE: usize = 100;

struct Choice {
    node: NodeId,
    taken: usize,
    options: usize,
}

pub(crate) struct Choices {
    list: Vec<Choice>,
    /// How many of them this run has made.
    made: usize,
    most: usize,
    are_first: bool,
}

impl Choices {
    pub(crate) fn new(nodes: usize) -> Self {
        Self { list: Vec::new(), made: 0, most: MOST_CHOICES_A_NODE * nodes, are_first: true }
    }

    /// Begins another run with the same answers.
    pub(crate) fn rewind(&mut self) {
        self.made = 0;
    }

    /// Moves on to the next answers. After the last it gives `false`, and is back at the first.
    pub(crate) fn advance(&mut self) -> bool {
        while let Some(choice) = self.list.last_mut() {
            choice.taken += 1;
            if choice.taken < choice.options {
                self.are_first = false;
                return true;
            }
            self.list.pop();
        }
        self.abandon();
        false
    }

    /// Goes back to the first answers.
    pub(crate) fn abandon(&mut self) {
        self.list.clear();
        self.are_first = true;
    }

    pub(crate) fn are_first(&self) -> bool {
        self.are_first
    }

    /// The nodes for which this run has made a choice.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.list.iter().map(|choice| choice.node)
    }

    /// A number below `options`.
    pub(crate) fn choose(&mut self, node: NodeId, options: usize) -> usize {
        if self.made == self.list.len() {
            assert!(
                self.made < self.most,
                "this tick does not end: a node ticks a timer, a future or an `any_result` leaf in \
                 a loop"
            );
            self.list.push(Choice { node, taken: 0, options });
        }
        let choice = &self.list[self.made];
        assert!(
            choice.options == options,
            "the same tick went two ways: a leaf depends on more than the tree and the context"
        );
        self.made += 1;
        choice.taken
    }
}
