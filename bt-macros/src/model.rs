//! A tree that is known to be well formed.

use std::time::Duration;

use bt_syntax::catalog::Kind;
use bt_syntax::parse::Arm;
use bt_syntax::snippet::Snippet;
use proc_macro2::{Span, TokenStream};

pub struct Node {
    pub kind: Kind,
    pub span: Span,
    pub rule: Rule,
    /// As many as the kind takes.
    pub children: Vec<Node>,
    pub arm: Option<Arm>,
    pub label: String,
    /// The arguments as an outline shows them.
    pub caption: String,
}

/// What a node's arguments say.
pub enum Rule {
    /// The kind takes none.
    Plain,
    Reactive {
        halt_first: bool,
    },
    Parallel {
        success: Option<Threshold>,
        failure: Option<Threshold>,
    },
    ParallelAll {
        failure: Option<Threshold>,
    },
    /// `has_every_arm` is false after an error, when rustc must not ask for the missing cases.
    Switch {
        selector: Snippet,
        has_every_arm: bool,
    },
    Loop(Count),
    Timed(Time),
    Scope {
        enter: Option<Snippet>,
        exit: Option<Snippet>,
    },
    Action {
        work: Operand,
        on_halted: Option<Snippet>,
    },
    Async {
        make: Snippet,
        on_halted: Option<Snippet>,
    },
    Condition(Operand),
    Probe(Snippet),
    SubTree {
        tree: Value,
        lens: Option<Snippet>,
    },
    Control(Value),
    Decorator(Value),
}

pub enum Operand {
    /// A closure, or in a named tree a function.
    Function(Snippet),
    Value(Value),
}

pub struct Value {
    /// `_` where an anonymous tree leaves it to inference.
    pub ty: TokenStream,
    pub expression: TokenStream,
    pub span: Span,
}

pub enum Threshold {
    Literal(u8),
    Constant(Snippet),
}

pub enum Count {
    Forever,
    Literal(u32),
    Constant(Snippet),
    Runtime(Snippet),
}

pub enum Time {
    Literal(Duration, Snippet),
    Constant(Snippet),
    Runtime(Snippet),
}

impl Node {
    /// Takes the place of a node that has a mistake, so that the rest is still checked.
    pub fn stand_in(span: Span, mut children: Vec<Self>) -> Self {
        let kind = if children.is_empty() { Kind::AlwaysFailure } else { Kind::Sequence };
        if children.len() == 1 {
            children.push(Self::stand_in(span, Vec::new()));
        }
        let (label, caption) = (String::new(), String::new());
        Self { kind, span, rule: Rule::Plain, children, arm: None, label, caption }
    }
}
