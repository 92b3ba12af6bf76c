//! A Rust expression with its type, and the conversions between types.

use crate::import::program::KeyId;
use crate::import::types::{F64, I64, Type};

/// How tightly an expression holds together in Rust, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// Blocks, `if` and `as`.
    Loose,
    Or,
    And,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Sum,
    Product,
    Prefix,
    Atom,
}

#[derive(Clone)]
pub struct Code {
    pub text: String,
    pub ty: Type,
    pub binding: Binding,
    pub form: Form,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    /// As a port would write it.
    Literal(String),
    /// A key's value, which must be cloned to be kept.
    Key(KeyId),
    /// An `if`, which can follow an `else`.
    Choice,
    /// A `bool`, with the text of its opposite.
    Opposed(String, Binding),
    /// A `format!`, with its template and arguments.
    Joined(String, Vec<String>),
    Computed,
}

impl Code {
    pub fn new(text: String, ty: Type, binding: Binding) -> Self {
        Self { text, ty, binding, form: Form::Computed }
    }

    /// A literal of text is a `&str`, until it is [owned](Self::owned).
    pub fn literal(literal: &str, ty: &Type) -> Option<Self> {
        let text = match ty {
            Type::Text => format!("{literal:?}"),
            Type::Placeholder(name) => format!("<{name} as FromText>::from_text({literal:?})"),
            // Without a suffix, Rust may take it for an `i32`.
            Type::Integer(name) if Type::Integer("i32").literal(literal).is_none() => {
                format!("{}_{name}", ty.literal(literal)?)
            }
            _ => ty.literal(literal)?,
        };
        let binding = if text.starts_with('-') { Binding::Prefix } else { Binding::Atom };
        Some(Self { text, ty: ty.clone(), binding, form: Form::Literal(literal.to_owned()) })
    }

    pub fn as_literal(&self) -> Option<&str> {
        if let Form::Literal(literal) = &self.form { Some(literal) } else { None }
    }

    pub fn at_least(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn prefixed(&self, operator: &str) -> Self {
        let text = format!("{operator}{}", self.at_least(Binding::Atom));
        Self::new(text, self.ty.clone(), Binding::Prefix)
    }

    pub fn infix(&self, operator: &str, right: &Self, ty: Type) -> Self {
        use Binding::{And, BitAnd, BitOr, BitXor, Comparison, Or, Prefix, Product, Sum};
        // Mixed bit operators get brackets, as the two languages rank them differently.
        let (binding, left_needs, right_needs) = match operator {
            "||" => (Or, Or, Or),
            "&&" => (And, And, And),
            "|" => (BitOr, Prefix, Prefix),
            "^" => (BitXor, Prefix, Prefix),
            "&" => (BitAnd, Prefix, Prefix),
            "+" | "-" => (Sum, Sum, Product),
            "*" | "/" => (Product, Product, Prefix),
            _ => (Comparison, Sum, Sum),
        };
        let (left, right) = (self.at_least(left_needs), right.at_least(right_needs));
        Self::new(format!("{left} {operator} {right}"), ty, binding)
    }

    /// A comparison whose opposite has the opposite operator.
    pub fn compared(&self, operator: &str, right: &Self) -> Self {
        let other = self.infix(opposite(operator), right, Type::Bool);
        Self {
            form: Form::Opposed(other.text, other.binding),
            ..self.infix(operator, right, Type::Bool)
        }
    }

    pub fn opposite(&self) -> Self {
        let other = match &self.form {
            Form::Opposed(text, binding) => Self::new(text.clone(), Type::Bool, *binding),
            _ => self.prefixed("!"),
        };
        Self { form: Form::Opposed(self.text.clone(), self.binding), ..other }
    }

    /// A value that can be stored.
    pub fn owned(&self) -> String {
        match self.form {
            Form::Literal(_) if self.ty == Type::Text => format!("Text::from({})", self.text),
            Form::Key(_) if !self.ty.is_copy() => format!("{}.clone()", self.text),
            _ => self.text.clone(),
        }
    }

    /// Whether `to` has every number of this type.
    pub fn widens_to(&self, to: &Type) -> bool {
        let is_small = self.ty.is_integer() && !self.ty.has_64_bits();
        self.ty == Type::Bool
            || self.ty == *to
            || (is_small && [I64, F64].contains(to))
            || (self.ty == Type::Real("f32") && *to == F64)
    }

    /// The number as another kind of number, cut to fit.
    pub fn cast(&self, to: &Type) -> Self {
        if self.ty == *to {
            return self.clone();
        }
        if let Some(literal) =
            self.as_literal().filter(|text| to.holds(text)).and_then(|text| Self::literal(text, to))
        {
            return literal;
        }
        if *to == Type::Bool {
            let zero = if matches!(self.ty, Type::Real(_)) { "0.0" } else { "0" };
            return self.compared("!=", &Self::new(zero.into(), self.ty.clone(), Binding::Atom));
        }
        if self.widens_to(to) {
            return Self::new(format!("{to}::from({})", self.text), to.clone(), Binding::Atom);
        }
        let text = match self.as_literal() {
            Some(_) => format!("{}_{} as {to}", self.text.trim_end_matches("_i64"), self.ty),
            None => format!("{} as {to}", self.at_least(Binding::Prefix)),
        };
        Self::new(text, to.clone(), Binding::Loose)
    }
}

pub fn opposite(comparison: &str) -> &'static str {
    match comparison {
        "==" => "!=",
        "!=" => "==",
        "<" => ">=",
        ">" => "<=",
        "<=" => ">",
        _ => "<",
    }
}
