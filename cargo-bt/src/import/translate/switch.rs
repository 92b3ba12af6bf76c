//! Translates `Switch2` to `Switch6`. They compare texts, and in format 4 then numbers.

use anyhow::Result;

use super::script::Code;
use super::{Draft, Helper, OnSkip, Translator};
use crate::import::program::{Home, Key, Node, Storage, Value, is_word};
use crate::import::report::Place;
use crate::import::source::Format;
use crate::import::types::{F64, Type};

impl Translator<'_> {
    pub(super) fn switch(
        &mut self,
        node: &Node,
        variable: &Value,
        (cases, given): (&[Value], &[usize]),
        format: Format,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let keys = &self.program.keys;
        let key = variable.key().filter(|key| keys[*key].has_field());
        let patterns = key.and_then(|key| {
            let patterns =
                cases.iter().map(|case| pattern(&keys[key], case.literal(keys)?, format));
            Some((key, patterns.collect::<Option<Vec<_>>>()?))
        });
        let (selector, chosen) = if let Some((key, patterns)) = patterns {
            let field = self.scribe(&node.place).field(key);
            let selector = match (&keys[key].ty, keys[key].home) {
                (Type::Text, Home::Plain) => format!("&*{field}"),
                (Type::Text, _) => format!("{field}.as_deref()"),
                _ if keys[key].is_tracked() => format!("*{field}"),
                _ => field,
            };
            (selector, patterns)
        } else {
            let guards = cases.iter().map(|case| self.matches(&node.place, variable, case, format));
            ("c".to_owned(), guards.collect::<Result<_>>()?)
        };

        let mut arms = vec!["_ if false".to_owned(); node.children.len() - 1];
        given.iter().zip(chosen).for_each(|(index, arm)| arms[*index] = arm);
        arms.push("_".to_owned());
        let mut children = Vec::new();
        for (child, arm) in node.children.iter().zip(arms) {
            // It is not `RUNNING` itself after a skip, so its parent's reset stops there.
            self.refuse_missed_reset(child, "put it in a `Sequence`");
            children.push(Draft { arm: Some(arm), ..self.node(child, on_skip)? });
        }
        Ok(Draft::new(format!("Switch(|c| {selector})"), children))
    }

    /// An arm with a guard.
    fn matches(
        &mut self,
        place: &Place,
        variable: &Value,
        case: &Value,
        format: Format,
    ) -> Result<String> {
        let keys = &self.program.keys;
        let ty = |value: &Value| {
            value.key().filter(|key| keys[*key].has_field()).map(|key| &keys[key].ty)
        };
        let types = [ty(variable), ty(case)];
        if let Some(own) =
            types.into_iter().flatten().find(|ty| !ty.is_numeric() && **ty != Type::Text)
        {
            let mut scribe = self.scribe(place);
            let (a, b) = (scribe.input(variable, own, false)?, scribe.input(case, own, false)?);
            return Ok(format!("c if {a}.is_some_and(|value| Some(value) == {b})"));
        }
        let has_enumerators =
            format == Format::Four && types.into_iter().flatten().any(Type::is_numeric);
        let [a, b] = [variable, case].map(|value| self.case(place, value, has_enumerators));
        self.needs.helpers.extend([Helper::Case, Helper::Same]);
        let method = if format == Format::Four { "matches" } else { "has_text_of" };
        Ok(format!("c if cpp::Case::{method}({a}, {b})"))
    }

    /// An `Option` of a `cpp::Case`.
    fn case(&mut self, place: &Place, value: &Value, has_enumerators: bool) -> String {
        let keys = &self.program.keys;
        let mut scribe = self.scribe(place);
        let id = match (value.literal(keys), value.key()) {
            (None, Some(id)) => id,
            (text, _) => {
                let text = text.unwrap_or_default();
                let may_name = has_enumerators && is_word(text);
                return match may_name.then(|| scribe.enumerator(text)).flatten() {
                    Some(number) => format!("Some(cpp::Case::Whole({}))", number.cast(&F64).text),
                    None => format!("Some(cpp::Case::Text({text:?}))"),
                };
            }
        };
        let key = &keys[id];
        let number = Code::new("*value".into(), key.ty.clone(), super::script::Binding::Prefix);
        let case = match (&key.ty, key.storage) {
            (Type::Text, _) => "Text(value)".to_owned(),
            (_, Storage::Whole) => format!("Whole({})", number.cast(&F64).text),
            _ => format!("Double({})", number.cast(&F64).text),
        };
        format!("{}.map(|value| cpp::Case::{case})", scribe.looked_up(id))
    }
}

/// A pattern that matches exactly the values that `case` does, if there is one.
fn pattern(key: &Key, case: &str, format: Format) -> Option<String> {
    let is_number = case.parse::<f64>().is_ok();
    let value = match key.ty {
        Type::Text if format == Format::Three || !is_number => format!("{case:?}"),
        // Version 4 compares larger numbers as `double`s.
        Type::Integer(_) if format == Format::Four && case.parse::<i32>().is_err() => return None,
        Type::Integer(_) if Type::guess(case).is_integer() => key.ty.literal(case)?,
        _ => return None,
    };
    Some(if key.home == Home::Plain { value } else { format!("Some({value})") })
}
