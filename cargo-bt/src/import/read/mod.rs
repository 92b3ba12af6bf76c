//! Makes a [`Program`] of the XML.

mod blackboards;
mod built_in;
mod subtree;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use anyhow::Result;

use super::program::{Conditions, KeyId, Kind, Node, Port, Program, Shape, Stub, Value};
use super::report::Report;
use super::script::{self, Expr};
use super::source::{Definition, Direction, Element, Format, Library, PortModel};
use blackboards::Blackboards;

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

    let mut reader = Reader {
        library,
        report,
        blackboards: Blackboards::new(),
        stubs: Vec::new(),
        stub_of: HashMap::new(),
        trees: Vec::new(),
        uses: HashMap::new(),
        nodes: 0,
        text_bytes: 0,
        depth: 0,
    };
    let (mut roots, mut seen) = (Vec::new(), HashSet::new());
    for id in ids.into_iter().filter(|id| seen.insert(id.clone())) {
        let definition = reader.library.tree(&id, &place, reader.report)?;
        roots.push(reader.root(definition)?);
    }
    let (mut keys, stubs) = (reader.blackboards.keys, reader.stubs);
    for port in stubs.iter().flat_map(|stub| &stub.ports) {
        for (value, _) in &port.uses {
            if let Value::Key(key) = value {
                keys[*key].is_written |= port.direction() != Direction::Input;
            }
        }
    }
    Ok(Program { roots, keys, stubs, placeholders: Vec::new() })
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
    /// From the root to the tree being read.
    trees: Vec<Rc<Definition>>,
    /// How many subtrees have had each name.
    uses: HashMap<String, usize>,
    nodes: usize,
    text_bytes: usize,
    depth: usize,
}

impl Reader<'_> {
    fn format(&self) -> Format {
        self.trees.last().map_or(Format::Four, |tree| tree.format)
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
        let (kind, children) = if is_subtree || self.names_a_tree(id, element) {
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
        let keys = &mut self.blackboards.keys;
        match expr {
            Expr::Key(key) => keys[*key].is_required = true,
            Expr::Assign(key, _) => {
                keys[*key].is_written = true;
                keys[*key].is_required |= gives_value;
            }
            _ => {}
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
        if self.format() != Format::Four {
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

    fn own(&mut self, id: &str, element: &Element) -> Kind {
        let index = self.stub(id, element);
        let mut given: Vec<(String, String)> =
            ports(element).map(|(name, text)| (name.into(), text.into())).collect();
        // A default that names a key depends on the subtree, so the stub cannot hold it.
        for PortModel { name, default, .. } in
            self.stubs[index].ports.iter().map(|port| &port.model)
        {
            let default = default.as_ref().filter(|text| self.key_name(name, text).is_some());
            if let (Some(default), None) = (default, element.get(name)) {
                given.push((name.clone(), default.clone()));
            }
        }

        let mut values = Vec::new();
        for (name, text) in given {
            let ports = &mut self.stubs[index].ports;
            let port = ports.iter().position(|port| port.model.name == name).unwrap_or_else(|| {
                ports.push(new_port(PortModel { name: name.clone(), ..PortModel::default() }));
                ports.len() - 1
            });
            let is_output = ports[port].model.direction == Some(Direction::Output);
            let value = match self.value(&name, &text) {
                Value::Literal(_) if is_output && text.is_empty() => continue,
                Value::Literal(_) if is_output && self.format() != Format::Four => {
                    Value::Key(self.key(&text))
                }
                Value::Literal(_) if is_output => {
                    let warning =
                        format!("the output `{name}` goes nowhere; write `{{{text}}}` for a key");
                    self.report.warn(&element.place, warning);
                    continue;
                }
                value => value,
            };
            let used = &mut self.stubs[index].ports[port];
            used.takes_literals |= matches!(&value, Value::Literal(text) if !text.is_empty());
            used.uses.push((value.clone(), element.place.clone()));
            values.push((port, value));
        }
        Kind::Own { stub: index, ports: values }
    }

    fn stub(&mut self, id: &str, element: &Element) -> usize {
        let index = *self.stub_of.entry(id.to_owned()).or_insert_with(|| {
            let model = self.library.model(id);
            let model = model.as_deref();
            self.stubs.push(Stub {
                id: id.to_owned(),
                name: String::new(),
                description: model.map(|model| model.description.clone()).unwrap_or_default(),
                is_declared_condition: model.map_or(&element.tag, |model| &model.tag)
                    == "Condition",
                shapes: Vec::new(),
                ports: model.iter().flat_map(|model| model.ports.clone()).map(new_port).collect(),
            });
            self.stubs.len() - 1
        });
        let shape = Shape::with_children(element.children.len());
        if !self.stubs[index].shapes.contains(&shape) {
            self.stubs[index].shapes.push(shape);
        }
        index
    }
}

fn new_port(model: PortModel) -> Port {
    Port { model, field: String::new(), uses: Vec::new(), takes_literals: false, ty: None }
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
