//! `#[cfg]` on nodes.
//!
//! A macro cannot evaluate a predicate. So it invokes itself again under the predicate and under its
//! negation, each time with one more answer, and rustc keeps the invocation that holds.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::tokens::is_word;

pub struct Answers {
    /// For the distinct predicates, in order of appearance.
    given: Vec<bool>,
    seen: Vec<String>,
    open: Option<TokenStream>,
    /// What a predicate without an answer is taken for.
    guess: bool,
}

impl Answers {
    pub fn new(tokens: &[TokenTree]) -> Self {
        let given = tokens.iter().map(|token| is_word(Some(token), "true")).collect();
        Self { given, seen: Vec::new(), open: None, guess: false }
    }

    /// Keeps every node.
    pub fn all_true() -> Self {
        Self { guess: true, ..Self::new(&[]) }
    }

    /// The result is a guess if [`ask`](Self::ask) has a question afterwards.
    pub fn holds(&mut self, predicate: TokenStream) -> bool {
        let text = predicate.to_string();
        let index = self.seen.iter().position(|seen| *seen == text).unwrap_or_else(|| {
            self.seen.push(text);
            self.seen.len() - 1
        });
        let answer = self.given.get(index).copied();
        if answer.is_none() {
            self.open.get_or_insert(predicate);
        }
        answer.unwrap_or(self.guess)
    }

    pub fn ask(
        self,
        runtime: &TokenTree,
        tree: &[TokenTree],
        is_item: bool,
    ) -> Option<TokenStream> {
        let (predicate, given) = (self.open?, self.given);
        let [if_true, if_false] = [true, false].map(|answer| {
            quote!(#runtime::__private::compile! { #runtime [#(#given)* #answer] #(#tree)* })
        });
        Some(if is_item {
            quote!(#[cfg(#predicate)] #if_true #[cfg(not(#predicate))] #if_false)
        } else {
            quote!({ #[cfg(#predicate)] { #if_true } #[cfg(not(#predicate))] { #if_false } })
        })
    }
}
