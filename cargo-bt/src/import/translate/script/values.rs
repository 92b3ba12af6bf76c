//! Converts values as BehaviorTree.CPP does: a script throws where it cannot, and a port gives nothing.

use anyhow::Result;

use super::code::{Binding, Code, Form};
use super::{Helper, Scribe};
use crate::import::program::{Home, KeyId, Origin, Storage, Value};
use crate::import::types::{F64, Type};

impl Scribe<'_> {
    /// The value in the user's terms.
    pub(super) fn described(&self, value: &Code) -> String {
        match &value.form {
            Form::Key(key) => self.key(*key).name.clone(),
            Form::Literal(text) if value.ty == Type::Text => format!("'{text}'"),
            _ => value.text.replace("c.", ""),
        }
    }

    /// Arithmetic and conditions take no text.
    pub(super) fn number(&self, value: &Code) -> Result<Code> {
        let edit = match value.ty {
            _ if value.ty.is_numeric() => return Ok(value.clone()),
            Type::Text => "compare it with `==`, or set it to a number in a `Script`",
            _ => "give each key values of one type",
        };
        Err(self.place.error(format!(
            "`{}` is `{}`, where a number is needed and BehaviorTree.CPP throws; {edit}",
            self.described(value),
            value.ty
        )))
    }

    /// The value of an enumerator that a literal names.
    pub fn enumerator(&mut self, word: &str) -> Option<Code> {
        self.program.enumerators.get(word).map(|key| self.read(*key))
    }

    /// As a number, which a text may spell or name. `other` is what it is compared with.
    pub(super) fn parsed(&mut self, value: &Code, other: Option<&Code>) -> Result<Code> {
        if value.ty != Type::Text {
            return self.number(value);
        }
        if let Some(text) = value.as_literal() {
            let ty = if Type::guess(text).is_numeric() { Type::guess(text) } else { F64 };
            let number = self.enumerator(text).or_else(|| Code::literal(text, &ty));
            return self.number(&number.unwrap_or_else(|| value.clone()));
        }
        let key_of =
            |code: &Code| if let Form::Key(key) = code.form { Some(self.key(key)) } else { None };
        let named = other.and_then(key_of).filter(|key| matches!(key.origin, Origin::Enumerator));
        let given = key_of(value).into_iter().flat_map(|key| &key.words);
        let words: std::collections::BTreeSet<_> =
            given.chain(named.map(|key| &key.name)).collect();
        let text = value.prefixed("&*").text;
        let mut arms = Vec::new();
        for word in words {
            arms.extend(
                self.enumerator(word).map(|it| format!("{word:?} => {}, ", it.cast(&F64).text)),
            );
        }
        if arms.is_empty() {
            return Ok(self.throwing(format!("cpp::number({text})"), F64));
        }
        let choice = format!("match {text} {{ {}text => cpp::number(text) }}", arms.concat());
        Ok(Code { binding: Binding::Loose, ..self.throwing(choice, F64) })
    }

    /// As an assignment converts.
    pub fn convert(&mut self, value: &Code, to: &Type) -> Result<Code> {
        match (&value.ty, to) {
            (from, to) if from == to => Ok(value.clone()),
            (Type::Text, Type::Placeholder(_)) => {
                self.needs.parses_text.get_or_insert_with(|| self.place.clone());
                Ok(Code::new(
                    format!("FromText::from_text({})", value.text),
                    to.clone(),
                    Binding::Atom,
                ))
            }
            (_, to) if to.is_numeric() => {
                let number = self.parsed(value, None)?;
                let fits = number.as_literal().is_some_and(|text| to.holds(text));
                if fits || number.ty == Type::Bool || !to.is_integer() || number.widens_to(to) {
                    return Ok(number.cast(to));
                }
                let text = if number.ty.has_64_bits() && to.has_64_bits() {
                    format!("cpp::resized::<{to}>(i128::from({}))", number.text)
                } else {
                    format!("cpp::exactly::<{to}>({})", number.cast(&F64).text)
                };
                Ok(self.throwing(text, to.clone()))
            }
            (from, to) => Err(self.place.error(format!(
                "`{}` is `{from}`, where `{to}` is needed; give each key values of one type",
                self.described(value)
            ))),
        }
    }

    /// An `Option` of a reference to the key's value.
    pub fn looked_up(&mut self, key: KeyId) -> String {
        let field = self.field(key);
        if self.key(key).home == Home::Plain {
            format!("Some(&{field})")
        } else {
            format!("{field}.as_ref()")
        }
    }

    /// An `Option` of what `getInput` gives a port of type `to`. With `is_inferred`, Rust takes the
    /// size of a number from where it goes.
    pub fn input(&mut self, value: &Value, to: &Type, is_inferred: bool) -> Result<String> {
        let id = match (value.literal(&self.program.keys), value.key()) {
            (None, Some(id)) => id,
            (text, _) => {
                let literal = Code::literal(text.unwrap_or_default(), to);
                return Ok(
                    literal.map_or(format!("None::<{to}>"), |it| format!("Some({})", it.owned()))
                );
            }
        };
        let (key, found) = (self.key(id), self.looked_up(id));
        let value = Code::new("*value".into(), key.ty.clone(), Binding::Prefix);
        let target =
            if is_inferred { "cpp::Number".to_owned() } else { format!("<{to} as cpp::Number>") };
        let converted = match (&key.ty, to) {
            (from, to) if from == to => return Ok(format!("{found}.cloned()")),
            (Type::Text, Type::Placeholder(_)) => {
                format!("Some({})", self.convert(&value, to)?.text)
            }
            (Type::Text, Type::Duration) => {
                "cpp::Number::parse(value).map(Duration::from_millis)".to_owned()
            }
            (Type::Text, to) if to.is_numeric() => format!("{target}::parse(value)"),
            (from, Type::Bool) if from.is_numeric() && !self.is_whole_as_condition(key) => {
                format!(
                    "Some({}).filter(|it| !(*it < 0.0)).map(|it| it != 0.0)",
                    value.cast(&F64).text
                )
            }
            (from, to)
                if from.has_64_bits() && to.is_numeric() && key.storage != Storage::Double =>
            {
                format!("{target}::fit_whole(i128::from(*value))")
            }
            (from, to) if from.is_numeric() && to.is_numeric() => {
                format!("{target}::fit({})", value.cast(&F64).text)
            }
            (from, Type::Text) if from.is_numeric() => {
                let (spec, number) =
                    self.printed(&Code { form: Form::Key(id), ..value }, Some(key.storage))?;
                self.needs.makes_text.get_or_insert_with(|| self.place.clone());
                format!("Some(format!({spec:?}, {number}))")
            }
            (from, to) => {
                return Err(self.place.error(format!(
                    "`{}` is `{from}`, where `{to}` is needed; give each key values of one type",
                    key.name
                )));
            }
        };
        self.needs.helpers.extend([Helper::Throw, Helper::Number]);
        Ok(format!("{found}.and_then(|value| {converted})"))
    }

    /// What a built-in node reads from a port, without which it throws.
    pub fn required(&mut self, key: KeyId, to: &Type) -> Result<String> {
        let value = self.read(key);
        Ok(self.convert(&value, to)?.text)
    }
}
