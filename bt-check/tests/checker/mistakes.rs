//! Checks that cannot prove anything say so.

use std::cell::Cell;

use bt_check::{Checker, ErrorKind};
use bt_core::prelude::*;

use crate::{Fake, Guarded, assert_says};

fn guarded<'a>() -> Checker<'a, Guarded, Fake> {
    Checker::new(Guarded::new(), Fake::default())
}

#[test]
fn a_label_must_match() {
    for checker in [
        guarded().any_result("Drvie"),
        guarded().never_together("Drvie", "Clear"),
        guarded().never_together("Clear", "Drvie"),
    ] {
        assert_says(
            &checker.check().unwrap_err(),
            ErrorKind::Label,
            &["\"Drvie\"", "Drive: Action"],
        );
    }
    let error = guarded().any_result("ReactiveSequence").check().unwrap_err();
    assert_says(&error, ErrorKind::Label, &["takes leaves"]);
}

#[test]
fn a_leaf_that_reads_a_static_gives_no_false_trace() {
    thread_local!(static CALLS: Cell<u32> = const { Cell::new(1) });
    checkable! { Impure for Fake { Action(|f| f.count = CALLS.replace(CALLS.get() + 1)) } }
    let checker = Checker::new(Impure::new(), Fake::default());
    let error = checker.always("small", |f| f.count < 3).check().unwrap_err();
    assert_says(&error, ErrorKind::Unrepeatable, &["nothing is proved"]);
}

#[test]
fn a_tick_that_a_stand_in_keeps_from_ending_is_reported() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Insist;

    impl Decorator<Fake> for Insist {
        fn on_running(&mut self, child: &mut impl Child<Fake>, fake: &mut Fake) -> Status {
            while child.tick(fake) == Status::Success {}
            Status::Failure
        }
    }

    checkable! { Spinning for Fake { Decorator(Insist) { "Ask": Condition(|f| f.blocked) } } }
    let error = Checker::new(Spinning::new(), Fake::default()).any_result("Ask").check();
    assert_says(&error.unwrap_err(), ErrorKind::Panic, &["this tick does not end"]);
}

#[test]
fn a_subtree_must_derive_its_hash() {
    bt! {
        #[derive(Clone, PartialEq, Eq)]
        tree ByHand for Fake { "Ask": Condition(|f| f.blocked) }
    }

    impl std::hash::Hash for ByHand {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    checkable! { Host for Fake { SubTree(ByHand::new()) } }
    let error = Checker::new(Host::new(), Fake::default()).any_result("Ask").check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &["`#[derive(Hash)]`"]);
}

#[test]
#[should_panic(expected = "cannot start from a running tree")]
fn a_running_tree_is_refused() {
    let (mut tree, mut fake) = (Guarded::new(), Fake::default());
    assert_eq!(tree.tick(&mut fake), Status::Running);
    let _ = Checker::new(tree, fake);
}
