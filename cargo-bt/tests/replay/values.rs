//! The values of `Watch` nodes, in dumps and streams.

use std::collections::BTreeMap;

use bt_core::observe::{FlightRecorder, Stream};
use bt_core::prelude::*;
use bt_core::{IntoValue, Value};

use crate::trees::Dice;
use crate::{bare_dump, changes, dump, replay, trace, watch};

pub struct Sensors<'a>([Value<'a>; 3]);

bt! {
    tree Sense<'a> for Sensors<'a> {
        Watch(a = |s| s.0[0]) { "Inner": Watch(b = |s| s.0[1], c = |s| s.0[2]) { AlwaysRunning } }
    }
}

/// With room for more values than the tree has.
type Recorder<const BYTES: usize> = FlightRecorder<4, BYTES, 5>;

/// Gives `a` each value in turn, a millisecond apart.
pub fn recorded(values: &[Value<'_>]) -> Vec<u8> {
    let mut tree = Sense::new();
    let mut recorder = Recorder::<1_024>::new(&tree, 1_000);
    for (now, &value) in (0..).zip(values) {
        let _ = tree
            .tick_observed(&mut Sensors([value, Value::None, true.into_value()]), recorder.at(now));
    }
    dump(&recorder, tree.outline())
}

fn readings(values: &[Value<'_>]) -> Vec<String> {
    let timeline = replay(&recorded(values)).timeline();
    timeline
        .lines()
        .filter_map(|line| Some(line.split_once("#1 Watch: a = ")?.1.to_owned()))
        .collect()
}

/// The last reading of each name.
fn latest(timeline: &str) -> BTreeMap<&str, &str> {
    let pairs = timeline.lines().filter_map(|line| line.split_once(" = "));
    pairs.map(|(name, reading)| (name.rsplit(' ').next().unwrap(), reading)).collect()
}

#[test]
fn every_type_replays_as_it_was() {
    let values = [
        0_u8.into_value(),
        u64::MAX.into_value(),
        i64::MIN.into_value(),
        i64::MAX.into_value(),
        (-1_i8).into_value(),
        0.1_f32.into_value(),
        f64::MIN_POSITIVE.into_value(),
        f32::NEG_INFINITY.into_value(),
        false.into_value(),
        Value::None,
        "".into_value(),
        "None".into_value(),
        "\"물\"\n\x1b[31m \\".into_value(),
    ];
    assert_eq!(readings(&values), values.map(|value| value.to_string()));
}

#[test]
fn only_changes_are_kept_and_floats_compare_by_their_bits() {
    let values = [0.0, 0.0, -0.0, f32::NAN, f32::NAN, 0.0].map(f32::into_value);
    assert_eq!(readings(&values), ["0.0", "-0.0", "NaN", "0.0"]);
}

#[test]
fn a_text_is_cut_at_64_bytes_between_two_characters() {
    let (fits, straddles) = ("a".repeat(64), "b".repeat(63));
    let texts = [fits.clone(), format!("{fits}more"), format!("{straddles}é")];
    let values: Vec<_> = texts.iter().map(|text| Value::Text(text)).collect();
    assert_eq!(readings(&values), [format!("{fits:?}"), format!("{straddles:?}")]);
}

#[test]
fn a_trace_has_a_counter_for_a_number_and_an_instant_for_the_rest() {
    let events = trace::events(
        "values.json",
        &recorded(&[Value::F32(0.1), Value::F32(f32::NAN), Value::Text("dry")]),
    );
    assert_eq!(events.iter().find(|event| event["ph"] == "C").unwrap()["args"]["value"], 0.1);
    assert_eq!(
        trace::track(&events, "#1 Watch: Watch(a)")[..3],
        [
            "C #1 Watch: a 0.0 null",
            "i #1 Watch: a = NaN 1000.0 null",
            r"i #1 Watch: a = \dry\ 2000.0 null"
        ]
    );
}

const LONG: &str = "a text that is longer than the smallest rings, by a wide margin.";

fn any_value(dice: &mut Dice) -> Value<'static> {
    match dice.u8(..4) {
        0 => Value::Text(&LONG[..dice.usize(..=LONG.len())]),
        1 => Value::Signed(dice.i64(..) >> dice.u8(..64)),
        2 => Value::F64(dice.f64()),
        _ => Value::None,
    }
}

fn knows_every_value_after_wrapping<const BYTES: usize>(seed: u64) {
    let (mut tree, mut dice) = (Sense::new(), Dice::with_seed(seed));
    let (mut small, mut large) =
        (Recorder::<BYTES>::new(&tree, 10), Recorder::<20_000>::new(&tree, 10));
    let mut sensors = Sensors([(); 3].map(|()| any_value(&mut dice)));
    let (mut stream, mut received) = (Stream::new(), Vec::new());
    for now in 0..400 {
        // `c` is read once and for all, long before the oldest record. The last ticks are steady.
        if now < 280 {
            sensors.0[dice.usize(..2)] = any_value(&mut dice);
        }
        let _ = tree.tick_observed(&mut sensors, &mut (small.at(now), large.at(now)));
        let mut room = if now < 280 { 10 } else { 1_000 };
        small.drain(&mut stream, tree.outline(), |bytes| {
            let taken = bytes.len().min(room);
            received.extend(&bytes[..taken]);
            room -= taken;
            taken
        });
    }
    let [tail, whole] = [dump(&small, tree.outline()), dump(&large, tree.outline())]
        .map(|dump| replay(&dump).timeline());
    assert!(
        tail.starts_with("Earlier") && changes(&whole).ends_with(&changes(&tail)),
        "seed {seed}"
    );
    let lost = changes(&whole)[..changes(&whole).len() - changes(&tail).len()].join("\n");
    assert_eq!(latest(tail.split("\n\n").next().unwrap()), latest(&lost), "seed {seed}");

    let truth = sensors.0.map(|value| value.to_string());
    let late = &received[received.len() / 2..];
    for timeline in [tail, whole, watch(&received).timeline(), watch(late).timeline()] {
        assert!(latest(&timeline).values().eq(&truth), "seed {seed}: {timeline}");
    }
}

#[test]
fn every_value_is_known_after_the_ring_has_wrapped_and_over_a_slow_link() {
    for seed in 0..4 {
        knows_every_value_after_wrapping::<16>(seed);
        knows_every_value_after_wrapping::<68>(seed + 100);
        knows_every_value_after_wrapping::<300>(seed + 200);
    }
}

#[test]
fn without_labels_a_value_has_its_slot() {
    let mut tree = Sense::new();
    let mut recorder = Recorder::<64>::new(&tree, 1_000);
    let _ = tree.tick_observed(&mut Sensors([1, 2, 3].map(Value::Unsigned)), &mut recorder);
    assert_eq!(
        bt! { for Sensors<'_> { Parallel { SubTree(Sense::new()), SubTree(Sense::new()) } } }
            .outline()
            .value_count(),
        6
    );
    assert!(replay(&bare_dump(&recorder)).stdout.contains("0.000 s  value      [2] = 3\n"));
}
