//! Writes the stubs of the user's own nodes.

use super::text::{doc, paragraph};
use super::{Field, Item, Purpose};
use crate::import::program::{Port, Shape, Stub};
use crate::import::source::Direction;

pub fn items(stub: &Stub) -> Vec<Item> {
    let name = &stub.name;
    let mut parameters = Vec::new();
    let fields: Vec<_> = stub.ports.iter().map(|port| field(port, &mut parameters)).collect();
    let generics =
        if parameters.is_empty() { String::new() } else { format!("<{}>", parameters.join(", ")) };
    let defaults: Vec<_> = stub.ports.iter().map(default).collect();

    let mut text = doc(&format!("The node `{}`.", stub.id), "") + &paragraph(&stub.description, "");
    let is_derived = parameters.is_empty() && defaults.iter().all(Option::is_none);
    if is_derived {
        text += "#[derive(Default)]\n";
    }
    let lines: String = fields.iter().flat_map(|field| ["\n", field.text.as_str()]).collect();
    text += &format!(
        "pub struct {name}{generics} {{{lines}{}}}",
        if fields.is_empty() { "" } else { "\n" }
    );
    if !is_derived {
        text += &format!(
            "\n\nimpl{generics} Default for {name}{generics} {{\n    fn default() -> Self {{\n        Self {{\n"
        );
        for (port, default) in stub.ports.iter().zip(defaults) {
            let value =
                default.map_or("Port::Unset".to_owned(), |value| format!("Port::Value({value})"));
            text += &format!("            {}: {value},\n", port.field);
        }
        text += "        }\n    }\n}";
    }

    let impls = stub.shapes.iter().map(|shape| {
        let (traits, method): (&[&str], _) = match shape {
            Shape::Leaf if stub.is_condition() => (&["Condition", "Action"], "check(&self, _context: &Context) -> bool"),
            Shape::Leaf => (&["Action", "Condition"], "on_running(&mut self, _context: &mut Context) -> Status"),
            Shape::Decorator => (
                &["Decorator"],
                "on_running(&mut self, _child: &mut impl Child<Context>, _context: &mut Context) -> Status",
            ),
            Shape::Control => (
                &["Control"],
                "on_running(\n        &mut self,\n        _children: &mut impl Children<Context>,\n        \
                 _context: &mut Context,\n    ) -> Status",
            ),
        };
        let head = format!("impl{generics} {}<Context> for {name}{generics}", traits[0]);
        let text = format!("{head} {{\n    fn {method} {{\n        todo!()\n    }}\n}}");
        Item { text, purpose: Purpose::Impl(traits, name.clone()) }
    });
    [Item { text, purpose: Purpose::Struct(name.clone(), fields) }]
        .into_iter()
        .chain(impls)
        .collect()
}

fn default(port: &Port) -> Option<String> {
    port.ty.as_ref()?.literal(port.literal_default()?)
}

/// A port whose uses differ in type adds a type parameter.
fn field(port: &Port, parameters: &mut Vec<String>) -> Field {
    let ty = port.ty.as_ref().map_or_else(
        || {
            parameters.push(format!("T{}", parameters.len() + 1));
            format!("T{}", parameters.len())
        },
        ToString::to_string,
    );
    let direction = match port.direction() {
        Direction::Input => "Input",
        Direction::Output => "Output",
        Direction::InOut => "InOut",
    };
    let model = &port.model;
    let mut description = model.description.clone();
    if model.name != port.field {
        description.insert_str(0, &format!("The port `{}`. ", model.name));
    }
    if let Some(default) = port.literal_default().filter(|default| !default.is_empty()) {
        description += &format!(" The model's default is `{default}`.");
    }
    Field {
        name: port.field.clone(),
        text: format!("{}    pub {}: {direction}<{ty}>,", doc(&description, "    "), port.field),
        ty: port.ty.clone(),
        is_plain: false,
        is_needed: !port.uses.is_empty(),
    }
}
