//! When a node gives `SKIPPED`, which has no status here.
//!
//! A parent says which status it treats as it does a skip: a sequence goes on after `Success`, and a
//! fallback after `Failure`. Where a node cannot give that status, a guard above it can, provided
//! that the keys tell beforehand whether it will be skipped.

use crate::import::program::{Kind, Node, Outcome, Pace};
use crate::import::script::Expr;

#[derive(Clone)]
pub enum Skip {
    Never,
    /// Exactly when this holds, and before it has done anything in that tick.
    When(Expr, Asked),
    /// At times that no guard can foretell.
    Sometimes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    AtStart,
    EveryTick,
}

impl Skip {
    fn when(condition: Expr, asked: Asked) -> Self {
        if condition.writes() { Self::Sometimes } else { Self::When(condition, asked) }
    }

    pub fn is_possible(&self) -> bool {
        !matches!(self, Self::Never)
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Never, either) | (either, Self::Never) => either,
            (Self::When(a, asked), Self::When(b, too)) if asked == too => {
                Self::When(a.binary("||", b), asked)
            }
            _ => Self::Sometimes,
        }
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (Self::When(a, asked), Self::When(b, too)) if asked == too => {
                Self::When(a.binary("&&", b), asked)
            }
            _ => Self::Sometimes,
        }
    }

    /// For a node that asks something else first.
    fn unless(self, earlier: Option<&Expr>) -> Self {
        match (self, earlier) {
            (skip @ Self::Never, _) | (skip, None) => skip,
            (skip, Some(earlier)) => {
                Self::when(earlier.clone().negated(), Asked::AtStart).and(skip)
            }
        }
    }

    fn unforetold(self) -> Self {
        if self.is_possible() { Self::Sometimes } else { Self::Never }
    }
}

/// A guard that repeats more conditions than this would be past reading.
const MAX_CONDITIONS: usize = 16;

impl Node {
    pub fn skip(&self) -> Skip {
        let conditions = &self.conditions;
        let at_start = conditions.skip_if.clone().map(|script| Skip::when(script, Asked::AtStart));
        let live = conditions.only_while.clone().map(|s| Skip::when(s.negated(), Asked::EveryTick));
        let skip = at_start.into_iter().chain(live).chain([self.skip_within()]);
        let skip = skip.fold(Skip::Never, Skip::or);
        skip.unless(conditions.success_if.as_ref()).unless(conditions.failure_if.as_ref())
    }

    /// Leaving its own preconditions aside.
    pub fn skip_within(&self) -> Skip {
        let all = |children: &[Self]| {
            let skip = children.iter().map(Self::skip).enumerate().reduce(|(_, a), (index, b)| {
                (index, if index < MAX_CONDITIONS { a.and(b) } else { a.and(b.unforetold()) })
            });
            skip.map_or(Skip::Never, |(_, skip)| skip)
        };
        let in_turn = |children: &[Self]| match all(children) {
            Skip::When(_, Asked::EveryTick) if children.len() > 1 => Skip::Sometimes,
            skip => skip,
        };
        let any = |children: &[Self]| children.iter().map(Self::skip).fold(Skip::Never, Skip::or);
        let children = &self.children[..];
        match &self.kind {
            Kind::Series(series) if series.pace == Pace::Reactive => all(children),
            Kind::Series(series) if series.pace == Pace::WithMemory && children.len() > 1 => {
                all(children).unforetold()
            }
            Kind::Series(_) => in_turn(children),
            Kind::TryCatch { .. } => all(&children[..children.len() - 1]).unforetold(),
            Kind::Tree { .. } | Kind::Inverter | Kind::Force(_) => all(children),
            Kind::Parallel { skipped_succeed: true, success, .. } if *success > 0 => Skip::Never,
            Kind::Parallel { .. } | Kind::ParallelAll { .. } => all(children).unforetold(),
            Kind::Choice(_) => any(&children[1..]).unforetold(),
            Kind::Gate { condition, otherwise: Outcome::Skipped, .. } => {
                Skip::when(condition.clone().negated(), Asked::AtStart).or(any(children))
            }
            Kind::RunOnce { then_skip: true }
            | Kind::Loop { if_empty: Outcome::Skipped, .. }
            | Kind::Check { otherwise: Outcome::Skipped, .. } => Skip::Sometimes,
            Kind::KeepRunningUntilFailure | Kind::Loop { .. } | Kind::Own { .. } => Skip::Never,
            _ => any(children).unforetold(),
        }
    }

    /// A parent that passes a skip on stays `RUNNING` in BehaviorTree.CPP until it is reset. This
    /// tells whether ticking it before that differs from starting it.
    pub fn minds_a_missed_reset(&self) -> bool {
        let conditions = &self.conditions;
        let asks_at_start = [&conditions.failure_if, &conditions.success_if, &conditions.skip_if];
        let remembers = matches!(self.kind, Kind::Again { .. } | Kind::Timeout(_) | Kind::Delay(_));
        self.skip_within().is_possible()
            && (remembers
                || asks_at_start.iter().any(|script| script.is_some())
                || self.children.iter().any(Self::minds_a_missed_reset))
    }
}
