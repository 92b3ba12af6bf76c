//! BehaviorTree.CPP's script language.

mod code;
mod parse;
mod rust;

pub use code::{Binding, Code};
pub use parse::parse;
pub use rust::Scribe;

use super::program::KeyId;

#[derive(Clone, Debug)]
pub enum Expr {
    Bool(bool),
    Integer(i64),
    Real(f64),
    Text(String),
    /// A port's literal, which takes the type of what it meets.
    Untyped(String),
    Key(KeyId),
    /// Reads a flag and clears it.
    Take(KeyId),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Complement(Box<Expr>),
    /// The operator is as the script writes it.
    Binary(Box<Expr>, &'static str, Box<Expr>),
    Choose(Box<[Expr; 3]>),
    /// `a += b` is `a = a + b`.
    Assign(KeyId, Box<Expr>),
    /// Statements, of which the last gives the value.
    Block(Vec<Expr>),
}

pub fn is_comparison(operator: &str) -> bool {
    matches!(operator, "==" | "!=" | "<" | ">" | "<=" | ">=")
}

impl Expr {
    pub fn binary(self, operator: &'static str, other: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(other))
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn operands(&self) -> Vec<&Self> {
        match self {
            Self::Not(a) | Self::Negate(a) | Self::Complement(a) | Self::Assign(_, a) => vec![a],
            Self::Binary(a, _, b) => vec![a, b],
            Self::Choose(parts) => parts.iter().collect(),
            Self::Block(statements) => statements.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Visits operands before what uses them, as evaluation does.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Self)) {
        self.operands().into_iter().for_each(|operand| operand.visit(visitor));
        visitor(self);
    }

    pub fn writes(&self) -> bool {
        let mut writes = false;
        self.visit(&mut |expr| writes |= matches!(expr, Self::Assign(..) | Self::Take(_)));
        writes
    }
}
