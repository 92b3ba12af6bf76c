//! The page in a real browser. `.ci/pictures` installs one and runs these tests.

use std::process::Command;

use bt_core::observe::FlightRecorder;
use bt_core::prelude::*;

use crate::trees::{Dice, Open, Plant, awkward, open};
use crate::{bare_dump, changes, dump, replay, replay_with, scratch};

/// Runs the checks that `replay.mjs` has under `name`.
fn browse(name: &str, dump: &[u8]) {
    let page = scratch(&format!("{name}.html"));
    assert_eq!(replay_with(dump, "--html", &page).code, Some(0));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/pictures.d/replay.mjs");
    assert!(Command::new("node").args([script, name]).arg(page).status().unwrap().success());
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn keys_slider_and_timeline_choose_the_moment() {
    browse("door", &dump(&open::<64>(), Open::new().outline()));
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn a_wind_down_shows_until_it_ends() {
    browse("valve", include_bytes!("samples/v1.btr"));
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn labels_stay_text() {
    browse("awkward", &awkward());
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn a_wrapped_dump_without_labels_and_a_bare_header_both_open() {
    let bare = bare_dump(&open::<16>());
    browse("wrapped", &bare[..bare.len() - 1]);
    browse("header", &bare[..48]);
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn a_thousand_nodes_and_a_hundred_thousand_changes_work() {
    let (mut tree, mut dice) = (Plant::new(), Dice::with_seed(1));
    let mut recorder = FlightRecorder::<{ Plant::NODE_COUNT }, 260_000>::new(&tree, 1_000);
    for tick in 0..7_000 {
        let _ = tree.tick_observed(&mut dice, recorder.at(tick * 10));
    }
    let dump = dump(&recorder, tree.outline());
    assert!(tree.outline().node_count() > 1_000);
    assert!(changes(&replay(&dump).timeline()).len() > 100_000);
    browse("large", &dump);
}
