//! The machinery behind every node. `docs/architecture.md` walks through it.
//!
//! The rules in `crate::nodes` see only [`rule`], [`vocabulary`], [`timer`] and [`slots`].
//!
//! Each child has one place that ticks it, so the optimiser inlines a tree into one function
//! without copying any of it.

// A function that only forwards is always inlined, so that its arguments never go to memory.
#![allow(clippy::inline_always)]

pub mod branch;
pub mod channel;
pub mod env;
pub mod four;
pub mod frame;
pub mod futures;
pub mod group;
pub mod lane;
pub mod leaf;
pub mod lent;
pub mod mark;
pub mod outermost;
pub mod passes;
pub mod rivals;
pub mod root;
pub mod rule;
pub mod siblings;
pub mod slots;
pub mod subtree;
pub mod timer;
pub mod turn;
pub mod view;
pub mod vocabulary;
pub mod ways;
pub mod wind_down;
