//! The page in a real browser. `.ci/pictures` installs one and runs these tests.

use std::fs;
use std::process::{Command, Stdio};

use bt_core::observe::FlightRecorder;
use bt_core::prelude::*;
use serde_json::{Value, json};

use crate::trees::{Open, Plant, Streamed, awkward, open};
use crate::{bare_dump, cargo_bt, changes, dump, filter, finish, saved, scratch, watch};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Runs the checks that `replay.mjs` has under `name`.
fn browse_with(name: &str, recording: &[u8], more: &Value) {
    let mut node = Command::new("node");
    node.args([".ci/pictures.d/replay.mjs", env!("CARGO_BIN_EXE_cargo-bt"), name])
        .current_dir(ROOT);
    node.arg(saved(&format!("page-{name}"), recording)).arg(more.to_string());
    assert!(node.status().unwrap().success());
}

fn browse(name: &str, dump: &[u8]) {
    browse_with(name, dump, &Value::Null);
}

/// The example's stream, and its dump.
fn navigation(name: &str) -> [Vec<u8>; 2] {
    let mut example = Command::new(env!("CARGO"));
    example.args(["run", "-q", "--example", "navigation", "--", "--stream", "--record"]);
    let output =
        example.arg(scratch(name)).current_dir(ROOT).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    [output.stdout, fs::read(scratch(name)).unwrap()]
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn what_is_clicked_is_shown_and_an_address_brings_it_back() {
    let [_, dump] = navigation("clicked.btr");
    browse("navigation", &dump);
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn the_live_page_follows_a_stream() {
    let [stream, _] = navigation("followed.btr");
    let timeline = watch(&stream).timeline();
    let (end, _) = changes(&timeline).last().unwrap().split_once("  ").unwrap();
    browse_with("following", &stream, &json!({ "end": end }));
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
fn what_happens_within_a_tick_is_told_apart() {
    struct Twice;
    impl Decorator<u32> for Twice {
        fn on_running(&mut self, child: &mut impl Child<u32>, count: &mut u32) -> Status {
            let _ = child.tick(count);
            child.tick(count)
        }
    }
    let mut tree = bt! {
        for u32 {
            Parallel {
                ForceSuccess {
                    Fallback { "A": AlwaysFailure, "B": AlwaysFailure, "C": AlwaysFailure },
                },
                Decorator(Twice) {
                    Sequence {
                        "First": Action(|runs| {
                            *runs += 1;
                            if *runs == 1 { Status::Success } else { Status::Running }
                        }),
                        "Second": AlwaysSuccess,
                    },
                },
                ForceSuccess {
                    Decorator(Twice) {
                        "Flip": Action(|runs| {
                            *runs += 1;
                            *runs % 2 == 0
                        }),
                    },
                },
            }
        }
    };
    let mut recorder = FlightRecorder::<14, 64>::new(&tree, 1);
    let _ = tree.tick_observed(&mut 0, &mut recorder);
    browse("crowded", &dump(recorder.at(2), tree.outline()));
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn values_reasons_and_suspension_show() {
    browse("brew", crate::samples::V2);
}

#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn the_filter_is_that_of_the_text() {
    browse_with("filters", &filter::arms(), &json!(filter::CASES));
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

/// A short run again and again, since an unoptimised tree would take long over so many changes.
#[test]
#[ignore = "needs the tools of .ci/pictures"]
fn the_watcher_keeps_a_million_changes_and_the_page_shows_them() {
    let run =
        Streamed::of::<{ Plant::NODE_COUNT }, 20_000>(Plant::new(), 1_000, usize::MAX).bytes();
    let runs = 1 + 1_300_000 / changes(&watch(&run).timeline()).len();
    let mut watcher = cargo_bt("watch");
    watcher.args(["-", "--filter", "#0", "--save"]).arg(scratch("large.btr"));
    assert_eq!(finish(&mut watcher, &run.repeat(runs)).code, Some(0));
    browse("large", &fs::read(scratch("large.btr")).unwrap());
}
