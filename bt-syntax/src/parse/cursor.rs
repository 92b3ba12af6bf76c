//! The tokens between a node's braces, read from the front.

use proc_macro2::{Delimiter, Group, Span, TokenTree};

use crate::tokens::{cut, group, trees};

/// Opens a `macro_rules!` fragment only on request, so that one in the user's Rust stays whole.
pub struct Cursor {
    tokens: Vec<TokenTree>,
    position: usize,
    /// The closing brace.
    end: Span,
}

impl Cursor {
    pub fn new(braces: &Group) -> Self {
        Self { tokens: trees(braces.stream()), position: 0, end: braces.span_close() }
    }

    pub fn rest(&self) -> &[TokenTree] {
        cut(&self.tokens, self.position).1
    }

    /// The rest, with no fragment among its first `count` tokens.
    pub fn opened(&mut self, count: usize) -> &[TokenTree] {
        for index in self.position..self.position + count {
            while let Some(fragment) = group(self.tokens.get(index), Delimiter::None) {
                self.tokens.splice(index..=index, fragment.stream());
            }
        }
        self.rest()
    }

    pub fn skip(&mut self, count: usize) {
        self.position = self.tokens.len().min(self.position + count);
    }

    pub fn take_group(&mut self, delimiter: Delimiter) -> Option<Group> {
        let found = group(self.opened(1).first(), delimiter)?.clone();
        self.skip(1);
        Some(found)
    }

    pub fn next_span(&self) -> Span {
        self.rest().first().map_or(self.end, TokenTree::span)
    }

    pub fn previous_span(&self) -> Span {
        cut(&self.tokens, self.position).0.last().map_or(self.end, TokenTree::span)
    }
}
