//! Replays the leaf calls that BehaviorTree.CPP 4.10.0 made on random trees.

#[path = "../script/mod.rs"]
mod script;

use script::{Act, Check, case};

include!("btcpp-4.10.cases");

#[test]
fn all_117_traces_are_present() {
    let cases = include_str!("btcpp-4.10.cases").lines().filter(|&line| line == "case! {");
    assert_eq!(cases.count(), 117);
}
