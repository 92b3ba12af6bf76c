//! A tree's kinds, labels and shape, and pictures of them.
//!
//! ```
//! use bt_core::prelude::*;
//!
//! let tree = bt! {
//!     for u8 {
//!         Fallback {
//!             "Full": Condition(|level| *level > 9),
//!             Retry(3) { "Fill": Action(|_| true) },
//!         }
//!     }
//! };
//! assert_eq!(
//!     tree.outline().to_string(),
//!     "\
//! Root
//! └── ? Fallback
//!     ├── Full: Condition
//!     └── Retry(3)
//!         └── Fill: Action
//! "
//! );
//! ```

mod diagram;
mod kind;
mod path;
mod picture;
mod printing;
pub(crate) mod shape;
mod text;

use core::fmt;

pub use kind::Kind;
pub use path::Path;
pub use picture::{Picture, Style};
use shape::{Found, Row, Shape, Text};

use crate::NodeId;

/// The nodes of a tree, subtrees included, from [`Tree::outline`](crate::Tree::outline).
///
/// It points at constants and borrows nothing. It prints as a text tree.
#[derive(Clone, Copy)]
pub struct Outline(&'static Shape);

impl Outline {
    pub(crate) const fn new(shape: &'static Shape) -> Self {
        Self(shape)
    }

    /// The number of nodes, with the root.
    #[must_use]
    pub const fn node_count(self) -> usize {
        self.0.nodes()
    }

    /// The number of values that its `Watch` nodes have together.
    #[must_use]
    pub const fn value_count(self) -> usize {
        self.0.values()
    }

    /// Describes a node, or gives `None` for an id from a larger tree.
    #[must_use]
    pub fn get(self, id: NodeId) -> Option<NodeInfo> {
        self.find_index(id.0)
    }

    /// Every node, in pre-order.
    pub fn nodes(self) -> impl Iterator<Item = NodeInfo> + Clone {
        (0..self.node_count()).filter_map(move |index| self.get(NodeId(index)))
    }

    /// The first node with this [label](NodeInfo::label).
    #[must_use]
    pub fn find(self, label: &str) -> Option<NodeInfo> {
        self.nodes().find(|node| node.label() == label)
    }

    /// The node with this [index](NodeId::index), as a log or a replay gives it.
    #[must_use]
    pub const fn find_index(self, index: usize) -> Option<NodeInfo> {
        let id = NodeId(index);
        let Some(Found { row, parent, depth, nodes }) = self.0.find(id) else { return None };
        Some(NodeInfo { outline: self, row, id, parent, depth, nodes })
    }

    /// The node with this [path](Path), such as `Fetch/Grip/Squeeze`.
    #[must_use]
    pub fn find_path(self, path: &str) -> Option<NodeInfo> {
        path::find(self, path)
    }

    /// The tree drawn in a style.
    pub fn picture(self, style: Style) -> Picture<'static> {
        Picture::new(self, &[], style)
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture(Style::Text).fmt(formatter)
    }
}

impl fmt::Debug for Outline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.nodes()).finish()
    }
}

/// One node of an [`Outline`]. It prints on one line, as `label: Kind(arguments)`.
#[derive(Clone, Copy)]
pub struct NodeInfo {
    outline: Outline,
    row: &'static Row,
    id: NodeId,
    parent: Option<NodeId>,
    depth: usize,
    nodes: usize,
}

impl NodeInfo {
    /// The id that events carry.
    #[must_use]
    pub const fn id(self) -> NodeId {
        self.id
    }

    /// Which node of the language it is.
    #[must_use]
    pub const fn kind(self) -> Kind {
        self.row.0
    }

    /// The `"label":` as typed. Without one, the name of its type or function, or else its kind.
    #[must_use]
    pub const fn label(self) -> &'static str {
        self.text(Text::Label)
    }

    /// The name of the user's type, function or subtree that it runs, as the tree spells it. A
    /// closure and a built-in node have none.
    #[must_use]
    pub const fn type_name(self) -> Option<&'static str> {
        self.optional_text(Text::TypeName)
    }

    /// The value of its `else = …`, as the tree spells it.
    #[must_use]
    pub const fn else_text(self) -> Option<&'static str> {
        self.optional_text(Text::Else)
    }

    /// The names of a `Watch` node's values, by the index that
    /// [`on_value`](crate::Observer::on_value) gets. Any other node has none.
    #[must_use]
    pub const fn value_names(self) -> &'static [&'static str] {
        self.texts_from(Text::ValueNames)
    }

    /// Its label after those of the subtrees that it is in. No other node has the same path.
    pub const fn path(self) -> Path {
        Path(self)
    }

    /// The node above it. The root has none.
    #[must_use]
    pub const fn parent(self) -> Option<NodeId> {
        self.parent
    }

    /// How many nodes are above it.
    #[must_use]
    pub const fn depth(self) -> usize {
        self.depth
    }

    /// Whether nothing is below it. A `SubTree` has its tree below it.
    #[must_use]
    pub const fn is_leaf(self) -> bool {
        self.nodes == 1
    }

    pub(crate) const fn texts(self) -> &'static [&'static str] {
        self.row.1
    }

    const fn texts_from(self, first: Text) -> &'static [&'static str] {
        match self.row.1.split_at_checked(first as usize) {
            Some((_, texts)) => texts,
            None => &[],
        }
    }

    const fn text(self, which: Text) -> &'static str {
        if let [text, ..] = self.texts_from(which) { text } else { "" }
    }

    const fn optional_text(self, which: Text) -> Option<&'static str> {
        let text = self.text(which);
        if text.is_empty() { None } else { Some(text) }
    }

    /// The index after its last descendant.
    pub(crate) const fn end(self) -> usize {
        self.id.0 + self.nodes
    }

    /// Its label, unless that only repeats its kind.
    fn name(self) -> Option<&'static str> {
        Some(self.label()).filter(|&label| label != self.kind().name())
    }

    /// The pattern of the `Switch` arm that it is.
    fn pattern(self) -> Option<&'static str> {
        self.optional_text(Text::Pattern)
    }

    fn write_kind(self, type_name: Option<&str>, out: &mut impl fmt::Write) -> fmt::Result {
        out.write_str(self.kind().name())?;
        if let [first, later @ ..] = self.value_names() {
            write!(out, "({first}")?;
            later.iter().try_for_each(|name| write!(out, ", {name}"))?;
            return out.write_char(')');
        }
        match (type_name.unwrap_or_default(), self.text(Text::Arguments)) {
            ("", "") => Ok(()),
            (one, "") | ("", one) => write!(out, "({one})"),
            (type_name, arguments) => write!(out, "({type_name}, {arguments})"),
        }
    }
}

impl fmt::Debug for NodeInfo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("NodeInfo")
            .field("id", &self.id)
            .field("kind", &self.kind())
            .field("label", &self.label())
            .field("parent", &self.parent)
            .finish_non_exhaustive()
    }
}
