use std::borrow::Cow;
use std::fmt;

/// Why a check proved nothing. It prints the whole story, also through `unwrap`.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    steps: Option<usize>,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A property does not hold.
    Violation,
    /// A leaf, an event or a property panicked.
    Panic,
    /// The search passed its [limit](crate::Checker::max_states) on states or memory.
    TooManyStates,
    /// A label matches no node, or one that the method cannot take.
    Label,
    /// A stored state changed, or the same step from the same state had two outcomes.
    Unrepeatable,
    /// The search passed its [limit](crate::Checker::max_transitions) on transitions.
    TooManyTransitions,
    /// The tree can do something that the check, as it is described, cannot explore.
    Uncovered,
    /// An [`outcome`](crate::Checker::outcome) or an [`error`](crate::Checker::error) is not of the
    /// type that its leaf needs.
    WrongType,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message, steps: None }
    }

    pub(crate) fn after(self, steps: usize) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The length of the trace, if there is one. Each event, tick, halt and cancel is a step.
    #[must_use]
    pub fn steps(&self) -> Option<usize> {
        self.steps
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// The same text, since this is what `unwrap` and a test that returns a `Result` print.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// A context that has grown without end would fill the screen.
pub(crate) fn abridged(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(2_000) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
