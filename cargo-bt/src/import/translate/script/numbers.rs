//! Makes operands and conditions of numbers. What C++ takes depends on whether it holds one as whole.

use anyhow::Result;

use super::code::{Binding, Code};
use super::{Helper, Scribe};
use crate::import::program::{Expr, Key, Reach, Storage};
use crate::import::report::Difference;
use crate::import::types::{F64, I64, LARGE, Type};

impl Scribe<'_> {
    /// As C++ makes a `double` of a number, which throws for a large whole one.
    pub(super) fn operand(&mut self, expr: &Expr) -> Result<Code> {
        let key = match expr {
            Expr::Choose(parts) => return self.choice(parts, Self::operand),
            Expr::Block(all) if !all.is_empty() => {
                return self.after(&all[..all.len() - 1], &all[all.len() - 1], Self::operand);
            }
            Expr::Key(key) | Expr::Assign(key, _) => Some(self.key(*key)),
            _ => None,
        };
        let value = self.value(expr)?;
        let literal = value.as_literal().and_then(|text| text.parse::<i64>().ok());
        let may_be_large = match (literal, key) {
            (Some(number), _) => number.unsigned_abs() >= LARGE.unsigned_abs(),
            (None, Some(key)) => key.storage != Storage::Double,
            (None, None) => false,
        };
        let is_either = |key: &&Key| key.storage == Storage::Either && key.reach == Reach::Any;
        if let Some(key) = key.filter(|_| value.ty.is_numeric()).filter(is_either) {
            self.refuse_either(key, "throws if it passes 2^53");
        }
        if !may_be_large || !value.ty.has_64_bits() {
            return Ok(value);
        }
        self.throws += 1;
        self.needs.helpers.extend([Helper::Throw, Helper::Whole]);
        Ok(Code::new(format!("cpp::whole({})", value.text), value.ty, Binding::Atom))
    }

    /// As C++ makes a `bool` of a number, which throws for some.
    pub(super) fn condition(&mut self, expr: &Expr) -> Result<Code> {
        match expr {
            Expr::Choose(parts) => return self.choice(parts, Self::condition),
            Expr::Block(all) if !all.is_empty() => {
                return self.after(&all[..all.len() - 1], &all[all.len() - 1], Self::condition);
            }
            _ => {}
        }
        let value = self.value(expr)?;
        if value.ty == Type::Bool
            || matches!(value.as_literal(), Some("0" | "1") if value.ty == I64)
        {
            return Ok(value.cast(&Type::Bool));
        }
        let number = self.number(&value)?.cast(&F64).text;
        let is_whole = match expr {
            Expr::Key(key) | Expr::Assign(key, _) => self.is_whole_as_condition(self.key(*key)),
            _ => self.storage(expr) == Some(Storage::Whole),
        };
        let truth = if is_whole { "exactly::<bool>" } else { "truth" };
        Ok(self.throwing(format!("cpp::{truth}({number})"), Type::Bool))
    }

    /// Whether only 0 and 1 make a `bool` of the key. Of a `double`, all that are not negative do.
    pub(super) fn is_whole_as_condition(&mut self, key: &Key) -> bool {
        if key.storage == Storage::Either && key.reach > Reach::Flag {
            self.refuse_either(key, "takes only 0 and 1 for a condition");
        }
        key.storage == Storage::Whole
    }

    /// As `!` and `?` test a number.
    pub(super) fn is_nonzero(&mut self, expr: &Expr) -> Result<Code> {
        let value = self.operand(expr)?;
        Ok(self.number(&value)?.cast(&Type::Bool))
    }

    fn refuse_either(&mut self, key: &Key, if_whole: &str) {
        let message = format!(
            "`{}` may start whole or real, and only if it is whole BehaviorTree.CPP {if_whole}; give \
             it one first value, at the start of the tree",
            key.name
        );
        self.report.differ(self.place, Difference::FirstValue, message);
    }
}
