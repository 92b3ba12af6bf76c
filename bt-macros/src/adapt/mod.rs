//! Puts the user's code into adapters, whose signatures are fixed.
//!
//! So each piece of it appears once and never in a template, one mistake gives one error, and named
//! and anonymous trees share every template. An anonymous tree stores its closures. A named tree
//! cannot write their types down, so it has them in methods.

mod adapter;
mod errors;
mod guards;
mod hooks;
mod host;
mod nodes;
mod output;
mod quantities;
mod scope;
mod subtrees;
mod views;

pub use adapter::{Setting, declare_for};
pub use host::Host;
pub use output::{Adapted, Callee, Idleness, Item, Key, NodeCode};

use crate::model::ValidNode;

/// A named tree has a `host`.
pub fn tree<'a>(
    root: &'a ValidNode,
    setting: Setting<'a>,
    host: Option<&'a mut Host<'_>>,
) -> Adapted {
    let top = &setting.lowered.top;
    let mut adapter = adapter::Adapter::new(setting, root, host);
    adapter.visit(top, root);
    adapter.adapted
}
