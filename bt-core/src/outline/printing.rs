//! Picks the writer for a picture's style.

use core::fmt;

use super::picture::{Picture, Style};
use super::{diagram, text};

impl fmt::Display for Picture<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.style {
            Style::Text | Style::Ansi => text::write(self, formatter),
            Style::Mermaid => diagram::write_mermaid(self, formatter),
            Style::Dot => diagram::write_dot(self, formatter),
        }
    }
}
