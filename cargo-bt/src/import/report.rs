//! Places in the XML, and what is said about them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::Path;
use std::rc::Rc;

use crate::escape::visible;

/// Where an element starts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: Rc<Path>,
    pub line: usize,
    /// Tells the elements of one line apart.
    pub offset: usize,
}

impl Place {
    pub fn error(&self, message: impl Display) -> anyhow::Error {
        anyhow::Error::msg(visible(&format!("{self}: {message}")))
    }

    /// Without the folder, so that the output is the same from wherever it is made.
    pub fn short(&self) -> String {
        format!("{}:{}", self.file.file_name().unwrap_or_default().to_string_lossy(), self.line)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

/// A difference that stops an import, unless the user accepts its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Difference {
    /// A name that looks like a typo is taken as it is written
    NearName,
    /// What BehaviorTree.CPP does not load is left out, or taken as it is written
    Unloadable,
    /// A name without braces is a literal, and no output's key
    BareOutput,
    /// A model's default that is no value of its type leaves the port unset
    UnreadDefault,
    /// The first child of a `WhileDoElse` or `IfThenElse` runs afresh each time
    KeptResult,
    /// A node that passes a skip on starts afresh
    SkipState,
    /// A key that starts whole may hold fractions
    FirstValue,
    /// A `TryCatch` runs its last child to the end after a halt
    CatchOnHalt,
    /// `SetBlackboard` stores a text or a number in any key
    EntryType,
    /// Unsetting a key does not change when it counts as updated
    UnsetUpdate,
    /// A `Repeat` or `Retry` whose count falls during a run halts its child
    FallingCount,
    /// A `Timeout` of format 3 starts afresh after a halt
    KeptTimer,
    /// `halt_tree` runs an `_onHalted` that uses a subtree's literal only if its node is running
    EarlyHalt,
    /// Format 3's `SetBlackboard output_key="{k}"` writes `k`, as up to version 3.8.6
    NamedKey,
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = clap::ValueEnum::to_possible_value(self).ok_or(fmt::Error)?;
        f.write_str(value.get_name())
    }
}

/// What is said of the XML. Each thing is said once, however often its subtree is used.
pub struct Report {
    accepted: Vec<Difference>,
    /// By their heading and text.
    remarks: BTreeMap<(&'static str, &'static str), BTreeSet<Place>>,
    differences: BTreeMap<Place, BTreeSet<(Difference, String)>>,
}

impl Report {
    pub fn new(accepted: &[Difference]) -> Self {
        Self { accepted: accepted.to_vec(), remarks: BTreeMap::new(), differences: BTreeMap::new() }
    }

    pub fn accepts(&self, kind: Difference) -> bool {
        self.accepted.contains(&kind)
    }

    /// For a difference that every tree of bt-core has.
    pub fn warn(&mut self, place: &Place, warning: &'static str) {
        self.remarks.entry(("warning", warning)).or_default().insert(place.clone());
    }

    /// For how the XML was read or translated, where that may surprise.
    pub fn note(&mut self, place: &Place, note: &'static str) {
        self.remarks.entry(("note", note)).or_default().insert(place.clone());
    }

    /// The `message` gives the cause, and the edit that settles it.
    pub fn differ(&mut self, place: &Place, kind: Difference, message: impl Into<String>) {
        self.differences.entry(place.clone()).or_default().insert((kind, message.into()));
    }

    pub fn differences_at(&self, place: &Place) -> impl Iterator<Item = &(Difference, String)> {
        self.differences.get(place).into_iter().flatten()
    }

    /// One line for each note and warning, with its first place and its count.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.remarks.iter().filter_map(|((heading, text), places)| {
            let count = match places.len() {
                1 => "1 place".to_owned(),
                count => format!("{count} places"),
            };
            Some(visible(&format!("{heading}: {}: {text} ({count})", places.first()?)))
        })
    }

    /// Fails with every difference of another kind than those accepted.
    pub fn require_exact(&self) -> anyhow::Result<()> {
        let mut refusals = Vec::new();
        for (place, differences) in &self.differences {
            for (kind, message) in differences.iter().filter(|(kind, _)| !self.accepts(*kind)) {
                refusals.push(visible(&format!("{place}: {message}, or pass `--accept {kind}`")));
            }
        }
        anyhow::ensure!(refusals.is_empty(), "{}", refusals.join("\nerror: "));
        Ok(())
    }
}
