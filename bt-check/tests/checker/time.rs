//! The checker ends only the built-in timers of its own tree, so any other time is an error.

use bt_check::{Checker, ErrorKind};
use bt_core::NextTick;
use bt_core::prelude::*;

use crate::{Fake, assert_says, drive};

/// Keeps a time of its own, as a leaf or above one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Alarm;

impl Action<Fake> for Alarm {
    fn on_running(&mut self, fake: &mut Fake) -> Status {
        if fake.now() < 5 { Status::Running } else { Status::Success }
    }

    fn next_tick(&self, fake: &Fake) -> NextTick {
        NextTick::In(5 - fake.now())
    }
}

impl Decorator<Fake> for Alarm {
    fn on_running(&mut self, child: &mut impl Child<Fake>, fake: &mut Fake) -> Status {
        if fake.now() < 5 { Status::Running } else { child.tick(fake) }
    }

    fn next_tick(&self, fake: &Fake) -> NextTick {
        NextTick::In(5 - fake.now())
    }
}

#[test]
fn a_leaf_with_its_own_timer_is_an_error_with_three_ways_out() {
    checkable! { Late for Fake { Sequence { "Wait": Action(Alarm), Action(drive) } } }
    checkable! { Host for Fake { SubTree(Late::new()) } }
    let late = || Checker::new(Host::new(), Fake::default()).always("stands", |f| !f.motor);
    let words = [r#""Wait" keeps"#, "built-in timer", "any_result(", "time_does_not_matter("];
    assert_says(&late().check().unwrap_err(), ErrorKind::Uncovered, &words);
    assert_eq!(late().any_result("Wait").check().unwrap_err().kind(), ErrorKind::Violation);
    late().time_does_not_matter("Wait").check().unwrap();
    assert_eq!(late().time_does_not_matter("Wiat").check().unwrap_err().kind(), ErrorKind::Label);
}

#[test]
fn so_is_an_inner_node_but_not_a_wake_every() {
    checkable! { Gated for Fake { "Gate": Decorator(Alarm) { Action(drive) } } }
    let error = Checker::new(Gated::new(), Fake::default()).check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &[r#""Gate" keeps"#]);
    assert!(!error.to_string().contains("any_result"), "{error}");

    checkable! { Woken for Fake { WakeEvery(1s) { Action(drive) } } }
    Checker::new(Woken::new(), Fake::default()).check().unwrap();
}

checkable! { Delayed for Fake { Delay(1s) { Action(drive) } } }
checkable! { Prompt for Fake { WakeEvery(1s) { Action(drive) } } }

/// Ticks a tree that it owns, as a leaf or before its child.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Owner<T>(T);

impl<T: Tree<Fake>> Action<Fake> for Owner<T> {
    fn on_running(&mut self, fake: &mut Fake) -> Status {
        self.0.tick(fake)
    }
}

impl<T: Tree<Fake>> Decorator<Fake> for Owner<T> {
    fn on_running(&mut self, child: &mut impl Child<Fake>, fake: &mut Fake) -> Status {
        let _ = self.0.tick(fake);
        child.tick(fake)
    }
}

#[test]
fn a_node_that_ticks_a_tree_with_timers_is_an_error() {
    checkable! {
        Owners for Fake {
            Parallel {
                "Before": Action(|_| Status::Running),
                "Leaf": Action(Owner::<Delayed>(Delayed::new())),
                "Inner": Decorator(Owner::<Delayed>(Delayed::new())) {
                    "Below": Action(|_| Status::Running),
                },
            }
        }
    }
    let owners = || Checker::new(Owners::new(), Fake::default()).always("stands", |f| !f.motor);
    let words = [r#""Leaf" ticks another tree"#, "`SubTree`", "any_result("];
    assert_says(&owners().check().unwrap_err(), ErrorKind::Uncovered, &words);
    let error = owners().time_does_not_matter("Leaf").check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &[r#""Inner" ticks another tree"#]);
    owners().time_does_not_matter("Leaf").time_does_not_matter("Inner").check().unwrap();
}

#[test]
fn so_is_one_whose_tree_has_a_node_with_its_own_timer() {
    checkable! { Late for Fake { Sequence { Action(Alarm), Action(drive) } } }
    checkable! { Owning for Fake { "Leaf": Action(Owner::<Late>(Late::new())) } }
    let error = Checker::new(Owning::new(), Fake::default()).check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &[r#""Leaf" ticks another tree"#]);
}

#[test]
fn a_tree_without_timers_is_checked_with_its_owner() {
    checkable! { Owning for Fake { Action(Owner::<Prompt>(Prompt::new())) } }
    // A tick before the check is no concern of it.
    assert_eq!(Delayed::new().tick(&mut Fake::default()), Status::Running);
    let checker = Checker::new(Owning::new(), Fake::default()).event("idle", |_| ());
    checker.always("drives", |f| f.motor).check().unwrap();
}

#[test]
fn an_event_or_a_clean_up_that_ticks_one_is_an_error() {
    fn peer(fake: &mut Fake) {
        let _ = Delayed::new().tick(fake);
    }
    let checker = || Checker::new(Prompt::new(), Fake::default()).event("its peer runs", peer);
    let error = checker().check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &[r#"the event "its peer runs" ticks"#]);
    checker().time_does_not_matter("its peer runs").check().unwrap();

    checkable! { Neat for Fake { "Tidy": Scope(exit = peer) { Action(drive) } } }
    let error = Checker::new(Neat::new(), Fake::default()).check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &[r#""Tidy" ticks"#]);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Watch(u32);

impl Clock for Watch {
    const HZ: u32 = 1;

    fn now(&self) -> u32 {
        self.0
    }
}

checkable! { Nap for Watch { Sleep(5s) } }

#[test]
fn a_clock_that_moves_is_an_error() {
    let words = ["the clock of `Sleep(5s)` has moved from 0 to ", "a constant"];
    for step in [1, 100] {
        let checker = Checker::new(Nap::new(), Watch(0)).event("time passes", move |w| w.0 = step);
        assert_says(&checker.check().unwrap_err(), ErrorKind::Uncovered, &words);
    }
    checkable! { Slow for Watch { Sequence { Sleep(5s), Action(|w| w.0 = 1) } } }
    let error = Checker::new(Slow::new(), Watch(0)).check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &words);
}

#[test]
fn two_clocks_may_stand_at_different_times() {
    checkable! {
        Pair for (Watch, Watch) {
            Parallel {
                SubTree(Nap::new(), context = |pair| &mut pair.0),
                SubTree(Nap::new(), context = |pair| &mut pair.1),
            }
        }
    }
    Checker::new(Pair::new(), (Watch(3), Watch(9))).check().unwrap();
}

#[test]
fn timers_and_clocks_are_seen_through_a_view() {
    checkable! {
        Viewed for Fake { Sequence { SubTree(Nap::new(), view = |f| Watch(f.count)), Action(drive) } }
    }
    let viewed = || Checker::new(Viewed::new(), Fake::default());
    assert_eq!(viewed().always("stands", |f| !f.motor).check().unwrap_err().steps(), Some(2));
    let error = viewed().event("time passes", |f| f.count = 1).check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &["has moved"]);
}
