//! Runs the navigation and tokio examples as a user would.

use std::path::Path;
use std::{fs, io};

use crate::examples::{example, run};

#[test]
fn navigation_tells_its_story_in_plain_lines_and_records_it() {
    let recording = Path::new(env!("CARGO_TARGET_TMPDIR")).join("navigation.btr");
    fs::write(&recording, "").unwrap();
    let output = run("navigation", &["--record", recording.to_str().unwrap()]);
    assert!(output.contains(" 2.4 s  sees a pallet at (6, 3)\n 2.4 s  plans 20 steps"));
    assert!(output.contains("12.4 s  reaches the goal\n"));
    assert!(output.contains("\nMission: Root [Success]\n"));
    assert!(!output.contains('\x1b'));
    assert!(String::from_utf8_lossy(&fs::read(recording).unwrap()).contains("CancelGoal"));
}

#[test]
fn navigation_ends_quietly_on_a_closed_pipe() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let output = example("navigation", &[]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
fn navigation_refuses_bad_arguments_before_it_runs() {
    for (arguments, code, message) in [
        (&["--record"][..], 2, "usage: navigation [--record FILE]"),
        (&["--record", "no/such/folder.btr"], 1, "error: cannot write no/such/folder.btr: "),
    ] {
        let output = example("navigation", arguments).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(message));
    }
}

#[test]
fn async_tokio_changes_the_goal_of_one_ride_and_brakes_the_next() {
    assert_eq!(
        run("async_tokio", &[]),
        "\
scale: 80 kg
power: on
motor: 80 kg at floor 1, bound for 2
order: GoTo(3)
motor: 80 kg at floor 2, bound for 3
motor: 80 kg at floor 3, bound for 3
brake: closing
brake: closed
power: off
ride: Success at floor 3

scale: 80 kg
power: on
motor: 80 kg at floor 4, bound for 7
order: Stop
motor: cut between two floors
brake: closing
brake: closed
power: off
ride: Failure at floor 4

"
    );
}
