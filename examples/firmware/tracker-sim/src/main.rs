//! Plays every scenario, and prints what the tracker does.

use tracker_sim::{SCENARIOS, host, play};

fn main() {
    for scenario in &SCENARIOS {
        print!("{}", host::log_of(scenario, play));
    }
}
