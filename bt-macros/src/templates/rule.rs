//! What a template gives.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

#[derive(Default)]
pub struct Rule {
    /// An expression that gives the outcome.
    pub tick: TokenStream,
    /// It gives bt-core's `Answer` instead, since it is a leaf that runs for as long as that says.
    pub answers: bool,
    /// How a halt reaches what is below it, unless that is just the child at `at`. Where there may
    /// be a wind-down, it takes one step `how`, and says whether all has stopped.
    pub stop_below: Option<TokenStream>,
    /// Statements for each tick after which its halt still waits for a wind-down.
    pub while_waiting: TokenStream,
    /// Statements for when all below it has stopped, unless an earlier stop has run them.
    pub clean_up: TokenStream,
    /// Statements after those, which run in any case.
    pub last_words: TokenStream,
}

impl Rule {
    pub fn of(tick: TokenStream) -> Self {
        Self { tick, ..Self::default() }
    }

    /// For a node that validation has let through without something that it needs.
    pub fn lost() -> Self {
        Self::of(quote!(::core::compile_error!("`bt!` lost an argument of this node")))
    }
}

/// One of the two results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ending(bool);

pub const SUCCESS: Ending = Ending(true);
pub const FAILURE: Ending = Ending(false);

impl Ending {
    pub fn other(self) -> Self {
        Self(!self.0)
    }
}

impl ToTokens for Ending {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let name = Ident::new(if self.0 { "SUCCESS" } else { "FAILURE" }, Span::call_site());
        tokens.extend(quote!(__bt::#name));
    }
}
