//! Nodes with more children than a byte, a word or a double word has bits, up to the limit of 255.

use std::fmt::Write;

use bt_core::prelude::*;
use seq_macro::seq;

use crate::own_nodes::StartAll;
use crate::script::{Act, Check, Player, World, play};

/// The calls `pattern` with `#` replaced by each of the numbers.
fn each(pattern: &str, numbers: impl IntoIterator<Item = usize>) -> String {
    let call = |number: usize| pattern.replace('#', &number.to_string());
    numbers.into_iter().map(call).collect::<Vec<_>>().join(" ")
}

/// Plays one step, whose calls are the parts that are not empty.
#[track_caller]
fn step(tree: &mut dyn Player, command: &str, parts: &[&str]) {
    let mut step = format!("{command}:");
    parts.iter().filter(|part| !part.is_empty()).for_each(|part| write!(step, " {part}").unwrap());
    play(tree, &[&step]);
}

fn sequence_resumes_and_halts_every_child(tree: &mut dyn Player, width: usize) {
    for place in 0..width {
        step(tree, "tick", &[&each("start#S", 0..place), &each("start#R =R", [place])]);
        step(tree, "tick", &[&each("run#R =R", [place])]);
        step(tree, "halt", &[&each("halted#", [place])]);
    }
    step(tree, "tick", &[&each("start#S", 0..width), "=S"]);
    step(tree, "reset", &[&each("reset#", 0..width)]);
}

fn memory_yields_at_every_child(tree: &mut dyn Player, width: usize) {
    for place in 0..width {
        step(tree, "tick", &[&each("start#F =F", [place])]);
        step(
            tree,
            "tick",
            &[&each("start#S", [place]), if place + 1 < width { "=R" } else { "=S" }],
        );
    }
    step(tree, "tick", &["start0R =R"]);
}

fn halt_first_preempts_every_child(tree: &mut dyn Player, width: usize) {
    let mut running = None;
    for place in (0..width).rev() {
        let (halt, failures) = (each("halted#", running), each("start#F", 0..place));
        step(tree, "tick", &[&halt, &failures, &each("start#R =R", [place])]);
        running = Some(place);
    }
}

fn parallel_tracks_every_child(tree: &mut dyn Player, width: usize) {
    step(tree, "tick", &[&each("start#R", 0..width), "=R"]);
    for last in (1..width).rev() {
        step(tree, "tick", &[&each("run#R", 0..last), &each("run#S =R", [last])]);
    }
    step(tree, "tick", &["run0S =S"]);
    step(tree, "tick", &["start0S", &each("start#R", 1..width), "=R"]);
    step(tree, "halt", &[&each("halted#", 1..width)]);
    parallel_halts_exactly_the_started_children(tree, width);
}

/// A child decides on a starting tick, and then on a later one.
fn parallel_halts_exactly_the_started_children(tree: &mut dyn Player, width: usize) {
    for place in 0..width {
        let (earlier, later) = (each("halted#", 0..place), each("halted#", place + 1..width));
        step(
            tree,
            "tick",
            &[&each("start#R", 0..place), &each("start#F", [place]), &earlier, "=F"],
        );
        step(tree, "tick", &[&each("start#R", 0..width), "=R"]);
        let resumed = each("run#R", 0..place);
        step(tree, "tick", &[&resumed, &each("run#F", [place]), &earlier, &later, "=F"]);
    }
}

fn race_halts_exactly_the_started_children(tree: &mut dyn Player, width: usize) {
    parallel_halts_exactly_the_started_children(tree, width);
    step(tree, "tick", &[&each("start#R", 0..width), "=R"]);
    step(tree, "halt", &[&each("halted#", 0..width)]);
}

fn parallel_all_counts_every_failure(tree: &mut dyn Player, width: usize) {
    step(tree, "tick", &[&each("start#F", 0..width), "=F"]);
    step(tree, "tick", &["start0S", &each("start#F", 1..width), "=S"]);
}

fn control_tracks_every_child(tree: &mut dyn Player, width: usize) {
    step(tree, "tick", &[&each("start#R", (0..width).rev()), "return999R =R"]);
    let resumed = each("run#R", (1..width).rev());
    step(tree, "tick", &[&resumed, "run0S return999S", &each("halted#", 1..width), "=S"]);
}

fn switch_reaches_every_arm(tree: &mut dyn Player, width: usize) {
    for arm in 0..width {
        let calls = [&each("halted#", arm.checked_sub(1)), &each("start#R =R", [arm])];
        step(tree, &format!("tick 0 {arm}"), &calls.map(String::as_str));
    }
}

/// Declares one test for each of the checks above, on nodes with children `0..=$last`.
macro_rules! tests {
    ($module:ident, $last:literal) => {
        seq!(N in 0..$last {
            tests!($module, $last + 1,
                { #(Action(Act(N)),)* Action(Act($last)) },
                { #(N => Action(Act(N)),)* _ => Action(Act($last)) });
        });
    };
    ($module:ident, $width:expr, $children:tt, $arms:tt) => {
        mod $module {
            use super::*;

            const WIDTH: usize = $width;
            tests!(@ sequence_resumes_and_halts_every_child: Sequence $children);
            tests!(@ memory_yields_at_every_child: SequenceWithMemory $children);
            tests!(@ halt_first_preempts_every_child: ReactiveFallback(halt_first) $children);
            tests!(@ parallel_tracks_every_child: Parallel $children);
            tests!(@ race_halts_exactly_the_started_children:
                Parallel(success = 1, failure = 1) $children);
            tests!(@ parallel_all_counts_every_failure: ParallelAll(failure = WIDTH) $children);
            tests!(@ control_tracks_every_child: Control(StartAll(999)) $children);
            tests!(@ switch_reaches_every_arm: Switch(|w| w.mode) $arms);
        }
    };
    (@ $check:ident: $($node:tt)+) => {
        #[test]
        fn $check() {
            $crate::wide::$check(&mut bt! { for World { $($node)+ } }, WIDTH);
        }
    };
}

tests!(nine, 8);

/// Its two lanes are in a variable, which the groups of its children share.
#[test]
fn a_wide_parallel_keeps_two_lanes_across_its_groups() {
    let tree = &mut seq!(N in 1..15 {
        bt! { for World { Parallel { Action(Act(0)), #(Condition(Check(N)),)* Action(Act(15)) } } }
    });
    let checks = each("check#S", 1..15);
    step(tree, "tick", &["start0R", &checks, "start15R =R"]);
    step(tree, "tick", &["run0S run15R =R"]);
    step(tree, "tick", &["run15S =S"]);
    step(tree, "tick", &["start0R check1F halted0 =F"]);
}

#[test]
fn a_wide_sequence_winds_down_each_child() {
    let tree = &mut seq!(N in 0..17 {
        bt! { for World { Sequence { #(Finally { Action(Act(N)), Action(Act(99)) },)* } } }
    });
    for child in 0..17 {
        step(tree, "tick", &[&each("start#S start99S", 0..child), &each("start#R =R", [child])]);
        step(tree, "cancel", &[&each("halted#", [child])]);
        step(tree, "tick", &["start99S =F"]);
    }
}

#[cfg(feature = "thorough")]
mod larger;
