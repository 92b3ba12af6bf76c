//! What the real tools make of the pictures. `.ci/pictures` installs them and runs these tests.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use bt_core::observe::Monitor;
use bt_core::outline::Style;
use bt_core::prelude::*;

use crate::awkward::{Awkward, LABELS, PATTERN};
use crate::{cargo, stdout_of};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// The texts that `tool` shows: the nodes', then the edges'.
fn draw(tool: &str, name: &str, picture: &str) -> Vec<String> {
    let source = Path::new(SCRATCH).join(format!("{name}-{tool}.txt"));
    fs::write(&source, picture).unwrap();
    let mut node = Command::new("node");
    node.args([concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/pictures.d/draw.mjs"), tool])
        .arg(source.with_extension("png"))
        .stdin(File::open(source).unwrap());
    stdout_of(&mut node).split_terminator('\0').map(str::to_owned).collect()
}

fn shows_labels_as_typed(tool: &str, style: Style) {
    let mut tree = Awkward::new();
    let mut monitor = Monitor::<{ Awkward::NODE_COUNT }>::new(&tree);
    assert_eq!(tree.tick_observed(&mut "", &mut monitor), Status::Success);

    let drawn = draw(tool, "awkward", &monitor.picture(style).to_string());
    let mut expected = vec!["Awkward", "Switch", "AlwaysFailure", "→ Sequence"];
    expected.extend(LABELS.iter().map(|(_, shown)| shown));
    expected.extend([PATTERN, "_"]);
    let wrong: Vec<_> =
        drawn.iter().zip(&expected).filter(|(seen, typed)| seen != *typed).collect();
    assert!(wrong.is_empty(), "drawn, and typed: {wrong:#?}");
    assert_eq!(drawn.len(), expected.len());
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn graphviz_shows_labels_as_typed() {
    shows_labels_as_typed("dot", Style::Dot);
}

/// Mermaid 11 draws labels as HTML, and Mermaid 13 as SVG text.
#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn mermaid_11_shows_labels_as_typed() {
    shows_labels_as_typed("mermaid-11", Style::Mermaid);
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn mermaid_13_shows_labels_as_typed() {
    shows_labels_as_typed("mermaid", Style::Mermaid);
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn rustdoc_shows_a_named_trees_outline() {
    // Cargo defines this variable when it builds a test, but not when it documents one.
    let mut rustdoc = cargo(&["rustdoc", "--test", "pictures", "--", "--document-private-items"]);
    stdout_of(rustdoc.env("CARGO_TARGET_TMPDIR", SCRATCH));
    let page = Path::new(SCRATCH).join("../doc/pictures/awkward/struct.Awkward.html");
    let drawn = draw("rustdoc", "awkward", &fs::read_to_string(page).unwrap());
    // The macro's outline is the text tree without symbols.
    let text = Awkward::new().outline().to_string().replace(": Root", "").replace("→ ", "");
    assert_eq!(drawn, [text.trim_end()]);
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn the_picture_in_the_manual_is_up_to_date() {
    let dot = crate::examples::run("pick_and_place", &["dot"]);
    let committed = include_str!("../../docs/images/pick_and_place.svg");
    let source = Path::new(SCRATCH).join("pick_and_place.dot");
    fs::write(&source, dot).unwrap();
    let fresh = stdout_of(Command::new("dot").arg("-Tsvg").arg(source));
    assert_eq!(without_layout(&fresh), without_layout(committed));
}

/// The texts and fill colours of an SVG. Its coordinates depend on the fonts at hand.
fn without_layout(svg: &str) -> Vec<&str> {
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next());
    let fills = svg.split(" fill=\"#").skip(1).map(|rest| &rest[..6]);
    texts.chain(fills).collect()
}
