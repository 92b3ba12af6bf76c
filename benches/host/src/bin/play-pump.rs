//! Plays the pump's script on one control for callgrind, and prints the number of ticks.

use pump::fsm::Fsm;
use pump::simulation::{Polled, Scheduled, play};

fn main() {
    let mut ticks = 0;
    let count = |_: &_| ticks += 1;
    match std::env::args().nth(1).as_deref() {
        Some("by hand") => play(|| Fsm::NEW, count),
        Some("bt-core, scheduled") => play(Scheduled::default, count),
        Some("bt-core, polled") => play(Polled::default, count),
        #[cfg(feature = "peers")]
        Some("bonsai-bt, polled") => play(pump::peers::bonsai, count),
        #[cfg(feature = "peers")]
        Some("behaviortree-rs, polled") => play(pump::peers::behaviortree, count),
        other => panic!("{other:?} is no control"),
    }
    println!("{ticks}");
}
