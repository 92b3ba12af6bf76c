//! A named tree's derives, and those that it has already or cannot have.

use bt_syntax::errors::Errors;
use bt_syntax::parse::Named;
use bt_syntax::tokens::{expressions, flatten, group, is_word, stream};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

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
    for Derive { path, conditions } in derived(tree) {
        // Under `cfg_attr` it may never apply.
        if let Some(message) = refusal(&path).filter(|_| conditions.is_empty()) {
            errors.on(stream(&path), message);
        }
    }
}

/// One trait in a `derive`.
pub struct Derive {
    pub path: Vec<TokenTree>,
    /// The predicates of the `cfg_attr`s around it, which must all hold.
    pub conditions: Vec<TokenStream>,
}

impl Derive {
    pub fn is(&self, name: &str) -> bool {
        is_word(self.path.last(), name)
    }

    /// These are for the tree's `Snapshot`, and not for its struct.
    pub fn is_serde(&self) -> bool {
        self.is("Serialize") || self.is("Deserialize")
    }
}

pub fn derived(tree: &Named) -> Vec<Derive> {
    let mut derives = Vec::new();
    for attribute in &tree.attributes {
        collect(&flatten(attribute.brackets.stream()), &[], &mut derives);
    }
    derives
}

fn collect(attribute: &[TokenTree], conditions: &[TokenStream], derives: &mut Vec<Derive>) {
    let Some(list) = group(attribute.get(1), Delimiter::Parenthesis) else { return };
    let list = flatten(list.stream());
    let mut items = expressions(&list);
    if is_word(attribute.first(), "derive") {
        derives.extend(
            items.map(|path| Derive { path: path.to_vec(), conditions: conditions.to_vec() }),
        );
    } else if is_word(attribute.first(), "cfg_attr") {
        let conditions = [conditions, &[stream(items.next().unwrap_or_default())]].concat();
        items.for_each(|inner| collect(inner, &conditions, derives));
    }
}
