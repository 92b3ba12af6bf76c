//! How large an input may be. Past these, the compiler would run out of stack or patience.

use proc_macro2::{Delimiter, Span, TokenTree};

use crate::tokens::{cut, is_arrow_head, is_pair, is_punct, is_word, trees};

/// Levels below the root.
pub const MAX_LEVELS: usize = 64;
/// A node stores a child's index in a byte.
pub const MAX_CHILDREN: usize = 255;
/// Nodes below the root.
pub const MAX_NODES: usize = 4096;
/// Brackets inside the user's own code.
pub const MAX_BRACKETS: usize = 128;

/// What syn can take in an unoptimised build on 2 MB of stack, in the units of `stack_cost`.
pub const SYN_BUDGET: usize = 2_000;
/// A token that may start an expression inside an expression.
const NESTS: usize = 12;
/// A bracket, or a token that may start a type inside a type.
const HEAVY: usize = 50;

/// The keywords that an expression, pattern or type may follow.
const PREFIXES: [&str; 19] = [
    "as", "become", "box", "break", "const", "dyn", "else", "fn", "for", "if", "impl", "in", "let",
    "match", "move", "mut", "return", "while", "yield",
];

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
pub fn too_deep_for_syn(tokens: &[TokenTree]) -> Option<Span> {
    deeper_than(SYN_BUDGET, tokens)
}

/// The same for a thread with more stack.
///
/// Prefixes such as `&`, `!` and `A<` nest without brackets, so costs add up until a `;`, a `,`, a
/// `=>` or a new statement ends their run.
pub fn deeper_than(budget: usize, tokens: &[TokenTree]) -> Option<Span> {
    let mut pending = vec![(tokens.to_vec(), 0)];
    while let Some((tokens, base)) = pending.pop() {
        let mut depth = base;
        // A comma inside `<…>` or `|…|` ends only what began there.
        let mut open_lists = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            depth += stack_cost(&tokens, index);
            if depth > budget {
                return Some(token.span());
            }
            match token {
                TokenTree::Group(group) => {
                    pending.push((trees(group.stream()), depth + HEAVY));
                    if group.delimiter() == Delimiter::Brace && starts_anew(tokens.get(index + 1)) {
                        (depth, open_lists) = (base, Vec::new());
                    }
                }
                TokenTree::Punct(punct) => match punct.as_char() {
                    '<' | '|' => open_lists.push(depth),
                    '>' if !is_arrow_head(&tokens, index) => drop(open_lists.pop()),
                    ',' => depth = open_lists.last().copied().unwrap_or(base),
                    '=' if is_pair(&tokens, index, ['=', '>']) => {
                        (depth, open_lists) = (base, Vec::new());
                    }
                    ';' => (depth, open_lists) = (base, Vec::new()),
                    _ => {}
                },
                _ => {}
            }
        }
    }
    None
}

/// Whether `next`, after a closing brace, begins another statement, item or arm.
fn starts_anew(next: Option<&TokenTree>) -> bool {
    let goes_on = ["as", "else", "in"].iter().any(|word| is_word(next, word));
    matches!(next, Some(TokenTree::Ident(_) | TokenTree::Literal(_))) && !goes_on
        || is_punct(next, '#')
}

/// syn reads `a + b + c` and `a.b().c()` in a loop. Only walking the result recurses, and cheaply.
fn stack_cost(tokens: &[TokenTree], index: usize) -> usize {
    let is_binary = follows_operand(tokens, index)
        || index.checked_sub(1).is_some_and(|first| {
            is_pair(tokens, first, ['&', '&']) && follows_operand(tokens, first)
        });
    match tokens.get(index) {
        Some(TokenTree::Punct(punct)) => match punct.as_char() {
            '&' | '*' | '-' if is_binary => 1,
            '&' | '*' | '<' | '#' | '@' => HEAVY,
            '>' if is_arrow_head(tokens, index) => HEAVY,
            '.' if is_pair(tokens, index, ['.', '.']) => NESTS,
            ':' if is_pair(tokens, index, [':', ':']) => NESTS,
            '-' | '!' | '|' | '=' => NESTS,
            _ => 1,
        },
        token if is_prefix(token) => 2 * NESTS,
        _ => 1,
    }
}

fn follows_operand(tokens: &[TokenTree], index: usize) -> bool {
    match cut(tokens, index).0 {
        [] | [.., TokenTree::Punct(_)] => false,
        [.., quote, _] if is_punct(Some(quote), '\'') => false,
        [.., last] => !is_prefix(Some(last)),
    }
}

fn is_prefix(token: Option<&TokenTree>) -> bool {
    let Some(TokenTree::Ident(word)) = token else { return false };
    PREFIXES.contains(&word.to_string().as_str())
}
