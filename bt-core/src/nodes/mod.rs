//! The rules of the built-in nodes, in the words of [`crate::engine::vocabulary`].
//!
//! `bt!` makes each from its parts, so their fields are public.

#![allow(clippy::inline_always, reason = "see `crate::engine`")]

pub mod actions;
pub mod choice;
pub mod custom;
pub mod finally;
pub mod future;
pub mod mapping;
pub mod pace;
pub mod parallel;
pub mod questions;
pub mod reactive;
pub mod repeat;
pub mod scope;
pub mod series;
pub mod timed;

/// What rules are written with.
mod prelude {
    pub use crate::engine::frame::{Home, Hook, Setting};
    pub use crate::engine::mark::Ending::{self, Failure, Success};
    pub use crate::engine::mark::Outcome;
    pub use crate::engine::rule::{
        Decides, InTurn, InnerRule, LeafRule, Leaflike, NeverRests, Rechecks, Rests, Rule,
        SideBySide, Start, Waits,
    };
    pub use crate::engine::slots::{Live, Store, Variable};
    pub use crate::engine::vocabulary::{Part, Run, Step};
}
