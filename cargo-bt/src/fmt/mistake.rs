//! Why a file does not parse.

use std::fmt;

#[derive(Debug)]
pub struct Mistake {
    pub line: usize,
    pub message: String,
}

impl From<syn::Error> for Mistake {
    fn from(error: syn::Error) -> Self {
        Self { line: error.span().start().line, message: error.to_string() }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for Mistake {}
