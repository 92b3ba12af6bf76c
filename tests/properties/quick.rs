//! Seeded trees under random leaf results, halts, cancels, resets and clock jumps. Each must hold
//! the halting rules, and make the same calls as an independent interpreter that reads its text.
//! Those that are ticked by schedule must also hold the sleeping rule.
//!
//! This takes a few trees of each set, and tests the interpreter. The tests in `thorough` share out
//! every set in full. To search further, raise the numbers in `sets.rs`.

#![allow(unused_variables, reason = "whether a local is used depends on the seeds")]

macro_rules! trees {
    ($set:ident, $first:literal, $few:literal, $many:literal) => {
        tree_generator::$set!($first, $few);
    };
}

include!("sets.rs");

mod sensitivity;

fn play_on_reference(tree: &str, scheduled: bool, steps: &[&str]) {
    let driving = Driving { scheduled, ..OBSERVED };
    play(&mut Reference::new(&Description::of("", tree), driving), steps);
}

/// The reference is itself held to the traces of BehaviorTree.CPP.
mod reference_conforms {
    macro_rules! case {
        ($name:ident $node:tt $steps:tt) => {
            #[test]
            fn $name() {
                crate::play_on_reference(stringify!(bt! { for World $node }), false, &$steps);
            }
        };
    }

    include!("../conformance/btcpp-4.10.cases");
}

/// It is also held to the scripts of the behaviour tests.
macro_rules! everywhere {
    (scheduled: $($cases:tt)+) => { everywhere!(true, $($cases)+); };
    ($scheduled:literal, $($name:ident $node:tt $steps:tt)+) => {$(
        #[test]
        fn $name() {
            crate::play_on_reference(stringify!(bt! { for World $node }), $scheduled, &$steps);
        }
    )+};
    ($($cases:tt)+) => { everywhere!(false, $($cases)+); };
}

macro_rules! restored {
    ($($cases:tt)+) => { everywhere!($($cases)+); };
}

#[path = "../behaviour/scripted/mod.rs"]
mod reference_follows_scripts;
