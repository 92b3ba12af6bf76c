//! What a snapshot holds, and what a restored node owes.

use bt_core::NodeState;

use super::Reference;
use super::node::{Node, Phase};
use super::pass::Pass;
use crate::script::enter;

pub struct Snapshot {
    root: Node,
    state: NodeState,
}

impl Reference {
    pub(super) fn snapshot(&self, now: u32) -> Option<Snapshot> {
        let winds_down =
            |node: &Node| node.is_unsettled() || node.wind_down().is_some_and(Node::is_current);
        if self.root.holds(&winds_down) {
            return None;
        }
        let root = self.root.copy();
        root.visit(&|node| {
            node.restart_held_time_that_counts();
            if node.is(Phase::Running) {
                node.phase.set(Phase::Suspended);
                node.stopped_at.set(now);
            }
        });
        Some(Snapshot { root, state: self.state })
    }

    /// Becomes the tree that was last saved, or else a new one.
    pub(super) fn restart(&mut self, millis_asleep: u32) {
        (self.root, self.state) = match &self.saved {
            Some(saved) => (saved.root.copy(), saved.state),
            None => (Node::root(&self.root.text), NodeState::Idle),
        };
        self.root.visit(&|node| {
            if node.is_restored() {
                node.stopped_at.set(node.stopped_at.get().wrapping_add(millis_asleep));
            }
        });
    }
}

impl Pass<'_> {
    /// A halt or a stop has reached this node, and a wind-down below may need what it sets up.
    pub fn enter_for_a_wind_down(node: &Node) {
        let enters = node.is_restored() && node.text.argument("enter").is_some();
        if enters && node.holds(&|below| below.is_restored() && below.owes_wind_down()) {
            if let (Err(fault), Some(route)) = (enter(node.text.number()), node.route) {
                route.report_err(fault);
            }
        }
    }
}

impl Node {
    /// Whether it was running when it was saved, and nothing has reached it since.
    pub fn is_restored(&self) -> bool {
        self.is(Phase::Suspended) && !self.has_cleaned_up.get()
    }

    fn holds(&self, is_one: &impl Fn(&Self) -> bool) -> bool {
        is_one(self) || self.children.iter().any(|child| child.holds(is_one))
    }

    fn copy(&self) -> Self {
        let copy = Self::root(&self.text);
        copy.take_over(self);
        copy
    }

    fn take_over(&self, from: &Self) {
        macro_rules! copy {
            ($($field:ident),+) => { $(self.$field.set(from.$field.get());)+ };
        }
        copy!(phase, verdict, place, count, length, period, elapsed, timer, held, memory, outcome);
        copy!(has_cleaned_up, stopped_at);
        self.nap.replace(from.nap.borrow().clone());
        if self.kind() == "Let" {
            self.local.replace(from.local.borrow().clone());
        }
        self.children.iter().zip(&from.children).for_each(|(child, from)| child.take_over(from));
    }
}
