//! Makes the choices of one tick, and writes down what the tick did.
//!
//! Which timers and stand-ins a tick consults depends on the answers that it gets. So the same tick
//! is run again and again, counting through the answers like an odometer.

use std::cell::Cell;

use bt_core::__private::{Listener, Steers};
use bt_core::{Event, NodeId, Status};

use crate::plan::Role;

/// A user's node may tick a child several times, but one that passes this is in a loop.
const MOST_CHOICES_A_NODE: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Event(NodeId, Event),
    TimerEnded(NodeId),
}

struct Choice {
    node: NodeId,
    taken: usize,
    options: usize,
}

pub(crate) struct Script<'a> {
    roles: &'a [Role],
    choices: Vec<Choice>,
    /// How many choices this run has made.
    made: usize,
    pub(crate) log: Vec<Entry>,
    pub(crate) timers_ended: u32,
    /// The leaf whose code is running, to blame for a panic.
    pub(crate) busy_leaf: Cell<Option<NodeId>>,
    /// By node, over all runs.
    pub(crate) ever_started: Vec<bool>,
    /// Ticks and halts of leaves, in this run.
    pub(crate) leaf_calls: usize,
}

impl<'a> Script<'a> {
    pub(crate) fn new(roles: &'a [Role]) -> Self {
        Self {
            roles,
            choices: Vec::new(),
            made: 0,
            log: Vec::new(),
            timers_ended: 0,
            busy_leaf: Cell::new(None),
            ever_started: vec![false; roles.len()],
            leaf_calls: 0,
        }
    }

    /// Forgets the last run, but not its answers.
    pub(crate) fn rewind(&mut self) {
        self.log.clear();
        self.busy_leaf.set(None);
        (self.made, self.timers_ended, self.leaf_calls) = (0, 0, 0);
    }

    /// Moves on to the next answers. After the last it gives `false`, and is back at the first.
    pub(crate) fn advance(&mut self) -> bool {
        while let Some(choice) = self.choices.last_mut() {
            choice.taken += 1;
            if choice.taken < choice.options {
                return true;
            }
            self.choices.pop();
        }
        false
    }

    /// Goes back to the first answers.
    pub(crate) fn abandon(&mut self) {
        self.choices.clear();
    }

    /// The nodes for which this run has made a choice.
    pub(crate) fn choosers(&self) -> impl Iterator<Item = NodeId> {
        self.choices.iter().map(|choice| choice.node)
    }

    /// The log without its timers.
    pub(crate) fn events(&self) -> Vec<(NodeId, Event)> {
        let event = |entry: &Entry| match *entry {
            Entry::Event(node, event) => Some((node, event)),
            Entry::TimerEnded(_) => None,
        };
        self.log.iter().filter_map(event).collect()
    }

    fn choose<T: Copy>(&mut self, node: NodeId, options: &[T]) -> T {
        if self.made == self.choices.len() {
            assert!(
                self.made < MOST_CHOICES_A_NODE * self.roles.len(),
                "this tick does not end: a node ticks a timer or an `any_result` leaf in a loop"
            );
            self.choices.push(Choice { node, taken: 0, options: options.len() });
        }
        let choice = &self.choices[self.made];
        assert!(
            choice.options == options.len(),
            "the same tick went two ways: a leaf depends on more than the tree and the context"
        );
        self.made += 1;
        options[choice.taken]
    }
}

impl<C> Steers<C> for Script<'_> {
    fn future(&mut self, _: NodeId, _: Option<&mut C>, _: &mut dyn std::any::Any, _: &'static str) {
    }
    fn future_halted(&mut self, _: NodeId, _: Option<&mut C>) {}
}

impl Listener for Script<'_> {
    const STEERS: bool = true;

    fn hear(&mut self, node: NodeId, event: Event) {
        self.log.push(Entry::Event(node, event));
        match event {
            Event::Started => self.ever_started[node.index()] = true,
            Event::Returned(_) | Event::Halted if self.roles[node.index()].is_leaf() => {
                self.leaf_calls += 1;
                self.busy_leaf.set(None);
            }
            _ => {}
        }
    }

    fn replaces(&self, leaf: NodeId) -> bool {
        let role = self.roles[leaf.index()];
        self.busy_leaf.set(matches!(role, Role::Leaf).then_some(leaf));
        matches!(role, Role::StandIn(_))
    }

    fn stand_in(&mut self, leaf: NodeId) -> Status {
        let Role::StandIn(statuses) = self.roles[leaf.index()] else {
            unreachable!("only a leaf that is replaced has a stand-in");
        };
        self.choose(leaf, statuses)
    }

    fn ends_timer(&mut self, node: NodeId) -> bool {
        let ends = self.choose(node, &[false, true]);
        if ends {
            self.log.push(Entry::TimerEnded(node));
            self.timers_ended += 1;
        }
        ends
    }
}
