//! A named tree is several items, and some of its attributes must reach them all.

use bt_syntax::parse::{Attribute, is_serde};
use bt_syntax::tokens::{expressions, flatten, group, is_word, stream};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use crate::validate::refused_derive;

pub fn all(attributes: &[Attribute]) -> TokenStream {
    // A derive that is refused has its error already, and serde's are for the tree's snapshots.
    select(attributes, &|tokens| {
        derives(tokens, |path| refused_derive(path).is_none() && !is_serde(path))
            .or_else(|| Some(shareable(tokens)))
    })
}

pub fn conditions(attributes: &[Attribute]) -> TokenStream {
    select(attributes, &|tokens| named(&["cfg"], tokens))
}

pub fn conditions_and_lints(attributes: &[Attribute]) -> TokenStream {
    const NAMES: [&str; 6] = ["cfg", "allow", "expect", "warn", "deny", "forbid"];
    select(attributes, &|tokens| named(&NAMES, tokens))
}

/// The tree's derives of these traits, which its parts need too.
pub fn derives_among(attributes: &[Attribute], traits: &[&str]) -> TokenStream {
    select(attributes, &|tokens| {
        derives(tokens, |path| traits.iter().any(|name| is_word(path.last(), name)))
    })
}

/// If the attribute is a `derive`, that with only the traits to `keep`.
fn derives(tokens: &[TokenTree], keep: impl Fn(&[TokenTree]) -> bool) -> Option<TokenStream> {
    let name = tokens.first().filter(|name| is_word(Some(name), "derive"))?;
    let list = flatten(group(tokens.get(1), Delimiter::Parenthesis)?.stream());
    let paths = expressions(&list).filter(|path| keep(path)).map(stream);
    Some(quote!(#name(#(#paths),*)))
}

/// Keeps an attribute if it has one of the `names`.
fn named(names: &[&str], tokens: &[TokenTree]) -> Option<TokenStream> {
    names.iter().any(|name| is_word(tokens.first(), name)).then(|| shareable(tokens))
}

fn shareable(tokens: &[TokenTree]) -> TokenStream {
    match group(tokens.get(1), Delimiter::Parenthesis) {
        // An expectation would be unfulfilled on all the items but one.
        Some(lints) if is_word(tokens.first(), "expect") => quote!(allow #lints),
        _ => stream(tokens),
    }
}

/// Gives what is to be written for an attribute, if anything.
type Filter<'a> = &'a dyn Fn(&[TokenTree]) -> Option<TokenStream>;

fn select(attributes: &[Attribute], filter: Filter<'_>) -> TokenStream {
    let selected = attributes.iter().filter_map(|Attribute { pound, brackets }| {
        let content = content(&flatten(brackets.stream()), filter)?;
        Some(quote_spanned!(brackets.span()=> #pound [#content]))
    });
    selected.collect()
}

fn content(tokens: &[TokenTree], filter: Filter<'_>) -> Option<TokenStream> {
    let name = tokens.first();
    match group(tokens.get(1), Delimiter::Parenthesis) {
        Some(list) if is_word(name, "cfg_attr") => {
            let list = flatten(list.stream());
            let mut items = expressions(&list);
            let predicate = items.next().unwrap_or_default();
            let inner: Vec<_> = items.filter_map(|item| content(item, filter)).collect();
            (!inner.is_empty()).then(|| quote!(#name(#(#predicate)*, #(#inner),*)))
        }
        _ => filter(tokens),
    }
}
