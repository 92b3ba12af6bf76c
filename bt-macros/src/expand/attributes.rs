//! A named tree is several items, and some of its attributes must reach them all.

use bt_syntax::parse::Attribute;
use bt_syntax::tokens::{expressions, flatten, group, is_word};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

pub fn all(attributes: &[Attribute]) -> TokenStream {
    select(attributes, &|_| true)
}

pub fn conditions(attributes: &[Attribute]) -> TokenStream {
    select(attributes, &|name| is_word(name, "cfg"))
}

pub fn conditions_and_lints(attributes: &[Attribute]) -> TokenStream {
    const NAMES: [&str; 6] = ["cfg", "allow", "expect", "warn", "deny", "forbid"];
    select(attributes, &|name| NAMES.iter().any(|wanted| is_word(name, wanted)))
}

type Filter<'a> = &'a dyn Fn(Option<&TokenTree>) -> bool;

fn select(attributes: &[Attribute], is_wanted: Filter<'_>) -> TokenStream {
    let selected = attributes.iter().filter_map(|Attribute { pound, brackets }| {
        let content = content(&flatten(brackets.stream()), is_wanted)?;
        Some(quote_spanned!(brackets.span()=> #pound [#content]))
    });
    selected.collect()
}

fn content(tokens: &[TokenTree], is_wanted: Filter<'_>) -> Option<TokenStream> {
    let name = tokens.first();
    match group(tokens.get(1), Delimiter::Parenthesis) {
        Some(list) if is_word(name, "cfg_attr") => {
            let list = flatten(list.stream());
            let mut items = expressions(&list);
            let predicate = items.next().unwrap_or_default();
            let inner: Vec<_> = items.filter_map(|item| content(item, is_wanted)).collect();
            (!inner.is_empty()).then(|| quote!(#name(#(#predicate)*, #(#inner),*)))
        }
        _ if !is_wanted(name) => None,
        // An expectation would be unfulfilled on all the items but one.
        Some(lints) if is_word(name, "expect") => Some(quote!(allow #lints)),
        _ => Some(quote!(#(#tokens)*)),
    }
}
