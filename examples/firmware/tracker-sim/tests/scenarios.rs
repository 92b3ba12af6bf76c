//! The host plays the scenarios as the board does under QEMU.

use tracker_sim::{SCENARIOS, host, play};

#[test]
fn every_scenario_gives_its_log() {
    let logs: String = SCENARIOS.iter().map(|scenario| host::log_of(scenario, play)).collect();
    assert_eq!(logs, include_str!("../../expected/tracker.txt"));
}
