//! Runs the host examples as a user would, with their output piped.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use crate::{cargo, stdout_of};

/// The folder of the examples. Without `--workspace` their dependencies would be built again.
static BUILT: LazyLock<&Path> = LazyLock::new(|| {
    stdout_of(&mut cargo(&["build", "--quiet", "--workspace", "--examples"]));
    Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/../debug/examples"))
});

pub fn example(name: &str, arguments: &[&str]) -> Command {
    let mut example = Command::new(BUILT.join(name));
    example.args(arguments);
    example
}

pub fn run(name: &str, arguments: &[&str]) -> String {
    stdout_of(&mut example(name, arguments))
}

/// The lines of `output` from the one that holds `first`, without their times and indents.
fn story<'a>(output: &'a str, first: &str) -> impl Iterator<Item = &'a str> {
    let lines = output.lines().skip_while(move |line| !line.contains(first));
    lines.map(|line| line.split_once("s  ").map_or(line, |(_time, news)| news).trim_start())
}

#[test]
fn pick_and_place_times_out_retries_stops_and_finishes() {
    let output = run("pick_and_place", &[]);
    assert_eq!(
        story(&output, "jammed").take(6).collect::<Vec<_>>(),
        [
            "PickObject: the gripper is jammed",
            "↓ halting · · · · · · PickObject",
            "PickObject.on_halted: reopening the gripper from 40%",
            "↑ halted  · · · · · · PickObject",
            "✗ failed  · · · · · Timeout",
            "PickObject: closing the gripper, grasp 2",
        ]
    );
    let stop = story(&output, "EMERGENCY").take_while(|line| !line.is_empty());
    assert_eq!(
        stop.filter(|line| line.contains("on_halted")).collect::<Vec<_>>(),
        [
            "Monitor.on_halted: force sensor off",
            "PickObject.on_halted: reopening the gripper from 60%"
        ]
    );
    assert_eq!(story(&output, "starts over").nth(1), Some("MoveTo: from 0 cm to 30 cm"));
    assert_eq!(story(&output, "at the end").nth(1), Some("PickAndPlace: Root [Success]"));
}

#[test]
fn pick_and_place_draws_itself_on_request() {
    assert!(run("pick_and_place", &["text"]).starts_with("PickAndPlace: Root [Running]\n"));
    assert!(run("pick_and_place", &["mermaid"]).starts_with("flowchart TD\n"));
    assert!(run("pick_and_place", &["dot"]).starts_with("digraph tree {\n"));

    let refused = example("pick_and_place", &["png"]).output().unwrap();
    assert_eq!((refused.status.code(), refused.stdout.len()), (Some(2), 0));
}
