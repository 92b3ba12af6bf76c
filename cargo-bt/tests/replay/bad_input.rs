use std::fs;

use bt_core::prelude::*;

use crate::trees::{Open, open};
use crate::{bare_dump, changes, command, dump, finish, replay, replay_with, saved, scratch};

const HEADER: usize = 48;

fn good() -> Vec<u8> {
    dump(&open::<64>(), Open::new().outline())
}

fn with_word(mut dump: Vec<u8>, offset: usize, word: u32) -> Vec<u8> {
    dump[offset..][..4].copy_from_slice(&word.to_le_bytes());
    dump
}

#[test]
fn a_dump_cut_anywhere_replays_as_far_as_it_goes() {
    let dump = good();
    let whole = replay(&dump).timeline();
    let mut most = 0;
    for length in 1..dump.len() {
        let cut = replay(&dump[..length]);
        if length < HEADER {
            cut.assert_refused("cut short");
            continue;
        }
        assert!(cut.code == Some(0) && cut.stderr.starts_with("warning: "), "{cut:?}");
        assert!(cut.stderr.contains("cut short"), "{cut:?}");
        // A halt whose end is cut off shows as begun.
        let mut shown = changes(&cut.stdout);
        shown.retain(|line| !line.contains("halting"));
        assert!(changes(&whole).starts_with(&shown) && shown.len() >= most, "{cut:?}");
        assert!(!cut.stdout.contains("4.000 s"), "{cut:?}");
        most = shown.len();
    }
    assert_eq!(most, changes(&whole).len());
}

#[test]
fn other_files_are_refused_with_the_cause() {
    replay(b"").assert_refused("empty");
    replay(b"fn main() {}").assert_refused("not a flight recorder's dump");
    replay(b"\x89PNG\r\n\x1a\n").assert_refused("not a flight recorder's dump");
    replay(&[b"boot ok\n", &*good()].concat()).assert_refused("must begin with");
    let through_a_terminal =
        good().split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
    replay(&through_a_terminal).assert_refused("copy it as binary");
    replay(&with_word(good(), 8, 2)).assert_refused("format version 2");
    replay(&with_word(good(), 24, 0)).assert_refused("0 counts a second");
    finish(command().arg(scratch("missing.btr")), b"").assert_refused("replay-missing.btr");
}

#[test]
fn a_changed_or_lost_byte_is_never_read_in_silence() {
    let dump = good();
    for at in 0..dump.len() {
        let mut changed = dump.clone();
        changed[at] ^= 1 << (at % 8);
        let read = replay(&changed);
        assert!(matches!(read.code, Some(0 | 1)) && !read.stderr.is_empty(), "{at}: {read:?}");
    }
    let mut short = dump.clone();
    short.remove(dump.len() - 6);
    replay(&short).assert_refused("damaged");
}

#[test]
fn padding_after_a_dump_is_ignored_with_a_warning() {
    let padded = replay(&[good(), vec![0xff; 500]].concat());
    assert_eq!(padded.stdout, replay(&good()).timeline());
    assert!(padded.stderr.contains("is ignored"), "{padded:?}");
}

#[test]
fn a_length_that_the_file_does_not_hold_reads_as_a_cut() {
    for dump in [good(), bare_dump(&open::<64>())] {
        for length_at in [20, 28] {
            let read = replay(&with_word(dump[..HEADER + 4].to_vec(), length_at, u32::MAX));
            assert!(read.code == Some(0) && read.stderr.contains("cut short"), "{read:?}");
        }
    }
}

#[test]
fn no_input_makes_it_panic() {
    let mut dice = fastrand::Rng::with_seed(1);
    let dumps = [good(), bare_dump(&open::<16>())];
    let mut replayed = 0;
    for round in 0..400 {
        // Without its checksum, a dump with mistakes is replayed wherever it makes sense.
        let mut dump = dumps[round % 2].split_last_chunk::<4>().unwrap().0.to_vec();
        for _ in 0..dice.u8(1..4) {
            let at = dice.usize(12..dump.len());
            let byte = [0, 0xff, dice.u8(..)][dice.usize(..3)];
            dump[at..].iter_mut().take(dice.usize(1..4).pow(2)).for_each(|old| *old = byte);
        }
        let read = match round % 4 {
            0 | 1 => replay(&dump),
            _ => replay_with(&dump, "--html", &scratch("mangled.html")),
        };
        assert!(matches!(read.code, Some(0 | 1)), "round {round}: {read:?}");
        replayed += usize::from(read.code == Some(0));
    }
    assert!(replayed > 40, "only {replayed} got past the reader");
}

#[test]
fn the_page_never_overwrites_the_dump() {
    let file = saved("precious.btr", &good());
    finish(command().arg(&file).arg("--html").arg(&file), b"").assert_refused("would overwrite");
    assert_eq!(fs::read(file).unwrap(), good());
}
