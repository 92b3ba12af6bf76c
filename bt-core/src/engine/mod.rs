//! The machinery that every node shares. The nodes' own rules are in `crate::nodes`.
//!
//! A node has no running flag of its own. One byte says where the last tick came to rest (see
//! [`mark`]), and a parent halts only the children that run.
//!
//! Each child has one place that ticks it, so the optimiser inlines a tree into one function
//! without copying any of it.

// Ticks and their helpers are inlined before anything is simplified, so that the optimiser sees
// marks and indices as constants. Halts have several callers, and are left to its judgement.
#![allow(clippy::inline_always)]

pub mod behavior;
pub mod branch;
pub mod checked;
pub mod env;
pub mod hook;
pub mod jump;
pub mod mark;
pub mod mask;
pub mod pass;
pub mod region;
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
    pub use super::region::{Called, Inlined, Region};
    pub use super::returns::*;
    pub use super::root::{Layout, Root, Rooted, Unnamed, debug_tree};
    pub use super::siblings::Nil;
    pub use super::timer::{FixedTimer, Rate, RuntimeTimer, counts_within_range};
}
