//! Writes the module's files.

#![allow(clippy::format_push_string, reason = "`write!` adds an error that cannot happen")]

mod stubs;
mod text;
mod trees;

use std::collections::HashSet;

use super::names::CLOCK_FIELD;
use super::program::{Key, Origin, Program};
use super::translate::Needs;
use super::types::Type;
use text::doc;
pub use trees::trees;

/// A file that is written once, and is the user's from then on.
pub struct OwnFile {
    pub name: &'static str,
    start: &'static str,
    pub items: Vec<Item>,
}

impl OwnFile {
    pub fn text(&self) -> String {
        self.items
            .iter()
            .fold(self.start.to_owned(), |text, item| format!("{text}\n{}\n", item.text))
    }
}

pub struct Item {
    pub text: String,
    pub purpose: Purpose,
}

impl Item {
    fn named(name: &str, text: impl Into<String>) -> Self {
        Self { text: text.into(), purpose: Purpose::Name(name.to_owned()) }
    }
}

/// What the trees need an item for, by which it is found again in the user's files.
pub enum Purpose {
    Name(String),
    Struct(String, Vec<Field>),
    /// Any one of these traits for that type.
    Impl(&'static [&'static str], String),
    /// A `Text` that can hold what scripts join.
    OwnedText,
}

pub struct Field {
    pub name: String,
    pub text: String,
    /// Of its value. `None` if that is generic.
    pub ty: Option<Type>,
    /// Neither an `Option` nor a port.
    pub is_plain: bool,
    /// Whether a tree names it.
    pub is_needed: bool,
}

pub fn own_files(program: &Program, needs: &Needs) -> [OwnFile; 5] {
    let file = |name, start, items| OwnFile { name, start, items };
    let modules = Item::named("trees", include_str!("templates/modules.rs.in").trim_end());
    let ports = Item::named("Port", include_str!("templates/ports.rs.in").trim_end());
    [
        file("mod.rs", include_str!("templates/mod.rs.in"), vec![modules]),
        file("context.rs", include_str!("templates/context.rs.in"), context(&program.keys)),
        file(
            "nodes.rs",
            include_str!("templates/nodes.rs.in"),
            program.stubs.iter().flat_map(stubs::items).collect(),
        ),
        file(
            "types.rs",
            "//! The types of keys and ports. Put your own in place of the placeholders.\n",
            types(program, needs),
        ),
        file("ports.rs", "//! Connects a node's ports to the context.\n", vec![ports]),
    ]
}

fn context(keys: &[Key]) -> Vec<Item> {
    let mut keys: Vec<_> = keys.iter().filter(|key| key.has_field()).collect();
    keys.sort_by_key(|key| (!matches!(key.origin, Origin::Root), &key.field));
    let fields: Vec<_> = keys.into_iter().map(context_field).collect();
    let lines: String = fields.iter().flat_map(|field| [field.text.as_str(), "\n"]).collect();
    let context = format!(
        "/// The blackboards. A key that scripts read always has a value, and the others start as `None`.\n\
         #[derive(Default)]\n\
         pub struct Context {{\n    \
             /// The time in milliseconds. Set it before each tick, or read a timer in `Clock::now`.\n    \
             pub {CLOCK_FIELD}: u32,\n\
         {lines}}}"
    );
    let clock = format!(
        "impl Clock for Context {{\n    const HZ: u32 = 1_000;\n\n    \
         fn now(&self) -> u32 {{\n        self.{CLOCK_FIELD}\n    }}\n}}"
    );
    vec![
        Item { text: context, purpose: Purpose::Struct("Context".into(), fields) },
        Item { text: clock, purpose: Purpose::Impl(&["Clock"], "Context".into()) },
    ]
}

fn context_field(key: &Key) -> Field {
    let description = match &key.origin {
        Origin::Root => format!("The key `{}`.", key.name),
        Origin::Subtree(subtree) => format!("The key `{}` of the subtree `{subtree}`.", key.name),
        Origin::Flag(meaning) => meaning.clone(),
    };
    let ty = if key.is_required { key.ty.to_string() } else { format!("Option<{}>", key.ty) };
    Field {
        name: key.field.clone(),
        text: format!("{}    pub {}: {ty},", doc(&description, "    "), key.field),
        ty: Some(key.ty.clone()),
        is_plain: key.is_required,
        is_needed: true,
    }
}

fn types(program: &Program, needs: &Needs) -> Vec<Item> {
    let ports =
        program.stubs.iter().flat_map(|stub| &stub.ports).filter_map(|port| port.ty.as_ref());
    let used: Vec<_> =
        program.keys.iter().map(|key| &key.ty).chain(ports).map(Type::to_string).collect();
    let used: HashSet<_> = used.iter().flat_map(|ty| ty.split(['<', '>'])).collect();
    let is_used = |name: &str| used.contains(name);

    let mut items = Vec::new();
    if needs.joins_text || is_used("Queue") {
        items.push(Item::named("alloc", "extern crate alloc;"));
    }
    items.push(Item::named("Duration", "pub use core::time::Duration;"));
    items.push(if needs.joins_text {
        let text =
            "/// Scripts join texts, which takes a heap.\npub type Text = alloc::string::String;";
        Item { text: text.into(), purpose: Purpose::OwnedText }
    } else {
        Item::named(
            "Text",
            "/// This needs no heap. `String` will do too.\npub type Text = &'static str;",
        )
    });
    if is_used("Queue") {
        let text = "/// What a loop takes its items from.\npub type Queue<T> = alloc::collections::VecDeque<T>;";
        items.push(Item::named("Queue", text));
    }
    for (value, name) in needs.enumerators.iter().enumerate() {
        let text = format!(
            "/// TODO: give it the value that C++ registers.\npub const {name}: i64 = {value};"
        );
        items.push(Item::named(name, text));
    }
    for placeholder in program.placeholders.iter().filter(|placeholder| is_used(&placeholder.name))
    {
        let description = doc(&format!("Placeholder. {}", placeholder.description), "");
        let code = include_str!("templates/placeholder.rs.in")
            .trim_end()
            .replace("NAME", &placeholder.name);
        items.push(Item::named(&placeholder.name, description + &code));
    }
    items
}
