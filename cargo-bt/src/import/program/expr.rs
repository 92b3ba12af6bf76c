//! BehaviorTree.CPP's script language.

use super::keys::{KeyId, Storage};

#[derive(Clone, Debug)]
pub enum Expr {
    Bool(bool),
    Integer(i64),
    Real(f64),
    Text(String),
    /// A port's literal, which takes the type of what it meets.
    Untyped(String),
    Key(KeyId),
    /// Throws unless the key has an entry, as `=` does before it assigns.
    Exists(KeyId),
    /// Whether the key was written since its watcher with this number last asked.
    TakeUpdate(KeyId, u32),
    Not(Box<Expr>),
    /// The opposite of a condition, which no script spells: `!` takes numbers that a condition does not.
    Fails(Box<Expr>),
    Negate(Box<Expr>),
    Complement(Box<Expr>),
    /// The operator is as the script writes it, or `and` between the links of `a < b < c`.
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

    /// Whether counting by it would take millennia to reach 2⁵³.
    pub fn is_step(&self) -> bool {
        matches!(self, Self::Integer(..=100))
    }

    pub fn operands(&self) -> Vec<&Self> {
        match self {
            Self::Not(a)
            | Self::Fails(a)
            | Self::Negate(a)
            | Self::Complement(a)
            | Self::Assign(_, a) => vec![a],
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

    pub fn reads(&self, visitor: &mut impl FnMut(KeyId)) {
        self.visit(&mut |expr| {
            if let Self::Key(key) = expr {
                visitor(*key);
            }
        });
    }

    pub fn mentions(&self, key: KeyId) -> bool {
        let mut mentions = false;
        self.reads(&mut |read| mentions |= read == key);
        mentions
    }

    pub fn assignments<'a>(&'a self, visitor: &mut impl FnMut(KeyId, &'a Self)) {
        self.visit(&mut |expr| {
            if let Self::Assign(key, value) = expr {
                visitor(*key, value);
            }
        });
    }

    /// How its value is held, if that is a number. Whatever a script computes is a `double`.
    pub fn storage(&self, of_key: &impl Fn(KeyId) -> Option<Storage>) -> Option<Storage> {
        match self {
            Self::Integer(_) => Some(Storage::Whole),
            Self::Text(_) | Self::Untyped(_) | Self::Exists(_) => None,
            Self::Key(key) | Self::Assign(key, _) => of_key(*key),
            Self::Choose(parts) => {
                parts[1..].iter().filter_map(|part| part.storage(of_key)).reduce(Storage::join)
            }
            Self::Block(all) => all.last()?.storage(of_key),
            _ => Some(Storage::Double),
        }
    }

    pub fn writes(&self) -> bool {
        let mut writes = false;
        self.visit(&mut |expr| writes |= matches!(expr, Self::Assign(..) | Self::TakeUpdate(..)));
        writes
    }
}
