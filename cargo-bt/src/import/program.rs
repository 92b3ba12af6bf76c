//! The trees as BehaviorTree.CPP would build them: each subtree in place, each key resolved.

use std::rc::Rc;

use super::report::Place;
use super::script::Expr;
use super::source::{Definition, Direction, PortModel};
use super::types::Type;

#[derive(Default)]
pub struct Program {
    /// One [`Kind::Tree`] for each tree that no other uses.
    pub roots: Vec<Node>,
    pub keys: Vec<Key>,
    pub stubs: Vec<Stub>,
    pub placeholders: Vec<Placeholder>,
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
}

pub enum Kind {
    /// A root or a `SubTree`, with the keys that start from a literal.
    Tree {
        definition: Rc<Definition>,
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
    },
    ParallelAll {
        failure: usize,
    },
    /// `IfThenElse` or `WhileDoElse`.
    Choice(&'static str),
    Switch {
        variable: Value,
        cases: Vec<Value>,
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
    },
    Timeout(Value),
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
        condition: Expr,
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Plain,
    Reactive,
    Async,
    WithMemory,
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
    pub fn before(&self) -> impl Iterator<Item = &Expr> {
        [&self.failure_if, &self.success_if, &self.skip_if, &self.only_while].into_iter().flatten()
    }

    pub fn after(&self) -> impl Iterator<Item = &Expr> {
        [&self.on_success, &self.on_failure, &self.post, &self.on_halted].into_iter().flatten()
    }
}

/// What a port is given.
#[derive(Clone, Debug)]
pub enum Value {
    Key(KeyId),
    Literal(String),
}

impl Value {
    pub fn to_expr(&self) -> Expr {
        match self {
            Self::Key(key) => Expr::Key(*key),
            Self::Literal(text) => Expr::Untyped(text.clone()),
        }
    }
}

/// An index into [`Program::keys`].
pub type KeyId = usize;

/// An entry of the root's blackboard or of a subtree's.
pub struct Key {
    pub name: String,
    pub origin: Origin,
    /// The literal that a `SubTree` gives it.
    pub initial: Option<String>,
    pub is_written: bool,
    pub is_on_port: bool,
    /// A script or a built-in node needs its value, so its field is no `Option`.
    pub is_required: bool,
    /// The flags that a write sets.
    pub watchers: Vec<KeyId>,
    pub ty: Type,
    pub field: String,
}

pub enum Origin {
    Root,
    /// The subtree's name, numbered from its second use on.
    Subtree(String),
    /// No key of the XML, but state that a built-in node needs. This says what it means.
    Flag(String),
}

impl Key {
    /// A subtree's literal argument that nothing changes is written where it is used.
    pub fn constant(&self) -> Option<&str> {
        self.initial.as_deref().filter(|_| !self.is_written && self.watchers.is_empty())
    }

    /// Enumerators are registered in C++, so only their look gives them away.
    pub fn is_enumerator(&self) -> bool {
        let is_used_as_key = self.is_written || self.is_on_port || self.initial.is_some();
        !is_used_as_key && looks_like_enumerator(&self.name)
    }

    pub fn has_field(&self) -> bool {
        self.constant().is_none() && !self.is_enumerator()
    }
}

pub fn looks_like_enumerator(name: &str) -> bool {
    name.len() > 1
        && name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
}

/// One of the user's own nodes.
pub struct Stub {
    pub id: String,
    pub name: String,
    pub description: String,
    pub is_declared_condition: bool,
    /// One ID may be used with different numbers of children.
    pub shapes: Vec<Shape>,
    pub ports: Vec<Port>,
}

impl Stub {
    /// A `Condition` cannot write, so one with outputs becomes an `Action`.
    pub fn is_condition(&self) -> bool {
        self.is_declared_condition && self.ports.iter().all(|p| p.direction() == Direction::Input)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Leaf,
    Decorator,
    Control,
}

impl Shape {
    pub fn with_children(count: usize) -> Self {
        match count {
            0 => Self::Leaf,
            1 => Self::Decorator,
            _ => Self::Control,
        }
    }
}

pub struct Port {
    pub model: PortModel,
    pub field: String,
    pub uses: Vec<(Value, Place)>,
    pub takes_literals: bool,
    /// `None` if its uses differ, which makes the stub generic.
    pub ty: Option<Type>,
}

impl Port {
    pub fn direction(&self) -> Direction {
        let guess = if self.takes_literals { Direction::Input } else { Direction::InOut };
        self.model.direction.unwrap_or(guess)
    }

    /// The model's default, if that is no key. Models often quote a text.
    pub fn literal_default(&self) -> Option<&str> {
        let default = self.model.default.as_deref().filter(|text| !text.starts_with('{'))?;
        let unquoted = default.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        (self.direction() != Direction::Output).then_some(unquoted.unwrap_or(default))
    }
}

/// A type that the user is to fill in.
pub struct Placeholder {
    pub name: String,
    pub description: String,
}
