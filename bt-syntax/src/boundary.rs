//! Where a piece of the user's Rust ends.
//!
//! syn decides. A guess from the tokens serves only code that does not parse, so that a half-typed
//! closure still reaches rustc and the editor.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Pat, Token};

use crate::limits::{SYN_BUDGET, too_deep_for_syn};
use crate::tokens::{
    angle_end, cut, flatten, group, is_arrow_head, is_lifetime, is_pair, is_punct, is_word, stream,
};

/// Parses the outermost tokens alone. What is inside brackets cannot move a boundary, so it is
/// left out, and may be as deep or as unfinished as it likes.
pub(crate) fn parse_outermost<T>(
    tokens: &[TokenTree],
    parser: impl FnOnce(ParseStream) -> syn::Result<T>,
) -> Option<T> {
    let hollowed: Vec<_> = (0..tokens.len()).filter_map(|index| hollow(tokens, index)).collect();
    too_deep_for_syn(&hollowed).is_none().then(|| parser.parse2(stream(&hollowed)).ok())?
}

/// One token that fits wherever the one at `index` does, and holds none of the user's code.
fn hollow(tokens: &[TokenTree], index: usize) -> Option<TokenTree> {
    let token = tokens.get(index)?;
    let TokenTree::Group(full) = token else { return Some(token.clone()) };
    let name = TokenTree::from(Ident::new("x", Span::call_site()));
    let empty = |delimiter| Group::new(delimiter, TokenStream::new()).into();
    Some(match full.delimiter() {
        Delimiter::Bracket => Group::new(Delimiter::Bracket, name.into()).into(),
        Delimiter::None => match flatten(full.stream()).as_slice() {
            [only] if group(Some(only), Delimiter::Brace).is_some() => empty(Delimiter::Brace),
            inside if is_lifetime(inside) => token.clone(),
            // After a name, the `<` would open its arguments.
            _ if is_word(cut(tokens, index).0.last(), "as")
                && is_punct(tokens.get(index + 1), '<') =>
            {
                empty(Delimiter::Parenthesis)
            }
            _ => name,
        },
        delimiter => empty(delimiter),
    })
}

/// How many tokens come before the comma that ends an expression. The commas in `|a, b|`,
/// `-> Result<A, B>` and `f::<A, B>` do not.
pub fn expression_len(tokens: &[TokenTree]) -> usize {
    let first_comma = tokens.iter().position(|token| is_punct(Some(token), ','));
    let Some(first_comma) = first_comma else { return tokens.len() };
    let opens_list = |token| is_punct(Some(token), '<') || is_punct(Some(token), '|');
    if first_comma + 1 == tokens.len() || !cut(tokens, first_comma).0.iter().any(opens_list) {
        return first_comma;
    }
    // syn could take no more than this for one expression, and a long list stays linear.
    let start = cut(tokens, SYN_BUDGET).0;
    let left = parse_outermost(start, |input| {
        input.parse::<Expr>()?;
        Ok(input.parse::<TokenStream>()?.into_iter().count())
    });
    left.map(|left| start.len().saturating_sub(left))
        .filter(|&len| len == tokens.len() || is_punct(tokens.get(len), ','))
        .unwrap_or_else(|| guess_expression_len(tokens))
}

/// The expressions of a list with commas.
pub fn expressions(mut rest: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    std::iter::from_fn(move || {
        let (expression, later) = (!rest.is_empty()).then(|| cut(rest, expression_len(rest)))?;
        rest = cut(later, 1).1;
        Some(expression)
    })
}

/// How many tokens come before `=>`, if they start with `pattern [if guard] =>`.
pub(crate) fn arm_head_len(tokens: &[TokenTree]) -> Option<usize> {
    let has_comma = |tokens: &[TokenTree]| tokens.iter().any(|token| is_punct(Some(token), ','));
    let first_comma = tokens.iter().position(|token| is_punct(Some(token), ','));
    let start = cut(tokens, first_comma.unwrap_or(tokens.len())).0;
    // Most nodes are no arms, and need not look past their comma to know.
    let may_go_on =
        start.iter().any(|token| is_punct(Some(token), '<') || is_word(Some(token), "if"));
    let reach = if may_go_on { tokens.len() } else { start.len() };
    let head = cut(tokens, (0..reach).find(|&index| is_pair(tokens, index, ['=', '>']))?).0;
    if !has_comma(head) || parse_outermost(head, pattern_and_guard).is_some() {
        return Some(head.len());
    }
    (guess_expression_len(head) == head.len()).then_some(head.len())
}

fn pattern_and_guard(input: ParseStream) -> syn::Result<()> {
    Pat::parse_multi_with_leading_vert(input)?;
    if input.parse::<Option<Token![if]>>()?.is_some() {
        input.parse::<Expr>()?;
    }
    Ok(())
}

/// [`expression_len`] for tokens that are not Rust.
pub(crate) fn guess_expression_len(tokens: &[TokenTree]) -> usize {
    const BEFORE_OPERAND: [&str; 6] = ["move", "async", "return", "if", "match", "in"];
    let mut index = 0;
    let mut wants_operand = true;
    let mut in_type = false;
    while let Some(token) = tokens.get(index) {
        let mut next = index + 1;
        match token {
            TokenTree::Punct(punct) => {
                match punct.as_char() {
                    ',' => break,
                    '|' if wants_operand => {
                        let inputs = cut(tokens, next).1.iter();
                        next += inputs.take_while(|token| !is_punct(Some(token), '|')).count() + 1;
                    }
                    '<' if wants_operand || in_type => {
                        next = angle_end(tokens, index).unwrap_or(next);
                    }
                    both @ ('<' | '|' | '&') if is_pair(tokens, index, [both, both]) => {
                        (next, in_type) = (next + 1, false);
                    }
                    _ => {}
                }
                in_type = is_arrow_head(tokens, index)
                    || in_type && matches!(punct.as_char(), ':' | '&' | '\'');
                wants_operand = punct.as_char() != '?';
            }
            TokenTree::Ident(word) => {
                in_type |= word == "as";
                wants_operand = BEFORE_OPERAND.iter().any(|keyword| word == keyword);
            }
            _ => (wants_operand, in_type) = (false, false),
        }
        index = next;
    }
    index.min(tokens.len())
}
