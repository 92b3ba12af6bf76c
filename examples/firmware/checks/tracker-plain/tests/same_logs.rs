//! The two versions are compared in size, so they must do the same work.

use embassy_futures::select::select;
use tracker_sim::{SCENARIOS, Sim, World, host, play};

async fn play_plain(world: &World<'_>) {
    let sim = Sim(world);
    select(tracker_plain::track(sim, sim.drivers(), sim), world.switched_off()).await;
}

#[test]
fn plain_embassy_does_what_the_tree_does_but_for_three_lines() {
    for scenario in &SCENARIOS {
        let lacks = match scenario.name {
            "low in power-down" => "   25 s  fault: LowBattery\n",
            "gauge dead" => "    0 s  fault: Gauge\n",
            "switched off in attach" => "   19 s  modem down\n",
            _ => "",
        };
        let tree = host::log_of(scenario, play);
        assert!(tree.contains(lacks), "{tree}");
        assert_eq!(host::log_of(scenario, play_plain), tree.replace(lacks, ""));
    }
}
