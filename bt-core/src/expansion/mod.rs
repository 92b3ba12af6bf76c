//! Code that exists only for `bt!`: it adapts the user's closures and keeps errors in their place.

#![allow(clippy::inline_always, reason = "see `crate::engine`")]

pub mod anonymous;
pub mod checked;
pub mod closures;
pub mod errors;
pub mod futures;
pub mod guards;
pub mod quantities;
pub mod returns;
pub mod subtrees;
mod unpinned;
