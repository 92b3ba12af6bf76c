//! The binary operators. A script computes in `double`.

use anyhow::Result;

use super::code::{Binding, Code, Form};
use super::{Helper, Scribe};
use crate::import::program::{Expr, Storage, is_comparison};
use crate::import::report::Difference;
use crate::import::types::{F64, I64, Type};

impl Scribe<'_> {
    pub(super) fn binary(&mut self, left: &Expr, operator: &str, right: &Expr) -> Result<Code> {
        if matches!(operator, "&&" | "||" | "and") {
            let (a, throws) = (self.condition(left)?, self.throws);
            let b = self.condition(right)?;
            // A script evaluates both sides, which shows only if the right one writes or throws.
            let operator = match operator {
                "and" => "&&",
                _ if right.writes() || self.throws > throws => &operator[..1],
                _ => operator,
            };
            return Ok(a.infix(operator, &b, Type::Bool));
        }
        let write = if operator == ".." { Self::value } else { Self::operand };
        let (a, b) = (write(self, left)?, write(self, right)?);
        if is_comparison(operator) {
            return self.compare(&a, operator, &b);
        }
        let texts = [&a, &b].into_iter().filter(|code| code.ty == Type::Text).count();
        if operator == ".." && texts == 0 {
            return Err(self
                .place
                .error("`..` joins two numbers, which gives no value; put `'' ..` first"));
        }
        if operator == ".." || (operator == "+" && texts == 2) {
            return self.join([(a, self.storage(left)), (b, self.storage(right))]);
        }
        let (a, b) = (self.number(&a)?, self.number(&b)?);
        if matches!(operator, "&" | "|" | "^") {
            let bits = self.convert(&a, &I64)?.infix(operator, &self.convert(&b, &I64)?, I64);
            // A real operand may be large, and the result is rounded to a `double`.
            let is_real = [a, b].iter().any(|code| matches!(code.ty, Type::Real(_)));
            return Ok(if is_real { bits.cast(&F64) } else { bits });
        }
        // A sum that cannot pass 2⁵³ needs no `double`.
        let is_step = match (left, right) {
            (Expr::Key(key), Expr::Integer(0 | 1)) => self.key(*key).storage != Storage::Double,
            _ => false,
        };
        if matches!(operator, "+" | "-") && is_step && a.ty == I64 && a.as_literal().is_none() {
            return Ok(a.infix(operator, &b, I64));
        }
        Ok(a.cast(&F64).infix(operator, &b.cast(&F64), F64))
    }

    pub(super) fn real(&mut self, expr: &Expr) -> Result<Code> {
        let value = self.operand(expr)?;
        Ok(self.number(&value)?.cast(&F64))
    }

    fn compare(&mut self, a: &Code, operator: &str, b: &Code) -> Result<Code> {
        let is_equality = matches!(operator, "==" | "!=");
        let like = |code: &Code, other: &Code| {
            let is_own = matches!(other.ty, Type::Placeholder(_)) && code.ty == Type::Text;
            let is_whole = code.ty == I64 && other.ty.is_integer();
            let literal = code.as_literal().filter(|_| is_own || is_whole);
            literal.and_then(|text| Code::literal(text, &other.ty)).unwrap_or_else(|| code.clone())
        };
        let b = like(b, a);
        let a = like(a, &b);
        if a.ty == b.ty && !a.ty.is_numeric() {
            let borrow = |code: &Code| match code.form {
                _ if is_equality || code.ty != Type::Text => code.clone(),
                Form::Literal(_) => code.clone(),
                _ => code.prefixed("&*"),
            };
            return Ok(borrow(&a).compared(operator, &borrow(&b)));
        }
        let (a, b) = (self.parsed(&a, Some(&b))?, self.parsed(&b, Some(&a))?);
        let ty = match a.ty.join(&b.ty) {
            Type::Real(_) => F64,
            _ if a.ty != b.ty && [&a.ty, &b.ty].contains(&&Type::Integer("u64")) => F64,
            ty => ty,
        };
        let (a, b) = (a.cast(&ty), b.cast(&ty));
        Ok(match (&ty, b.text.as_str(), operator) {
            (Type::Bool, "true", "==") | (Type::Bool, "false", "!=") => a,
            (Type::Bool, "false", "==") | (Type::Bool, "true", "!=") => a.opposite(),
            (Type::Real(_), ..) if is_equality => {
                self.needs.helpers.insert(Helper::Same);
                let same = Code::new(
                    format!("cpp::same({}, {})", a.text, b.text),
                    Type::Bool,
                    Binding::Atom,
                );
                if operator == "==" { same } else { same.opposite() }
            }
            // An order holds unless its opposite does, so all four hold of a NaN.
            (Type::Real(_), ..) => {
                a.infix(super::code::opposite(operator), &b, Type::Bool).opposite()
            }
            _ => a.compared(operator, &b),
        })
    }

    fn join(&mut self, parts: [(Code, Option<Storage>); 2]) -> Result<Code> {
        let (mut template, mut arguments) = (String::new(), Vec::new());
        for (part, storage) in parts {
            match (&part.ty, &part.form) {
                (Type::Text, Form::Literal(text)) => {
                    template += &text.replace('{', "{{").replace('}', "}}");
                }
                (_, Form::Joined(theirs, their_arguments)) => {
                    template += theirs;
                    arguments.extend_from_slice(their_arguments);
                }
                (Type::Text, _) => {
                    template += "{}";
                    arguments.push(part.text);
                }
                _ => {
                    let (spec, number) = self.printed(&part, storage)?;
                    template += spec;
                    arguments.push(number);
                }
            }
        }
        if arguments.iter().any(|argument| argument.contains('\n')) {
            return Err(self.place.error("a text is joined from an assignment; assign before it"));
        }
        self.needs.makes_text.get_or_insert_with(|| self.place.clone());
        let all: Vec<_> = [format!("{template:?}")].into_iter().chain(arguments.clone()).collect();
        let text = format!("format!({})", all.join(", "));
        Ok(Code {
            text,
            ty: Type::Text,
            binding: Binding::Atom,
            form: Form::Joined(template, arguments),
        })
    }

    /// The format and the argument that print a number as C++ does: a `double` has six decimals.
    pub(super) fn printed(
        &mut self,
        number: &Code,
        storage: Option<Storage>,
    ) -> Result<(&'static str, String)> {
        let number = self.number(number)?;
        if storage == Some(Storage::Either) {
            let message = format!(
                "BehaviorTree.CPP prints `{}` with six decimals or none, by which value it had first; \
                 give it one first value, at the start of the tree",
                self.described(&number)
            );
            self.report.differ(self.place, Difference::FirstValue, message);
        }
        Ok(match (storage, &number.ty) {
            (Some(Storage::Double), _) | (Some(Storage::Either), Type::Real(_)) => {
                ("{:.6}", number.cast(&F64).text)
            }
            (_, Type::Bool) => ("{}", number.cast(&I64).text),
            _ => ("{}", number.text),
        })
    }
}
