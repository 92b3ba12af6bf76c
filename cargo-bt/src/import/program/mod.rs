//! The trees as BehaviorTree.CPP would build them: each subtree in place, each key resolved.

mod expr;
mod keys;
mod skipping;
mod stubs;

use std::collections::BTreeMap;
use std::rc::Rc;

use super::report::Place;
use super::source::{Definition, Format};
use super::types::Type;
pub use expr::{Expr, is_comparison};
pub use keys::{
    Argument, Home, Key, KeyId, Origin, Reach, Storage, Value, is_word, looks_like_enumerator,
};
pub use skipping::skips_within;
pub use stubs::{Port, PortUse, Shape, Stub};

#[derive(Default)]
pub struct Program {
    /// One [`Kind::Tree`] for each tree that no other uses.
    pub roots: Vec<Node>,
    pub keys: Vec<Key>,
    /// The keys that hold the values of enumerators, by name.
    pub enumerators: BTreeMap<String, KeyId>,
    pub uses: Vec<Use>,
    pub stubs: Vec<Stub>,
    pub placeholders: Vec<Placeholder>,
    /// It has a form that version 3.8 does not load, so it has run on 3.5 or earlier.
    pub is_early: bool,
}

impl Program {
    /// Every node, parents first.
    pub fn nodes(roots: &[Node]) -> impl Iterator<Item = &Node> {
        let mut pending: Vec<_> = roots.iter().rev().collect();
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }
}

pub struct Node {
    pub place: Place,
    pub label: Option<String>,
    pub comments: Vec<String>,
    pub closing_comments: Vec<String>,
    pub kind: Kind,
    pub conditions: Conditions,
    pub children: Vec<Node>,
    /// What [`skips_within`] says of it.
    pub skips_within: bool,
}

impl Node {
    /// Its scripts that decide something.
    pub fn questions(&self) -> impl Iterator<Item = &Expr> {
        let own = match &self.kind {
            Kind::Condition(condition) | Kind::Gate { condition, .. } => Some(condition),
            _ => None,
        };
        self.conditions.before().chain(own)
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Expr> {
        let own = match &self.kind {
            Kind::Script(script) | Kind::Set { script, .. } | Kind::Copy { script, .. } => {
                Some(script)
            }
            _ => None,
        };
        self.questions().chain(own).chain(self.conditions.after())
    }

    /// What a built-in node reads through its ports.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let (first, others) = match &self.kind {
            Kind::Again { count: value, .. }
            | Kind::Timeout(value, _)
            | Kind::Delay(value)
            | Kind::Sleep(value)
            | Kind::Loop { queue: value, .. } => (Some(value), &[][..]),
            Kind::Switch { variable, cases, .. } => (Some(variable), &cases[..]),
            Kind::Check { values, .. } => (None, &values[..]),
            _ => (None, &[][..]),
        };
        first.into_iter().chain(others)
    }
}

/// One use of a subtree.
pub struct Use {
    /// Its `name`, or else the tree's ID.
    pub base: String,
    /// Each port with its key or literal, keys first.
    pub arguments: Vec<(String, String)>,
    pub within: Option<usize>,
    /// The tree that has the `<SubTree>`.
    pub caller: String,
    /// Tells it from every other use.
    pub name: String,
}

pub enum Kind {
    /// A root or a `SubTree`, with the keys that start from a literal.
    Tree {
        definition: Rc<Definition>,
        used: Option<usize>,
        arguments: Vec<KeyId>,
    },
    /// One of the user's own, with a value for some of its stub's ports.
    Own {
        stub: usize,
        ports: Vec<(usize, Value)>,
    },
    Series(Series),
    Parallel {
        success: usize,
        failure: usize,
        skipped_succeed: bool,
        format: Format,
    },
    ParallelAll {
        failure: usize,
    },
    /// `IfThenElse` or `WhileDoElse`.
    Choice(&'static str),
    Switch {
        variable: Value,
        cases: Vec<Value>,
        /// The child of each case. One whose case is left out is never chosen.
        given: Vec<usize>,
        format: Format,
    },
    /// With `catch_on_halt`, it has a flag that is set while it tries.
    TryCatch {
        trying: Option<KeyId>,
    },
    Inverter,
    Force(Outcome),
    KeepRunningUntilFailure,
    /// `Repeat` goes on after `Success`, and `Retry` after `Failure`.
    Again {
        after: Outcome,
        count: Value,
        format: Format,
    },
    Timeout(Value, Format),
    Delay(Value),
    RunOnce {
        then_skip: bool,
    },
    /// `Precondition`, `SkipUnlessUpdated` and `WaitValueUpdate`. The first `latches`.
    Gate {
        condition: Expr,
        otherwise: Outcome,
        latches: bool,
    },
    /// Format 3's `BlackboardCheck…`, which compares on every tick.
    Check {
        ty: Type,
        values: [Value; 2],
        otherwise: Outcome,
    },
    Loop {
        item: Type,
        queue: Value,
        value: Option<KeyId>,
        if_empty: Outcome,
    },
    Always(Outcome),
    Sleep(Value),
    Script(Expr),
    /// A `SetBlackboard` of a literal, or with a block that first reads the key which it writes.
    Set {
        to: KeyId,
        script: Expr,
        format: Format,
    },
    /// A `SetBlackboard` from a key, with the assignment that it stands for.
    Copy {
        from: KeyId,
        to: KeyId,
        script: Expr,
        format: Format,
    },
    Condition(Expr),
    Unset(KeyId),
}

/// BehaviorTree.CPP's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    Failure,
    Running,
    Skipped,
}

impl Outcome {
    pub fn opposite(self) -> Self {
        match self {
            Self::Success => Self::Failure,
            Self::Failure => Self::Success,
            other => other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Series {
    /// `Success` for the sequences, and `Failure` for the fallbacks.
    pub goes_on_after: Outcome,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Plain,
    Reactive,
    Async,
    WithMemory,
    /// Format 3's `SequenceStar`, which keeps its place only through a failure, and never yields.
    Star,
}

/// The scripts in a node's `_…` attributes.
#[derive(Default)]
pub struct Conditions {
    pub failure_if: Option<Expr>,
    pub success_if: Option<Expr>,
    pub skip_if: Option<Expr>,
    pub only_while: Option<Expr>,
    pub on_success: Option<Expr>,
    pub on_failure: Option<Expr>,
    pub post: Option<Expr>,
    pub on_halted: Option<Expr>,
}

impl Conditions {
    pub fn asks_at_start(&self) -> bool {
        self.failure_if.is_some() || self.success_if.is_some() || self.skip_if.is_some()
    }

    pub fn before(&self) -> impl Iterator<Item = &Expr> {
        [&self.failure_if, &self.success_if, &self.skip_if, &self.only_while].into_iter().flatten()
    }

    pub fn after(&self) -> impl Iterator<Item = &Expr> {
        [&self.on_success, &self.on_failure, &self.post, &self.on_halted].into_iter().flatten()
    }
}

/// A type that the user is to fill in.
pub struct Placeholder {
    pub name: String,
    pub description: String,
}
