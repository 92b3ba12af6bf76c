//! Makes identifiers of names, without clashes.

mod uses;

use std::collections::{HashMap, HashSet};

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::program::{Key, Kind, Origin, Program, Use};

/// What the module's files define or use.
const RESERVED_TYPES: &str = "Action Child Children Clock Clone Condition Context Control Copy \
    Debug Decorator Default Duration Err From FromText InOut Input Into IntoStatus LeftRunning Loop Node None \
    Ok Once Option Output PartialEq Port Queue Result Self Slot Some Status String T1 T2 T3 Text Tracked \
    Tree VecDeque";

/// The field of the context that is its clock.
pub const CLOCK_FIELD: &str = "now_ms";
/// The flag by which helper nodes pass `SKIPPED` up.
pub const SKIPPED_FIELD: &str = "bt_skipped";
/// The flag that tells a user's node so.
pub const CHILD_SKIPPED_FIELD: &str = "child_was_skipped";
/// The field with the children that are left running.
pub const LEFT_RUNNING_FIELD: &str = "bt_left_running";

#[derive(Default)]
struct Taken {
    names: HashSet<String>,
    /// The last number that each name was given.
    numbers: HashMap<String, usize>,
}

impl Taken {
    fn unique(&mut self, wanted: &str, separator: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.names.insert(name.clone()) {
            let number = self.numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{}{separator}{number}", wanted.trim_end_matches('_'));
        }
        name
    }

    fn field(&mut self, name: &str) -> String {
        let mut wanted = deunicode::deunicode(name).to_snake_case();
        if !wanted.starts_with(|c: char| c.is_ascii_lowercase()) {
            wanted.insert_str(0, if wanted.is_empty() { "key" } else { "key_" });
        }
        // `gen` is a keyword that syn does not know.
        if wanted == "gen" || syn::parse_str::<syn::Ident>(&wanted).is_err() {
            wanted.push('_');
        }
        self.unique(&wanted, "_")
    }
}

/// The names of the module's types: stubs, trees and placeholders.
pub struct TypeNames {
    taken: Taken,
    /// The name kept for each tree's ID.
    trees: HashMap<String, String>,
}

impl TypeNames {
    /// `role` tells it from another kind of type with the same name, as in `DockTree`.
    pub fn claim(&mut self, name: &str, role: &str) -> String {
        let mut wanted = camel_case(name);
        if !wanted.starts_with(|c: char| c.is_ascii_uppercase()) {
            wanted.insert_str(0, role);
        }
        if self.taken.names.contains(&wanted) && !wanted.ends_with(role) {
            wanted += role;
        }
        self.taken.unique(&wanted, "")
    }

    /// For a root, and for a subtree that is the same wherever it is used.
    pub fn tree(&self, id: &str) -> String {
        self.trees.get(id).cloned().unwrap_or_default()
    }

    /// For a subtree as one use has it.
    pub fn used_tree(&mut self, id: &str, used: &Use) -> String {
        let own = used.name.strip_prefix(id).unwrap_or(&used.name);
        let wanted = self.tree(id) + &deunicode::deunicode(own).to_upper_camel_case();
        let is_bare = wanted == self.tree(id);
        self.taken.unique(&if is_bare { wanted + "Plain" } else { wanted }, "")
    }
}

/// Keeps the capitals of a name that is in camel case already, as in `IsGPSGood`.
pub fn camel_case(name: &str) -> String {
    let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.contains(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric());
    if is_camel { name.to_owned() } else { deunicode::deunicode(name).to_upper_camel_case() }
}

/// Names the stubs, their ports and the keys. Those that need no change come first, and the others
/// in the order of the alphabet, so that moving nodes about renames nothing.
pub fn assign(program: &mut Program) -> TypeNames {
    let mut types = TypeNames { taken: Taken::default(), trees: HashMap::new() };
    types.taken.names.extend(RESERVED_TYPES.split_whitespace().map(str::to_owned));

    let mut stubs: Vec<_> = program.stubs.iter_mut().collect();
    stubs.sort_by_cached_key(|stub| (camel_case(&stub.id) != stub.id, stub.id.clone()));
    for stub in stubs {
        stub.name = types.claim(&stub.id, "Node");
        let mut ports: Vec<_> = stub.ports.iter_mut().collect();
        ports.sort_by_cached_key(|port| field_order(&port.model.name));
        let mut fields = Taken::default();
        for port in ports {
            port.field = fields.field(&port.model.name);
        }
    }

    let ids = Program::nodes(&program.roots).filter_map(|node| match &node.kind {
        Kind::Tree { definition, .. } => Some(definition.id.as_str()),
        _ => None,
    });
    let mut ids: Vec<_> = ids.collect();
    ids.sort_by_cached_key(|id| (camel_case(id) != *id, *id));
    ids.dedup();
    for id in ids {
        let name = types.claim(id, "Tree");
        types.trees.insert(id.to_owned(), name);
    }

    uses::name(&mut program.uses);
    let wanted = |key: &Key| match key.origin {
        Origin::Root => (0, key.name.clone()),
        Origin::Subtree(used) => (1, format!("{} {}", program.uses[used].name, key.name)),
        Origin::Flag(_) => (1, key.name.clone()),
        Origin::Enumerator => (2, key.name.clone()),
        Origin::Word => (3, key.name.clone()),
    };
    let keys = program.keys.iter_mut().filter(|key| key.has_field());
    let mut keys: Vec<_> = keys.map(|key| (wanted(key), key)).collect();
    keys.sort_by_cached_key(|((rank, name), _)| (*rank, field_order(name)));
    let mut fields = Taken::default();
    let own = [CLOCK_FIELD, SKIPPED_FIELD, CHILD_SKIPPED_FIELD, LEFT_RUNNING_FIELD];
    fields.names.extend(own.map(str::to_owned));
    for ((_, name), key) in keys {
        key.field = fields.field(&name);
    }
    types
}

fn field_order(name: &str) -> (bool, String) {
    (!name.is_ascii() || name.to_snake_case() != name, name.to_owned())
}
