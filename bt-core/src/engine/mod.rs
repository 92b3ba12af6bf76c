//! The machinery behind every node. `docs/architecture.md` walks through it.
//!
//! The rules in `crate::nodes` see only [`rule`], [`vocabulary`], [`timer`] and [`slots`].
//!
//! Each child has one place that ticks it, so the optimiser inlines a tree into one function
//! without copying any of it.
//!
//! The functions that a tick passes through have `cfg_attr(merge_ticks, inline(always))`. A release
//! build merges them before it simplifies anything, which gives the code of a hand-written machine.
//! Any other must not, or one stack frame would hold the locals of a whole tree. Halts have several
//! callers, and are left to the optimiser's judgement.

// A function that only forwards is always inlined, so that its arguments never go to memory.
#![allow(clippy::inline_always)]

pub mod branch;
pub mod channel;
pub mod env;
pub mod field;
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
pub mod peek;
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
