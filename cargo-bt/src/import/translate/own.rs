//! Translates a use of one of the user's own nodes.

use anyhow::Result;

use super::script::block;
use super::{Draft, Helper, OnSkip, Translator};
use crate::import::program::{Node, Port, Shape, Stub, Value};
use crate::import::report::Place;
use crate::import::source::Direction;
use crate::import::types::Type;

/// What fits on a line beside a label, some levels deep.
const INLINE_WIDTH: usize = 60;

/// How a port gets its value.
enum Connection {
    Direct(String),
    /// An `Option` that is worked out before each call of the node.
    Converted(String),
}

impl Translator<'_> {
    pub(super) fn own(
        &mut self,
        node: &Node,
        stub: &Stub,
        given: &[(usize, Value)],
    ) -> Result<Draft> {
        let mut kind = match Shape::with_children(node.children.len()) {
            Shape::Leaf if self.existing.implements("Action", &stub.name) => "Action",
            Shape::Leaf
                if self.existing.implements("Condition", &stub.name) || stub.is_condition() =>
            {
                "Condition"
            }
            Shape::Leaf => "Action",
            Shape::Decorator => "Decorator",
            Shape::Control => "Control",
        };

        let mut given: Vec<_> = given.iter().collect();
        given.sort_by_key(|(port, _)| *port);
        let (mut fields, mut conversions) = (Vec::new(), Vec::new());
        for (port, value) in &given {
            let port = &stub.ports[*port];
            match self.connection(&node.place, port, value)? {
                Connection::Direct(code) => fields.push(format!("{}: {code}", port.field)),
                Connection::Converted(code) => {
                    conversions.push(format!("node.{} = cpp::port({code})", port.field));
                }
            }
        }
        let generics = stub.ports.iter().enumerate().filter(|(_, port)| port.ty.is_none()).map(
            |(index, port)| {
                let value = given.binary_search_by_key(&index, |(port, _)| *port).ok();
                value.map_or(Type::Text, |found| self.type_at(port, &given[found].1)).to_string()
            },
        );
        let ty = match generics.collect::<Vec<_>>().join(", ").as_str() {
            "" => stub.name.clone(),
            generics => format!("{}::<{generics}>", stub.name),
        };
        // The rest are other ports, and whatever state the user adds.
        let inline = format!("{ty} {{ {}, ..Default::default() }}", fields.join(", "));
        let mut value = match fields.len() {
            0 => format!("{ty}::default()"),
            _ if inline.len() <= INLINE_WIDTH => inline,
            _ => format!("{ty} {{\n    {},\n    ..Default::default()\n}}", fields.join(",\n    ")),
        };
        if !conversions.is_empty() {
            self.needs.helpers.insert(Helper::Converted);
            let mut wrapper = "Converted";
            if kind == "Condition" {
                self.needs.helpers.insert(Helper::Checked);
                (kind, wrapper) = ("Action", "Checked");
            }
            value = format!(
                "cpp::{wrapper}::<{ty}>::new({value}, |node, c| {})",
                block(&conversions, None)
            );
        }
        let label = (stub.name != stub.id || !conversions.is_empty()).then(|| stub.id.clone());
        let draft =
            Draft { label, ..Draft::new(format!("{kind}({value})"), self.told_children(node)?) };
        Ok(if node.skips_within { self.helper(Helper::Tell, "PassSkipOn", [draft]) } else { draft })
    }

    /// A child that is skipped succeeds, and a flag tells the node which it was.
    fn told_children(&mut self, node: &Node) -> Result<Vec<Draft>> {
        let children = self.children(&node.children, OnSkip::RESET)?;
        if !node.children.iter().any(Node::can_skip) {
            return Ok(children);
        }
        let warning = "there are three statuses, so your node gets `SKIPPED` as `Success` with \
                       `context.child_was_skipped` set; a decorator that leaves it set is skipped too";
        self.report.warn(&node.place, warning);
        node.children
            .iter()
            .for_each(|child| self.refuse_missed_reset(child, "put it in a `Sequence`"));
        self.needs.helpers.insert(Helper::Skip);
        Ok(children
            .into_iter()
            .map(|child| self.helper(Helper::Tell, "TellOfSkip", [child]))
            .collect())
    }

    fn type_at(&self, port: &Port, value: &Value) -> Type {
        let keys = &self.program.keys;
        port.ty.clone().unwrap_or_else(|| match (value.literal(keys), value.key()) {
            (None, Some(key)) => keys[key].ty.clone(),
            (text, _) => Type::guess(text.unwrap_or_default()),
        })
    }

    fn connection(&mut self, place: &Place, port: &Port, value: &Value) -> Result<Connection> {
        let (keys, ty) = (&self.program.keys, self.type_at(port, value));
        let Some(id) = value.key().filter(|key| keys[*key].has_field()) else {
            // Only a model's type can tell that a number was meant as text.
            let written =
                value.key().and_then(|key| keys[key].fixed()).filter(|_| !ty.is_numeric());
            let text =
                written.map(|it| it.written.as_str()).or(value.literal(keys)).unwrap_or_default();
            if let Some(literal) = ty.literal(text) {
                return Ok(Connection::Direct(format!("Port::Value({literal})")));
            }
            let mut scribe = self.scribe(place);
            return Ok(match ty.is_numeric().then(|| scribe.enumerator(text)).flatten() {
                Some(number) => {
                    Connection::Converted(format!("Some({})", scribe.convert(&number, &ty)?.text))
                }
                // Editors save a port that is left out as an empty text.
                None => Connection::Direct("Port::Unset".to_owned()),
            });
        };
        let key = &keys[id];
        if key.ty != ty && port.direction() == Direction::Input {
            return self.scribe(place).input(value, &ty, true).map(Connection::Converted);
        }
        self.needs.helpers.extend((key.ty != ty).then_some(Helper::Widen));
        self.needs.keys.insert(id);
        let field = &key.field;
        Ok(Connection::Direct(if key.is_tracked() {
            format!("Port::Key {{ read: |c| &*c.{field}, write: |c| &mut *c.{field} }}")
        } else {
            format!("key!({field})")
        }))
    }
}
