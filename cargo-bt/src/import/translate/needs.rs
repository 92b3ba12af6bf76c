//! What the trees' code relies on.

use std::collections::BTreeSet;

use crate::import::program::KeyId;
use crate::import::report::Place;

#[derive(Default)]
pub struct Needs {
    pub helpers: BTreeSet<Helper>,
    /// The keys that the code names.
    pub keys: BTreeSet<KeyId>,
    /// Scripts that are too deep for rustfmt, each as the signature and body of a function.
    pub functions: Vec<String>,
    /// Where a text is made while the tree runs, which takes a heap.
    pub makes_text: Option<Place>,
    /// Where a key's text is made into one of the user's types, which takes a `&'static str`.
    pub parses_text: Option<Place>,
}

/// An item of the module `cpp`, which follows the trees.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Helper {
    /// The flag that stands for `SKIPPED`.
    Skip,
    OnSkip,
    Tell,
    Preconditions,
    Series,
    Reactive,
    Parallel,
    Again,
    Leaving,
    Gate,
    Once,
    Loop,
    KeptTimeout,
    HaltAll,
    Converted,
    Checked,
    Widen,
    Throw,
    Whole,
    Number,
    Same,
    Case,
    Millis,
}
