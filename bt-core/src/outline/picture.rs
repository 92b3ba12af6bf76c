use core::fmt;

use super::{NodeInfo, Outline};
use crate::NodeState;

/// The notation of a [`Picture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// A text tree, one line a node. Control characters in labels are written as Rust escapes.
    Text,
    /// The text tree, with states in a terminal's colours.
    Ansi,
    /// A Mermaid flowchart.
    Mermaid,
    /// A Graphviz graph.
    Dot,
}

/// A tree ready to print with `{}`, from [`Outline::picture`] or, with every node's state,
/// [`Monitor::picture`](crate::observe::Monitor::picture).
#[derive(Clone, Copy, Debug)]
#[must_use = "a picture does nothing until it is printed"]
pub struct Picture<'a> {
    pub(super) outline: Outline,
    /// By node index, or empty.
    states: &'a [NodeState],
    pub(super) style: Style,
    shows_types: bool,
}

impl<'a> Picture<'a> {
    pub(crate) fn new(outline: Outline, states: &'a [NodeState], style: Style) -> Self {
        Self { outline, states, style, shows_types: false }
    }

    /// Also shows the [type](NodeInfo::type_name) that a label hides, as `Grip: Action(Squeeze)`.
    pub const fn with_types(self) -> Self {
        Self { shows_types: true, ..self }
    }

    /// The type to show beside a node's label.
    pub(super) fn type_name(&self, node: NodeInfo) -> Option<&'static str> {
        node.type_name().filter(|&name| self.shows_types && name != node.label())
    }

    pub(super) fn state(&self, node: NodeInfo) -> Option<NodeState> {
        self.states.get(node.id().index()).copied()
    }
}

/// Passes each character through `escape`, with the text before it, so that users' text stays text.
pub(super) struct Escaping<'a, 'b> {
    pub out: &'a mut fmt::Formatter<'b>,
    pub escape: fn(&str, char, &mut fmt::Formatter<'_>) -> fmt::Result,
}

impl fmt::Write for Escaping<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.char_indices().try_for_each(|(at, character)| {
            (self.escape)(text.get(..at).unwrap_or_default(), character, self.out)
        })
    }
}

/// Whether a character would break a line, or steer a terminal or the direction of the text.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
