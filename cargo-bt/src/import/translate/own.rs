//! Translates a use of one of the user's own nodes.

use anyhow::Result;

use super::{Draft, Translator};
use crate::import::infer::literal;
use crate::import::program::{Node, Outcome, Port, Shape, Stub, Value};
use crate::import::types::Type;

/// What fits on a line beside a label, some levels deep.
const INLINE_WIDTH: usize = 60;

impl Translator<'_> {
    pub(super) fn own(
        &mut self,
        node: &Node,
        stub: &Stub,
        given: &[(usize, Value)],
    ) -> Result<Draft> {
        let kind = match Shape::with_children(node.children.len()) {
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
        if node.children.iter().any(|child| child.skip().is_possible()) {
            let warning = format!(
                "`{}` sees a skipped child succeed; in BehaviorTree.CPP it sees SKIPPED",
                stub.id
            );
            self.report.warn(&node.place, warning);
        }

        let (mut fields, mut generics) = (Vec::new(), Vec::new());
        for (index, port) in stub.ports.iter().enumerate() {
            // A generic stub cannot hold a default.
            let default = port.literal_default().filter(|_| port.ty.is_none());
            let default = default.map(|text| Value::Literal(text.to_owned()));
            let value = given.iter().find(|(port, _)| *port == index).map(|(_, value)| value);
            let value = value.or(default.as_ref());
            let ty = self.type_at(port, value);
            fields.extend(
                value.map(|value| format!("{}: {}", port.field, self.connection(value, &ty))),
            );
            generics.extend(port.ty.is_none().then(|| ty.to_string()));
        }
        let generics = if generics.is_empty() {
            String::new()
        } else {
            format!("::<{}>", generics.join(", "))
        };
        // The rest are other ports, and whatever state the user adds.
        let inline =
            format!("{}{generics} {{ {}, ..Default::default() }}", stub.name, fields.join(", "));
        let value = match fields.len() {
            0 => format!("{}{generics}::default()", stub.name),
            _ if inline.len() <= INLINE_WIDTH => inline,
            _ => format!(
                "{}{generics} {{\n    {},\n    ..Default::default()\n}}",
                stub.name,
                fields.join(",\n    ")
            ),
        };
        let children = self.children(&node.children, Some(Outcome::Success))?;
        let label = (stub.name != stub.id).then(|| stub.id.clone());
        Ok(Draft { label, ..Draft::new(format!("{kind}({value})"), children) })
    }

    fn type_at(&self, port: &Port, value: Option<&Value>) -> Type {
        port.ty.clone().unwrap_or_else(|| match value {
            Some(Value::Key(key)) => self.program.keys[*key].ty.clone(),
            Some(Value::Literal(text)) => Type::guess(text),
            None => Type::Text,
        })
    }

    fn connection(&self, value: &Value, ty: &Type) -> String {
        let keys = &self.program.keys;
        match (value, literal(value, keys)) {
            (Value::Key(key), None) => {
                let fields = [key]
                    .into_iter()
                    .chain(&keys[*key].watchers)
                    .map(|key| keys[*key].field.as_str());
                format!("key!({})", fields.collect::<Vec<_>>().join(", "))
            }
            // Editors save a port that is left out as an empty text.
            (_, text) => match ty.literal(text.unwrap_or_default()) {
                Some(literal) => format!("Port::Value({literal})"),
                None => "Port::Unset".to_owned(),
            },
        }
    }
}
