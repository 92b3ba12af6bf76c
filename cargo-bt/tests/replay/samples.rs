//! A dump and a stream of each version of the format. These never change, and none is ever removed.

use std::cell::Cell;

use bt_core::observe::{FlightRecorder, Stream};
use bt_core::prelude::*;

use crate::{bare_dump, changes, dump, replay, replay_with, saved, watch};

const V1: &[u8] = include_bytes!("samples/v1.btr");
const V1_WITHOUT_LABELS: &[u8] = include_bytes!("samples/v1-without-labels.btr");
pub const V2: &[u8] = include_bytes!("samples/v2.btr");
const V2_WITHOUT_LABELS: &[u8] = include_bytes!("samples/v2-without-labels.btr");
const V2_STREAM: &[u8] = include_bytes!("samples/v2.bts");
/// What `cargo bt watch --save` made of that stream with a piece missing, and then of it again.
const V2_SAVED: &[u8] = include_bytes!("samples/v2-saved.btr");

#[test]
fn version_2_replays() {
    let timeline = include_str!("samples/v2.txt");
    assert_eq!(replay(V2).timeline(), timeline);
    let outline = saved("v2.btr", V2);
    assert_eq!(replay_with(V2_WITHOUT_LABELS, "--outline", &outline).timeline(), timeline);
    assert_eq!(replay(V2_SAVED).timeline(), include_str!("samples/v2-saved.txt"));
}

#[test]
fn version_2_streams() {
    let live = watch(V2_STREAM).timeline();
    assert_eq!(live, include_str!("samples/v2-stream.txt"));
    assert!(changes(&live).ends_with(&changes(include_str!("samples/v2.txt"))));
}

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

bt! {
    tree Brew for Tank {
        OnError(|_, _: u8| ()) {
            Watch(
                litres = |tank| 0.25 * f64::from(tank.0 / 4),
                trim = |tank| if tank.0 < 9 { -3 } else { 300_i16 },
                pressure = |tank| (tank.0 > 7).then_some(1.5_f32),
                rounds = |tank| tank.0 / 12,
                lid = |tank| if (3..5).contains(&tank.0) { "offen" } else { "zu" },
                hot = |tank| tank.0 > 10,
            ) {
                Fallback {
                    Timeout(9s, else = 1) {
                        Suspend(while = |tank| (3..5).contains(&tank.0)) {
                            Parallel {
                                Finally { "Stir": AlwaysRunning, "Drip": Sleep(1s) },
                                Sequence {
                                    "Soak": Sleep(4s),
                                    "Heat": Action(|_| Err::<(), u8>(2)),
                                },
                            },
                        },
                    },
                    "Full": Condition(|_| false, else = 3 + 4),
                    Timeout(4s, else = 5) { SubTree(Valve::new()) },
                },
            },
        }
    }
}

/// It uses every code, text and type, and the ring wraps.
#[test]
fn the_recorder_writes_the_latest_version() {
    let mut tree = Brew::new();
    let mut recorder = FlightRecorder::<{ Brew::NODE_COUNT }, 144, 6>::new(&tree, 1_000);
    let (mut stream, mut sent) = (Stream::new(), Vec::<u8>::new());
    for second in 0..=13 {
        let _ = tree.tick_observed(&mut Tank(second), recorder.at(second * 1_000));
        recorder.drain(&mut stream, tree.outline(), |bytes| {
            sent.extend(bytes);
            bytes.len()
        });
    }
    assert_eq!(dump(&recorder, tree.outline()), V2);
    assert_eq!(bare_dump(&recorder), V2_WITHOUT_LABELS);
    assert_eq!(sent, V2_STREAM);
}
