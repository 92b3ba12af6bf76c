//! What can be told of a node's results before it runs.

use super::{Kind, Node, Outcome, Pace, Stub};

/// Whether a node of `kind` can give `SKIPPED`, leaving its own preconditions aside.
pub fn skips_within(kind: &Kind, children: &[Node]) -> bool {
    let all = |children: &[Node]| children.iter().all(Node::can_skip);
    let any = |children: &[Node]| children.iter().any(Node::can_skip);
    match kind {
        Kind::RunOnce { then_skip: true }
        | Kind::Gate { otherwise: Outcome::Skipped, .. }
        | Kind::Loop { if_empty: Outcome::Skipped, .. } => true,
        Kind::Parallel { skipped_succeed: true, .. }
        | Kind::KeepRunningUntilFailure
        | Kind::Loop { .. } => false,
        Kind::Series(_) | Kind::Parallel { .. } | Kind::ParallelAll { .. } => all(children),
        Kind::TryCatch { .. } => all(&children[..children.len() - 1]),
        Kind::Choice(_) => any(&children[1..]),
        Kind::Own { .. } => children.len() == 1 && any(children),
        _ => any(children),
    }
}

impl Node {
    pub fn can_skip(&self) -> bool {
        self.skips_within
            || self.conditions.skip_if.is_some()
            || self.conditions.only_while.is_some()
    }

    /// A node that passes a skip on stays `RUNNING` in BehaviorTree.CPP until it is reset. This
    /// tells whether ticking it before that differs from starting it.
    pub fn minds_a_missed_reset(&self) -> bool {
        let below = || self.children.iter().any(Self::minds_a_missed_reset);
        let remembers = || match &self.kind {
            Kind::Again { count: super::Value::Literal(count), .. } => {
                !["-1", "1"].contains(&count.as_str())
            }
            Kind::Again { .. } | Kind::Timeout(..) | Kind::Delay(_) | Kind::Loop { .. } => true,
            // These reset their children themselves.
            Kind::Series(_) | Kind::TryCatch { .. } | Kind::Choice(_) => false,
            _ => below(),
        };
        self.skips_within && (self.conditions.asks_at_start() || remembers())
    }

    /// Whether it can give `RUNNING`.
    pub fn may_run(&self, stubs: &[Stub]) -> bool {
        let itself = match &self.kind {
            Kind::Own { stub, .. } => !stubs[*stub].is_declared_condition,
            Kind::Series(series) => matches!(series.pace, Pace::Async | Pace::WithMemory),
            Kind::Gate { otherwise, .. } | Kind::Check { otherwise, .. } => {
                *otherwise == Outcome::Running
            }
            Kind::Again { .. }
            | Kind::KeepRunningUntilFailure
            | Kind::Loop { .. }
            | Kind::Parallel { .. }
            | Kind::Delay(_)
            | Kind::Sleep(_) => true,
            _ => false,
        };
        itself || self.children.iter().any(|child| child.may_run(stubs))
    }
}
