//! How large an input may be. Past these, the compiler would run out of stack or patience.

use proc_macro2::{Span, TokenTree};

use crate::tokens::{is_arrow_head, is_punct, trees};

/// Levels below the root.
pub const MAX_LEVELS: usize = 64;
/// A node stores a child's index in a byte.
pub const MAX_CHILDREN: usize = 255;
/// Nodes below the root.
pub const MAX_NODES: usize = 4096;
/// Brackets inside the user's own code.
pub const MAX_BRACKETS: usize = 128;

/// What syn can take in an unoptimised build, in the units of [`too_deep_for_syn`].
const SYN_BUDGET: usize = 200;
/// What a bracket, or a token that starts a type inside a type, costs on top.
const HEAVY: usize = 3;

/// The first bracket past [`MAX_BRACKETS`]. Once there is none, recursing into groups is safe.
pub fn too_many_brackets(tokens: &[TokenTree]) -> Option<Span> {
    let mut pending: Vec<_> = tokens.iter().map(|token| (token.clone(), 0)).collect();
    while let Some((token, depth)) = pending.pop() {
        if let TokenTree::Group(group) = token {
            if depth == MAX_BRACKETS {
                return Some(group.span_open());
            }
            pending.extend(group.stream().into_iter().map(|token| (token, depth + 1)));
        }
    }
    None
}

/// The first token that syn might need too much stack to reach.
///
/// Prefixes such as `&`, `!` and `A<` nest without brackets, so any token may add a level until a
/// `;` or `,` ends its run.
pub fn too_deep_for_syn(tokens: &[TokenTree]) -> Option<Span> {
    let mut pending = vec![(tokens.to_vec(), 0)];
    while let Some((tokens, base)) = pending.pop() {
        let mut depth = base;
        // A comma inside `<…>` or `|…|` ends only what began there.
        let mut open_lists = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let is_heavy = ['&', '*', '<'].into_iter().any(|mark| is_punct(Some(token), mark));
            depth += 1 + if is_heavy { HEAVY } else { 0 };
            if depth > SYN_BUDGET {
                return Some(token.span());
            }
            match token {
                TokenTree::Group(group) => {
                    pending.push((trees(group.stream()), depth + HEAVY));
                }
                TokenTree::Punct(punct) => match punct.as_char() {
                    '<' | '|' => open_lists.push(depth),
                    '>' if !is_arrow_head(&tokens, index) => drop(open_lists.pop()),
                    ',' => depth = open_lists.last().copied().unwrap_or(base),
                    ';' => (depth, open_lists) = (base, Vec::new()),
                    _ => {}
                },
                _ => {}
            }
        }
    }
    None
}
