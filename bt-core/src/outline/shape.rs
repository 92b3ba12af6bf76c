//! The constants behind an outline: `bt!` writes the words, and the node types give the shape.

use super::{Kind, NodeInfo, Outline};
use crate::NodeId;

/// One node as written: its kind, and its texts in the order of `Text`. Empty texts at the end
/// are left out, since most nodes have only the first one or two.
pub type Row = (Kind, &'static [&'static str]);

/// The place of each text in a [`Row`].
#[derive(Clone, Copy)]
pub(crate) enum Text {
    Label,
    TypeName,
    Arguments,
    /// That of the `Switch` arm that the node is.
    Pattern,
    Else,
    /// The names of a `Watch` node's values, from here to the end.
    ValueNames,
}

/// One `bt!`'s nodes in pre-order, root first. A `SubTree` is one row.
pub trait Table {
    /// The rows.
    const ROWS: &'static [Row];
}

/// A node with its descendants, or a run of siblings with theirs.
pub struct Shape {
    /// How many ids it spans.
    nodes: usize,
    /// How many rows of its own tree's table it spans.
    rows: usize,
    form: Form,
}

enum Form {
    Leaf,
    Parent(&'static Shape),
    Siblings(&'static [&'static Shape]),
    Tree(&'static [Row], &'static Shape),
    /// A `SubTree` node, which shares its id with the root of the tree inside.
    Embedding(&'static Shape),
}

impl Shape {
    /// A node without children.
    pub const LEAF: Self = Self { nodes: 1, rows: 1, form: Form::Leaf };
    pub(crate) const NOTHING: Self = Self::siblings(&[]);

    pub(crate) const fn parent_of(children: &'static Self) -> Self {
        Self { nodes: 1 + children.nodes, rows: 1 + children.rows, form: Form::Parent(children) }
    }

    pub(crate) const fn siblings(members: &'static [&'static Self]) -> Self {
        let mut shape = Self { nodes: 0, rows: 0, form: Form::Siblings(members) };
        let mut rest = members;
        while let [member, later @ ..] = rest {
            shape.nodes += member.nodes;
            shape.rows += member.rows;
            rest = later;
        }
        shape
    }

    pub(crate) const fn tree(table: &'static [Row], child: &'static Self) -> Self {
        Self { nodes: 1 + child.nodes, rows: 1 + child.rows, form: Form::Tree(table, child) }
    }

    pub(crate) const fn embedding(tree: &'static Self) -> Self {
        Self { nodes: tree.nodes, rows: 1, form: Form::Embedding(tree) }
    }

    pub(crate) const fn nodes(&self) -> usize {
        self.nodes
    }

    /// Descends from a whole tree to one node, without recursion.
    pub(crate) const fn find(&'static self, target: NodeId) -> Option<NodeInfo> {
        let mut shape = self;
        let mut rows: &'static [Row] = &[];
        let (mut row, mut id, mut depth, mut parent) = (0, 0, 0, None);
        loop {
            let children = match shape.form {
                Form::Siblings(mut members) => {
                    shape = loop {
                        let [member, later @ ..] = members else { return None };
                        if target.0 < id + member.nodes {
                            break member;
                        }
                        id += member.nodes;
                        row += member.rows;
                        members = later;
                    };
                    continue;
                }
                Form::Embedding(tree) if id != target.0 => {
                    shape = tree;
                    continue;
                }
                Form::Tree(table, child) => {
                    (rows, row) = (table, 0);
                    Some(child)
                }
                Form::Parent(children) => Some(children),
                Form::Leaf | Form::Embedding(_) => None,
            };
            if id == target.0 {
                let Some((_, [row, ..])) = rows.split_at_checked(row) else { return None };
                let (outline, nodes) = (Outline(self), shape.nodes);
                return Some(NodeInfo { outline, row, id: target, parent, depth, nodes });
            }
            let Some(children) = children else { return None };
            (shape, parent) = (children, Some(NodeId(id)));
            row += 1;
            id += 1;
            depth += 1;
        }
    }
}
