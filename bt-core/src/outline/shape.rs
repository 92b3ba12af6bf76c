//! The constants behind an outline: `bt!` writes the words, and the node types give the shape.

use super::{Kind, NodeInfo};
use crate::NodeId;

/// One node as written: kind, label, arguments and `Switch` pattern. The last two may be empty.
pub type Row = (Kind, &'static str, &'static str, &'static str);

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
    pub(crate) fn find(&'static self, target: NodeId) -> Option<NodeInfo> {
        let mut shape = self;
        let mut rows: &'static [Row] = &[];
        let (mut id, mut depth, mut parent) = (0, 0, None);
        loop {
            let children = match shape.form {
                Form::Siblings(members) => {
                    let mut members = members.iter();
                    shape = members.next()?;
                    while id + shape.nodes <= target.0 {
                        id += shape.nodes;
                        rows = rows.get(shape.rows..)?;
                        shape = members.next()?;
                    }
                    continue;
                }
                Form::Embedding(tree) if id != target.0 => {
                    shape = tree;
                    continue;
                }
                Form::Tree(table, child) => {
                    rows = table;
                    Some(child)
                }
                Form::Parent(children) => Some(children),
                Form::Leaf | Form::Embedding(_) => None,
            };
            let (row, later_rows) = rows.split_first()?;
            if id == target.0 {
                return Some(NodeInfo { row, id: target, parent, depth, nodes: shape.nodes });
            }
            (shape, rows, parent) = (children?, later_rows, Some(NodeId(id)));
            id += 1;
            depth += 1;
        }
    }
}
