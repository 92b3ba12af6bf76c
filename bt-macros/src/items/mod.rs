//! Puts the stages together into what a `bt!` expands to.

mod anonymous;
mod attributes;
mod code;
mod guesses;
mod named;
mod outline;

use bt_syntax::errors::Errors;
use bt_syntax::parse::Header;
use proc_macro2::{TokenStream, TokenTree};

use crate::model::ValidNode;

/// The errors come with a tree, so that its uses add none and editors still complete its closures.
pub fn tree(runtime: &TokenTree, header: &Header, root: &ValidNode, errors: Errors) -> TokenStream {
    let (errors, error) = (errors.into_tokens(), header.error.as_ref());
    match (&header.named, &header.context) {
        (Some(named), context) => {
            named::tree(runtime, named, (context.as_ref(), error), root, &errors)
        }
        (None, Some(context)) => anonymous::tree(runtime, (context, error), root, &errors),
        (None, None) => errors,
    }
}
