//! A comparison is fair only if every side runs the same therapy.

use std::collections::BTreeMap;

use crate::fsm::Fsm;
use crate::model::{Phase, Pump};
use crate::simulation::{Control, ORDER, Polled, Scheduled, play};

fn outputs(pump: &Pump) -> [u8; 6] {
    let Pump { speed, driver_on, buzzer, nv, .. } = pump;
    [nv.phase as u8, nv.step, *speed, (*driver_on).into(), *buzzer, nv.latched]
}

/// The pump as each wake-up leaves it.
fn wake_ups<C: Control>(make: impl Fn() -> C) -> BTreeMap<u32, Pump> {
    let mut pumps = BTreeMap::new();
    play(make, |pump| _ = pumps.insert(pump.now, pump.clone()));
    pumps
}

#[test]
fn the_state_machine_has_the_trees_outputs_at_the_same_times() {
    let changes = |pumps: BTreeMap<u32, Pump>| {
        let mut changes: Vec<_> = pumps.iter().map(|(&now, pump)| (now, outputs(pump))).collect();
        changes.dedup_by_key(|change| change.1);
        changes
    };
    let tree = changes(wake_ups(Scheduled::default));
    assert_eq!(tree.last().map(|(_, outputs)| outputs[0]), Some(Phase::Done as u8));
    assert_eq!(changes(wake_ups(|| Fsm::NEW)), tree);
}

/// A polled control may be some frames late, so each output is compared without its times.
fn assert_same_therapy<C: Control>(make: impl Fn() -> C) {
    let [tree, other] = [wake_ups(Scheduled::default), wake_ups(make)];
    for output in [0, 1, 2, 4, 5] {
        let values = |pumps: &BTreeMap<u32, Pump>| {
            let mut values: Vec<_> = pumps.values().map(|pump| outputs(pump)[output]).collect();
            // One control stands still for a frame between two strokes, and another does not.
            values.retain(|&value| output != 2 || value != 0);
            values.dedup();
            values
        };
        assert_eq!(values(&other), values(&tree), "output {output}");
    }
    let last = other.values().next_back().unwrap();
    assert!(last.nv.delivered.abs_diff(ORDER.volume + ORDER.kvo) <= 2 && !last.driver_on);
}

#[test]
fn the_polled_tree_runs_the_same_therapy() {
    assert_same_therapy(Polled::default);
}

#[cfg(feature = "peers")]
#[test]
fn the_peers_run_the_same_therapy() {
    assert_same_therapy(crate::peers::bonsai);
    assert_same_therapy(crate::peers::behaviortree);
}
