//! A piece of the user's Rust, and what its outermost tokens say about it.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;

use crate::fragments::reveal;
use crate::parse::Attribute;
use crate::tokens::{
    angle_end, cut, find_outside_angles, flatten, generated_at, group, is_pair, is_punct, is_word,
    stream, text, trees,
};

/// An expression, passed through as tokens.
#[derive(Clone)]
pub struct Snippet(Vec<TokenTree>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closure {
    Plain,
    Async,
    /// `{ let x = …; move |r| … }`
    EndsBlock,
}

/// `[{ statements] opening inputs closing [-> output] body [}]`
pub struct ClosureParts {
    pub statements: Vec<TokenTree>,
    /// Up to and with the first `|`.
    pub opening: Vec<TokenTree>,
    pub inputs: Vec<TokenTree>,
    /// The second `|`.
    pub closing: TokenTree,
    pub output: Option<Snippet>,
    pub body: Snippet,
}

impl Snippet {
    pub fn new(tokens: &[TokenTree]) -> Self {
        let mut tokens = reveal(tokens);
        // `|r| r.brake()` is the natural way to write a leaf, but clippy would have a path instead.
        // It spares a closure that a macro opened, and `allow` would clash with a user's `forbid`.
        if let (true, Some(opening)) = (only_forwards(&tokens), tokens.first_mut()) {
            opening.set_span(generated_at(opening.span()));
        }
        Self(tokens)
    }

    pub fn tokens(&self) -> &[TokenTree] {
        &self.0
    }

    pub fn span(&self) -> Span {
        self.0.first().map_or_else(Span::call_site, TokenTree::span)
    }

    /// The span of the last token. Generated code that ends here makes an error cover all of it.
    pub fn end(&self) -> Span {
        self.0.last().map_or_else(Span::call_site, TokenTree::span)
    }

    pub fn text(&self) -> String {
        text(&self.0)
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.0.len() == 1 && is_word(self.0.first(), word)
    }

    pub fn closure(&self) -> Option<Closure> {
        if let (1, Some(block)) = (self.0.len(), group(self.0.first(), Delimiter::Brace)) {
            let statements = flatten(block.stream());
            let last = statements.rsplit(|token| is_punct(Some(token), ';')).next()?;
            return closure_at_start(last).map(|_| Closure::EndsBlock);
        }
        closure_at_start(&self.0)
    }

    /// The closure that it is, or that ends its block. The body may be half typed.
    pub fn closure_parts(&self) -> Option<ClosureParts> {
        let block = group(self.0.first(), Delimiter::Brace).filter(|_| self.0.len() == 1);
        let tokens = block.map_or_else(|| self.0.clone(), |block| trees(block.stream()));
        let (statements, closure) = split_at_tail(&tokens);
        let closure = reveal(closure);
        closure_at_start(&closure)?;
        let is_bar = |token: &TokenTree| is_punct(Some(token), '|');
        let (opening, rest) = cut(&closure, closure.iter().position(is_bar)? + 1);
        let (inputs, rest) = cut(rest, rest.iter().position(is_bar)?);
        let (closing, body) = cut(rest, 1);
        let has_output = is_pair(body, 0, ['-', '>']);
        let (output, body) = cut(body, if has_output { body.len() - 1 } else { 0 });
        Some(ClosureParts {
            statements: statements.to_vec(),
            opening: opening.to_vec(),
            inputs: inputs.to_vec(),
            closing: closing.first()?.clone(),
            output: has_output.then(|| Self::new(cut(output, 2).1)),
            body: Self::new(body),
        })
    }

    /// The expression that gives its value: the last of a block, however nested, or else itself.
    #[must_use]
    pub fn tail(&self) -> Self {
        let mut tail = self.clone();
        while let (1, Some(block)) = (tail.0.len(), group(tail.0.first(), Delimiter::Brace)) {
            tail = Self::new(split_at_tail(&trees(block.stream())).1);
        }
        tail
    }

    /// The closure without its `move`, if it has one.
    pub fn without_move(&self) -> Option<Self> {
        is_word(self.0.first(), "move").then(|| Self(cut(&self.0, 1).1.to_vec()))
    }

    /// The path that the expression starts with.
    pub fn path(&self) -> Option<Path<'_>> {
        let tokens = self.0.as_slice();
        let qualified_end = angle_end(tokens, 0);
        let mut segments = Vec::new();
        let mut end = qualified_end.unwrap_or(0);
        loop {
            let start = match end {
                _ if is_pair(tokens, end, [':', ':']) => end + 2,
                0 => 0,
                _ => break,
            };
            let Some(TokenTree::Ident(name)) = tokens.get(start) else { break };
            end = start + 1;
            // A type has its arguments without `::`.
            let turbofish = is_pair(tokens, end, [':', ':']);
            if turbofish || is_capitalised(name) {
                end = angle_end(tokens, if turbofish { end + 2 } else { end }).unwrap_or(end);
            }
            segments.push(Segment { name, end });
        }
        let last = segments.pop()?;
        let owner = match (segments.last(), qualified_end) {
            (Some(owner), _) => is_capitalised(owner.name).then(|| cut(tokens, owner.end).0),
            (None, Some(end)) => tokens.get(1..end - 1).map(|inside| {
                cut(inside, find_outside_angles(inside, |at| is_word(inside.get(at), "as"))).0
            }),
            (None, None) => None,
        };
        let (whole, rest) = cut(tokens, last.end);
        Some(Path { whole, owner, last: last.name, rest })
    }

    /// The path, if there is nothing else.
    pub fn bare_path(&self) -> Option<Path<'_>> {
        self.path().filter(|path| path.rest.is_empty())
    }
}

impl ToTokens for Snippet {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(stream(&self.0));
    }
}

struct Segment<'a> {
    name: &'a Ident,
    end: usize,
}

pub struct Path<'a> {
    pub whole: &'a [TokenTree],
    /// The type in `Type::item`.
    pub owner: Option<&'a [TokenTree]>,
    pub last: &'a Ident,
    /// What follows the path.
    pub rest: &'a [TokenTree],
}

impl Path<'_> {
    /// Whether the rest is one `(…)` or `{ … }`.
    pub fn is_followed_by(&self, delimiter: Delimiter) -> bool {
        self.rest.len() == 1 && group(self.rest.first(), delimiter).is_some()
    }
}

/// Rust's naming conventions tell types and constants from functions, locals and modules.
pub fn is_capitalised(name: &Ident) -> bool {
    name.unraw().to_string().trim_start_matches('_').starts_with(char::is_uppercase)
}

/// The last name in a type's path, as `Grip` in `arm::Grip<Left>`.
pub fn type_name(ty: &[TokenTree]) -> Option<String> {
    Snippet::new(ty).bare_path().map(|path| path.last.unraw().to_string())
}

/// A block's statements up to the last `;`, and what follows.
fn split_at_tail(tokens: &[TokenTree]) -> (&[TokenTree], &[TokenTree]) {
    cut(tokens, tokens.iter().rposition(|token| is_punct(Some(token), ';')).map_or(0, |at| at + 1))
}

fn closure_at_start(mut tokens: &[TokenTree]) -> Option<Closure> {
    Attribute::take_all(&mut tokens);
    if is_word(tokens.first(), "for") {
        tokens = cut(tokens, angle_end(tokens, 1)?).1;
    }
    let is_async = is_word(tokens.first(), "async");
    let mut start = usize::from(is_async);
    start += usize::from(is_word(tokens.get(start), "move"));
    is_punct(tokens.get(start), '|').then_some(if is_async {
        Closure::Async
    } else {
        Closure::Plain
    })
}

/// Whether it is `|x| x.method()` or `|x| function(x)`.
fn only_forwards(tokens: &[TokenTree]) -> bool {
    let [open, TokenTree::Ident(input), close, body @ ..] = tokens else { return false };
    let input = input.to_string();
    let Some(arguments) = group(body.last(), Delimiter::Parenthesis) else { return false };
    let forwards = match trees(arguments.stream()).as_slice() {
        [] => body.len() == 4 && is_word(body.first(), &input),
        [only] => is_word(Some(only), &input),
        _ => false,
    };
    forwards && is_punct(Some(open), '|') && is_punct(Some(close), '|')
}
