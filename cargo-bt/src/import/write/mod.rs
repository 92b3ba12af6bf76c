//! Writes the module's files.

#![allow(clippy::format_push_string, reason = "`write!` adds an error that cannot happen")]

mod context;
mod items;
mod stubs;
mod text;
mod trees;

use std::collections::HashSet;

use super::existing::Existing;
use super::program::{Home, Key, Origin, Program};
use super::translate::Needs;
use super::types::Type;
pub use items::OwnFile;
use items::{CHECKED, Item, Purpose};
use text::doc;
pub use trees::trees;

/// With `derives`, the types have what bt-check needs.
pub fn own_files(
    program: &Program,
    needs: &Needs,
    existing: &Existing,
    derives: bool,
) -> [OwnFile; 5] {
    let file = |name, start, items| OwnFile { name, start, items };
    let modules = Item::named("trees", include_str!("templates/modules.rs.in").trim_end());
    let mut ports = vec![Item::named("Port", include_str!("templates/ports.rs.in").trim_end())];
    if derives {
        let text = include_str!("templates/port_derives.rs.in").trim_end().to_owned();
        ports.push(Item { text, purpose: Purpose::Impl(&["Hash"], "Port".into()) });
    }
    let stubs = program.stubs.iter().flat_map(|stub| stubs::items(stub, &program.keys, derives));
    [
        file("mod.rs", include_str!("templates/mod.rs.in"), vec![modules]),
        file(
            "context.rs",
            include_str!("templates/context.rs.in"),
            context::items(program, needs, existing, derives),
        ),
        file("nodes.rs", include_str!("templates/nodes.rs.in"), stubs.collect()),
        file(
            "types.rs",
            "//! The types of keys and ports. Put your own in place of the placeholders.\n",
            types(program, needs, existing, derives),
        ),
        file("ports.rs", "//! Connects a node's ports to the context.\n", ports),
    ]
}

/// The fields that the trees throw without, and that none of their nodes writes.
pub fn inputs<'a>(program: &'a Program, needs: &Needs) -> Vec<&'a str> {
    let keys = context::keys(program, needs).into_iter();
    let needed = keys.filter(|key| key.is_required || matches!(key.origin, Origin::Word));
    let unset = needed.filter(|key| key.home == Home::Optional && !key.is_written);
    unset.map(|key| key.field.as_str()).collect()
}

fn types(program: &Program, needs: &Needs, existing: &Existing, derives: bool) -> Vec<Item> {
    let ports =
        program.stubs.iter().flat_map(|stub| &stub.ports).filter_map(|port| port.ty.as_ref());
    let keys = program.keys.iter().filter(|key| key.has_field()).map(|key| &key.ty);
    let used: Vec<_> = keys.chain(ports).map(Type::to_string).collect();
    let used: HashSet<_> = used.iter().flat_map(|ty| ty.split(['<', '>'])).collect();

    let mut items = Vec::new();
    if needs.makes_text.is_some() || used.contains("Queue") {
        items.push(Item::named("alloc", "extern crate alloc;"));
    }
    items.push(Item::named("Duration", "pub use core::time::Duration;"));
    items.push(if needs.makes_text.is_some() {
        let text =
            "/// The trees make texts, which takes a heap.\npub type Text = alloc::string::String;";
        Item { text: text.into(), purpose: Purpose::OwnedText }
    } else {
        Item::named(
            "Text",
            "/// This needs no heap. `String` will do too.\npub type Text = &'static str;",
        )
    });
    if used.contains("Queue") {
        let text = "/// What a loop takes its items from.\npub type Queue<T> = alloc::collections::VecDeque<T>;";
        items.push(Item::named("Queue", text));
    }
    if program.keys.iter().any(Key::is_tracked) {
        items.push(Item::named("Tracked", include_str!("templates/tracked.rs.in").trim_end()));
    }
    let (parser, method) = if existing.parses_with_from() {
        ("From<&'static str>", "from")
    } else {
        items.push(Item::named("FromText", include_str!("templates/from_text.rs.in").trim_end()));
        ("FromText", "from_text")
    };
    let traits = if derives { ", Eq, Hash" } else { "" };
    for placeholder in program.placeholders.iter().filter(|it| used.contains(it.name.as_str())) {
        let name = &placeholder.name;
        let text = format!(
            "{}#[derive(Clone, Debug, Default, PartialEq{traits})]\npub struct {name}(pub &'static str);\n\n\
             impl {parser} for {name} {{\n    fn {method}(text: &'static str) -> Self {{\n        Self(text)\n    }}\n}}",
            doc(&format!("Placeholder. {}", placeholder.description), "")
        );
        items.push(Item::named(name, text));
        items.extend(derives.then(|| Item::derives(name, CHECKED)));
    }
    items
}
