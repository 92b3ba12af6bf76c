//! `Repeat`, `Retry` and the ways to give their count.

use bt_core::prelude::*;

use crate::script::{Act, World, case};

case! {
    repeat_yields_after_an_instant_run_unless_it_was_the_last { Repeat(2) { Action(Act(0)) } } [
        "tick: start0S =R",
        "tick: start0S =S",
        "tick: start0S =R",
        "tick: start0F =F",
        "tick: start0S =R",
    ]

    repeat_restarts_at_once_a_child_that_had_been_running { Repeat(3) { Action(Act(0)) } } [
        "tick: start0R =R",
        "tick: run0S start0S =R",
        "tick: start0R =R",
        "tick: run0S =S",
    ]

    retry_counts_attempts_in_all { Retry(3) { Action(Act(0)) } } [
        "tick: start0R =R",
        "tick: run0F start0F =R",
        "tick: start0F =F",
        "tick: start0F =R",
        "tick: start0S =S",
    ]

    a_count_of_one_never_yields { Repeat(1) { Retry(1) { Action(Act(0)) } } } [
        "tick: start0S =S",
        "tick: start0F =F",
    ]

    repeat_forever_ends_only_on_failure { Repeat(forever) { Action(Act(0)) } } [
        "tick: start0R =R",
        "tick: run0S start0S =R",
        "halt:",
        "tick: start0F =F",
    ]

    a_closure_is_read_when_the_node_starts { Repeat(|w| w.mode) { Action(Act(0)) } } [
        "tick 0 2: start0S =R",
        "tick 0 9: start0S =S",
        "tick 0 3: start0S =R",
        "halt:",
        "tick 0 1: start0S =S",
    ]

    repeat_zero_or_fewer_times_succeeds_without_a_tick { Repeat(|w| w.mode) { Action(Act(0)) } } [
        "tick 0 0: =S",
        "tick 0 -1: =S",
        "tick 0 -2147483648: =S",
    ]

    retry_zero_or_fewer_times_fails_without_a_tick { Retry(|w| w.mode) { Action(Act(0)) } } [
        "tick 0 0: =F",
        "tick 0 -1: =F",
    ]
}

/// How often the leaf ran before the tree finished.
fn runs(mut tree: impl Tree<usize>) -> usize {
    let mut runs = 0;
    while tree.tick(&mut runs) == Status::Running {
        assert!(runs < 100_000, "the tree never finishes");
    }
    runs
}

macro_rules! repeats {
    ($($count:tt)+) => {
        runs(bt! { for usize { Repeat($($count)+) { Action(|runs| *runs += 1) } } })
    };
}

#[test]
fn literals_count_exactly_at_the_edges_of_each_counter_width() {
    assert_eq!([repeats!(254), repeats!(255), repeats!(256), repeats!(257)], [254, 255, 256, 257]);
    assert_eq!([repeats!(65_535), repeats!(65_536), repeats!(65_537)], [65_535, 65_536, 65_537]);
}

#[test]
fn literals_may_have_a_suffix_or_another_base() {
    assert_eq!([repeats!(3u8), repeats!(4_i32), repeats!(0x10), repeats!(0b11)], [3, 4, 16, 3]);
}

#[test]
fn the_largest_count_is_not_cut_short() {
    let mut tree =
        bt! { for World { Repeat(4_294_967_295) { Retry(u32::MAX) { AlwaysSuccess } } } };
    assert!((0..1_000).all(|_| tree.tick(&mut World::at(0, 0)) == Status::Running));
}

#[test]
fn constants_of_every_type_serve() {
    const BYTE: u8 = 255;
    const SHORT: u16 = 300;
    const WORD: u32 = 70_000;
    const SIZE: usize = 2;
    const SIGNED: i32 = 3;
    let counts =
        [repeats!(BYTE), repeats!(SHORT), repeats!(WORD), repeats!(SIZE), repeats!(SIGNED)];
    assert_eq!(counts, [255, 300, 70_000, 2, 3]);
    assert_eq!([repeats!(u8::MAX), repeats!(SIZE * 2 + 1)], [255, 5]);
}

#[test]
fn locals_of_every_type_serve() {
    let (byte, short, word, size, untyped) = (1_u8, 2_u16, 3_u32, 4_usize, 5);
    let counts =
        [repeats!(byte), repeats!(short), repeats!(word), repeats!(size), repeats!(untyped)];
    assert_eq!(counts, [1, 2, 3, 4, 5]);
    let (zero, negative) = (0_u8, -3);
    assert_eq!([repeats!(zero), repeats!(negative)], [0, 0]);
}

#[test]
fn closures_of_every_type_serve() {
    assert_eq!([repeats!(|_| 1_u8), repeats!(|_| 2_u16), repeats!(|_| 3_u32)], [1, 2, 3]);
    assert_eq!([repeats!(|runs| *runs + 4), repeats!(|_| 5)], [4, 5]);
}

#[test]
fn a_named_tree_counts_by_parameter_constant_or_const_generic() {
    const TWICE: u16 = 2;
    bt! {
        const tree Nest<const N: u32>(outer: u8, inner: i32) for usize {
            Repeat(outer) {
                Repeat(N) { Repeat(TWICE) { Repeat(|_| inner + 1) { Action(|runs| *runs += 1) } } },
            }
        }
    }
    assert_eq!(runs(Nest::<3>::new(5, 6)), 5 * 3 * 2 * 7);
    assert_eq!(runs(Nest::<3>::new(0, 6)), 0);
    assert_eq!(runs(Nest::<3>::new(5, -8)), 0);
}
