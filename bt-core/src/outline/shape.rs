//! The constants behind an outline: the tables that `bt!` writes, and the search through them.

use super::kind::Kind;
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

/// For one [`Row`]: the row after its last descendant, and how many `SubTree` rows come before it.
pub type Link = (u16, u16);

/// One `bt!`'s nodes in pre-order, root first. A `SubTree` is one row, and shares its index with
/// the root of the tree inside.
pub struct Shape {
    /// The nodes.
    pub rows: &'static [Row],
    /// One for each row.
    pub links: &'static [Link],
    /// One for each `SubTree`.
    pub subtrees: &'static [&'static Shape],
    /// See [`skips`].
    pub skips: &'static [usize],
}

/// What a search learns of a node.
pub(crate) struct Found {
    pub row: &'static Row,
    pub parent: Option<NodeId>,
    pub depth: usize,
    /// With those below it.
    pub nodes: usize,
}

/// From the sizes of a tree's subtrees: the indices that are taken inside each and those before it.
#[must_use]
pub const fn skips<const N: usize>(mut nodes: [usize; N]) -> [usize; N] {
    let (mut rest, mut sum): (&mut [usize], _) = (&mut nodes, 0);
    while let [first, later @ ..] = rest {
        sum += first.saturating_sub(1);
        (*first, rest) = (sum, later);
    }
    nodes
}

/// The index of a row within its tree.
#[inline]
pub(crate) const fn index_of(row: usize, subtrees_before: usize, skips: &[usize]) -> usize {
    match skips.split_at_checked(subtrees_before) {
        Some(([.., skipped], _)) => row.wrapping_add(*skipped),
        _ => row,
    }
}

const fn nth<T>(items: &[T], index: usize) -> Option<&T> {
    match items.split_at_checked(index) {
        Some((_, [item, ..])) => Some(item),
        _ => None,
    }
}

impl Shape {
    /// Stands in for what is not a tree.
    pub const EMPTY: Self =
        Self { rows: &[(Kind::Root, &[])], links: &[(1, 0)], subtrees: &[], skips: &[] };

    pub(crate) const fn nodes(&self) -> usize {
        self.index(self.rows.len())
    }

    pub(crate) const fn values(&self) -> usize {
        let (mut count, mut rows, mut subtrees) = (0, self.rows, self.subtrees);
        while let [(_, texts), later @ ..] = rows {
            (count, rows) = (count + texts.len().saturating_sub(Text::ValueNames as usize), later);
        }
        while let [subtree, later @ ..] = subtrees {
            (count, subtrees) = (count + subtree.values(), later);
        }
        count
    }

    /// Past the last row, it is as if another came there.
    const fn link(&self, row: usize) -> (usize, usize) {
        match nth(self.links, row) {
            Some(&(end, subtrees_before)) => (end as usize, subtrees_before as usize),
            None => (row, self.subtrees.len()),
        }
    }

    const fn index(&self, row: usize) -> usize {
        index_of(row, self.link(row).1, self.skips)
    }

    /// Descends from a whole tree to one node, without recursion.
    pub(crate) const fn find(&'static self, target: NodeId) -> Option<Found> {
        if target.0 >= self.nodes() {
            return None;
        }
        let (mut shape, mut base, mut row, mut depth, mut parent) = (self, 0, 0, 0, None);
        loop {
            let (end, subtree) = shape.link(row);
            let (first, after) = (base + shape.index(row), base + shape.index(end));
            let Some(written) = nth(shape.rows, row) else { return None };
            if target.0 >= after {
                row = end;
            } else if target.0 == first {
                return Some(Found { row: written, parent, depth, nodes: after - first });
            } else {
                (row, depth, parent) = (row + 1, depth + 1, Some(NodeId(first)));
                if let (Kind::SubTree, Some(inner)) = (written.0, nth(shape.subtrees, subtree)) {
                    (shape, base, row) = (inner, first, 1);
                }
            }
        }
    }
}
