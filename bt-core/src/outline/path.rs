//! A name for each node that no other node of the tree has.

use core::fmt::{self, Write};

use super::picture::is_invisible;
use super::{Kind, NodeInfo, Outline};

/// Where a node is, from [`NodeInfo::path`]. It prints as `Fetch/Grip/Squeeze`: the labels of the
/// `SubTree` nodes above the node, then its own.
///
/// Where one tree has a label twice, the second is `Grip[2]`. In a label, `/`, `[` and `\` get a
/// `\` before them, and control characters are written as Rust escapes.
#[derive(Clone, Copy, Debug)]
#[must_use = "a path does nothing until it is printed"]
pub struct Path(pub(super) NodeInfo);

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(node) = *self;
        let subtree = ancestors(node).find(|above| above.kind() == Kind::SubTree);
        if let Some(subtree) = subtree {
            write!(out, "{}/", Self(subtree))?;
        }
        escaped(node.label()).try_for_each(|character| out.write_char(character))?;
        let earlier = members(node.outline, subtree).take_while(|other| other.id() != node.id());
        match earlier.filter(|other| other.label() == node.label()).count() {
            0 => Ok(()),
            namesakes => write!(out, "[{}]", namesakes + 1),
        }
    }
}

pub(super) fn find(outline: Outline, path: &str) -> Option<NodeInfo> {
    let (mut subtree, mut rest) = (None, path);
    loop {
        let (step, below) = split_at_unescaped(rest, '/');
        let (label, number) = split_at_unescaped(step, '[');
        let earlier = match number {
            Some(number) => number.strip_suffix(']')?.parse::<usize>().ok()?.checked_sub(1)?,
            None => 0,
        };
        let node = members(outline, subtree)
            .filter(|node| escaped(node.label()).eq(label.chars()))
            .nth(earlier)?;
        match below {
            None => return Some(node),
            Some(below) if node.kind() == Kind::SubTree => (subtree, rest) = (Some(node), below),
            Some(_) => return None,
        }
    }
}

fn ancestors(node: NodeInfo) -> impl Iterator<Item = NodeInfo> {
    core::iter::successors(Some(node), |node| node.outline.get(node.parent()?)).skip(1)
}

/// The nodes written in the tree that `subtree` embeds, or else in the outermost tree.
fn members(outline: Outline, subtree: Option<NodeInfo>) -> impl Iterator<Item = NodeInfo> {
    let (first, end) =
        subtree.map_or((0, outline.node_count()), |node| (node.id().index() + 1, node.end()));
    core::iter::successors(outline.find_index(first), move |node| {
        let next = if node.kind() == Kind::SubTree { node.end() } else { node.id().index() + 1 };
        outline.find_index(next).filter(|_| next < end)
    })
}

fn escaped(label: &str) -> impl Iterator<Item = char> {
    label.chars().flat_map(|character| {
        let escape = is_invisible(character).then(|| character.escape_default());
        let backslash = matches!(character, '/' | '[' | '\\').then_some('\\');
        let plain = escape.is_none().then_some(character);
        escape.into_iter().flatten().chain(backslash).chain(plain)
    })
}

fn split_at_unescaped(text: &str, separator: char) -> (&str, Option<&str>) {
    let mut is_escaped = false;
    let split = text.split_once(|character| {
        let is_separator = character == separator && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_separator
    });
    split.map_or((text, None), |(before, after)| (before, Some(after)))
}
