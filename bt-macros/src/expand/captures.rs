//! Which of a named tree's parameters a closure uses. The tree stores only those.

use std::collections::BTreeSet;

use bt_syntax::parse::Parameter;
use proc_macro2::TokenStream;
use syn::ext::IdentExt;

use crate::names;
pub use crate::names::words;

/// Indices into `parameters`.
pub fn used(code: &TokenStream, parameters: &[Parameter]) -> BTreeSet<usize> {
    names::used(code, parameters.iter().map(|parameter| &parameter.name))
}

/// The parameters whose names occur in the code at all, in whatever role.
pub fn mentioned(code: &TokenStream, parameters: &[Parameter]) -> BTreeSet<usize> {
    let words = if parameters.is_empty() { BTreeSet::new() } else { words(code) };
    let indices = parameters.iter().enumerate();
    let found =
        indices.filter(|(_, parameter)| words.contains(&parameter.name.unraw().to_string()));
    found.map(|(index, _)| index).collect()
}
