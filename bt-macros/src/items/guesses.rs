//! Tells a constant from a unit struct, where a named tree has read a type off a name in capitals.
//!
//! The check is the length of an array, whose element is the type that the tree goes on to use. If
//! the check fails that type is in error, and rustc says nothing more about it.

use bt_syntax::catalog::{FIRST, Kind};
use bt_syntax::tokens::generated_at;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::model::{Argument, Guess, Operand, ValidNode};

/// Items for the module around the tree.
pub fn guesses(root: &ValidNode, runtime: &Ident) -> Vec<TokenStream> {
    let (mut items, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        if let Some(Argument::Value(value) | Argument::Operand(Operand::Value(value))) =
            node.arguments.get(FIRST)
        {
            let guess = value.guess.iter();
            items.extend(
                guess.flat_map(|guess| not_a_constant(node.kind, guess, value.span, runtime)),
            );
        }
        pending.extend(&node.children);
    }
    items
}

/// `use` takes a constant as well as a type. Where it brings no type, the glob supplies one.
fn not_a_constant(
    kind: Kind,
    Guess { alias, path }: &Guess,
    place: Span,
    runtime: &Ident,
) -> [TokenStream; 4] {
    let span = generated_at(place);
    let [written, module] =
        ["Written", "Fallback"].map(|part| format_ident!("{alias}_{part}", span = span));
    let message = format!("a named tree must know a constant's type; write `{kind}::<Type>(…)`");
    let path = path.clone().into_iter().map(|mut token| {
        token.set_span(generated_at(token.span()));
        token
    });
    let check = quote_spanned!(span=> {
        use #runtime::fallbacks::*;
        ::core::assert!(<#written>::__IS_A_TYPE, #message);
        0
    });
    [
        quote_spanned!(span=> use #(#path)* as #written;),
        quote_spanned!(span=> use #module::*;),
        quote!(mod #module {
            pub(super) struct #written {}
            impl #written { pub(super) const __IS_A_TYPE: ::core::primitive::bool = false; }
        }),
        quote!(type #alias = <[#written; #check] as ::core::iter::IntoIterator>::Item;),
    ]
}
