//! A recording as one page, with its style, script and data inside.

use serde::Serialize;

use super::outline::Outline;
use super::recording::{Change, News, Recording};

/// As `page/recording.js` numbers them. The states have those of a dump.
const VALUE: u8 = 7;
const FOUND: u8 = 32;
const LOST: u8 = 64;
const RESTART: u8 = 65;

/// What `page/recording.js` reads.
#[derive(Serialize)]
pub struct Data<'a> {
    hz: u32,
    decimals: u32,
    start: u64,
    /// What the device's clock read at `start`.
    clock: u64,
    /// How many changes came before these, and were let go.
    first: usize,
    wrapped: bool,
    warnings: &'a [String],
    /// Both are empty without an outline.
    nodes: Vec<Node<'a>>,
    values: &'a [(usize, String)],
    states: Vec<u8>,
    readings: Vec<String>,
    news: Batch,
}

#[derive(Serialize)]
struct Node<'a> {
    parent: Option<usize>,
    subtree: Option<usize>,
    kind: &'a str,
    label: &'a str,
    step: &'a str,
    description: &'a str,
    pattern: &'a str,
    otherwise: &'a str,
}

/// Some changes, in columns, since an object for each would be too much for a browser.
#[derive(Serialize, Default)]
pub struct Batch {
    /// Each since the one before, and the first since zero.
    times: Vec<u64>,
    codes: Vec<u8>,
    /// A node, a value, the cause of a loss, or the clock after a restart.
    subjects: Vec<u64>,
    /// One for each change of a value.
    readings: Vec<String>,
    end: u64,
}

impl Batch {
    pub fn new(changes: &[Change], end: u64) -> Self {
        let (mut batch, mut time) = (Self { end, ..Self::default() }, 0);
        for change in changes {
            let (code, subject) = match change.news {
                News::Node { node, state } => (state as u8, node as u64),
                News::Found { node, state } => (FOUND + state as u8, node as u64),
                News::Value { slot, ref reading } => {
                    batch.readings.push(reading.to_string());
                    (VALUE, slot as u64)
                }
                News::Lost(loss) => (LOST, loss as u64),
                News::Restart { clock } => (RESTART, clock),
            };
            batch.times.push(change.time - std::mem::replace(&mut time, change.time));
            batch.codes.push(code);
            batch.subjects.push(subject);
        }
        batch
    }
}

impl<'a> Data<'a> {
    pub fn new(recording: &'a Recording, first: usize) -> Self {
        let nodes = recording.outline.iter().flat_map(Outline::nodes).map(|node| Node {
            parent: node.parent,
            subtree: node.subtree,
            kind: &node.kind,
            label: &node.label,
            step: &node.step,
            description: &node.description,
            pattern: &node.pattern,
            otherwise: &node.else_text,
        });
        Self {
            hz: recording.identity.hz,
            decimals: recording.decimals(),
            start: recording.start,
            clock: recording.initial.clock(recording.start),
            first,
            wrapped: recording.has_wrapped(),
            warnings: &recording.warnings,
            nodes: nodes.collect(),
            values: recording.outline.as_ref().map_or(&[], Outline::values),
            states: recording.initial.states.iter().map(|&state| state as u8).collect(),
            readings: recording.initial.values.iter().map(ToString::to_string).collect(),
            news: Batch::new(&recording.changes, recording.end),
        }
    }
}

macro_rules! files {
    ($($name:literal)*) => { concat!($(include_str!(concat!("page/", $name))),*) };
}

/// Without a recording, the page asks its server for one, and follows it.
pub fn page(recording: Option<&Recording>) -> serde_json::Result<String> {
    let data = recording.map(|recording| Data::new(recording, 0));
    Ok(format!(
        include_str!("page/page.html"),
        connect = if data.is_some() { "none" } else { "self" },
        style = files!("theme.css" "page.css" "narrow.css"),
        // Without `<`, no label can end the element that holds it.
        data = serde_json::to_string(&data)?.replace('<', r"\u003c"),
        // One module, in which each file may use those before it.
        script = files!(
            "basics.js" "clock.js" "recording.js" "moment.js" "reasons.js" "filter.js" "scale.js"
            "marks.js" "plots.js" "lanes.js" "rows.js" "panels.js" "viewer.js" "address.js"
            "pointer.js" "controls.js" "live.js" "page.js"
        ),
    ))
}
