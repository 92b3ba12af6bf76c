//! No kind of node expands to code with a warning. `tests/no_std` builds the same trees in edition
//! 2021, and CI lints both with clippy and builds both with the oldest Rust.

#![deny(warnings)]
#![forbid(unsafe_code)]

mod kinds;

use bt_core::prelude::*;
