//! A recording as one page, with its style, script and data inside.

use serde::Serialize;

use super::outline::Outline;
use super::recording::Recording;

/// What `page/recording.js` reads.
#[derive(Serialize)]
struct Data<'a> {
    hz: u32,
    decimals: u32,
    start: u64,
    /// Like the changes' times, in counts from `start`.
    duration: u64,
    wrapped: bool,
    warnings: &'a [String],
    /// Empty without an outline.
    nodes: Vec<Node<'a>>,
    initial: Vec<u8>,
    /// Each change's time, node and state.
    changes: Vec<(u64, u32, u8)>,
}

#[derive(Serialize)]
struct Node<'a> {
    parent: Option<usize>,
    subtree: Option<usize>,
    label: &'a str,
    step: &'a str,
    description: &'a str,
    pattern: &'a str,
}

pub fn page(recording: &Recording) -> serde_json::Result<String> {
    let nodes = recording.outline.iter().flat_map(Outline::nodes).map(|node| Node {
        parent: node.parent,
        subtree: node.subtree,
        label: &node.label,
        step: &node.step,
        description: &node.description,
        pattern: &node.pattern,
    });
    let changes = recording.changes.iter();
    let changes = changes.map(|at| (at.time - recording.start, at.node, at.state as u8));
    let data = Data {
        hz: recording.hz,
        decimals: recording.decimals(),
        start: recording.start,
        duration: recording.end - recording.start,
        wrapped: recording.has_wrapped(),
        warnings: &recording.warnings,
        nodes: nodes.collect(),
        initial: recording.initial.iter().map(|&state| state as u8).collect(),
        changes: changes.collect(),
    };
    Ok(format!(
        include_str!("page/page.html"),
        style = include_str!("page/page.css"),
        // Without `<`, no label can end the element that holds it.
        data = serde_json::to_string(&data)?.replace('<', r"\u003c"),
        script = concat!(
            include_str!("page/recording.js"),
            include_str!("page/lanes.js"),
            include_str!("page/page.js"),
        ),
    ))
}
