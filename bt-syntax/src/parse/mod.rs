//! From tokens to a header and nodes as they were written.

mod body;
mod cfg;
mod cursor;
mod derives;
mod header;

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

pub use body::{Argument, Arm, Block, Cfg, Spelling, WrittenNode};
pub use derives::{Derive, is_serde};
pub use header::{Attribute, Header, Named, Parameter};

use crate::errors::Errors;
use crate::tokens::{cut, find_outside_angles, flatten, group, is_punct, trees};

pub enum Parsed {
    Tree {
        /// The `$crate` of bt-core.
        runtime: TokenTree,
        header: Box<Header>,
        /// Missing after an error that leaves nothing to validate.
        body: Option<Block>,
    },
    /// Invocations that let rustc answer a `#[cfg]` predicate.
    Undecided(TokenStream),
}

/// Fails only if not even a stand-in for the tree can be made.
pub fn invocation(input: TokenStream, errors: &mut Errors) -> syn::Result<Parsed> {
    let mut input = input.into_iter();
    let (Some(runtime), Some(TokenTree::Group(answers))) = (input.next(), input.next()) else {
        return Err(syn::Error::new(Span::call_site(), "use this macro through `bt_core::bt!`"));
    };
    let written: Vec<_> = input.collect();
    let mut answers = cfg::Answers::new(&trees(answers.stream()));
    let (mut header, body) = tree(&written, &mut answers, errors)?;
    if let Some(named) = &mut header.named {
        named.is_saved = named.asks_for_snapshots(&mut answers);
    }
    Ok(match answers.ask(&runtime, &written, header.named.is_some()) {
        Some(question) => Parsed::Undecided(question),
        None => Parsed::Tree { runtime, header: Box::new(header), body },
    })
}

/// The inside of a `bt!` as a tool reads it: with every `#[cfg]` node, or else its first mistake.
pub fn source(written: &[TokenTree]) -> syn::Result<(Header, Block)> {
    let mut errors = Errors::default();
    let (header, body) = tree(written, &mut cfg::Answers::all_true(), &mut errors)?;
    match (errors.into_first(), body) {
        (None, Some(body)) => Ok((header, body)),
        (error, _) => {
            Err(error.unwrap_or_else(|| syn::Error::new(Span::call_site(), "expected a tree")))
        }
    }
}

fn tree(
    tokens: &[TokenTree],
    answers: &mut cfg::Answers,
    errors: &mut Errors,
) -> syn::Result<(Header, Option<Block>)> {
    let body_start = find_outside_angles(tokens, |index| {
        let is_macro_call = is_punct(cut(tokens, index).0.last(), '!');
        braces(tokens.get(index)).is_some() && !is_macro_call
    });
    let (head, rest) = cut(tokens, body_start);
    let (header, is_whole) = header::parse(head, rest.first().map(TokenTree::span), errors)?;
    let body = match braces(rest.first()) {
        // The header's mistake may be that this is not the body.
        _ if !is_whole => None,
        Some(braces) => body::parse(&braces, answers, errors),
        None => {
            let end = head.last().map_or_else(Span::call_site, TokenTree::span);
            errors.at(end, "expected the tree's node in braces after this, as in `{ Action(…) }`");
            None
        }
    };
    if let (Some(extra), Some(_)) = (rest.get(1), &body) {
        errors.at(extra.span(), "a `bt!` holds one tree; remove this, or start another `bt!`");
    }
    Ok((header, body))
}

/// `{ … }`, which may be a `$block`.
fn braces(token: Option<&TokenTree>) -> Option<Group> {
    match flatten(token.cloned()).as_slice() {
        [only] => group(Some(only), Delimiter::Brace).cloned(),
        _ => None,
    }
}
