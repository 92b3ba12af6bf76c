use std::io::Read;

use bt_core::observe::FlightRecorder;
use bt_core::prelude::*;

use crate::trees::{Awkward, Cell, Dice, Door, Open, Slide, awkward, open};
use crate::{bare_dump, changes, command, dump, replay, replay_with, saved};

#[test]
fn lists_each_change_with_its_time_and_path() {
    assert_eq!(
        replay(&dump(&open::<64>(), Open::new().outline())).timeline(),
        "\
1.000 s  started    #0 Open: Root
1.000 s  started    #1 ReactiveSequence
1.000 s  succeeded  #2 Free: Condition
1.000 s  started    #3 Sequence
1.000 s  started    #4 Slide: SubTree
1.000 s  started    #5 Slide/Move: Action
2.500 s  succeeded  #5 Slide/Move: Action
2.500 s  succeeded  #4 Slide: SubTree
2.500 s  started    #6 Hold: AlwaysRunning
3.900 s  failed     #2 Free: Condition
3.900 s  halted     #6 Hold: AlwaysRunning
3.900 s  halted     #3 Sequence
3.900 s  failed     #1 ReactiveSequence
3.900 s  failed     #0 Open: Root

The recording ends. Nothing is running at 4.000 s.
"
    );
}

#[test]
fn a_dump_without_labels_gives_indices_until_another_supplies_them() {
    let bare = bare_dump(&open::<64>());
    let alone = replay(&bare);
    assert_eq!(changes(&alone.stdout)[9], "3.900 s  failed     #2");
    assert!(alone.code == Some(0) && alone.stderr.contains("add `--outline`"), "{alone:?}");

    let tree = Open::new();
    let unused = dump(&FlightRecorder::<32, 16>::new(&tree, 1), tree.outline());
    assert_eq!(
        replay_with(&bare, "--outline", &saved("outline.btr", &unused)).timeline(),
        replay(&dump(&open::<64>(), tree.outline())).timeline()
    );
    replay_with(&bare, "--outline", &saved("bare.btr", &bare)).assert_refused("no whole outline");
}

#[test]
fn the_outline_of_another_tree_is_refused_however_alike() {
    macro_rules! dumps {
        ($($tree:tt)*) => {[$({
            let tree = bt! { for () $tree };
            let recorder = FlightRecorder::<5, 16>::new(&tree, 1_000);
            (bare_dump(&recorder), dump(&recorder, tree.outline()))
        }),*]};
    }
    let [(bare, _), others @ ..] = dumps! {
        { Sequence { Retry(2) { "A": AlwaysSuccess }, "B": AlwaysSuccess } }
        { Sequence { Retry(2) { "B": AlwaysSuccess }, "A": AlwaysSuccess } }
        { Sequence { Retry(3) { "A": AlwaysSuccess }, "B": AlwaysSuccess } }
        { Sequence { Retry(2) { "A": AlwaysSuccess }, "B": AlwaysFailure } }
    };
    for (_, other) in others {
        replay_with(&bare, "--outline", &saved("other.btr", &other)).assert_refused("another tree");
    }
    replay(&dump(&open::<64>(), Slide::new().outline())).assert_refused("damaged");
}

#[test]
fn time_goes_on_through_wraps_of_the_counter_while_nothing_changes() {
    let mut tree = Slide::new();
    let mut recorder = FlightRecorder::<2, 32>::new(&tree, 1_000_000);
    let mut now = 4_000_000_001_u32;
    for left in (0..=10).rev() {
        let _ = tree.tick_observed(&mut Door { now: 0, until: left, jam: 0 }, recorder.at(now));
        now = now.wrapping_add(3_000_000_000);
    }
    let timeline = replay(&dump(&recorder, tree.outline())).timeline();
    assert_eq!(
        changes(&timeline)[1..3],
        ["4000.000001 s  started    #1 Move: Action", "34000.000001 s  succeeded  #1 Move: Action"]
    );
}

#[test]
fn a_recorder_with_a_clock_reads_it_once_a_tick() {
    let mut tree = Open::new();
    let mut recorder = FlightRecorder::<{ Open::NODE_COUNT }, 64>::new(&tree, 1_000);
    let mut readings = (1_000..).step_by(10);
    let mut timed = recorder.timed_by(|| readings.next().unwrap());
    for now in (1_000..=4_000).step_by(10) {
        let _ = tree.tick_observed(&mut Door { now, until: 2_500, jam: 3_900 }, &mut timed);
    }
    assert_eq!(bare_dump(&timed), bare_dump(&open::<64>()));
}

#[test]
fn labels_stay_text_in_the_paths_that_find_their_nodes() {
    let timeline = replay(&awkward()).timeline();
    assert!(!timeline.contains(['\x1b', '\u{202e}']));
    assert!(timeline.contains(r"#7 two\nlines \u{1b}\[31m \u{202e}: AlwaysSuccess"), "{timeline}");
    for node in Awkward::new().outline().nodes().skip(4) {
        let name = format!("#{} {}: AlwaysSuccess\n", node.id().index(), node.path());
        assert!(timeline.contains(&name), "{name} is not in {timeline}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (mut tree, mut dice) = (Cell::new(), Dice::with_seed(1));
    let mut recorder = FlightRecorder::<{ Cell::NODE_COUNT }, 20_000>::new(&tree, 100);
    for now in 0..10_000 {
        let _ = tree.tick_observed(&mut dice, recorder.at(now));
    }
    let file = saved("long.btr", &dump(&recorder, tree.outline()));
    let mut child = command().arg(file).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
