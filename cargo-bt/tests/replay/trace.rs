//! `--trace`.

use std::fs;

use serde_json::Value;

use crate::trees::{Open, awkward, open};
use crate::{dump, replay_with, scratch};

pub fn events(name: &str, dump: &[u8]) -> Vec<Value> {
    assert_eq!(replay_with(dump, "--trace", &scratch(name)).timeline(), "");
    let trace: Value = serde_json::from_slice(&fs::read(scratch(name)).unwrap()).unwrap();
    trace["traceEvents"].as_array().unwrap().clone()
}

/// The slices and instants on the track with this name.
pub fn track(events: &[Value], name: &str) -> Vec<String> {
    let named =
        events.iter().find(|event| event["name"] == "thread_name" && event["args"]["name"] == name);
    let on_track =
        events.iter().filter(|event| event["tid"] == named.unwrap()["tid"] && event["ph"] != "M");
    on_track
        .map(|event| {
            format!("{} {} {} {}", event["ph"], event["name"], event["ts"], event["dur"])
                .replace('"', "")
        })
        .collect()
}

#[test]
fn each_node_has_a_track_with_its_runs_and_results() {
    let events = events("door.json", &dump(&open::<64>(), Open::new().outline()));
    assert_eq!(events.iter().filter(|event| event["name"] == "thread_name").count(), 7);
    assert_eq!(
        track(&events, "#5 Slide/Move: Action"),
        ["X Move 1000000.0 1500000.0", "i succeeded 2500000.0 null"]
    );
    assert_eq!(
        track(&events, "#2 Free: Condition"),
        ["i succeeded 1000000.0 null", "i failed 3900000.0 null"]
    );
}

#[test]
fn a_wind_down_is_a_slice_of_its_own_and_may_begin_before_the_dump() {
    let events = events("valve.json", include_bytes!("samples/v1.btr"));
    assert_eq!(
        track(&events, "#3 Ventil öffnen/Finally")[..4],
        [
            "X halting 131069000000.0 0.0",
            "i halted 131069000000.0 null",
            "X Finally 131070000000.0 7000000.0",
            "X halting 131077000000.0 2000000.0"
        ]
    );
}

#[test]
fn labels_stay_text() {
    let name = r#"#6 a\/b\[2] "c" \\: AlwaysSuccess"#;
    assert_eq!(track(&events("awkward.json", &awkward()), name), ["i succeeded 0.0 null"]);
}
