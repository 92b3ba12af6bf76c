//! Finds keys that are probably not what their author meant.

use std::collections::{HashMap, HashSet};

use super::near::NearNames;
use crate::import::program::{KeyId, Kind, Origin, Program, Value};
use crate::import::report::{Difference, Place, Report};
use crate::import::source::Direction;

/// A literal in a port of format 3. If the port is written, it is also the key that gets the value.
pub struct BareName {
    pub place: Place,
    pub port: String,
    pub text: String,
    /// A model says so. Otherwise there is none.
    pub is_written: bool,
    /// The blackboard that has the key of that name, and the name there.
    pub entry: (Option<usize>, String),
}

pub fn find(program: &Program, bare_names: &[BareName], report: &mut Report) {
    let (mut readers, mut has_writer) = (HashMap::new(), vec![false; program.keys.len()]);
    let mut read = |key: KeyId, place| readers.entry(key).or_insert_with(Vec::new).push(place);
    for node in Program::nodes(&program.roots) {
        node.values().filter_map(Value::key).for_each(|key| read(key, &node.place));
        for script in node.scripts() {
            script.reads(&mut |key| read(key, &node.place));
            script.assignments(&mut |key, _| has_writer[key] = true);
        }
        if let Kind::Loop { value: Some(value), .. } = node.kind {
            has_writer[value] = true;
        }
    }
    for port in program.stubs.iter().flat_map(|stub| &stub.ports) {
        for used in &port.uses {
            match (used.value.key(), port.model.direction) {
                (Some(key), Some(Direction::Output | Direction::InOut)) => has_writer[key] = true,
                (Some(key), _) if !used.is_default => read(key, &used.place),
                _ => {}
            }
        }
    }

    let board = |key: KeyId| match program.keys[key].origin {
        Origin::Root => Some(None),
        Origin::Subtree(used) => Some(Some(used)),
        _ => None,
    };
    let mut written: HashMap<_, Vec<_>> = HashMap::new();
    let (mut used, mut unwritten) = (HashSet::new(), HashMap::new());
    for (id, key) in program.keys.iter().enumerate() {
        let Some(board) = board(id) else { continue };
        used.insert((board, key.name.clone()));
        if has_writer[id] || key.initial.is_some() {
            written.entry(board).or_default().push(key.name.as_str());
        } else if readers.contains_key(&id) {
            unwritten.insert((board, key.name.clone()), id);
        }
    }

    let written: HashMap<_, _> =
        written.into_iter().map(|(board, names)| (board, NearNames::new(names))).collect();
    for ((board, name), id) in &unwritten {
        let near = written.get(board).and_then(|names| names.find(name));
        if let (Some(near), [place]) = (near, &readers[id][..]) {
            let message = format!("nothing sets the key `{name}`; write `{near}` if you mean that");
            report.differ(place, Difference::NearName, message);
        }
    }
    for BareName { place, port, text, is_written, entry } in bare_names {
        let braced = format!("`{port}=\"{{{text}}}\"`");
        let message = match is_written {
            true if used.contains(entry) => format!(
                "`{port}` reads the text `{text}` and writes the key of that name; write {braced}, \
                 make it an input in the model"
            ),
            false if unwritten.contains_key(entry) => format!(
                "nothing sets the key `{text}`, unless `{port}` is an output; write {braced} if it \
                 is, give the node a model"
            ),
            _ => continue,
        };
        report.differ(place, Difference::BareOutput, message);
    }
}
