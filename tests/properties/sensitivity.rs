//! The tests of the rules pass the reference, and fail it when one of its rules is left out.
//!
//! These trees are only read, so many of them cost little to build.

use crate::description::Description;
use crate::event_rules::Watch;
use crate::reference::{Driving, Reference, Rule};
use crate::rules::Runs;
use crate::sleeping::{Sleeper, sleep_as_asked};
use crate::{OBSERVED, SCHEDULED, trial};

const SEEDS: u64 = if cfg!(feature = "thorough") { 4 } else { 1 };

/// The trees of these sets. Each is its named trees and its own text.
macro_rules! texts {
    ($dollar:tt $($set:ident($count:literal)),+) => {{
        let mut trees = Vec::new();
        macro_rules! case {
            ($dollar name:ident [$dollar($dollar named:tt)*] { $dollar($dollar tree:tt)* }) => {
                trees.push((stringify!($dollar($dollar named)*), stringify!($dollar($dollar tree)*)));
            };
        }
        $(tree_generator::$set!(0, $count);)+
        trees
    }};
}

type Texts = Vec<(&'static str, &'static str)>;

fn sleepy_trees() -> Texts {
    texts!($ sleepy_trees(200), held_beside_every_wait(50))
}

fn suspended_trees() -> Texts {
    texts!($ suspended_trees_with_everything(100))
}

/// The first breach of the sleeping rule, told with its tree and its steps.
fn breach(without: Option<Rule>) -> Option<String> {
    let driving = Driving { without, ..SCHEDULED };
    sleepy_trees().into_iter().chain(suspended_trees()).find_map(|(named_trees, text)| {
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

/// The first breach of the rules of runs and events.
fn missed_clean_up(without: Option<Rule>) -> Option<String> {
    suspended_trees().into_iter().find_map(|(named_trees, text)| {
        let tree = &Description::of(named_trees, text);
        (0..4 * SEEDS).find_map(|seed| {
            let steps =
                trial::run(&mut Reference::new(tree, Driving { without, ..OBSERVED }), seed);
            let (mut runs, mut watch) = (Runs::of(tree), Watch::of(tree));
            let rule =
                steps.iter().find_map(|step| runs.follow(step).and(watch.follow(step)).err())?;
            Some(format!("{named_trees}\n{text}\nseed {seed}: {rule}"))
        })
    })
}

#[test]
fn the_reference_cleans_up_once_for_each_start_or_resumption() {
    assert_eq!(missed_clean_up(None), None);
    assert_ne!(missed_clean_up(Some(Rule::ResumingOwesAgain)), None);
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
