//! The parts of the files that are the user's, and which of them those files lack.

use std::collections::HashMap;

use crate::import::existing::{Declared, Existing};
use crate::import::types::Type;

/// What bt-check needs of a node or a context.
pub const CHECKED: &str = "Clone, PartialEq, Eq, Hash";

/// A file that is written once, and is the user's from then on.
pub struct OwnFile {
    pub name: &'static str,
    pub start: &'static str,
    pub items: Vec<Item>,
}

impl OwnFile {
    pub fn text(&self) -> String {
        let items = self.items.iter().filter(|item| !matches!(item.purpose, Purpose::Derives(..)));
        items.fold(self.start.to_owned(), |text, item| text + "\n" + &item.text + "\n")
    }

    /// The code to add.
    pub fn lacking(&self, existing: &Existing) -> Vec<String> {
        self.items.iter().filter_map(|item| item.lacking(existing)).collect()
    }
}

pub struct Item {
    pub text: String,
    pub purpose: Purpose,
}

/// What the trees need an item for, by which it is found again in the user's files.
pub enum Purpose {
    Name(String),
    Struct(String, Vec<Field>),
    /// Any one of these traits for that type.
    Impl(&'static [&'static str], String),
    /// A `Text` that can hold what scripts join.
    OwnedText,
    /// All of these traits for that struct, which a new file has with the struct itself.
    Derives(String, &'static str),
}

pub struct Field {
    pub name: String,
    pub text: String,
    /// Of its value. `None` if that is generic.
    pub ty: Option<Type>,
    /// `Some` if the trees' code needs it to be an `Option`, or not to be one.
    pub is_option: Option<bool>,
    pub is_tracked: bool,
    /// Whether the trees' code needs just this size of number.
    pub is_sized: bool,
    /// Whether a tree names it.
    pub is_needed: bool,
}

impl Item {
    pub fn named(name: &str, text: impl Into<String>) -> Self {
        Self { text: text.into(), purpose: Purpose::Name(name.to_owned()) }
    }

    pub fn derives(name: &str, traits: &'static str) -> Self {
        Self { text: String::new(), purpose: Purpose::Derives(name.to_owned(), traits) }
    }

    fn lacking(&self, existing: &Existing) -> Option<String> {
        let is_there = match &self.purpose {
            Purpose::Name(name) => existing.knows(name),
            Purpose::OwnedText => !existing.borrows_text && existing.knows("Text"),
            Purpose::Struct(name, fields) => match existing.fields(name) {
                Some(present) => return lacking_fields(name, fields, present),
                None => existing.knows(name),
            },
            Purpose::Impl(traits, name) => {
                let is_foreign =
                    existing.knows(name) && existing.fields(name).is_none() && name != "Port";
                is_foreign || traits.iter().any(|one| existing.implements(one, name))
            }
            Purpose::Derives(name, traits) => {
                existing.fields(name)?;
                let lacking: Vec<_> =
                    traits.split(", ").filter(|one| !existing.implements(one, name)).collect();
                let text = format!("// On `struct {name}`:\n#[derive({})]", lacking.join(", "));
                return (!lacking.is_empty()).then_some(text);
            }
        };
        (!is_there).then(|| self.text.clone())
    }
}

fn lacking_fields(
    name: &str,
    wanted: &[Field],
    present: &HashMap<String, Declared>,
) -> Option<String> {
    let lacking = wanted.iter().filter_map(|field| match present.get(&field.name) {
        None if field.is_needed => Some(field.text.clone()),
        Some(present) if field.conflicts_with(present) => {
            Some(format!("    // With another type than it has:\n{}", field.text))
        }
        _ => None,
    });
    let lacking: Vec<_> = lacking.collect();
    (!lacking.is_empty()).then(|| format!("// In `struct {name}`:\n{}", lacking.join("\n")))
}

impl Field {
    /// A type of the user's own choosing never does.
    fn conflicts_with(&self, present: &Declared) -> bool {
        let differs = match (&self.ty, &present.value) {
            (Some(Type::Placeholder(_)), Some(_)) | (None, _) => false,
            (Some(wanted), Some(present)) if self.is_sized => wanted != present,
            (Some(wanted), Some(present)) => {
                std::mem::discriminant(wanted) != std::mem::discriminant(present)
            }
            (Some(wanted), None) => present.name == "Queue" && *wanted == Type::Text,
        };
        differs
            || self.is_tracked != present.is_tracked
            || self.is_option.is_some_and(|is_option| is_option != present.is_option)
    }
}
