//! Places in the XML, and what is said about them.

use std::collections::BTreeMap;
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

/// The warnings. Each is given once, however often its subtree is used.
#[derive(Default)]
pub struct Report(BTreeMap<Place, Vec<String>>);

impl Report {
    pub fn warn(&mut self, place: &Place, warning: impl Into<String>) {
        let (warnings, warning) = (self.0.entry(place.clone()).or_default(), warning.into());
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn at(&self, place: &Place) -> &[String] {
        self.0.get(place).map_or(&[], Vec::as_slice)
    }

    pub fn warnings(&self) -> impl Iterator<Item = (&Place, &String)> {
        self.0.iter().flat_map(|(place, all)| all.iter().map(move |warning| (place, warning)))
    }
}
