//! Makes a [`Program`] of the XML.

mod blackboards;
mod built_in;
mod mistakes;
mod near;
mod own;
mod script;
mod subtree;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use anyhow::Result;

use super::program::{
    Conditions, Expr, KeyId, Node, Origin, Port, Program, Stub, Use, Value, looks_like_enumerator,
    skips_within,
};
use super::report::Report;
use super::source::{Definition, Direction, Element, Format, Library};
use blackboards::Blackboards;
use mistakes::BareName;
use near::NearNames;

/// With every use of a subtree counted.
const MAX_NODES: usize = 20_000;
const MAX_TEXT_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 128;

/// The tags that leave the node's type to the attribute `ID`.
const GENERIC_TAGS: [&str; 4] = ["Action", "Condition", "Control", "Decorator"];

pub fn program(library: &mut Library, main: Option<&str>, report: &mut Report) -> Result<Program> {
    let place = library.place.clone();
    let mut ids: Vec<_> = main.or(library.main()).map(str::to_owned).into_iter().collect();
    if main.is_none() {
        ids.extend(outermost(library, report)?);
    }
    if ids.is_empty() {
        // Trees that all use each other are a cycle, which reading one of them reports.
        ids.extend(library.offered().first().cloned());
    }
    if ids.is_empty() {
        return Err(
            place.error("there is no `<BehaviorTree>`; name a file of models with `--search`")
        );
    }

    let mut seen = HashSet::new();
    ids.retain(|id| seen.insert(id.clone()));

    // Which names are enumerators shows only at the end, and they belong to no subtree.
    let mut read = trees(library, &ids, &[], report)?;
    let enumerators = enumerators(&read.0);
    if !enumerators.is_empty() {
        read = trees(library, &ids, &enumerators, report)?;
    }
    mistakes::find(&read.0, &read.1, report);
    Ok(read.0)
}

fn trees(
    library: &mut Library,
    ids: &[String],
    enumerators: &[String],
    report: &mut Report,
) -> Result<(Program, Vec<BareName>)> {
    let place = library.place.clone();
    let mut reader = Reader {
        known_nodes: NearNames::new(library.model_ids().chain(built_in::IDS.split_whitespace())),
        format: library.format().unwrap_or(Format::Three),
        is_format_known: library.format().is_some(),
        library,
        report,
        blackboards: Blackboards::new(enumerators),
        stubs: Vec::new(),
        stub_of: HashMap::new(),
        port_of: HashMap::new(),
        trees: Vec::new(),
        uses: Vec::new(),
        bare_names: Vec::new(),
        is_early: false,
        nodes: 0,
        text_bytes: 0,
        depth: 0,
    };
    let mut roots = Vec::new();
    for id in ids {
        let definition = reader.library.tree(id, &place, reader.report)?;
        roots.push(reader.root(definition)?);
    }
    let Reader { blackboards, stubs, uses, bare_names, is_early, .. } = reader;
    let Blackboards { mut keys, enumerators, .. } = blackboards;
    let ports = stubs.iter().flat_map(|stub| &stub.ports);
    for key in ports.filter(|port| port.direction() != Direction::Input).flat_map(Port::keys) {
        (keys[key].is_written, keys[key].is_written_by_port) = (true, true);
    }
    let placeholders = Vec::new();
    Ok((Program { roots, keys, enumerators, uses, stubs, placeholders, is_early }, bare_names))
}

/// The names in capitals that scripts read, and that are nowhere used as keys are.
fn enumerators(program: &Program) -> Vec<String> {
    let mut is_enumerator = BTreeMap::new();
    let named = program.keys.iter().filter(|key| looks_like_enumerator(&key.name));
    for key in named.filter(|key| !matches!(key.origin, Origin::Word)) {
        *is_enumerator.entry(key.name.clone()).or_insert(true) &=
            !key.is_written && !key.is_on_port && key.initial.is_none() && !key.is_tracked();
    }
    is_enumerator.into_iter().filter_map(|(name, is)| is.then_some(name)).collect()
}

/// The file's trees that none of the others uses.
fn outermost(library: &mut Library, report: &mut Report) -> Result<Vec<String>> {
    let (mut ids, place) = (library.offered().to_vec(), library.place.clone());
    let mut used = HashSet::new();
    for id in &ids {
        let mut pending = library.tree(id, &place, report)?.element.children.clone();
        while let Some(element) = pending.pop() {
            let name = element.get("ID").unwrap_or(&element.tag);
            if name != id {
                used.insert(name.to_owned());
            }
            pending.extend(element.children.iter().cloned());
        }
    }
    ids.retain(|id| !used.contains(id));
    Ok(ids)
}

struct Reader<'a> {
    library: &'a mut Library,
    report: &'a mut Report,
    blackboards: Blackboards,
    stubs: Vec<Stub>,
    stub_of: HashMap<String, usize>,
    /// The index of each stub's ports.
    port_of: HashMap<(usize, String), usize>,
    known_nodes: NearNames,
    /// That of the tree being read.
    format: Format,
    is_format_known: bool,
    is_early: bool,
    bare_names: Vec<BareName>,
    /// From the root to the tree being read.
    trees: Vec<Rc<Definition>>,
    uses: Vec<Use>,
    nodes: usize,
    text_bytes: usize,
    depth: usize,
}

impl Reader<'_> {
    /// For an element that means something else in each format.
    fn rely_on_format(&mut self, element: &Element) {
        if !self.is_format_known {
            let note = "this is read as format 3, which differs here from format 4; state which \
                        with `BTCPP_format` in `<root>`";
            self.report.note(&element.place, note);
        }
    }

    fn node(&mut self, element: &Element) -> Result<Node> {
        let place = &element.place;
        self.count(element)?;
        let is_subtree = matches!(element.tag.as_str(), "SubTree" | "SubTreePlus");
        let id = if is_subtree || GENERIC_TAGS.contains(&element.tag.as_str()) {
            let id = element.get("ID").filter(|id| !id.is_empty());
            id.ok_or_else(|| place.error(format!("`<{}>` needs an `ID`", element.tag)))?
        } else {
            &element.tag
        };

        self.depth += 1;
        let conditions = self.conditions(element)?;
        let (kind, children): (_, Vec<_>) = if is_subtree || self.names_a_tree(id, element)? {
            self.is_early |= !is_subtree && self.format == Format::Three;
            self.subtree(id, element)?
        } else {
            let kind = self.built_in(id, element)?.unwrap_or_else(|| self.own(id, element));
            let children = element.children.iter().map(|child| self.node(child));
            (kind, children.collect::<Result<_>>()?)
        };
        self.depth -= 1;

        let mut comments = element.comments.clone();
        comments.extend(element.get("_description").map(str::to_owned));
        Ok(Node {
            place: place.clone(),
            label: element.get("name").filter(|name| !name.is_empty()).map(str::to_owned),
            comments,
            closing_comments: element.closing_comments.clone(),
            skips_within: skips_within(&kind, &children),
            kind,
            conditions,
            children,
        })
    }

    fn count(&mut self, element: &Element) -> Result<()> {
        let attributes = element.attributes.iter().flat_map(|(name, text)| [name, text]);
        let texts = attributes.chain(&element.comments).chain(&element.closing_comments);
        self.text_bytes += texts.chain([&element.tag]).map(String::len).sum::<usize>();
        self.nodes += 1;
        let excess = match () {
            () if self.nodes > MAX_NODES => format!("has more than {MAX_NODES} nodes"),
            () if self.text_bytes > MAX_TEXT_BYTES => "has more than 4 MiB of text".to_owned(),
            () if self.depth == MAX_DEPTH => format!("is more than {MAX_DEPTH} nodes deep"),
            () => return Ok(()),
        };
        let advice = "import a part with `--main`";
        Err(element.place.error(format!("with its subtrees the import {excess}; {advice}")))
    }

    fn conditions(&mut self, element: &Element) -> Result<Conditions> {
        // Editors save an empty attribute, or `_skipIf="false"`, for a condition that is off.
        let mut script = |name, off| match element.get(name).map(str::trim) {
            Some(text) if !text.is_empty() && text != off => {
                self.script(element, name, !name.starts_with("_on") && name != "_post").map(Some)
            }
            _ => Ok(None),
        };
        Ok(Conditions {
            failure_if: script("_failureIf", "false")?,
            success_if: script("_successIf", "false")?,
            skip_if: script("_skipIf", "false")?,
            only_while: script("_while", "true")?,
            on_success: script("_onSuccess", "")?,
            on_failure: script("_onFailure", "")?,
            post: script("_post", "")?,
            on_halted: script("_onHalted", "")?,
        })
    }

    fn script(&mut self, element: &Element, attribute: &str, gives_value: bool) -> Result<Expr> {
        let (place, text) = (&element.place, required(element, attribute)?);
        if self.key_name(attribute, text).is_some() {
            return Err(place.error(format!(
                "`{attribute}` takes its script from a key, and nothing runs scripts here; write \
                 the script itself, in which keys have no braces"
            )));
        }
        let expr =
            script::parse(text, &mut |name| self.blackboards.resolve(name)).map_err(|why| {
                place.error(format!("cannot read the script in `{attribute}`: {why}"))
            })?;
        self.note_uses(&expr, gives_value);
        Ok(expr)
    }

    fn note_uses(&mut self, expr: &Expr, gives_value: bool) {
        if let Expr::Key(id) | Expr::Assign(id, _) = expr {
            let (key, is_assigned) =
                (&mut self.blackboards.keys[*id], matches!(expr, Expr::Assign(..)));
            key.is_written |= is_assigned;
            key.is_read_by_script |= gives_value || !is_assigned;
            key.is_required |= key.is_read_by_script;
        }
        if let Expr::Exists(key) = expr {
            self.blackboards.keys[*key].is_required = true;
        }
        if let (Expr::Assign(key, _), [Expr::Text(text)]) = (expr, &expr.operands()[..]) {
            self.blackboards.note_text(*key, text);
        }
        let operands = expr.operands();
        for (index, operand) in operands.iter().enumerate() {
            let gives_value = match expr {
                Expr::Block(_) => gives_value && index + 1 == operands.len(),
                _ => true,
            };
            self.note_uses(operand, gives_value);
        }
    }

    /// The key that a port's text names, if it is no literal.
    fn key_name<'t>(&self, port: &'t str, text: &'t str) -> Option<&'t str> {
        let mut pointer = text.trim_matches(' ');
        if self.format == Format::Three {
            pointer = pointer.strip_prefix('$').unwrap_or(pointer);
        }
        match pointer.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            Some("=") => Some(port),
            None if text == "=" => Some(port),
            name => name.filter(|name| !name.is_empty()),
        }
    }

    fn key(&mut self, name: &str) -> KeyId {
        let key = self.blackboards.resolve(name);
        self.blackboards.keys[key].is_on_port = true;
        key
    }

    fn value(&mut self, port: &str, text: &str) -> Value {
        match self.key_name(port, text) {
            Some(name) => Value::Key(self.key(name)),
            None => Value::Literal(text.to_owned()),
        }
    }
}

fn ports(element: &Element) -> impl Iterator<Item = (&str, &str)> {
    let attributes = element.attributes.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    attributes
        .filter(|(name, _)| name.starts_with(char::is_alphabetic) && !["name", "ID"].contains(name))
}

fn required<'e>(element: &'e Element, attribute: &str) -> Result<&'e str> {
    let id = element.get("ID").unwrap_or(&element.tag);
    element
        .get(attribute)
        .ok_or_else(|| element.place.error(format!("`{id}` needs `{attribute}=\"…\"`")))
}
