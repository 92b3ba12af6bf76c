//! A file as text and as tokens: where its trees are, and the comments that tokens leave out.

use std::ops::Range;

use bt_syntax::limits::{SYN_BUDGET, deeper_than};
use bt_syntax::tokens::{cut, group, is_punct, is_word, stream, trees};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Meta, Token};

use super::mistake::Mistake;

/// The stack that a [`Source`] needs. Only what is used of it takes memory.
pub const STACK: usize = 128 << 20;
/// What syn can take on that stack.
const BUDGET: usize = SYN_BUDGET * (STACK >> 21);

pub struct Source<'a> {
    pub text: &'a str,
    /// The length of a byte order mark and a `#!` line, which are no tokens.
    preamble: usize,
    tokens: Vec<TokenTree>,
    /// In order, with doc comments.
    comments: Vec<Range<usize>>,
}

/// `bt! { … }`
pub struct Invocation {
    pub bang: Span,
    pub brackets: Group,
}

impl<'a> Source<'a> {
    pub fn lex(text: &'a str) -> Result<Self, Mistake> {
        let mut code = text.trim_start_matches('\u{feff}');
        if code.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            code = &code[code.find('\n').unwrap_or(code.len())..];
        }
        let tokens = trees(code.parse().map_err(|error: proc_macro2::LexError| Mistake {
            line: error.span().start().line,
            message: "a bracket, string or comment is not closed, or this is not Rust".to_owned(),
        })?);
        if let Some(span) = deeper_than(BUDGET, &tokens) {
            return Err(syn::Error::new(span, "this is nested too deeply to format").into());
        }
        let preamble = text.len() - code.len();
        let mut source = Self { text, preamble, tokens, comments: Vec::new() };
        let mut comments = Vec::new();
        source.find_comments(&source.tokens, preamble..text.len(), &mut comments);
        source.comments = comments;
        Ok(source)
    }

    /// Whether the Rust around the trees parses.
    pub fn check_grammar(&self) -> Result<(), Mistake> {
        let Err(error) = syn::parse2::<syn::File>(stream(&self.tokens)) else { return Ok(()) };
        let is_at_end = error.span().byte_range().is_empty();
        let mut mistake = Mistake::from(error);
        if is_at_end {
            mistake.line = self.text.trim_end().lines().count();
        }
        Err(mistake)
    }

    pub fn range(&self, span: Span) -> Range<usize> {
        let Range { start, end } = span.byte_range();
        start + self.preamble..end + self.preamble
    }

    /// A part of the text, with `\n` for every line end, as rustc reads it.
    pub fn slice(&self, range: Range<usize>) -> String {
        self.text[range].replace("\r\n", "\n")
    }

    pub fn comments(&self, within: Range<usize>) -> &[Range<usize>] {
        let before = |place| self.comments.partition_point(|comment| comment.start < place);
        &self.comments[before(within.start)..before(within.end)]
    }

    /// What no formatting may change: the words of the comments, and the strings of several lines.
    pub fn prose(&self) -> (String, Vec<String>) {
        let comments = self.comments.iter().flat_map(|comment| self.text[comment.clone()].chars());
        let (mut strings, mut pending) = (Vec::new(), self.tokens.clone());
        while let Some(token) = pending.pop() {
            match token {
                TokenTree::Group(group) => pending.extend(group.stream()),
                token => strings.extend(Some(token.to_string()).filter(|text| text.contains('\n'))),
            }
        }
        (comments.filter(|letter| letter.is_alphanumeric()).collect(), strings)
    }

    /// Whether the token is part of the attribute that a doc comment stands for.
    pub fn is_doc_comment(&self, token: Span) -> bool {
        comment_len(&self.text[self.range(token)]).is_some()
    }

    fn find_comments(
        &self,
        tokens: &[TokenTree],
        within: Range<usize>,
        found: &mut Vec<Range<usize>>,
    ) {
        let mut position = within.start;
        for token in tokens.iter().filter(|token| !self.is_doc_comment(token.span())) {
            let place = self.range(token.span());
            self.comments_between_tokens(position..place.start, found);
            if let TokenTree::Group(group) = token {
                self.find_comments(&trees(group.stream()), place.start + 1..place.end - 1, found);
            }
            position = place.end;
        }
        self.comments_between_tokens(position..within.end, found);
    }

    fn comments_between_tokens(&self, mut gap: Range<usize>, found: &mut Vec<Range<usize>>) {
        while let Some(slash) = self.text.get(gap.clone()).and_then(|gap| gap.find('/')) {
            let start = gap.start + slash;
            gap.start = start + comment_len(&self.text[start..gap.end]).unwrap_or(1);
            found.push(start..gap.start);
        }
    }

    /// The trees to format that lie inside `depth` others.
    pub fn invocations(&self, depth: usize) -> Vec<Invocation> {
        let mut found = Vec::new();
        find_invocations(&self.tokens, depth, &mut found);
        found
    }
}

/// The length of the comment that `text` starts with, without its line end.
fn comment_len(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return text.lines().next().map(str::len);
    }
    let mut rest = text.strip_prefix("/*")?.as_bytes();
    let mut open = 1;
    while open > 0 {
        (open, rest) = match rest {
            [b'/', b'*', later @ ..] => (open + 1, later),
            [b'*', b'/', later @ ..] => (open - 1, later),
            [_, later @ ..] => (open, later),
            [] => break,
        };
    }
    Some(text.len() - rest.len())
}

fn find_invocations(mut rest: &[TokenTree], depth: usize, found: &mut Vec<Invocation>) {
    while let Some((first, later)) = rest.split_first() {
        rest = match (first, later) {
            (_, [bang, attribute, ..])
                if is_punct(Some(bang), '!') && is_skip(first, attribute) =>
            {
                return;
            }
            (_, [attribute, item @ ..]) if is_skip(first, attribute) => cut(item, item_len(item)).1,
            (_, [TokenTree::Ident(_), later @ ..]) if is_punct(Some(first), '$') => later,
            (_, [bang, TokenTree::Group(brackets), later @ ..])
                if is_word(Some(first), "bt") && is_punct(Some(bang), '!') =>
            {
                match depth.checked_sub(1) {
                    _ if is_template(brackets.stream()) => {}
                    Some(depth) => find_invocations(&trees(brackets.stream()), depth, found),
                    None => {
                        found.push(Invocation { bang: bang.span(), brackets: brackets.clone() });
                    }
                }
                later
            }
            (TokenTree::Group(inside), _) => {
                find_invocations(&trees(inside.stream()), depth, found);
                later
            }
            _ => later,
        };
    }
}

/// `#[…]` that keeps rustfmt from what follows, or from its trees.
fn is_skip(pound: &TokenTree, brackets: &TokenTree) -> bool {
    let attribute =
        group(Some(brackets), Delimiter::Bracket).filter(|_| is_punct(Some(pound), '#'));
    attribute.is_some_and(|attribute| syn::parse2(attribute.stream()).is_ok_and(|it| skips(&it)))
}

fn skips(attribute: &Meta) -> bool {
    let path = attribute.path().to_token_stream().to_string().replace(' ', "");
    let arguments = || {
        let list = attribute.require_list();
        let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
        list.and_then(|list| list.parse_args_with(parser)).into_iter().flatten()
    };
    match path.as_str() {
        "rustfmt::skip" | "rustfmt_skip" => true,
        "rustfmt::skip::macros" => arguments().any(|name| name.path().is_ident("bt")),
        // rustfmt does not look at the predicate.
        "cfg_attr" => arguments().skip(1).any(|attribute| skips(&attribute)),
        _ => false,
    }
}

/// How many tokens the item or statement at the start has.
fn item_len(tokens: &[TokenTree]) -> usize {
    let is_last = |index: &usize| {
        let next = tokens.get(index + 1);
        let goes_on =
            is_word(next, "else") || ['.', '?', '='].iter().any(|&mark| is_punct(next, mark));
        is_punct(tokens.get(*index), ';')
            || group(tokens.get(*index), Delimiter::Brace).is_some() && !goes_on
    };
    (0..tokens.len()).find(is_last).map_or(tokens.len(), |last| last + 1)
}

/// Whether it holds a variable of `macro_rules!` or of `quote!`, and so is not a tree yet.
fn is_template(tokens: TokenStream) -> bool {
    let tokens = trees(tokens);
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(group) => is_template(group.stream()),
        _ if is_punct(Some(token), '#') => {
            let next = tokens.get(index + 1);
            matches!(next, Some(TokenTree::Ident(_)))
                || group(next, Delimiter::Parenthesis).is_some()
        }
        _ => is_punct(Some(token), '$'),
    })
}
