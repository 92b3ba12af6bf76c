//! The grammar of bt-core's `bt!` macro and its catalogue of nodes, shared by the macro and by
//! `cargo bt`. Depend on `bt-core` instead of this crate.
//!
//! Nothing here is a promise to users: any release may change any item. The crates that use it ask
//! for its exact version.

// No input may panic the macro.
#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)
)]
#![allow(clippy::must_use_candidate, reason = "the items are public only to our own crates")]

#[doc(hidden)]
pub mod advice;
#[doc(hidden)]
pub mod boundary;
#[doc(hidden)]
pub mod catalog;
#[doc(hidden)]
pub mod errors;
#[doc(hidden)]
pub mod fragments;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod parse;
#[doc(hidden)]
pub mod snippet;
#[doc(hidden)]
pub mod tokens;
