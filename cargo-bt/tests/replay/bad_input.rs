use std::fs;

use crate::trees::{Open, open};
use crate::{
    bare_dump, cargo_bt, changes, command, dump, finish, replay, replay_with, saved, scratch,
};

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
    replay(&with_word(good(), 8, 3)).assert_refused("format version 3");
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
fn a_dump_that_was_cut_short_in_erased_flash_replays_as_far_as_it_goes() {
    for dump in [good(), include_bytes!("samples/v1.btr").to_vec()] {
        for length in (HEADER..dump.len()).rev().step_by(11) {
            let padding = vec![0xff; [1, 5, 4_096][length % 3]];
            let padded = replay(&[&dump[..length], &padding].concat());
            assert!(padded.code == Some(0) && padded.stderr.contains("cut short"), "{padded:?}");
            assert_eq!(padded.stdout, replay(&dump[..length]).stdout, "{length}");
        }
    }
    let mut damaged = good();
    damaged[HEADER + 4] ^= 1;
    replay(&[damaged, vec![0xff; 100]].concat()).assert_refused("damaged");
    replay(&[0xff; 100]).assert_refused("erased flash");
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
fn no_output_overwrites_the_dump_under_any_name() {
    let (file, link) = (saved("precious.btr", &good()), scratch("precious-link.btr"));
    fs::remove_file(&link).ok();
    fs::hard_link(&file, &link).unwrap();
    for (subcommand, option) in [("replay", "--html"), ("replay", "--trace"), ("watch", "--save")] {
        for output in [&file, &link] {
            finish(cargo_bt(subcommand).arg(&file).arg(option).arg(output), b"")
                .assert_refused("would overwrite");
            let stdin = fs::File::open(&file).unwrap();
            let redirected =
                cargo_bt(subcommand).args(["-", option]).arg(output).stdin(stdin).output().unwrap();
            assert_eq!(redirected.status.code(), Some(1));
            assert!(String::from_utf8_lossy(&redirected.stderr).contains("would overwrite"));
        }
    }
    assert_eq!(fs::read(file).unwrap(), good());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let (file, full) = (saved("full.btr", &good()), fs::File::create("/dev/full").unwrap());
    assert_eq!(command().arg(file).stdout(full).output().unwrap().status.code(), Some(1));
}
