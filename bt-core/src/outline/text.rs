//! The text tree.

use core::fmt::{self, Write};

use super::picture::{Escaping, is_invisible};
use super::{NodeInfo, Outline, Picture, Style};
use crate::NodeState;

pub(super) fn write(picture: &Picture<'_>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    for node in picture.outline.nodes() {
        write_branches(picture.outline, node, ["├── ", "└── "], out)?;
        let state = picture.state(node);
        let colour = state.filter(|_| picture.style == Style::Ansi).map(ansi_colour);
        if let Some(colour) = colour {
            write!(out, "\x1b[{colour}m")?;
        }
        if let Some(pattern) = node.pattern() {
            write!(Escaping { out, escape }, "{pattern} => ")?;
        }
        out.write_str(node.kind().symbol())?;
        write_node(node, picture.type_name(node), out)?;
        if let Some(state) = state {
            write!(out, " [{state:?}]")?;
        }
        out.write_str(if colour.is_some() { "\x1b[0m\n" } else { "\n" })?;
    }
    Ok(())
}

/// Writes the lines that lead to `node`, ending in the mark for a middle or a last child.
fn write_branches(
    outline: Outline,
    node: NodeInfo,
    [middle, last]: [&str; 2],
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let Some(parent) = node.parent().and_then(|parent| outline.get(parent)) else {
        return Ok(());
    };
    write_branches(outline, parent, ["│   ", "    "], out)?;
    out.write_str(if node.end() == parent.end() { last } else { middle })
}

fn ansi_colour(state: NodeState) -> &'static str {
    match state {
        NodeState::Idle => "2",
        NodeState::Running => "1;33",
        NodeState::Success => "32",
        NodeState::Failure => "31",
    }
}

fn escape(_: &str, character: char, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    if is_invisible(character) {
        write!(out, "{}", character.escape_default())
    } else {
        out.write_char(character)
    }
}

fn write_node(
    node: NodeInfo,
    type_name: Option<&str>,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut out = Escaping { out, escape };
    if let Some(name) = node.name() {
        write!(out, "{name}: ")?;
    }
    node.write_kind(type_name, &mut out)
}

impl fmt::Display for NodeInfo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_node(*self, None, out)
    }
}
