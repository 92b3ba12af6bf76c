//! What `cargo bt watch` makes of a stream, beside the replay of the same run's dump.

use std::fs;

use bt_core::observe::{FlightRecorder, Stream};
use bt_core::prelude::*;

use crate::trees::{Cell, Dice, Job, Streamed};
use crate::{cargo_bt, changes, dump, finish, replay, saved, scratch, watch};

/// What is running at the end.
fn ending(timeline: &str) -> &str {
    timeline.rsplit_once("The recording ends. ").unwrap().1
}

/// The timeline of a stream, which that of its saved dump must equal.
fn watched_and_saved(name: &str, stream: &[u8]) -> String {
    let live =
        finish(cargo_bt("watch").args(["-", "--save"]).arg(scratch(name)), stream).timeline();
    let later = replay(&fs::read(scratch(name)).unwrap()).timeline();
    assert_eq!((changes(&live), ending(&live)), (changes(&later), ending(&later)));
    live
}

/// Whether the lines of `part` are among those of `whole`, in order. A halt whose end was lost
/// shows as begun.
fn is_among(part: &[&str], whole: &[&str]) -> bool {
    let is_note =
        |line: &str| ["lost ", "found ", "halting "].iter().any(|verb| line.contains(verb));
    let mut rest = whole.iter();
    part.iter().filter(|line| !is_note(line)).all(|line| rest.any(|other| other == line))
}

#[test]
fn a_link_that_keeps_up_gives_the_lines_of_the_replay() {
    for bytes_a_tick in [usize::MAX, 20, 1] {
        let run = Streamed::of::<{ Cell::NODE_COUNT }, 20_000>(Cell::new(), 1_000, bytes_a_tick);
        let (live, whole) =
            (watched_and_saved("kept.btr", &run.bytes()), replay(&run.dump).timeline());
        assert!(changes(&whole).len() > 500);
        assert_eq!(changes(&live), changes(&whole), "{bytes_a_tick}");
    }
}

#[test]
fn a_reader_may_join_at_any_byte() {
    let run = Streamed::cell();
    let (stream, whole) = (run.bytes(), replay(&run.dump).timeline());
    let mut dice = Dice::with_seed(1);
    for _ in 0..3 {
        let skipped = dice.usize(2_000..stream.len() / 2);
        let live = watched_and_saved("joined.btr", &stream[skipped..]);
        assert!(live.starts_with("Earlier changes were not received. "), "{skipped}");
        assert!(changes(&live).len() > 500 && changes(&whole).ends_with(&changes(&live)));
        assert_eq!(ending(&live), ending(&whole));
    }
}

#[test]
fn a_late_reader_learns_of_a_steady_tree_within_five_seconds() {
    let mut tree =
        bt! { for () { ReactiveSequence { "Safe": AlwaysSuccess, "Hold": AlwaysRunning } } };
    let (mut recorder, mut stream) = (FlightRecorder::<4, 16>::new(&tree, 10), Stream::new());
    let mut received = Vec::new();
    for now in 0..=1_063 {
        let _ = tree.tick_observed(&mut (), recorder.at(now));
        recorder.drain(&mut stream, tree.outline(), |bytes| {
            received.extend(bytes.iter().filter(|_| now > 1_013));
            bytes.len()
        });
    }
    let running = "  #0 Root\n  #1 ReactiveSequence\n  #3 Hold: AlwaysRunning\n";
    assert_eq!(
        watch(&received).timeline(),
        format!(
            "Earlier changes were not received. Known to be running at 102.000 s:\n{running}\n\n\
             The recording ends. Running at 106.000 s:\n{running}"
        )
    );
}

#[test]
fn damage_is_told_and_makes_up_nothing() {
    let run = Streamed::cell();
    let whole = replay(&run.dump).timeline();
    for seed in 0..3 {
        let (mut stream, mut dice) = (run.ticks[..1_400].concat(), Dice::with_seed(seed));
        for _ in 0..60 {
            let at = dice.usize(..stream.len() - 100);
            match dice.u8(..3) {
                0 => stream[at] ^= 1 << dice.u8(..8),
                1 => drop(stream.drain(at..at + dice.usize(1..100))),
                _ => drop(stream.splice(at..at, (0..dice.u16(1..600)).map(|_| dice.u8(..)))),
            }
        }
        stream.extend(run.ticks[1_400..].concat());
        let live = watched_and_saved("damaged.btr", &stream);
        assert!(live.contains("lost       changes in bytes that were damaged"), "{seed}");
        assert!(is_among(&changes(&live), &changes(&whole)), "{seed}");
        assert!(changes(&live).len() > changes(&whole).len() * 8 / 10, "{seed}");
        assert_eq!(ending(&live), ending(&whole), "{seed}");
    }
}

#[test]
fn a_lost_change_is_made_good_by_the_next_repeat() {
    let mut tree =
        bt! { for u32 { Sequence { WaitUntil(|now| *now > 20), "Hold": AlwaysRunning } } };
    let (mut recorder, mut stream) = (FlightRecorder::<4, 16>::new(&tree, 10), Stream::new());
    let mut received = Vec::new();
    for now in 0..=50 {
        let _ = tree.tick_observed(&mut { now }, recorder.at(now));
        recorder.drain(&mut stream, tree.outline(), |bytes| {
            received.extend(bytes.iter().filter(|_| now != 21));
            bytes.len()
        });
    }
    assert_eq!(
        changes(&watch(&received).timeline())[3..],
        [
            "3.100 s  lost       changes in bytes that were damaged or did not arrive",
            "5.000 s  found      #2 WaitUntil (succeeded)",
            "5.000 s  found      #3 Hold: AlwaysRunning (running)",
        ]
    );
}

#[test]
fn text_between_frames_costs_nothing() {
    let run = Streamed::job();
    let mixed = run.ticks.join(&b"INFO the battery is low\r\n"[..]);
    assert_eq!(watch(&mixed).timeline(), watch(&run.bytes()).timeline());
}

#[test]
fn a_slow_link_loses_the_oldest_changes_and_says_so() {
    let slow = Streamed::of::<{ Cell::NODE_COUNT }, 200>(Cell::new(), 2_000, 2);
    let (live, whole) =
        (watched_and_saved("slow.btr", &slow.bytes()), replay(&Streamed::cell().dump).timeline());
    assert!(live.contains("lost       changes that were overwritten") && !live.contains("damaged"));
    // The outline takes such a link longer than the watcher waits for it.
    let named: Vec<_> = changes(&live).into_iter().filter(|line| line.contains(": ")).collect();
    assert!(named.len() > 50 && is_among(&named, &changes(&whole)));
    assert_eq!(named.last(), changes(&whole).iter().rfind(|line| line.contains(": ")));
}

#[test]
fn a_restart_is_told_and_both_runs_are_kept() {
    let run = Streamed::job();
    let (first, second) =
        (watch(&run.ticks[..50].concat()).timeline(), watch(&run.bytes()).timeline());
    let cut_off = &run.ticks[0][..20];
    let both = watched_and_saved(
        "restart.btr",
        &[&run.ticks[..50].concat(), cut_off, &run.bytes()].concat(),
    );
    let restart = vec!["0.000 s  restarted  the device, with a new recording"];
    assert_eq!(changes(&both), [changes(&first), restart, changes(&second)].concat());
    assert_eq!(ending(&both), ending(&second));
}

#[test]
fn the_run_of_an_earlier_tree_is_saved_beside_that_of_the_new_one() {
    let (job, cell) = (Streamed::job(), Streamed::cell());
    fs::remove_file(scratch("flashed.1.btr")).ok();
    let stream = [job.bytes(), cell.bytes()].concat();
    let live = finish(cargo_bt("watch").args(["-", "--save"]).arg(scratch("flashed.btr")), &stream);
    assert!(
        live.stdout.contains("restarted with another tree")
            && live.stderr.contains("flashed.1.btr")
    );
    for (file, run) in [("flashed.1.btr", job), ("flashed.btr", cell)] {
        let [kept, whole] =
            [fs::read(scratch(file)).unwrap(), run.dump].map(|dump| replay(&dump).timeline());
        assert_eq!(changes(&kept), changes(&whole));
    }
}

#[test]
fn a_stream_without_labels_takes_them_from_a_dump() {
    let mut tree = Job::new();
    let mut recorder = FlightRecorder::<{ Job::NODE_COUNT }, 64>::new(&tree, 1_000);
    let _ = tree.tick_observed(&mut Dice::with_seed(1), &mut recorder);
    let mut stream = Vec::new();
    recorder.drain_without_labels(&mut Stream::new(), |bytes| {
        stream.extend(bytes);
        bytes.len()
    });
    let bare = watch(&stream);
    assert!(bare.stderr.contains("add `--outline`"), "{bare:?}");
    assert_eq!(changes(&bare.stdout)[0], "0.000 s  started    #0");

    let with = |dump| {
        finish(cargo_bt("watch").args(["-", "--outline"]).arg(saved("labels.btr", dump)), &stream)
    };
    let (own, other) = (dump(&recorder, tree.outline()), Streamed::cell().dump);
    assert_eq!(changes(&with(&own).timeline()), changes(&replay(&own).timeline()));
    assert!(with(&other).stderr.contains("another tree"));
}

#[test]
fn other_input_is_refused_with_the_cause_and_saves_nothing() {
    let precious = saved("untouched.btr", b"precious");
    let mut dice = Dice::with_seed(1);
    let noise: Vec<_> = (0..100_000).map(|_| dice.u8(..)).collect();
    for (input, cause) in [
        (&noise, "baud rate"),
        (&Streamed::job().dump, "cargo bt replay"),
        (&vec![], "without a frame"),
    ] {
        finish(cargo_bt("watch").args(["-", "--save"]).arg(&precious), input).assert_refused(cause);
    }
    assert_eq!(fs::read(precious).unwrap(), b"precious");
    finish(cargo_bt("watch").arg(scratch("missing.bts")), b"").assert_refused("missing.bts");
}

fn framed(body: &[u8]) -> Vec<u8> {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_le_bytes();
    corncobs::encode_iter(&[body, &checksum].concat()).collect()
}

#[test]
fn no_frame_makes_it_panic_even_with_a_good_checksum() {
    let (stream, mut dice) = (Streamed::job().bytes(), Dice::with_seed(1));
    let mut mangled = Vec::new();
    for frame in stream
        .split_inclusive(|&byte| byte == 0)
        .filter(|frame| frame.len() > 1)
        .cycle()
        .take(3_000)
    {
        let mut body = frame.to_vec();
        let length = corncobs::decode_in_place(&mut body).unwrap();
        body.truncate(length - 4);
        for _ in 0..dice.u8(..3) {
            let at = dice.usize(..body.len());
            body[at] = [0, 0xff, dice.u8(..)][dice.usize(..3)];
        }
        mangled.extend(framed(&body));
    }
    let read = watch(&mangled);
    assert!(read.code == Some(0) && changes(&read.stdout).len() > 1_000, "{}", read.stderr);
    watch(&framed(&[3, 0])).assert_refused("format version 3");
}
