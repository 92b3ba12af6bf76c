//! The traits that a named tree derives.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::cfg::Answers;
use super::header::Named;
use crate::tokens::{expressions, flatten, group, is_word, stream};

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
}

/// These derives are for the tree's `Snapshot`, and not for its struct.
pub fn is_serde(path: &[TokenTree]) -> bool {
    ["Serialize", "Deserialize"].iter().any(|name| is_word(path.last(), name))
}

impl Named {
    pub fn derives(&self) -> Vec<Derive> {
        let mut derives = Vec::new();
        for attribute in &self.attributes {
            collect(&flatten(attribute.brackets.stream()), &[], &mut derives);
        }
        derives
    }

    /// A tree has no code for snapshots while a `cfg_attr` keeps its derives off.
    pub(super) fn asks_for_snapshots(&self, answers: &mut Answers) -> bool {
        let derives = self.derives();
        let mut is_on =
            |derive: &Derive| derive.conditions.iter().all(|cfg| answers.holds(cfg.clone()));
        derives.iter().any(|derive| derive.is("Clone"))
            && derives.iter().any(|derive| is_serde(&derive.path) && is_on(derive))
    }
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
