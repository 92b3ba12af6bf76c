//! The two versions are compared in size, so they must do the same work.

use embassy_futures::select::select;
use tracker_sim::{SCENARIOS, Sim, World, host, play};

async fn play_plain(world: &World<'_>) {
    let sim = Sim(world);
    select(tracker_plain::track(sim, sim.drivers(), sim), world.switched_off()).await;
}

/// The tree tells of an unfit battery once the modem is down, and the twin at once or never.
fn without_the_battery(log: &str) -> Vec<&str> {
    let faults = ["TooHot", "LowBattery", "Gauge"];
    log.lines().filter(|line| !faults.iter().any(|fault| line.ends_with(fault))).collect()
}

#[test]
fn plain_embassy_does_what_the_tree_does_unless_a_report_is_interrupted() {
    for scenario in &SCENARIOS {
        let (tree, plain) = (host::log_of(scenario, play), host::log_of(scenario, play_plain));
        let count = |what| [&tree, &plain].map(|log| log.matches(what).count());
        match scenario.name {
            "hot in fix" | "hot in attach" => assert_eq!(count("published"), [2, 1]),
            "switched off in attach" => assert_eq!(count("modem down"), [1, 0]),
            _ => assert_eq!(without_the_battery(&tree), without_the_battery(&plain)),
        }
    }
}
