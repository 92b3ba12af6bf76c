//! The derives that a named tree has already, or cannot have.

use bt_syntax::errors::Errors;
use bt_syntax::parse::Named;
use bt_syntax::tokens::{expressions, flatten, group, stream};
use proc_macro2::{Delimiter, TokenTree};

/// Why the trait at `path` cannot be derived, and what to do.
pub fn refusal(path: &[TokenTree]) -> Option<&'static str> {
    Some(match path.last()?.to_string().as_str() {
        "Debug" => "every tree has `Debug`; remove this",
        "Default" => "a tree has `Default` exactly if it has no parameters; remove this",
        "Copy" | "PartialOrd" | "Ord" => {
            "a tree can derive `Clone`, `PartialEq`, `Eq` and `Hash`; remove this"
        }
        _ => return None,
    })
}

pub fn check(tree: &Named, errors: &mut Errors) {
    for attribute in &tree.attributes {
        let after = attribute.after("derive").unwrap_or_default();
        let Some(list) = group(after.first(), Delimiter::Parenthesis) else { continue };
        for path in expressions(&flatten(list.stream())) {
            if let Some(message) = refusal(path) {
                errors.on(stream(path), message);
            }
        }
    }
}
