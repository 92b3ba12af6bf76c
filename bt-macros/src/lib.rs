//! The compiler behind bt-core's `bt!` macro. Depend on `bt-core` instead of this crate.
//!
//! It parses and validates a tree, lowers it to plain data, adapts the user's code, and emits each
//! node from the template of its kind.

// No input may panic the macro.
#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)
)]

mod adapt;
mod emit;
#[cfg(test)]
mod expansions;
#[cfg(test)]
mod fuzz;
mod items;
mod lower;
mod manual;
mod model;
mod names;
mod templates;
mod tokens;
mod validate;

use bt_syntax::errors::Errors;
use bt_syntax::parse::{self, Parsed};
use proc_macro2::TokenStream;

/// Takes `$crate [answers to cfg predicates] tree`. Only `bt_core::bt!` calls it.
#[doc(hidden)]
#[proc_macro]
pub fn compile(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile_tree(input.into()).into()
}

/// The modules of `bt_core::manual`. Only rustdoc expands it.
#[doc(hidden)]
#[proc_macro]
pub fn manual(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    manual::modules().into()
}

fn compile_tree(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    match parse::invocation(input, &mut errors) {
        Err(error) => error.into_compile_error(),
        Ok(Parsed::Undecided(question)) => question,
        Ok(Parsed::Tree { runtime, header, body }) => {
            let root = validate::root(&header, body, &mut errors);
            items::tree(&runtime, &header, &root, errors)
        }
    }
}
