//! A small ring against a large one and a `Monitor`, over seeded random runs.

use bt_core::NodeState;
use bt_core::observe::{FlightRecorder, Monitor};
use bt_core::prelude::*;

use crate::trees::{Cell, Dice, Plant};
use crate::{changes, dump, replay};

pub fn index(line: &str) -> usize {
    line.split_once('#').unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

/// The nodes listed below the line that begins with `heading`.
fn listed(timeline: &str, heading: &str) -> Vec<usize> {
    let lines = timeline.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    lines.take_while(|line| line.starts_with("  #")).map(index).collect()
}

fn keeps_the_tail_and_what_was_running<const BYTES: usize>(seed: u64) {
    let (mut tree, mut dice) = (Cell::new(), Dice::with_seed(seed));
    let outline = tree.outline();
    let mut monitor = Monitor::<{ Cell::NODE_COUNT }>::new(&tree);
    let mut small = FlightRecorder::<{ Cell::NODE_COUNT }, BYTES>::new(&tree, 1_000);
    let mut large = FlightRecorder::<{ Cell::NODE_COUNT }, 8_000>::new(&tree, 1_000);
    let mut now = dice.u32(..);
    for _ in 0..dice.u32(200..400) {
        now = now.wrapping_add((dice.u32(..) >> dice.u32(1..32)) + 1);
        let mut observers = (&mut monitor, small.at(now), large.at(now));
        match dice.u8(..40) {
            0 => tree.halt_observed(&mut dice, &mut observers),
            1 => tree.cancel_observed(&mut dice, &mut observers),
            _ => _ = tree.tick_observed(&mut dice, &mut observers),
        }
    }
    let [tail, whole] = [dump(&small, outline), dump(&large, outline)];
    let [tail, whole] = [tail, whole].map(|dump| replay(&dump).timeline());
    assert!(tail.starts_with("Earlier") && !whole.starts_with("Earlier"), "seed {seed}");
    let all = changes(&whole);
    let lost = all.strip_suffix(&*changes(&tail)).unwrap_or_else(|| panic!("seed {seed}"));

    let is_running = |node: &usize| {
        let latest = lost.iter().rfind(|line| index(line) == *node);
        latest.is_some_and(|line| line.contains(" started ") || line.contains(" halting "))
    };
    let were_running: Vec<_> = (0..Cell::NODE_COUNT).filter(is_running).collect();
    assert_eq!(listed(&tail, "Earlier"), were_running, "seed {seed}");

    let running = outline.nodes().filter(|node| monitor.state(node.id()) == NodeState::Running);
    let running: Vec<_> = running.map(|node| node.id().index()).collect();
    assert_eq!(listed(&tail, "The recording ends"), running, "seed {seed}");
}

#[test]
fn a_ring_that_has_wrapped_keeps_the_latest_changes_and_knows_what_was_running() {
    for seed in 0..10 {
        keeps_the_tail_and_what_was_running::<16>(seed);
        keeps_the_tail_and_what_was_running::<37>(seed + 100);
        keeps_the_tail_and_what_was_running::<256>(seed + 200);
    }
}

/// Run it with `--nocapture` for the figures in `docs/recording.md`.
#[test]
fn a_change_takes_at_most_four_bytes_on_average() {
    fn measure(mut tree: impl Tree<Dice>, hz: u32, ticks: u32) {
        let mut recorder = FlightRecorder::<{ Plant::NODE_COUNT }, 40_000>::new(&tree, hz);
        let mut dice = Dice::with_seed(1);
        for tick in 0..ticks {
            let _ = tree.tick_observed(&mut dice, recorder.at(tick * (hz / 100)));
        }
        let timeline = replay(&dump(&recorder, tree.outline())).timeline();
        assert!(!timeline.starts_with("Earlier"));
        let (bytes, changes) = (recorder.bytes_used(), changes(&timeline).len());
        println!("{} nodes, {hz} Hz: {bytes} B, {changes} changes", tree.outline().node_count());
        assert!(changes > 1_000 && bytes <= 4 * changes);
    }
    for hz in [1_000, 1_000_000] {
        measure(crate::trees::Job::new(), hz, 7_000);
        measure(Cell::new(), hz, 5_000);
        measure(Plant::new(), hz, 200);
    }
}
