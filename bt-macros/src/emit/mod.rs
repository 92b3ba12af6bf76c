//! The words that templates are written in: a node's marks, slots, storage and calls.

mod frame;
mod node;
mod storage;
mod tree;

pub use frame::{Frame, at_first, field};
pub use node::Node;
pub use storage::{Nodes, Storage, halves, rows_of};
pub use tree::{Tree, Types, part_name};
