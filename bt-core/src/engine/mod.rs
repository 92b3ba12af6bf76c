//! The machinery that every node shares. The nodes' own rules are in `crate::nodes`.
//!
//! A node has no running flag of its own. Its parent knows which children run, tells a child
//! whether a tick starts or resumes it, and halts only those that run.
//!
//! Each child has one place that ticks it, so the optimiser inlines a tree into one function
//! without copying any of it.

pub mod behavior;
pub mod branch;
pub mod checked;
pub mod env;
pub mod hook;
pub mod mask;
pub mod pass;
pub mod returns;
pub mod root;
pub mod siblings;
pub mod timer;

pub mod exports {
    pub use super::branch::{Branch, Group, Wrap};
    pub use super::checked::*;
    pub use super::env::Env;
    pub use super::hook::*;
    pub use super::mask::Bits;
    pub use super::returns::*;
    pub use super::root::{Layout, Root, Rooted, Unnamed, debug_tree};
    pub use super::siblings::Nil;
    pub use super::timer::{FixedTimer, Packed, Rate, RuntimeTimer, counts_within_range};
}
