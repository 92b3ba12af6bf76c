//! Translates `Repeat` and `Retry`.
//!
//! When a count from a key falls during a run, BehaviorTree.CPP finishes the node and leaves its
//! child running, to be resumed by the next run. No node of a `bt!` can. So there the child is a tree
//! of its own, which a leaf ticks, and which waits in the context while it is left running.

use anyhow::Result;

use super::leaves::Amount;
use super::{Draft, Helper, OnSkip, Translator, check_size};
use crate::import::names::LEFT_RUNNING_FIELD;
use crate::import::program::{Kind, Node, Outcome, Program, Value};
use crate::import::report::{Difference, Place};
use crate::import::source::Format;

/// A child that is a tree of its own.
pub struct Repeated {
    pub name: String,
    /// `Repeat` or `Retry`, and where it stands.
    pub parent: (&'static str, Place),
    pub body: Draft,
}

impl Translator<'_> {
    pub(super) fn again(
        &mut self,
        node: &Node,
        after: Outcome,
        count: &Value,
        format: Format,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let (place, child) = (&node.place, &node.children[0]);
        let kind = if after == Outcome::Success { "Repeat" } else { "Retry" };
        let signals = child.can_skip() && matches!(on_skip, OnSkip::Signal { .. });
        let amount = self.amount(place, count, "i32")?;
        let may_leave = matches!(amount, Amount::Read(_)) && child.may_run(&self.program.stubs);
        let count = match amount {
            Amount::Fixed(fixed) if !signals && !self.again_needs_helper(count, format) => {
                let count = match fixed {
                    -1 => "forever".to_owned(),
                    1.. => fixed.to_string(),
                    _ => "|_| 0".to_owned(),
                };
                // A skip ends the loop, as the result that the loop does not go on after does.
                let child = self.node(child, OnSkip::Give(after.opposite()))?;
                return Ok(Draft::new(format!("{kind}({count})"), [child]));
            }
            Amount::Fixed(-1) => "None".to_owned(),
            Amount::Fixed(fixed) => format!("Some(|_| {fixed})"),
            Amount::Read(count) => format!("Some(|c| {count})"),
        };
        self.refuse_early_result(child);
        let version = if format == Format::Three { "without_yielding" } else { "new" };
        let body = self.node(child, OnSkip::RESET)?;
        let value = format!("Again::{version}(Status::{after:?}, {count})");
        let draft = if may_leave && self.leaves_child_running(node) {
            self.leaving(node, kind, &value, body)?
        } else {
            self.helper(Helper::Again, &value, [body])
        };
        Ok(draft.labelled(kind))
    }

    fn leaves_child_running(&mut self, node: &Node) -> bool {
        // Nothing ticks a child that is left, so it cannot time out. Nor can a leaf wind down.
        let needs_ticks = Program::nodes(&node.children).any(|below| {
            matches!(below.kind, Kind::Timeout(..) | Kind::TryCatch { trying: Some(_) })
        });
        if needs_ticks || self.report.accepts(Difference::FallingCount) {
            let message = "if this count falls during a run, BehaviorTree.CPP leaves the child \
                           running, and here it is halted; write the count itself";
            self.report.differ(&node.place, Difference::FallingCount, message);
            return false;
        }
        let cost = "to leave its child running if the count falls, this is one leaf to observers and \
                    bt-check; `--accept falling-count` shows its nodes, and halts the child then";
        self.report.note(&node.place, cost);
        true
    }

    fn leaving(
        &mut self,
        node: &Node,
        kind: &'static str,
        again: &str,
        body: Draft,
    ) -> Result<Draft> {
        check_size(&body, kind, &node.place)?;
        let (index, levels_below) = (self.repeated.len(), body.levels(true) + 1);
        let name = self.names.claim(&format!("Repeated{}", index + 1), "Tree");
        self.slots.insert(node, index);
        self.needs.helpers.extend([Helper::Again, Helper::Leaving]);
        let head = format!(
            "Action(cpp::Leaving::<{name}>::new(cpp::{again}, {name}::new, |c| {}))",
            slot(index)
        );
        self.repeated.push(Repeated { name, parent: (kind, node.place.clone()), body });
        Ok(Draft { levels_below, ..Draft::leaf(head) })
    }

    /// Where the node's child waits, if the node may leave it running.
    pub(super) fn slot_of(&self, node: &Node) -> Option<String> {
        self.slots.get(&std::ptr::from_ref(node)).copied().map(slot)
    }
}

fn slot(index: usize) -> String {
    format!("&mut c.{LEFT_RUNNING_FIELD}.{index}")
}
