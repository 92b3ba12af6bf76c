//! `SKIPPED`, which has no status here.
//!
//! Most parents treat a skip as they do one of the statuses: a sequence goes on after `Success`, and
//! a fallback after `Failure`. So the child gives that. Where the parent must tell them apart, or the
//! child cannot give that status, the skip is signalled: the node sets a flag in the context, and
//! gives `Running`. Built-in nodes pass that on and stay running until they are halted, just as
//! BehaviorTree.CPP's stay `RUNNING` until they are reset. The nearest helper above takes the flag.

use super::{Draft, Helper, Translator};
use crate::import::program::{Kind, Node, Outcome, Pace, Series, Value};
use crate::import::report::Difference;
use crate::import::source::Format;

/// What a parent wants of a child that is skipped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnSkip {
    /// `Success` or `Failure`.
    Give(Outcome),
    /// `is_reset` tells whether the child is halted before it is ticked again.
    Signal { is_reset: bool },
}

impl OnSkip {
    pub const RESET: Self = Self::Signal { is_reset: true };
    pub const NOT_RESET: Self = Self::Signal { is_reset: false };

    pub fn inverted(self) -> Self {
        if let Self::Give(status) = self { Self::Give(status.opposite()) } else { self }
    }

    /// What stands for `outcome`. It is still `Skipped` if that is to be signalled.
    pub fn instead_of(self, outcome: Outcome) -> Outcome {
        match (self, outcome) {
            (Self::Give(status), Outcome::Skipped) => status,
            _ => outcome,
        }
    }
}

/// Whether a series needs a helper to tell skipped children from others, or for its pace.
pub fn series_needs_helper(children: &[Node], series: Series) -> bool {
    let yields = matches!(series.pace, Pace::Async | Pace::WithMemory);
    series.pace == Pace::Star
        || (yields && children[..children.len() - 1].iter().any(Node::can_skip))
}

impl Translator<'_> {
    /// Whether the node's translation can give `status` for a skip from within it.
    pub(super) fn can_give(&self, node: &Node, status: Outcome) -> bool {
        let only_child_skips = node.children.first().is_some_and(Node::can_skip);
        match &node.kind {
            Kind::Series(_) | Kind::Parallel { .. } | Kind::ParallelAll { .. }
                if node.children.len() == 1 =>
            {
                true
            }
            Kind::Series(series) => {
                !series_needs_helper(&node.children, *series) && status == series.goes_on_after
            }
            Kind::TryCatch { .. } => status == Outcome::Success,
            Kind::Force(result) => status == *result,
            Kind::Again { after, count, format } => {
                !self.again_needs_helper(count, *format) && status != *after
            }
            Kind::RunOnce { .. } | Kind::Gate { .. } => !only_child_skips,
            Kind::Parallel { .. } | Kind::ParallelAll { .. } | Kind::Own { .. } => false,
            _ => true,
        }
    }

    /// Version 3 does not yield, and both read a count on every tick.
    pub(super) fn again_needs_helper(&self, count: &Value, format: Format) -> bool {
        count
            .literal(&self.program.keys)
            .is_none_or(|count| format == Format::Three && count != "1")
    }

    /// Takes a skip that `draft` signals. `then` names what `OnSkip` in the module does with it.
    pub(super) fn on_skip(&mut self, then: &str, draft: Draft) -> Draft {
        self.needs.helpers.extend([Helper::Skip, Helper::Throw]);
        self.helper(Helper::OnSkip, &format!("OnSkip::{then}"), [draft])
    }

    /// The only child of a series, which resets it after a skip.
    pub(super) fn resetting(&mut self, child: &Node, on_skip: OnSkip) -> anyhow::Result<Draft> {
        if on_skip != OnSkip::NOT_RESET || !child.can_skip() {
            return self.node(child, on_skip);
        }
        let draft = self.node(child, OnSkip::RESET)?;
        Ok(self.on_skip("Reset", draft))
    }

    /// For a node that BehaviorTree.CPP may tick again after a skip without a reset, where it has one here.
    pub(super) fn refuse_missed_reset(&mut self, node: &Node, edit: &str) {
        if node.minds_a_missed_reset() {
            let message = format!(
                "after a skip from below, BehaviorTree.CPP does not reset this node, so it keeps counts \
                 and timers and passes over preconditions; {edit}"
            );
            self.report.differ(&node.place, Difference::SkipState, message);
        }
    }

    /// An argument of a helper: a status, or `None` to signal a skip.
    pub(super) fn verdict(&mut self, outcome: Outcome) -> String {
        if outcome != Outcome::Skipped {
            return format!("Some(Status::{outcome:?})");
        }
        self.needs.helpers.insert(Helper::Skip);
        "None".to_owned()
    }
}
