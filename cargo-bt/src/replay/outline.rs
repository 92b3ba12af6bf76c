//! The nodes of a recorded tree, with their texts made safe to show.

use std::collections::HashMap;
use std::{fmt, iter};

use anyhow::{Result, ensure};

use crate::escape::visible;

pub struct Outline(Vec<Node>);

pub struct Node {
    pub parent: Option<usize>,
    /// The `SubTree` node that it was written below.
    pub subtree: Option<usize>,
    pub kind: String,
    pub label: String,
    /// The last step of its path, as `bt_core::outline::Path` writes it.
    pub step: String,
    /// Its kind with its type and arguments, such as `Retry(3)`.
    pub description: String,
    /// That of the `Switch` arm that it is, or empty.
    pub pattern: String,
}

/// A node as a dump has it: its depth, then its kind, label, arguments, pattern and type.
pub type Entry<'a> = (usize, [&'a str; 5]);

impl Outline {
    pub fn new(entries: &[Entry<'_>]) -> Result<Self> {
        let mut nodes: Vec<Node> = Vec::new();
        let mut ancestors: Vec<usize> = Vec::new();
        let mut namesakes = HashMap::new();
        for (index, &(depth, texts)) in entries.iter().enumerate() {
            let [kind, label, arguments, pattern, type_name] = texts;
            ensure!(
                depth <= ancestors.len() && (depth == 0) == (index == 0),
                "node {index} has no parent"
            );
            ancestors.truncate(depth);
            let parent = ancestors.last().copied();
            ancestors.push(index);
            let subtree = parent.and_then(|parent| {
                if nodes[parent].kind == "SubTree" { Some(parent) } else { nodes[parent].subtree }
            });

            let count = namesakes.entry((subtree, label)).and_modify(|n| *n += 1).or_insert(1_u32);
            let number = if *count > 1 { format!("[{count}]") } else { String::new() };
            let step = label.replace('\\', r"\\").replace('/', r"\/").replace('[', r"\[") + &number;
            let type_name = if type_name == label { "" } else { type_name };
            let description = match (type_name, arguments) {
                ("", "") => kind.to_owned(),
                (one, "") | ("", one) => format!("{kind}({one})"),
                _ => format!("{kind}({type_name}, {arguments})"),
            };
            let [kind, label, step, description, pattern] =
                [kind, label, &step, &description, pattern].map(visible);
            nodes.push(Node { parent, subtree, kind, label, step, description, pattern });
        }
        Ok(Self(nodes))
    }

    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    /// Writes `Fetch/Grip/Squeeze: Action`. A path is not stored, as a deep tree's are long.
    pub fn write_name(&self, index: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let node = &self.0[index];
        let subtrees: Vec<_> = iter::successors(node.subtree, |&at| self.0[at].subtree).collect();
        for &subtree in subtrees.iter().rev() {
            write!(out, "{}/", self.0[subtree].step)?;
        }
        out.write_str(&node.step)?;
        if node.description == node.label { Ok(()) } else { write!(out, ": {}", node.description) }
    }
}
