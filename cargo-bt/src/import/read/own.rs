//! Reads the user's own nodes.

use super::mistakes::BareName;
use super::near::is_near;
use super::{Reader, ports};
use crate::import::program::{Kind, Port, PortUse, Shape, Stub, Value, looks_like_enumerator};
use crate::import::report::Difference;
use crate::import::source::{Direction, Element, Format, PortModel};

impl Reader<'_> {
    pub(super) fn own(&mut self, id: &str, element: &Element) -> Kind {
        let stub = self.stub(id, element);
        let mut values = Vec::new();
        for (name, text) in ports(element) {
            let port = self.port(stub, name, element);
            values.extend(self.connection(stub, port, text, element).map(|it| (port, it, false)));
        }
        // The trees hold the defaults, so that a new one in the model takes effect.
        let modelled = self.library.model(id).map_or(0, |model| model.ports.len());
        for port in 0..modelled.min(self.stubs[stub].ports.len()) {
            let model = &self.stubs[stub].ports[port].model;
            let default = model.default.as_ref().filter(|_| element.get(&model.name).is_none());
            let Some(default) = default.cloned() else { continue };
            let model = model.clone();
            self.text_bytes += model.name.len() + default.len();
            // Models often quote a text.
            let unquoted = default.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
            let text = unquoted.unwrap_or(&default);
            let is_key = self.key_name(&model.name, text).is_some();
            if model.direction != Some(Direction::Output) || (is_key && self.format == Format::Four)
            {
                values.push((port, self.value(&model.name, text), true));
            }
        }

        for (port, value, is_default) in &values {
            let port = &mut self.stubs[stub].ports[*port];
            if let Value::Literal(text) = value {
                port.takes_literals |= !text.is_empty();
                if port.model.cpp_type.is_some() && looks_like_enumerator(text) {
                    self.blackboards.note_word(text);
                }
            }
            port.uses.push(PortUse {
                value: value.clone(),
                place: element.place.clone(),
                order: self.nodes,
                is_default: *is_default,
            });
        }
        Kind::Own {
            stub,
            ports: values.into_iter().map(|(port, value, _)| (port, value)).collect(),
        }
    }

    /// `None` for an output that goes nowhere.
    fn connection(
        &mut self,
        stub: usize,
        port: usize,
        text: &str,
        element: &Element,
    ) -> Option<Value> {
        let model = &self.stubs[stub].ports[port].model;
        let (name, direction, place) = (model.name.clone(), model.direction, &element.place);
        let value = self.value(&name, text);
        if value.key().is_some() || text.is_empty() {
            return (value.key().is_some() || direction != Some(Direction::Output))
                .then_some(value);
        }
        match (direction, self.format) {
            (Some(Direction::Output), Format::Three) => return Some(Value::Key(self.key(text))),
            (Some(Direction::Output), Format::Four) => {
                self.refuse_bare_output(element, &name, text);
                return None;
            }
            (None | Some(Direction::InOut), Format::Three) => self.bare_names.push(BareName {
                place: place.clone(),
                port: name,
                text: text.to_owned(),
                is_written: direction.is_some(),
                entry: self.blackboards.entry_of(text),
            }),
            _ => {}
        }
        Some(value)
    }

    pub(super) fn refuse_bare_output(&mut self, element: &Element, port: &str, text: &str) {
        let message = format!("the output `{port}` goes nowhere; write `{port}=\"{{{text}}}\"`");
        self.report.differ(&element.place, Difference::BareOutput, message);
    }

    fn port(&mut self, stub: usize, name: &str, element: &Element) -> usize {
        if let Some(port) = self.port_of.get(&(stub, name.to_owned())) {
            return *port;
        }
        let Stub { id, ports, .. } = &mut self.stubs[stub];
        let modelled = ports.iter().map(|port| &port.model).take_while(|it| it.direction.is_some());
        let mut left_out = modelled.filter(|model| element.get(&model.name).is_none());
        if let Some(near) = left_out.find(|model| is_near(name, &model.name)) {
            let message = format!("`{id}` has no port `{name}`; write `{}`", near.name);
            self.report.differ(&element.place, Difference::NearName, message);
        }
        self.port_of.insert((stub, name.to_owned()), ports.len());
        ports.push(Port::new(PortModel { name: name.to_owned(), ..PortModel::default() }));
        ports.len() - 1
    }

    fn stub(&mut self, id: &str, element: &Element) -> usize {
        let index = self.stub_of.get(id).copied().unwrap_or_else(|| self.new_stub(id, element));
        let shape = Shape::with_children(element.children.len());
        if !self.stubs[index].shapes.contains(&shape) {
            self.stubs[index].shapes.push(shape);
        }
        index
    }

    fn new_stub(&mut self, id: &str, element: &Element) -> usize {
        let (index, model) = (self.stubs.len(), self.library.model(id));
        let model = model.as_deref();
        // Users give their own form of a built-in node its name in another case.
        let is_variant =
            |near: &&str| near.eq_ignore_ascii_case(id) && self.library.model(near).is_none();
        if let Some(near) =
            self.known_nodes.find(id).filter(|near| model.is_none() && !is_variant(near))
        {
            let message = format!("no model has the node `{id}`; write `{near}`, give it a model");
            self.report.differ(&element.place, Difference::NearName, message);
        }
        let ports: Vec<_> = model.iter().flat_map(|it| it.ports.clone()).map(Port::new).collect();
        let names = ports.iter().map(|port| (index, port.model.name.clone()));
        self.port_of.extend(names.zip(0..));
        self.stub_of.insert(id.to_owned(), index);
        self.stubs.push(Stub {
            id: id.to_owned(),
            name: String::new(),
            description: model.map(|model| model.description.clone()).unwrap_or_default(),
            is_declared_condition: model.map_or(&element.tag, |model| &model.tag) == "Condition",
            shapes: Vec::new(),
            ports,
        });
        index
    }
}
