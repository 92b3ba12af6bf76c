//! Runs the host examples as a user would, with their output piped.

use crate::{cargo, stdout_of};

pub fn run(example: &str, arguments: &[&str]) -> String {
    stdout_of(&mut cargo(&[&["run", "--quiet", "--example", example, "--"], arguments].concat()))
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

    let refused =
        cargo(&["run", "--quiet", "--example", "pick_and_place", "png"]).output().unwrap();
    assert_eq!((refused.status.code(), refused.stdout.len()), (Some(2), 0));
}

#[test]
fn navigation_replans_gets_stuck_and_recovers_in_plain_lines() {
    let output = run("navigation", &[]);
    assert_eq!(
        story(&output, "charged").take_while(|line| !line.is_empty()).collect::<Vec<_>>(),
        [
            "charged",
            "plans 21 steps from (1, 1)",
            "sees a pallet at (6, 3)",
            "plans 20 steps from (4, 3)",
            "is stuck on a cable at (11, 7)",
            "recovery: waiting",
            "recovery: cannot spin",
            "recovery: backs up to (10, 7)",
            "plans 16 steps from (10, 7)",
            "reaches the goal"
        ]
    );
    assert!(output.contains("\nMission: Root [Success]\n"));
    assert!(!output.contains('\x1b'));
}

#[test]
fn async_tokio_finishes_one_run_and_halts_the_next() {
    assert_eq!(
        run("async_tokio", &[]),
        "\
lamp: on
motor: moving to 100%
motor: moving to 0%
lamp: off
first run: Success

lamp: on
motor: moving to 100%
motor: braked at 50%
lamp: off
second run: cancelled
the tree is Idle
"
    );
}
