//! Mermaid and Graphviz DOT.

use core::fmt::{self, Write};

use super::kind::Figure;
use super::picture::{Escaping, is_invisible};
use super::{Kind, NodeInfo, Picture};
use crate::NodeState;

pub(super) fn write_mermaid(picture: &Picture<'_>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    out.write_str("flowchart TD\n")?;
    for node in picture.outline.nodes() {
        let index = node.id().index();
        let (open, close) = match node.kind().figure() {
            Figure::Box => ("[", "]"),
            Figure::DoubleBox => ("[[", "]]"),
            Figure::Hexagon => ("{{", "}}"),
            Figure::Oval => ("([", "])"),
        };
        write!(out, "    n{index}{open}\"")?;
        write_caption(picture, node, &mut Escaping { out, escape: escape_mermaid })?;
        writeln!(out, "\"{close}")?;
        if let Some(parent) = node.parent() {
            write!(out, "    n{} -->", parent.index())?;
            if let Some(pattern) = node.pattern() {
                out.write_str("|\"")?;
                Escaping { out, escape: escape_mermaid }.write_str(pattern)?;
                out.write_str("\"|")?;
            }
            writeln!(out, " n{index}")?;
        }
        if let Some(state) = picture.state(node) {
            writeln!(out, "    style n{index} fill:{},color:#000", fill(state))?;
        }
    }
    Ok(())
}

pub(super) fn write_dot(picture: &Picture<'_>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    out.write_str("digraph tree {\n    ordering=out;\n")?;
    out.write_str("    node [fontname=\"sans-serif\", style=filled, fillcolor=white];\n")?;
    out.write_str("    edge [fontname=\"sans-serif\"];\n")?;
    for node in picture.outline.nodes() {
        let index = node.id().index();
        let shape = match node.kind().figure() {
            Figure::Box => "box",
            Figure::DoubleBox => "box, peripheries=2",
            Figure::Hexagon => "hexagon",
            Figure::Oval => "ellipse",
        };
        write!(out, "    n{index} [shape={shape}, ")?;
        if let Some(state) = picture.state(node) {
            write!(out, "fillcolor=\"{}\", ", fill(state))?;
        }
        out.write_str("label=\"")?;
        write_caption(picture, node, &mut Escaping { out, escape: escape_dot })?;
        out.write_str("\"];\n")?;
        if let Some(parent) = node.parent() {
            write!(out, "    n{} -> n{index}", parent.index())?;
            if let Some(pattern) = node.pattern() {
                out.write_str(" [label=\"")?;
                Escaping { out, escape: escape_dot }.write_str(pattern)?;
                out.write_str("\"]")?;
            }
            out.write_str(";\n")?;
        }
    }
    out.write_str("}\n")
}

/// The name above the kind, which is left out where the figure already tells it.
fn write_caption(picture: &Picture<'_>, node: NodeInfo, out: &mut impl Write) -> fmt::Result {
    let type_name = picture.type_name(node);
    if let Some(name) = node.name() {
        out.write_str(name)?;
        let told =
            matches!(node.kind(), Kind::Root | Kind::SubTree | Kind::Action | Kind::Condition);
        if told && type_name.is_none() && !name.trim().is_empty() {
            return Ok(());
        }
        out.write_char('\n')?;
    }
    out.write_str(node.kind().symbol())?;
    node.write_kind(type_name, out)
}

fn fill(state: NodeState) -> &'static str {
    match state {
        NodeState::Idle => "#eeeeee",
        NodeState::Running => "#ffe082",
        NodeState::Success => "#a5d6a7",
        NodeState::Failure => "#ef9a9a",
    }
}

/// Mermaid reads HTML, Markdown, maths and icons in labels, so nearly all punctuation is an entity.
fn escape_mermaid(before: &str, character: char, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let is_syntax = match character {
        '\n' => return out.write_str("<br>"),
        _ if is_invisible(character) => {
            return character.escape_default().try_for_each(|part| escape_mermaid("", part, out));
        }
        // Plain spaces would collapse, and an indent is trimmed unless a word joiner leads it.
        ' ' if before.is_empty() || before.ends_with('\n') => return out.write_str("#8288;#160;"),
        ' ' if before.ends_with(' ') => return out.write_str("#160;"),
        // Mermaid marks entities with these pairs, and replaces them even after decoding.
        '°' if before.ends_with('ﬂ') => return out.write_str("#8288;°"),
        'ß' if before.ends_with('¶') => return out.write_str("#8288;ß"),
        // `direction LR` anywhere in a line, even in quotes, is a statement.
        _ if character.is_whitespace() => before.ends_with("direction"),
        // `1)` would begin a list.
        ')' => !before.is_empty() && before.bytes().all(|byte| byte.is_ascii_digit()),
        '(' | ',' | '=' | '?' => false,
        _ => character.is_ascii_punctuation(),
    };
    if is_syntax { write!(out, "#{};", u32::from(character)) } else { out.write_char(character) }
}

fn escape_dot(_: &str, character: char, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    match character {
        '\n' => out.write_str("\\n"),
        '"' | '\\' => write!(out, "\\{character}"),
        // Graphviz expands entities even in plain strings.
        '&' => out.write_str("&amp;"),
        _ if is_invisible(character) => {
            character.escape_default().try_for_each(|part| escape_dot("", part, out))
        }
        _ => out.write_char(character),
    }
}
