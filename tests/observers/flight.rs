//! What a dump says is tested with its reader, in cargo-bt.

use std::convert::Infallible;

use bt_core::observe::FlightRecorder;
use bt_core::prelude::*;

use crate::{Arm, Pick};

type PickRecorder = FlightRecorder<{ Pick::NODE_COUNT }, 32>;

#[test]
fn a_steady_tick_adds_nothing() {
    for stopped in [false, true] {
        let (mut tree, mut arm) = (Pick::new(), Arm { stopped, ..Arm::default() });
        let mut recorder = PickRecorder::new(&tree, 1_000);
        let _ = tree.tick_observed(&mut arm, recorder.at(0));
        let first_tick = recorder.bytes_used();
        for now in 1..1_000 {
            let _ = tree.tick_observed(&mut arm, recorder.at(now));
        }
        assert_eq!([first_tick, recorder.bytes_used()], [if stopped { 5 } else { 8 }; 2]);
    }
}

#[test]
fn a_dump_stops_at_the_sinks_first_error() {
    let recorder = PickRecorder::new(&Pick::new(), 1_000);
    let mut calls = 0;
    let outcome = recorder.dump(Pick::new().outline(), |_| {
        calls += 1;
        if calls < 20 { Ok(()) } else { Err("full") }
    });
    assert_eq!((outcome, calls), (Err("full"), 20));
}

#[test]
fn recording_and_dumping_allocate_nothing() {
    let (mut tree, mut arm) = (Pick::new(), Arm::default());
    let mut length = 0;
    let allocations = allocation_counter::measure(|| {
        let mut recorder = PickRecorder::new(&tree, 1_000);
        let _ = tree.tick_observed(&mut arm, recorder.at(5));
        let Ok(()) = recorder.dump(tree.outline(), |bytes| {
            length += bytes.len();
            Ok::<(), Infallible>(())
        });
    });
    assert_eq!(allocations.count_total, 0);
    assert!(length > 200);
}

#[test]
fn ignores_nodes_beyond_its_own_tree() {
    let mut recorder = PickRecorder::new(&bt! { for () { AlwaysRunning } }, 1_000);
    let _ = Pick::new().tick_observed(&mut Arm::default(), &mut recorder);
    assert_eq!(recorder.bytes_used(), 2);
}
