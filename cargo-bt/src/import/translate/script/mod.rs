//! Writes scripts as Rust closures over the context `c`.

mod code;
mod numbers;
mod operators;
mod values;

use anyhow::Result;

use super::needs::{Helper, Needs};
use crate::import::program::{Expr, Home, Key, KeyId, Program, Storage};
use crate::import::report::{Place, Report};
use crate::import::types::{F64, I64, LARGE, Type};
use code::Form;
pub use code::{Binding, Code};

/// rustfmt takes twice as long with each level of brackets, so deeper code is kept from it.
const MAX_FORMATTED_DEPTH: usize = 6;

/// Writes an expression as a value, an operand or a condition.
type Write<'a> = fn(&mut Scribe<'a>, &Expr) -> Result<Code>;

/// Writes one closure.
pub struct Scribe<'a> {
    program: &'a Program,
    place: &'a Place,
    report: &'a mut Report,
    needs: &'a mut Needs,
    pub uses_context: bool,
    /// How many of the things written so far may throw.
    throws: usize,
}

impl<'a> Scribe<'a> {
    pub fn new(
        program: &'a Program,
        place: &'a Place,
        report: &'a mut Report,
        needs: &'a mut Needs,
    ) -> Self {
        Self { program, place, report, needs, uses_context: false, throws: 0 }
    }

    pub fn closure(&self, body: &str) -> String {
        format!("|{}| {body}", if self.uses_context { "c" } else { "_" })
    }

    /// A closure that gives whether `condition` holds.
    pub fn question(&mut self, condition: &Expr) -> Result<String> {
        let body = self.condition(condition)?.text;
        let context = if condition.writes() { "&mut Context" } else { "&Context" };
        Ok(self.shallow(&format!("(c: {context}) -> bool"), &body))
    }

    /// A closure that runs the statements, and then gives a `Status` or nothing.
    pub fn procedure(&mut self, statements: &[String], status: Option<&str>) -> String {
        let body = match (statements, status) {
            ([], result) => result.unwrap_or("()").to_owned(),
            ([only], None) if !only.starts_with("let ") => only.clone(),
            _ => block(statements, status),
        };
        self.shallow(
            if status.is_some() { "(c: &mut Context) -> Status" } else { "(c: &mut Context)" },
            &body,
        )
    }

    fn shallow(&mut self, signature: &str, body: &str) -> String {
        let depths = body.chars().scan(0_usize, |depth, c| {
            *depth = match c {
                '(' | '{' => *depth + 1,
                ')' | '}' => depth.saturating_sub(1),
                _ => *depth,
            };
            Some(*depth)
        });
        if depths.max() <= Some(MAX_FORMATTED_DEPTH) {
            return self.closure(body);
        }
        let functions = &mut self.needs.functions;
        functions.push(format!("{signature} {}", block(&[], Some(body))));
        format!("|c| script_{}(c)", functions.len())
    }

    pub fn statements(&mut self, expr: &Expr) -> Result<Vec<String>> {
        Ok(match expr {
            Expr::Exists(id) => {
                let key = self.key(*id);
                if key.is_on_port || key.home == Home::Plain {
                    return Ok(Vec::new());
                }
                vec![format!("let _ = &{}", self.read(*id).text)]
            }
            Expr::Assign(key, value) => {
                let value = match &**value {
                    Expr::Untyped(text) => self.literal(text, &Type::Text)?,
                    value if self.key(*key).storage == Storage::Double => self.operand(value)?,
                    value => self.value(value)?,
                };
                self.store(*key, &value)?
            }
            Expr::Block(all) => all
                .iter()
                .map(|statement| self.statements(statement))
                .collect::<Result<Vec<_>>>()?
                .concat(),
            Expr::Choose(parts) if expr.writes() => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.is_nonzero(condition)?.at_least(Binding::Or);
                let [then, otherwise] = [self.statements(then)?, self.statements(otherwise)?];
                vec![format!(
                    "if {condition} {} else {}",
                    block(&then, None),
                    block(&otherwise, None)
                )]
            }
            _ => {
                let throws = self.throws;
                let value = self.value(expr)?;
                let matters = expr.writes() || self.throws > throws;
                matters
                    .then(|| format!("let _ = &{}", value.at_least(Binding::Atom)))
                    .into_iter()
                    .collect()
            }
        })
    }

    /// The statements that write a key.
    pub fn store(&mut self, id: KeyId, value: &Code) -> Result<Vec<String>> {
        let (key, field) = (self.key(id), self.field(id));
        if matches!(key.ty, Type::Queue(_)) && value.as_literal().is_none() {
            return Err(self.place.error(format!(
                "in BehaviorTree.CPP `{}` then shares its queue with another key; use one key for both",
                key.name
            )));
        }
        let owned = match value.as_literal().filter(|text| key.ty.holds(text)) {
            Some(text) if value.ty == Type::Text || key.ty.is_numeric() => key.ty.literal(text),
            _ => None,
        };
        let owned = owned.map_or_else(|| self.convert(value, &key.ty).map(|it| it.owned()), Ok)?;
        let update = ["+", "-", "*", "/"].into_iter().find_map(|operator| {
            let operand = owned.strip_prefix(&format!("{field} {operator} "))?;
            (!operand.contains(' ')).then(|| format!("{field} {operator}= {operand}"))
        });
        Ok(vec![match update {
            _ if key.is_tracked() => format!("*{field} = Some({owned})"),
            _ if key.home == Home::Optional => format!("{field} = Some({owned})"),
            Some(update) => update,
            None => format!("{field} = {owned}"),
        }])
    }

    pub fn unset(&mut self, id: KeyId) -> String {
        let field = self.field(id);
        if self.key(id).is_tracked() {
            format!("*{field}.quietly() = None")
        } else {
            format!("{field} = None")
        }
    }

    fn key(&self, id: KeyId) -> &'a Key {
        &self.program.keys[id]
    }

    pub fn field(&mut self, key: KeyId) -> String {
        self.uses_context = true;
        self.needs.keys.insert(key);
        format!("c.{}", self.key(key).field)
    }

    /// A call of a helper that may throw.
    fn throwing(&mut self, text: String, ty: Type) -> Code {
        self.throws += 1;
        self.needs.helpers.extend([Helper::Throw, Helper::Number]);
        Code::new(text, ty, Binding::Atom)
    }

    /// A key's value. It throws if there is none.
    pub fn read(&mut self, id: KeyId) -> Code {
        let key = self.key(id);
        if let Some(argument) = key.fixed() {
            let ty = argument.number.as_deref().map_or(Type::Text, Type::guess);
            if let Some(literal) = Code::literal(argument.text(), &ty) {
                return literal;
            }
        }
        let text = match key.home {
            Home::Constant => key.name.clone(),
            Home::Plain => self.field(id),
            Home::Optional => {
                self.throws += 1;
                self.needs.helpers.insert(Helper::Throw);
                format!("read!({})", self.field(id))
            }
        };
        Code { text, ty: key.ty.clone(), binding: Binding::Atom, form: Form::Key(id) }
    }

    /// A closure that gives whether `condition` does not hold.
    pub fn opposite_question(&mut self, condition: &Expr) -> Result<String> {
        self.question(&Expr::Fails(Box::new(condition.clone())))
    }

    fn storage(&self, expr: &Expr) -> Option<Storage> {
        expr.storage(&|key| Some(self.key(key).storage))
    }

    fn value(&mut self, expr: &Expr) -> Result<Code> {
        match expr {
            Expr::Bool(value) => self.literal(&value.to_string(), &Type::Bool),
            Expr::Exists(_) => self.literal("true", &Type::Bool),
            Expr::Integer(value) => self.literal(&value.to_string(), &I64),
            Expr::Real(value) => self.literal(&format!("{value:?}"), &F64),
            Expr::Text(text) | Expr::Untyped(text) => self.literal(text, &Type::Text),
            Expr::Key(key) => Ok(self.read(*key)),
            Expr::TakeUpdate(key, watcher) => {
                let text = format!("{}.take_update({watcher})", self.field(*key));
                Ok(Code::new(text, Type::Bool, Binding::Atom))
            }
            Expr::Not(operand) => Ok(self.is_nonzero(operand)?.opposite()),
            Expr::Fails(operand) => Ok(self.condition(operand)?.opposite()),
            Expr::Negate(operand) => match **operand {
                Expr::Integer(value @ ..LARGE) => self.value(&Expr::Integer(-value)),
                Expr::Real(value) => self.value(&Expr::Real(-value)),
                _ => Ok(self.real(operand)?.prefixed("-")),
            },
            Expr::Complement(operand) => {
                let operand = self.operand(operand)?;
                Ok(match operand.ty {
                    Type::Real(_) => {
                        self.throwing(format!("cpp::complement({})", operand.cast(&F64).text), F64)
                    }
                    _ => self.number(&operand)?.cast(&I64).prefixed("!"),
                })
            }
            Expr::Binary(left, operator, right) => self.binary(left, operator, right),
            Expr::Choose(parts) => self.choice(parts, Self::value),
            Expr::Assign(key, _) => {
                self.after(std::slice::from_ref(expr), &Expr::Key(*key), Self::value)
            }
            Expr::Block(all) => match all.split_last() {
                Some((last, earlier)) => self.after(earlier, last, Self::value),
                None => self.value(&Expr::Bool(true)),
            },
        }
    }

    fn choice(
        &mut self,
        [condition, then, otherwise]: &[Expr; 3],
        write: Write<'a>,
    ) -> Result<Code> {
        let condition = self.is_nonzero(condition)?.at_least(Binding::Or);
        let [then, otherwise] = [write(self, then)?, write(self, otherwise)?];
        let ty = then.ty.join(&otherwise.ty);
        let [then, otherwise] = [self.convert(&then, &ty)?, self.convert(&otherwise, &ty)?];
        let otherwise = match otherwise.form {
            Form::Choice => otherwise.text,
            _ => format!("{{ {} }}", otherwise.owned()),
        };
        let text = format!("if {condition} {{ {} }} else {otherwise}", then.owned());
        Ok(Code { text, ty, binding: Binding::Loose, form: Form::Choice })
    }

    fn after(&mut self, earlier: &[Expr], last: &Expr, write: Write<'a>) -> Result<Code> {
        let statements = earlier.iter().map(|statement| self.statements(statement));
        let statements = statements.collect::<Result<Vec<_>>>()?.concat();
        let value = write(self, last)?;
        if statements.is_empty() {
            return Ok(value);
        }
        Ok(Code::new(block(&statements, Some(&value.owned())), value.ty, Binding::Loose))
    }

    fn literal(&self, text: &str, ty: &Type) -> Result<Code> {
        Code::literal(text, ty).ok_or_else(|| self.place.error(format!("`{text}` is no `{ty}`")))
    }
}

pub fn block(statements: &[String], result: Option<&str>) -> String {
    let ended = statements.iter().map(|statement| {
        if statement.starts_with("if ") { statement.clone() } else { format!("{statement};") }
    });
    let lines: Vec<_> = ended.chain(result.map(str::to_owned)).collect();
    if lines.is_empty() {
        return "{}".into();
    }
    format!("{{\n    {}\n}}", lines.join("\n").replace('\n', "\n    "))
}
