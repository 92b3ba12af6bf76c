//! The invisible groups that `macro_rules!` puts around `$expr`, `$ty`, `$pat` and the like.
//!
//! rustc honours them inside brackets that come back from a macro untouched, and drops all others.
//! So wherever we take tokens apart, a fragment that needs its group gets a visible one.

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream, TokenTree};
use syn::parse::Parse;
use syn::{Expr, Type};

use crate::boundary::parse_outermost;
use crate::tokens::{
    angle_end, cut, generated_at, group, is_lifetime, is_pair, is_punct, is_word, stream, trees,
};

/// An expression, pattern or type with the same meaning, and no fragment outside its brackets.
pub fn reveal(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let mut pending: Vec<_> = tokens.iter().rev().cloned().collect();
    let mut revealed = Vec::with_capacity(pending.len());
    while let Some(token) = pending.pop() {
        let Some(fragment) = group(Some(&token), Delimiter::None) else {
            revealed.push(token);
            continue;
        };
        let after: Vec<_> = pending.iter().rev().take(2).cloned().collect();
        let inside = trees(fragment.stream());
        match brackets_for(&revealed, &inside, &after) {
            Some(delimiter) => revealed.push(visible(fragment, delimiter)),
            None => pending.extend(with_turbofish(inside).into_iter().rev()),
        }
    }
    revealed
}

/// The same at every depth of a tree's header, which syn takes apart entirely. A fragment that is
/// a whole type, or no type at all, stays as it is.
pub(crate) fn reveal_in_header(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let each = tokens.iter().enumerate().map(|(index, token)| {
        let TokenTree::Group(outer) = token else { return token.clone() };
        let (before, after) = (cut(tokens, index).0, cut(tokens, index + 1).1);
        let inside = trees(outer.stream());
        let follows_pointer = is_punct(before.last(), '&')
            || ["mut", "const"].iter().any(|word| is_word(before.last(), word))
            || is_lifetime(cut(before, before.len().saturating_sub(2)).1);
        match outer.delimiter() {
            Delimiter::None => match brackets_for(before, &inside, after) {
                Some(Delimiter::Brace) => visible(&everywhere(outer), Delimiter::Brace),
                Some(delimiter) if follows_pointer => visible(&everywhere(outer), delimiter),
                _ => refilled(outer, &reveal_in_header(&inside)).into(),
            },
            Delimiter::Parenthesis => refilled(outer, &reveal_in_header(&inside)).into(),
            // An array's length or a constant argument.
            Delimiter::Bracket | Delimiter::Brace => everywhere(outer).into(),
        }
    });
    each.collect()
}

/// The same as [`reveal`], inside all brackets too.
pub fn reveal_everywhere(tokens: &[TokenTree]) -> TokenStream {
    let each = reveal(tokens).into_iter().map(|token| match token {
        TokenTree::Group(inner) => everywhere(&inner).into(),
        token => token,
    });
    each.collect()
}

fn everywhere(outer: &Group) -> Group {
    refilled(outer, &trees(reveal_everywhere(&trees(outer.stream()))))
}

fn refilled(outer: &Group, inside: &[TokenTree]) -> Group {
    let mut refilled = Group::new(outer.delimiter(), stream(inside));
    refilled.set_span(outer.span());
    refilled
}

fn visible(fragment: &Group, delimiter: Delimiter) -> TokenTree {
    let mut visible = Group::new(delimiter, fragment.stream());
    visible.set_span(generated_at(fragment.span()));
    visible.into()
}

/// The brackets that keep a fragment whole between its neighbours, if it needs any.
///
/// Its kind is not known. Parentheses suit expressions, patterns and types alike, so it gets them
/// unless it is known to do without, as paths, blocks and the bounds of a range pattern must.
fn brackets_for(
    before: &[TokenTree],
    inside: &[TokenTree],
    after: &[TokenTree],
) -> Option<Delimiter> {
    let (last, next) = (before.last(), after.first());
    if is_word(last, "as") && is_punct(next, '<') {
        return Some(Delimiter::Parenthesis);
    }
    if last.is_none() && next.is_none() || inside.len() < 2 || is_lifetime(inside) {
        return None;
    }
    let is_generic_argument = (is_punct(last, ',') || is_punct(last, '<'))
        && (is_punct(next, ',') || is_punct(next, '>'))
        && !is_pair(before, before.len().saturating_sub(2), ['<', '<']);
    let is_called = group(next, Delimiter::Parenthesis).is_some();
    let has_postfix = is_called
        || group(next, Delimiter::Bracket).is_some()
        || is_punct(next, '?')
        || is_punct(next, '.') && !is_pair(after, 0, ['.', '.']);
    // In a condition, they would be taken for the block.
    let has_braces = inside.iter().any(|token| group(Some(token), Delimiter::Brace).is_some());
    let as_type = || parse_outermost(inside, Type::parse);
    let is_tight = match parse_outermost(inside, Expr::parse) {
        Some(_) if is_generic_argument && as_type().is_none() => return Some(Delimiter::Brace),
        Some(Expr::Path(_) | Expr::Lit(_) | Expr::Macro(_)) => true,
        Some(Expr::Call(_) | Expr::MethodCall(_) | Expr::Index(_) | Expr::Try(_)) => !has_braces,
        Some(Expr::Field(_)) => !has_braces && !is_called,
        Some(Expr::Unary(_)) => {
            matches!(inside, [_, TokenTree::Literal(_)])
                && is_punct(inside.first(), '-')
                && !has_postfix
        }
        Some(_) => false,
        None => matches!(as_type(), Some(Type::Path(_))),
    };
    (!is_tight).then_some(Delimiter::Parenthesis)
}

/// A `$path` or `$ty` such as `Grip<Left>` may stand in an expression, where it needs `::`.
fn with_turbofish(inside: Vec<TokenTree>) -> Vec<TokenTree> {
    let is_type_only = inside.iter().any(|token| is_punct(Some(token), '<'))
        && matches!(parse_outermost(&inside, Type::parse), Some(Type::Path(_)));
    if !is_type_only {
        return inside;
    }
    let (mut path, mut rest) = (Vec::new(), inside.as_slice());
    while let Some(first) = rest.first() {
        if let (true, Some(TokenTree::Ident(_))) = (is_punct(Some(first), '<'), path.last()) {
            path.extend([Spacing::Joint, Spacing::Alone].map(|spacing| {
                let mut colon = Punct::new(':', spacing);
                colon.set_span(first.span());
                TokenTree::from(colon)
            }));
        }
        let (taken, later) = cut(rest, angle_end(rest, 0).unwrap_or(1));
        path.extend_from_slice(taken);
        rest = later;
    }
    path
}
