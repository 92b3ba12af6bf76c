//! Writes `context.rs`.

use super::items::{CHECKED, Field, Item, Purpose};
use super::text::doc;
use crate::import::existing::Existing;
use crate::import::names::{CHILD_SKIPPED_FIELD, CLOCK_FIELD, LEFT_RUNNING_FIELD, SKIPPED_FIELD};
use crate::import::program::{Home, Key, Origin, Program};
use crate::import::translate::{Helper, Needs};
use crate::import::types::Type;

/// The keys that the context has a field for.
pub fn keys<'a>(program: &'a Program, needs: &Needs) -> Vec<&'a Key> {
    let is_wanted = |(id, key): &(usize, &Key)| {
        key.has_field()
            && (!matches!(key.origin, Origin::Word | Origin::Enumerator) || needs.keys.contains(id))
    };
    let mut keys: Vec<_> =
        program.keys.iter().enumerate().filter(is_wanted).map(|(_, key)| key).collect();
    keys.sort_by_key(|key| (!matches!(key.origin, Origin::Root), &key.field));
    keys
}

pub fn items(program: &Program, needs: &Needs, existing: &Existing, derives: bool) -> Vec<Item> {
    let keys = keys(program, needs);
    let mut fields: Vec<_> = keys.iter().map(|key| field(key, program, existing)).collect();
    for (helper, name, ty, meaning) in [
        (
            Helper::Skip,
            SKIPPED_FIELD,
            Type::Bool,
            "How the trees pass `SKIPPED` up. It is false between ticks.",
        ),
        (
            Helper::Tell,
            CHILD_SKIPPED_FIELD,
            Type::Bool,
            "Whether the child that your node has just ticked gave `SKIPPED`.",
        ),
        (
            Helper::Leaving,
            LEFT_RUNNING_FIELD,
            Type::Placeholder("super::trees::LeftRunning".into()),
            "The children that a falling count has left running. `--derive` makes it `Clone`.",
        ),
    ] {
        if needs.helpers.contains(&helper) {
            let flag = Key {
                field: name.into(),
                ty,
                home: Home::Plain,
                ..Key::new(name, Origin::Flag(meaning.into()))
            };
            fields.push(field(&flag, program, existing));
        }
    }

    let has_floats = keys.iter().any(|key| has_floats(&key.ty));
    let traits = match (derives, has_floats) {
        (false, _) => "Default",
        (true, true) => "Clone, Debug, Default, PartialEq",
        (true, false) => "Clone, Debug, Default, PartialEq, Eq, Hash",
    };
    let lines: String = fields.iter().flat_map(|field| [field.text.as_str(), "\n"]).collect();
    let context = format!(
        "/// The blackboards. A key is an `Option`, unless the trees always set it before they read it.\n\
         #[derive({traits})]\n\
         pub struct Context {{\n    \
             /// The time in milliseconds. Set it before each tick, or read a timer in `Clock::now`.\n    \
             pub {CLOCK_FIELD}: u32,\n\
         {lines}}}"
    );
    let clock = format!(
        "impl Clock for Context {{\n    const HZ: u32 = 1_000;\n\n    \
         fn now(&self) -> u32 {{\n        self.{CLOCK_FIELD}\n    }}\n}}"
    );
    let mut items = vec![
        Item { text: context, purpose: Purpose::Struct("Context".into(), fields) },
        Item { text: clock, purpose: Purpose::Impl(&["Clock"], "Context".into()) },
    ];
    if derives {
        items.push(Item::derives("Context", "Debug"));
        items.push(Item::derives("Context", if has_floats { "Clone, PartialEq" } else { CHECKED }));
    }
    if derives && has_floats {
        items.push(Item {
            text: float_impls(&keys),
            purpose: Purpose::Impl(&["Hash"], "Context".into()),
        });
    }
    items
}

fn has_floats(ty: &Type) -> bool {
    match ty {
        Type::Queue(item) | Type::Vector(item) => has_floats(item),
        _ => matches!(ty, Type::Real(_)),
    }
}

fn float_impls(keys: &[&Key]) -> String {
    let lines = keys.iter().filter_map(|key| match (&key.ty, key.home, &key.field) {
        // Adding zero gives -0.0 the bits of 0.0, which it equals.
        (Type::Real(_), Home::Plain, field) => {
            Some(format!("(self.{field} + 0.0).to_bits().hash(state);\n"))
        }
        (Type::Real(_), _, field) => {
            Some(format!("self.{field}.map(|value| (value + 0.0).to_bits()).hash(state);\n"))
        }
        (ty, _, field) => (!has_floats(ty)).then(|| format!("self.{field}.hash(state);\n")),
    });
    format!(
        "/// Floats have no `Eq`. Keep NaN out of a check.\nimpl Eq for Context {{}}\n\n\
         /// A field that is left out here makes a check slower, but not wrong.\n\
         impl core::hash::Hash for Context {{\n    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {{\n        \
         self.{CLOCK_FIELD}.hash(state);\n{}    }}\n}}",
        lines.flat_map(|line| ["        ".to_owned(), line]).collect::<String>()
    )
}

fn field(key: &Key, program: &Program, existing: &Existing) -> Field {
    let name = &key.name;
    let description = match &key.origin {
        Origin::Root => format!("The key `{name}`."),
        Origin::Subtree(used) => {
            format!("The key `{name}` of the subtree `{}`.", program.uses[*used].name)
        }
        Origin::Enumerator | Origin::Word if existing.constant(name).is_some() => format!(
            "The key `{name}`. Or check the value of `const {name}`, remove its TODO, and import again."
        ),
        Origin::Enumerator | Origin::Word => {
            format!("The key `{name}`. Give it the value that C++ sets or registers.")
        }
        Origin::Flag(meaning) => meaning.clone(),
    };
    let is_option = key.home == Home::Optional;
    let wrapper = if key.is_tracked() { "Tracked" } else { "Option" };
    let ty = if is_option { format!("{wrapper}<{}>", key.ty) } else { key.ty.to_string() };
    Field {
        name: key.field.clone(),
        text: format!("{}    pub {}: {ty},", doc(&description, "    "), key.field),
        ty: Some(key.ty.clone()),
        is_option: Some(is_option),
        is_tracked: key.is_tracked(),
        is_sized: key.ty.is_numeric(),
        is_needed: true,
    }
}
