//! Writes scripts as Rust closures over the context `c`.

use anyhow::Result;

use super::code::{Binding, Code, Form};
use super::{Expr, is_comparison};
use crate::import::program::{Key, KeyId};
use crate::import::report::{Place, Report};
use crate::import::translate::{Helper, Needs};
use crate::import::types::{F64, I64, Type};

/// Writes one closure.
pub struct Scribe<'a> {
    pub keys: &'a [Key],
    pub place: &'a Place,
    pub report: &'a mut Report,
    pub needs: &'a mut Needs,
    pub uses_context: bool,
}

impl Scribe<'_> {
    pub fn closure(&self, body: &str) -> String {
        format!("|{}| {body}", if self.uses_context { "c" } else { "_" })
    }

    /// A closure that runs the statements, and then gives `result` or nothing.
    pub fn procedure(&self, statements: &[String], result: Option<&str>) -> String {
        self.closure(&match (statements, result) {
            ([], result) => result.unwrap_or("()").to_owned(),
            ([only], None) => only.clone(),
            _ => block(statements, result),
        })
    }

    pub fn statements(&mut self, expr: &Expr) -> Result<Vec<String>> {
        Ok(match expr {
            _ if !expr.writes() => Vec::new(),
            Expr::Assign(key, value) => {
                let value = self.value(value)?;
                self.store(*key, &value)?
            }
            Expr::Choose(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.condition(condition)?.at_least(Binding::Or);
                let [then, otherwise] = [self.statements(then)?, self.statements(otherwise)?];
                vec![format!(
                    "if {condition} {} else {}",
                    block(&then, None),
                    block(&otherwise, None)
                )]
            }
            // Even `&&` and `||` evaluate both sides.
            _ => {
                let each = expr.operands().into_iter().map(|operand| self.statements(operand));
                each.collect::<Result<Vec<_>>>()?.concat()
            }
        })
    }

    /// The statements that write a key.
    pub fn store(&mut self, key: KeyId, value: &Code) -> Result<Vec<String>> {
        let (key, field) = (&self.keys[key], self.field(key));
        let value = self.convert(value, &key.ty)?;
        let owned = value.as_literal().and_then(|text| key.ty.literal(text));
        let owned = owned.unwrap_or_else(|| value.owned());
        let update = ["+", "-", "*", "/"].into_iter().find_map(|operator| {
            let operand = owned.strip_prefix(&format!("{field} {operator} "))?;
            (!operand.contains(' ')).then(|| format!("{field} {operator}= {operand}"))
        });
        let mut statements = vec![match update {
            _ if !key.is_required => format!("{field} = Some({owned})"),
            Some(update) => update,
            None => format!("{field} = {owned}"),
        }];
        statements.extend(key.watchers.iter().map(|flag| format!("{} = true", self.field(*flag))));
        Ok(statements)
    }

    pub fn field(&mut self, key: KeyId) -> String {
        self.uses_context = true;
        format!("c.{}", self.keys[key].field)
    }

    pub fn condition(&mut self, expr: &Expr) -> Result<Code> {
        let value = self.value(expr)?;
        Ok(self.number(&value)?.cast(&Type::Bool).0)
    }

    pub fn convert(&mut self, value: &Code, to: &Type) -> Result<Code> {
        if value.ty == *to {
            return Ok(value.clone());
        }
        if let Some(literal) = value.as_literal().and_then(|text| Code::literal(text, to)) {
            return Ok(literal);
        }
        if *to == Type::Duration {
            let millis = self.convert(value, &Type::Integer("u64"))?.text;
            return Ok(Code::new(
                format!("Duration::from_millis({millis})"),
                Type::Duration,
                Binding::Atom,
            ));
        }
        if !to.is_numeric() {
            let (text, from) = (value.text.trim_start_matches("c."), &value.ty);
            return Err(self.place.error(format!(
                "`{text}` is `{from}`, where `{to}` is needed; give each key values of one type"
            )));
        }
        let (value, may_lose) = self.number(value)?.cast(to);
        if may_lose {
            let warning =
                format!("what does not fit `{to}` is cut to fit; BehaviorTree.CPP throws");
            self.report.warn(self.place, warning);
        }
        Ok(value)
    }

    pub fn value(&mut self, expr: &Expr) -> Result<Code> {
        match expr {
            Expr::Bool(value) => self.literal(&value.to_string(), &Type::Bool),
            Expr::Integer(value) => self.literal(&value.to_string(), &I64),
            Expr::Real(value) => self.literal(&format!("{value:?}"), &F64),
            Expr::Text(text) => self.literal(text, &Type::Text),
            Expr::Untyped(text) => self.literal(text, &Type::guess(text)),
            Expr::Key(key) => self.key(*key),
            Expr::Take(flag) => {
                let text = format!("core::mem::take(&mut {})", self.field(*flag));
                Ok(Code::new(text, Type::Bool, Binding::Atom))
            }
            Expr::Not(operand) => self.not(operand),
            Expr::Negate(operand) => {
                let operand = self.value(operand)?;
                let operand = self.number(&operand)?;
                Ok(operand.cast(&operand.ty.join(&I64)).0.prefixed("-"))
            }
            Expr::Complement(operand) => {
                let operand = self.value(operand)?;
                Ok(self.convert(&operand, &I64)?.prefixed("!"))
            }
            Expr::Binary(left, operator, right) => self.binary(left, operator, right),
            Expr::Choose(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.condition(condition)?.at_least(Binding::Or);
                let [then, otherwise] = [self.value(then)?, self.value(otherwise)?];
                let ty = then.ty.join(&otherwise.ty);
                let [then, otherwise] = [self.convert(&then, &ty)?, self.convert(&otherwise, &ty)?];
                let [then, otherwise] = [then.owned(), otherwise.owned()];
                let text = format!("if {condition} {{ {then} }} else {{ {otherwise} }}");
                Ok(Code::new(text, ty, Binding::Loose))
            }
            Expr::Assign(key, _) => self.after(std::slice::from_ref(expr), &Expr::Key(*key)),
            Expr::Block(all) => match all.split_last() {
                Some((last, earlier)) => self.after(earlier, last),
                None => self.value(&Expr::Bool(true)),
            },
        }
    }

    fn after(&mut self, earlier: &[Expr], last: &Expr) -> Result<Code> {
        let statements = self.statements(&Expr::Block(earlier.to_vec()))?;
        let value = self.value(last)?;
        Ok(Code::new(block(&statements, Some(&value.owned())), value.ty, Binding::Loose))
    }

    fn literal(&self, text: &str, ty: &Type) -> Result<Code> {
        Code::literal(text, ty).ok_or_else(|| self.place.error(format!("`{text}` is no `{ty}`")))
    }

    fn key(&mut self, id: KeyId) -> Result<Code> {
        let key = &self.keys[id];
        if let Some(literal) = key.constant() {
            return self.literal(literal, &key.ty);
        }
        if key.is_enumerator() {
            return Ok(self.enumerator(&key.name));
        }
        Ok(Code {
            text: self.field(id),
            ty: key.ty.clone(),
            binding: Binding::Atom,
            form: Form::Field,
        })
    }

    pub fn enumerator(&mut self, name: &str) -> Code {
        if self.needs.enumerators.insert(name.to_owned()) {
            let warning = format!(
                "`{name}` is taken for an enumerator that C++ registers; give it its value in types.rs"
            );
            self.report.warn(self.place, warning);
        }
        Code::new(name.to_owned(), I64, Binding::Atom)
    }

    fn not(&mut self, operand: &Expr) -> Result<Code> {
        match operand {
            Expr::Bool(value) => self.value(&Expr::Bool(!value)),
            Expr::Not(twice) => self.condition(twice),
            Expr::Binary(left, "==", right) => self.binary(left, "!=", right),
            Expr::Binary(left, "!=", right) => self.binary(left, "==", right),
            _ => Ok(self.condition(operand)?.prefixed("!")),
        }
    }

    /// The value as some kind of number.
    fn number(&mut self, value: &Code) -> Result<Code> {
        let text = value.text.trim_start_matches("c.");
        match (&value.ty, value.as_literal()) {
            (ty, _) if ty.is_numeric() => Ok(value.clone()),
            (_, Some(literal)) if Type::guess(literal).is_numeric() => {
                self.literal(literal, &Type::guess(literal))
            }
            (Type::Text, None) => {
                let warning = format!(
                    "the text `{text}` is read as a number, or else as NaN; BehaviorTree.CPP may throw"
                );
                self.report.warn(self.place, warning);
                self.needs.helpers.insert(Helper::Number);
                Ok(Code::new(
                    format!("number(&{})", value.at_least(Binding::Atom)),
                    F64,
                    Binding::Atom,
                ))
            }
            (Type::Duration, _) => {
                let text = format!("{}.as_millis() as i64", value.at_least(Binding::Atom));
                Ok(Code::new(text, I64, Binding::Loose))
            }
            (ty, _) => Err(self.place.error(format!(
                "`{text}` is `{ty}`, where a number is needed; give each key values of one type"
            ))),
        }
    }

    fn binary(&mut self, left: &Expr, operator: &str, right: &Expr) -> Result<Code> {
        if matches!(operator, "&&" | "||") {
            // A script evaluates both sides, which shows only if the right one writes.
            let operator = if right.writes() { &operator[..1] } else { operator };
            return Ok(self.condition(left)?.infix(operator, &self.condition(right)?, Type::Bool));
        }
        let is_computed = |expr: &Expr| !expr.operands().is_empty();
        let (a, b) = (self.value(left)?, self.value(right)?);
        if is_comparison(operator) {
            return self.compare(&a, operator, &b);
        }
        if operator == ".." || (operator == "+" && a.ty == Type::Text && b.ty == Type::Text) {
            return self.join([(a, is_computed(left)), (b, is_computed(right))]);
        }
        if matches!(operator, "&" | "|" | "^") {
            return Ok(self.convert(&a, &I64)?.infix(operator, &self.convert(&b, &I64)?, I64));
        }
        let (a, b) = (self.number(&a)?, self.number(&b)?);
        let ty = a.ty.join(&b.ty).join(if operator == "/" { &F64 } else { &I64 });
        let (mut a, b) = (a.cast(&ty).0, b.cast(&ty).0);
        if ty == I64 && a.as_literal().is_some() && b.as_literal().is_some() {
            a.text = format!("{}_i64", a.text.trim_end_matches("_i64"));
        }
        Ok(a.infix(operator, &b, ty))
    }

    pub fn compare(&mut self, a: &Code, operator: &str, b: &Code) -> Result<Code> {
        let is_equality = matches!(operator, "==" | "!=");
        let like = |code: &Code, other: &Code| {
            let fits = other.ty != Type::Text && other.ty != Type::Real("f32");
            let literal = code.as_literal().filter(|_| fits);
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
            return Ok(borrow(&a).infix(operator, &borrow(&b), Type::Bool));
        }
        let (a, b) = (self.number(&a)?, self.number(&b)?);
        let ty = match a.ty.join(&b.ty) {
            Type::Real(_) => F64,
            ty => ty,
        };
        let (a, b) = (a.cast(&ty).0, b.cast(&ty).0);
        Ok(match (&ty, b.text.as_str(), operator) {
            (Type::Bool, "true", "==") | (Type::Bool, "false", "!=") => a,
            (Type::Bool, "false", "==") | (Type::Bool, "true", "!=") => a.prefixed("!"),
            (Type::Real(_), ..) if is_equality => {
                self.needs.helpers.insert(Helper::Same);
                let same =
                    Code::new(format!("same({}, {})", a.text, b.text), Type::Bool, Binding::Atom);
                if operator == "==" { same } else { same.prefixed("!") }
            }
            _ => a.infix(operator, &b, Type::Bool),
        })
    }

    /// Each part comes with whether it is computed, which makes a number a `double` in a script.
    fn join(&mut self, parts: [(Code, bool); 2]) -> Result<Code> {
        let (mut template, mut arguments) = (String::new(), Vec::new());
        for (part, is_computed) in parts {
            match (&part.ty, &part.form) {
                (Type::Text | Type::Integer(_), Form::Literal(text)) => {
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
                (Type::Integer(_), _) if !is_computed => {
                    let warning = "a whole number is joined without decimals; BehaviorTree.CPP \
                                   prints six if the key was first given a computed value";
                    self.report.warn(self.place, warning);
                    template += "{}";
                    arguments.push(part.text);
                }
                _ => {
                    template += "{:.6}";
                    arguments.push(self.convert(&part, &F64)?.text);
                }
            }
        }
        if arguments.iter().any(|argument| argument.contains('\n')) {
            return Err(self.place.error("a text is joined from an assignment; assign before it"));
        }
        self.needs.joins_text = true;
        let all: Vec<_> = [format!("{template:?}")].into_iter().chain(arguments.clone()).collect();
        let text = format!("format!({})", all.join(", "));
        Ok(Code {
            text,
            ty: Type::Text,
            binding: Binding::Atom,
            form: Form::Joined(template, arguments),
        })
    }
}

fn block(statements: &[String], result: Option<&str>) -> String {
    let ended = statements.iter().map(|statement| {
        if statement.starts_with("if ") { statement.clone() } else { format!("{statement};") }
    });
    let lines: Vec<_> = ended.chain(result.map(str::to_owned)).collect();
    if lines.is_empty() {
        return "{}".into();
    }
    format!("{{\n    {}\n}}", lines.join("\n").replace('\n', "\n    "))
}
