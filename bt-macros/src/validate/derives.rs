//! The derives that a named tree has already or cannot have.

use bt_syntax::errors::Errors;
use bt_syntax::parse::{Derive, Named};
use bt_syntax::tokens::stream;
use proc_macro2::TokenTree;

/// Why the trait at `path` cannot be derived, and what to do.
pub fn refusal(path: &[TokenTree]) -> Option<&'static str> {
    Some(match path.last()?.to_string().as_str() {
        "Debug" => "every tree has `Debug`; remove this",
        "Default" => "a tree has `Default` exactly if it has no parameters; remove this",
        "Copy" | "PartialOrd" | "Ord" => {
            "a tree can derive `Clone`, `PartialEq`, `Eq`, `Hash`, `Serialize` and `Deserialize`; remove this"
        }
        _ => return None,
    })
}

pub fn check(tree: &Named, errors: &mut Errors) {
    for Derive { path, conditions } in tree.derives() {
        // Under `cfg_attr` it may never apply.
        if let Some(message) = refusal(&path).filter(|_| conditions.is_empty()) {
            errors.on(stream(&path), message);
        }
    }
}
