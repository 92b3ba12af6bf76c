//! Works out, as plain data, all that a tree's code depends on: each node's index, marks, lane and
//! slots, and what lies below it. Nothing here has tokens.

mod marks;
mod plan;
mod slots;
mod stores;
#[cfg(test)]
mod tests;

pub use plan::{Below, Lane, Plan, Role, Slot, Width};
pub use stores::{Path, Store};

use crate::model::ValidNode;

/// A whole tree.
pub struct Lowered {
    /// The root's child.
    pub top: Plan,
    /// Where the root's mark is.
    pub root: Lane,
    /// Every field of the frame.
    pub slots: Vec<Slot>,
    /// How many marks can be parked at once, and the width that holds any of them.
    pub parked: (usize, Width),
    /// The futures that are stored beside the tree, and the stores of a named tree's subtrees.
    pub futures: Option<Store>,
    /// The futures of `Async::<F>` in a named tree.
    pub typed_futures: Option<Store>,
    /// The values of `Let`, and the subtrees that are made at their start.
    pub locals: Option<Store>,
    /// It takes snapshots.
    pub is_saved: bool,
}

/// What kind of tree it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Anonymous,
    Named,
    /// A named tree that takes snapshots.
    Saved,
}

pub fn tree(root: &ValidNode, form: Form) -> Lowered {
    let is_saved = form == Form::Saved;
    let (mut top, end) = marks::number(root, is_saved);
    let (root_lane, slots, parked) = slots::allot(&mut top, root, end);
    let [futures, typed_futures, locals] = stores::of(&top, root, form != Form::Anonymous);
    Lowered { top, root: root_lane, slots, parked, futures, typed_futures, locals, is_saved }
}
