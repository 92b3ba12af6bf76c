//! Questions about raw tokens.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};

pub use crate::boundary::expressions;

pub fn trees(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// `tokens[..index]` and `tokens[index..]`, where an index past the end counts as the end.
pub fn cut(tokens: &[TokenTree], index: usize) -> (&[TokenTree], &[TokenTree]) {
    tokens.split_at(index.min(tokens.len()))
}

/// A span for generated code: errors point at `place`, but the user's lints and locals stay out.
pub fn generated_at(place: Span) -> Span {
    Span::mixed_site().located_at(place)
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

pub fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == wanted)
}

pub fn group(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<&Group> {
    match token {
        Some(TokenTree::Group(group)) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

/// Whether a two-character operator, such as `::`, starts at `index`.
pub fn is_pair(tokens: &[TokenTree], index: usize, [first, second]: [char; 2]) -> bool {
    matches!(tokens.get(index), Some(TokenTree::Punct(punct))
        if punct.as_char() == first && punct.spacing() == Spacing::Joint)
        && is_punct(tokens.get(index + 1), second)
}

/// Whether the token at `index` ends `->` or `=>`.
pub fn is_arrow_head(tokens: &[TokenTree], index: usize) -> bool {
    index.checked_sub(1).is_some_and(|shaft| {
        is_pair(tokens, shaft, ['-', '>']) || is_pair(tokens, shaft, ['=', '>'])
    })
}

/// Whether the token at `index` is `=`, and not the start of `==` or `=>`.
pub fn is_assignment(tokens: &[TokenTree], index: usize) -> bool {
    is_punct(tokens.get(index), '=')
        && !is_pair(tokens, index, ['=', '='])
        && !is_pair(tokens, index, ['=', '>'])
}

/// Whether the tokens are `'name`.
pub fn is_lifetime(tokens: &[TokenTree]) -> bool {
    tokens.len() == 2 && is_punct(tokens.first(), '\'')
}

/// Opens the invisible groups that `macro_rules!` puts around fragments. That loses their
/// precedence, so code to pass on goes through [`reveal`](crate::fragments::reveal) instead.
pub fn flatten(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<TokenTree> {
    let mut pending: Vec<_> = tokens.into_iter().collect();
    pending.reverse();
    let mut opened = Vec::with_capacity(pending.len());
    while let Some(token) = pending.pop() {
        match group(Some(&token), Delimiter::None) {
            Some(fragment) => pending.extend(trees(fragment.stream()).into_iter().rev()),
            None => opened.push(token),
        }
    }
    opened
}

/// The index after the `>` that closes the `<` at `start`.
pub fn angle_end(tokens: &[TokenTree], start: usize) -> Option<usize> {
    if !is_punct(tokens.get(start), '<') {
        return None;
    }
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate().skip(start) {
        if is_punct(Some(token), '<') {
            depth += 1;
        } else if is_punct(Some(token), '>') && !is_arrow_head(tokens, index) {
            depth -= 1;
            if depth == 0 {
                return Some(index + 1);
            }
        }
    }
    None
}

/// The index of the first token outside `<…>` that is `wanted`, or the end.
pub fn find_outside_angles(tokens: &[TokenTree], wanted: impl Fn(usize) -> bool) -> usize {
    let mut index = 0;
    while index < tokens.len() && !wanted(index) {
        index = angle_end(tokens, index).unwrap_or(index + 1);
    }
    index
}

/// Tokens as a person would space them, for outlines and messages.
pub fn text(tokens: &[TokenTree]) -> String {
    let mut text = String::new();
    let mut glued = true;
    let mut after_operand = false;
    let mut tokens = flatten(tokens.iter().cloned()).into_iter().peekable();
    while let Some(token) = tokens.next() {
        let (piece, glued_left, glued_right) = match &token {
            TokenTree::Group(group) => {
                let inside = self::text(&trees(group.stream()));
                match group.delimiter() {
                    Delimiter::Brace => (format!("{{ {inside} }}"), false, false),
                    Delimiter::Bracket => (format!("[{inside}]"), after_operand, false),
                    _ => (format!("({inside})"), after_operand, false),
                }
            }
            TokenTree::Punct(first) => {
                let mut operator = first.to_string();
                let mut spacing = first.spacing();
                while let (Spacing::Joint, Some(TokenTree::Punct(next))) = (spacing, tokens.peek())
                {
                    if matches!(next.as_char(), ',' | '-' | '\'') {
                        break;
                    }
                    operator.push(next.as_char());
                    spacing = next.spacing();
                    tokens.next();
                }
                let (left, right) = match operator.as_str() {
                    "::" | "." | ".." | "..=" | "!" => (after_operand, true),
                    "," | ":" | ";" | "?" => (true, false),
                    "-" | "&" | "*" | "'" => (false, !after_operand),
                    _ => (false, false),
                };
                (operator, left, right)
            }
            _ => (token.to_string(), false, false),
        };
        if !(glued || glued_left) {
            text.push(' ');
        }
        text.push_str(&piece);
        glued = glued_right;
        after_operand = !matches!(token, TokenTree::Punct(_)) && piece != "if";
    }
    text
}
