//! A dump of each version of the format. These dumps never change, and none is ever removed.

use std::cell::Cell;

use bt_core::observe::FlightRecorder;
use bt_core::prelude::*;

use crate::{bare_dump, dump, replay, replay_with, saved};

const V1: &[u8] = include_bytes!("samples/v1.btr");
const V1_WITHOUT_LABELS: &[u8] = include_bytes!("samples/v1-without-labels.btr");

#[test]
fn version_1_replays() {
    let timeline = include_str!("samples/v1.txt");
    assert_eq!(replay(V1).timeline(), timeline);
    let outline = saved("v1.btr", V1);
    assert_eq!(replay_with(V1_WITHOUT_LABELS, "--outline", &outline).timeline(), timeline);
}

/// Seconds since the start.
struct Tank(u32);

impl Clock for Tank {
    const HZ: u32 = 1;

    fn now(&self) -> u32 {
        self.0
    }
}

bt! {
    tree Fill for Tank {
        Switch(|tank| tank.0 % 10) {
            0..7 => "Ventil öffnen": SubTree(Valve::new()),
            _ => Retry(forever) { "Dry": Condition(|_| false) },
        }
    }
}

bt! { tree Valve for Tank { Finally { "Flow": AlwaysRunning, "Close": Sleep(2s) } } }

/// The run of version 1's sample, in which both the ring and the counter wrap.
#[test]
fn the_same_run_replays_the_same_today() {
    let mut tree = Fill::new();
    let mut recorder = FlightRecorder::<{ Fill::NODE_COUNT }, 56>::new(&tree, 32_768);
    let second = Cell::new(0);
    let mut timed = recorder.timed_by(|| (131_060 + second.get()) << 15);
    while second.get() < 26 {
        let _ = tree.tick_observed(&mut Tank(second.get()), &mut timed);
        second.set(second.get() + 1);
        if second.get() == 24 {
            tree.cancel_observed(&mut Tank(24), &mut timed);
        }
    }
    let _ = tree.tick_observed(&mut Tank(26), &mut timed);
    let (today, timeline) = (dump(&recorder, tree.outline()), include_str!("samples/v1.txt"));
    assert_eq!(replay(&today).timeline(), timeline);
    let outline = saved("today.btr", &today);
    assert_eq!(replay_with(V1_WITHOUT_LABELS, "--outline", &outline).timeline(), timeline);
    assert_eq!(replay_with(&bare_dump(&recorder), "--outline", &outline).timeline(), timeline);
}
