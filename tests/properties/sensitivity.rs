//! The sleeping rule's test passes the reference, and fails it when one of its rules is left out.
//!
//! These trees are only read, so many of them cost little to build.

use crate::SCHEDULED;
use crate::description::Description;
use crate::reference::{Driving, Reference, Rule};
use crate::sleeping::{Sleeper, sleep_as_asked};

const SEEDS: u64 = if cfg!(feature = "thorough") { 4 } else { 1 };

/// Each is its named trees and its own text.
fn trees() -> Vec<(&'static str, &'static str)> {
    let mut trees = Vec::new();
    macro_rules! case {
        ($name:ident [$($named:tt)*] { $($tree:tt)* }) => { trees.push((stringify!($($named)*), stringify!($($tree)*))); };
    }
    tree_generator::sleepy_trees!(0, 200);
    tree_generator::held_beside_every_wait!(0, 50);
    trees
}

/// The first breach of the sleeping rule, told with its tree and its steps.
fn breach(without: Option<Rule>) -> Option<String> {
    let driving = Driving { without, ..SCHEDULED };
    trees().into_iter().find_map(|(named_trees, text)| {
        let tree = &Description::of(named_trees, text);
        let build = || Box::new(Reference::new(tree, driving)) as _;
        (0..SEEDS).find_map(|turn| {
            // So that the trees meet different events.
            let seed = text.len() as u64 * SEEDS + turn;
            let asleep = sleep_as_asked(&mut Reference::new(tree, driving), seed);
            let sleeper = Sleeper { tree, driving, seed, asleep };
            let (index, complaint) = sleeper.check(&build).err()?;
            let steps: Vec<_> = sleeper.asleep[..index].iter().map(ToString::to_string).collect();
            Some(format!("{text}\nseed {seed}:\n{}\n{complaint}", steps.join("\n")))
        })
    })
}

#[test]
fn the_reference_holds_the_sleeping_rule() {
    if let Some(breach) = breach(None) {
        panic!("{breach}");
    }
}

#[test]
fn each_missing_rule_is_noticed() {
    for (rule, complaint) in [
        (Rule::HeldStartsOver, "it did not ask for"),
        (Rule::WakeEveryAboveAWindDown, "needs a tick"),
        (Rule::UsersNodeAboveAWindDown, "needs a tick in 17"),
        (Rule::FutureWithoutAWaker, "needs a tick in 0"),
        (Rule::CountsAreConverted, "does something new"),
        (Rule::WaitsExcuse, "without its idle ticks"),
    ] {
        let breach = breach(Some(rule)).unwrap_or_else(|| panic!("{rule:?} is not missed"));
        assert!(breach.contains(complaint), "without {rule:?}:\n{breach}");
    }
}
