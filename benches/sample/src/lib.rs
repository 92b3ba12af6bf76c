//! One tree, alone in a crate. The Cortex-M0 images expect a machine `NEW` of the type `Sample`.

#![no_std]

#[cfg(feature = "written")]
include!("../../target/sample.rs");

#[cfg(not(feature = "written"))]
pub use machines::{Empty as NEW, Empty as Sample};
