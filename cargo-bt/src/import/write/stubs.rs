//! Writes the stubs of the user's own nodes.

use super::items::{CHECKED, Field, Item, Purpose};
use super::text::{doc, paragraph};
use crate::import::program::{Key, Port, Shape, Stub};
use crate::import::source::Direction;

pub fn items(stub: &Stub, keys: &[Key], derives: bool) -> Vec<Item> {
    let name = &stub.name;
    let mut parameters = Vec::new();
    let fields: Vec<_> = stub.ports.iter().map(|port| field(port, keys, &mut parameters)).collect();
    let generics =
        if parameters.is_empty() { String::new() } else { format!("<{}>", parameters.join(", ")) };

    // Deriving would ask of the parameters what not every type has.
    let traits = match (derives, parameters.is_empty()) {
        (false, true) => "#[derive(Default)]\n",
        (false, false) => "",
        (true, true) => "#[derive(Clone, Default, PartialEq, Eq, Hash)]\n",
        (true, false) => "#[derive(Clone, PartialEq)]\n",
    };
    let mut text =
        doc(&format!("The node `{}`.", stub.id), "") + &paragraph(&stub.description, "") + traits;
    let lines: String = fields.iter().flat_map(|field| ["\n", field.text.as_str()]).collect();
    text += &format!(
        "pub struct {name}{generics} {{{lines}{}}}",
        if fields.is_empty() { "" } else { "\n" }
    );
    if !parameters.is_empty() {
        text += &format!(
            "\n\nimpl{generics} Default for {name}{generics} {{\n    fn default() -> Self {{\n        Self {{\n"
        );
        stub.ports
            .iter()
            .for_each(|port| text += &format!("            {}: Port::Unset,\n", port.field));
        text += "        }\n    }\n}";
    }
    let mut items = vec![Item { text, purpose: Purpose::Struct(name.clone(), fields) }];
    if derives {
        items.push(Item::derives(
            name,
            if parameters.is_empty() { CHECKED } else { "Clone, PartialEq" },
        ));
    }
    if derives && !parameters.is_empty() {
        let text = format!(
            "impl<{}: PartialEq> Eq for {name}{generics} {{}}\n\nimpl{generics} core::hash::Hash for {name}{generics} {{\n    \
             fn hash<H: core::hash::Hasher>(&self, _state: &mut H) {{}}\n}}",
            parameters.join(": PartialEq, ")
        );
        items.push(Item { text, purpose: Purpose::Impl(&["Hash"], name.clone()) });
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
    items.extend(impls);
    items
}

/// A port whose uses differ in type adds a type parameter.
fn field(port: &Port, keys: &[Key], parameters: &mut Vec<String>) -> Field {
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
    Field {
        name: port.field.clone(),
        text: format!("{}    pub {}: {direction}<{ty}>,", doc(&description, "    "), port.field),
        ty: port.ty.clone(),
        is_option: None,
        is_tracked: false,
        is_sized: port
            .keys()
            .any(|key| keys[key].has_field() && Some(&keys[key].ty) == port.ty.as_ref()),
        is_needed: !port.uses.is_empty(),
    }
}
