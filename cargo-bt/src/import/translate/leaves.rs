//! Translates what reads a count, a time or a key through a port.

use anyhow::Result;

use super::script::{Binding, Code, block};
use super::{Draft, Helper, Translator};
use crate::import::program::{Home, KeyId, Outcome, Value};
use crate::import::report::Place;
use crate::import::source::Format;
use crate::import::types::Type;

/// A count or a number of milliseconds.
pub enum Amount {
    Fixed(i64),
    /// A closure's body that reads it from the context.
    Read(String),
}

impl Translator<'_> {
    /// `ty` is that of the port in C++.
    pub(super) fn amount(
        &mut self,
        place: &Place,
        value: &Value,
        ty: &'static str,
    ) -> Result<Amount> {
        let text = match (value.literal(&self.program.keys), value.key()) {
            (None, Some(key)) => {
                return self.scribe(place).required(key, &Type::Integer(ty)).map(Amount::Read);
            }
            (text, _) => text.unwrap_or_default(),
        };
        let fixed = Type::Integer("i32").literal(text).and_then(|number| number.parse().ok());
        match fixed {
            Some(..0) if ty == "u32" => {
                Err(place.error("a duration cannot be negative; write 0 or more"))
            }
            Some(fixed) => Ok(Amount::Fixed(fixed)),
            None => Err(place.error(format!(
                "`{text}` is no whole number up to {}; write one, or a `{{key}}`",
                i32::MAX
            ))),
        }
    }

    /// The argument of a timed node, or `None` for a literal 0. `helper` makes a duration of a key.
    pub(super) fn duration(
        &mut self,
        place: &Place,
        time: &Value,
        helper: &str,
    ) -> Result<Option<String>> {
        Ok(match self.amount(place, time, "u32")? {
            Amount::Fixed(0) => None,
            Amount::Fixed(millis) if millis % 1000 == 0 => Some(format!("{}s", millis / 1000)),
            Amount::Fixed(millis) => Some(format!("{millis}ms")),
            Amount::Read(millis) => {
                self.needs.helpers.insert(Helper::Millis);
                Some(format!("|c| cpp::{helper}({millis})"))
            }
        })
    }

    pub(super) fn sleep(&mut self, place: &Place, time: &Value) -> Result<Draft> {
        Ok(match self.duration(place, time, "millis")? {
            Some(time) => Draft::leaf(format!("Sleep({time})")),
            None => Draft::always(Outcome::Success),
        })
    }

    /// `SetBlackboard` from a key. If that is unset, version 4 fails, and version 3 unsets the other.
    pub(super) fn copy(
        &mut self,
        place: &Place,
        from: KeyId,
        to: KeyId,
        format: Format,
    ) -> Result<Draft> {
        let source = &self.program.keys[from];
        let mut scribe = self.scribe(place);
        if source.home == Home::Plain || !source.has_field() {
            let value = scribe.read(from);
            let statements = scribe.store(to, &value)?;
            return Ok(Draft::leaf(format!("Action({})", scribe.procedure(&statements, None))));
        }
        let unset = match format {
            Format::Four => "{ return false }".to_owned(),
            Format::Three => format!("{{ {}; return true }}", scribe.unset(to)),
        };
        let found = format!("{}.cloned()", scribe.looked_up(from));
        let mut statements = vec![format!("let Some(value) = {found} else {unset}")];
        statements.extend(
            scribe.store(to, &Code::new("value".into(), source.ty.clone(), Binding::Atom))?,
        );
        Ok(Draft::leaf(format!("Action(|c| {})", block(&statements, Some("true")))))
    }
}
