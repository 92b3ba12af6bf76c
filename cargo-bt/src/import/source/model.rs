//! What a `<TreeNodesModel>` says of a node.

use std::collections::HashSet;

use super::xml::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
    InOut,
}

#[derive(Clone, Debug)]
pub struct Model {
    /// `Action`, `Condition`, `Control`, `Decorator` or `SubTree`.
    pub tag: String,
    pub description: String,
    pub ports: Vec<PortModel>,
}

#[derive(Clone, Debug, Default)]
pub struct PortModel {
    pub name: String,
    pub direction: Option<Direction>,
    pub cpp_type: Option<String>,
    pub default: Option<String>,
    pub description: String,
}

impl Model {
    pub fn new(element: &Element) -> Self {
        let mut seen = HashSet::new();
        let ports = element.children.iter().filter_map(|child| PortModel::new(child));
        let ports = ports.filter(|port| seen.insert(port.name.clone())).collect();
        let description = element.tagged("description").next().map(|child| child.text.as_str());
        let description = description.or(element.get("description")).unwrap_or_default();
        Self { tag: element.tag.clone(), description: description.to_owned(), ports }
    }
}

impl PortModel {
    fn new(element: &Element) -> Option<Self> {
        let direction = match element.tag.as_str() {
            "input_port" => Direction::Input,
            "output_port" => Direction::Output,
            "inout_port" | "bidirectional_port" => Direction::InOut,
            _ => return None,
        };
        let stated = |name| element.get(name).filter(|text| !text.is_empty()).map(str::to_owned);
        Some(Self {
            name: stated("name")?,
            direction: Some(direction),
            cpp_type: stated("type"),
            default: stated("default"),
            description: element.get("description").unwrap_or(&element.text).to_owned(),
        })
    }
}
