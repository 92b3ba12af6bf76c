//! `outcome`: the checker plays the futures of a named tree.

use std::future::{Ready, ready};
use std::pin::Pin;
use std::task::{Context, Poll};

use bt_check::{Checker, ErrorKind};
use bt_core::prelude::*;

use crate::{Fake, assert_says, stop};

type Reading = Result<u32, u8>;

fn never_made<T>() -> Ready<T> {
    unreachable!("the checker makes no future")
}

checkable! {
    Measure for Fake {
        OnError(|f, _: u8| f.blocked = true) {
            "Read": Async(
                |_| never_made::<Reading>(),
                on_done = |f, reading| reading.map(|count| f.count = count),
            ),
        }
    }
}

fn measure<'a>() -> Checker<'a, Measure, Fake> {
    Checker::new(Measure::new(), Fake::default())
}

fn measured<'a>() -> Checker<'a, Measure, Fake> {
    measure()
        .outcome("Read", "seven", |_| Reading::Ok(7))
        .outcome("Read", "nack", |_| Reading::Err(1))
}

#[test]
fn a_future_stays_pending_or_ends_with_any_outcome() {
    assert!(measured().never_together("Read", "OnError").check().is_err());
    let error = measured().always("no reading", |f| f.count != 7).check().unwrap_err();
    assert_says(&error, ErrorKind::Violation, &[r#""Read" starts and succeeds (outcome "seven")"#]);
    let error = measured().always("no error", |f| !f.blocked).check().unwrap_err();
    assert_says(&error, ErrorKind::Violation, &[r#"fails (outcome "nack")"#, "the handler of"]);
    // Idle or pending, with a reading or not, and with an error or not.
    assert_eq!(measured().check().unwrap().states(), 8);
}

#[test]
fn a_future_that_is_reached_needs_outcomes_of_its_type() {
    let words = [r#""Read" awaits a future"#, "Result<u32, u8>", r#"outcome("Read""#, "any_result"];
    assert_says(&measure().check().unwrap_err(), ErrorKind::Uncovered, &words);
    // It is seen before the violation that the right outcome leads to.
    let checker = measured().outcome("Read", "bare", |_| 7).always("no reading", |f| f.count != 7);
    let words = [r#""bare" of "Read" is a `i32`"#, "Result<u32, u8>"];
    assert_says(&checker.check().unwrap_err(), ErrorKind::WrongType, &words);

    checkable! { Dead for Fake { Fallback { AlwaysSuccess, Async(|_| ready(())) } } }
    assert_eq!(Checker::new(Dead::new(), Fake::default()).check().unwrap().unreached().count(), 1);
}

#[test]
fn an_outcome_belongs_to_a_future_that_is_not_replaced() {
    for (checker, words) in [
        (measure().outcome("OnError", "done", |_| ()), "takes `Async` leaves"),
        (measure().outcome("Raed", "done", |_| ()), "no node has the label"),
        (measured().any_result("Read"), "keep one"),
    ] {
        assert_says(&checker.check().unwrap_err(), ErrorKind::Label, &[words]);
    }
}

#[test]
fn any_result_replaces_a_future_and_its_on_done() {
    let replaced = || measure().any_result("Read");
    assert_says(&replaced().check().unwrap_err(), ErrorKind::Uncovered, &["can give an `Err`"]);
    let faulty = || replaced().error("Read", "nack", || 1_u8);
    faulty().always("no reading", |f| f.count == 0).check().unwrap();
    assert!(faulty().always("no error", |f| !f.blocked).check().is_err());
}

fn start(fake: &mut Fake) {
    fake.motor = true;
}

#[test]
fn a_halted_future_may_have_done_its_work_but_gets_no_on_done() {
    checkable! {
        Careless for Fake { "Start": Async(|_| never_made::<()>(), on_done = |f, ()| stop(f)) }
    }
    let careless = || Checker::new(Careless::new(), Fake::default()).outcome("Start", "on", start);
    careless().always("stands", |f| !f.motor).check().unwrap();
    let words = ["2 steps", r#""Start" is halted (after the work of outcome "on")"#];
    for checker in
        [careless().after_halt("", |f| !f.motor), careless().after_cancel("", |f| !f.motor)]
    {
        assert_says(&checker.check().unwrap_err(), ErrorKind::Violation, &words);
    }

    checkable! {
        Careful for Fake {
            "Start": Async(
                |_| never_made::<()>(),
                on_done = |f, ()| stop(f),
                on_halted = |f| { f.count = 1 + u32::from(f.motor); stop(f) },
            )
        }
    }
    let careful = || Checker::new(Careful::new(), Fake::default()).outcome("Start", "on", start);
    careful().after_halt("stands", |f| !f.motor).check().unwrap();
    for count in [1, 2] {
        assert!(careful().after_halt("other", move |f| f.count != count).check().is_err());
    }
}

#[test]
fn a_loop_over_a_future_sleeps() {
    checkable! { Serve for Fake { Repeat(forever) { "Next": Async(|_| never_made::<()>()) } } }
    let checker = Checker::new(Serve::new(), Fake::default()).outcome("Next", "a job", |_| ());
    assert!(!checker.check().unwrap().can_stay_awake());
}

#[test]
fn an_outcome_gets_the_whole_fake_and_on_done_its_part() {
    checkable! { Host for (Fake, bool) { SubTree(Measure::new(), context = |host| &mut host.0) } }
    let checker = Checker::new(Host::new(), Default::default()).outcome("Read", "three", |host| {
        host.1 = true;
        Reading::Ok(3)
    });
    let error = checker.always("untouched", |host| !host.1).check().unwrap_err();
    assert_says(&error, ErrorKind::Violation, &["count: 3 }, true)"]);
}

#[test]
fn so_it_does_through_a_view_that_borrows() {
    struct Link<'a> {
        count: &'a mut u32,
    }

    checkable! {
        Fetch for Link<'_> else u8 {
            "Read": Async(
                |_| never_made::<Reading>(),
                on_done = |l, reading| reading.map(|count| *l.count = count),
            )
        }
    }
    checkable! {
        Rigged for Fake {
            OnError(|f, _: u8| f.blocked = true) {
                SubTree(Fetch::new(), view = |f| Link { count: &mut f.count }),
            }
        }
    }
    let rigged = || {
        let checker = Checker::new(Rigged::new(), Fake::default());
        checker.outcome("Read", "nack", |_| Reading::Err(1)).outcome("Read", "three", |fake| {
            start(fake);
            Reading::Ok(3)
        })
    };
    for (checker, words) in [
        (rigged().always("", |f| !f.motor), "motor: true, count: 3"),
        (rigged().after_halt("", |f| !f.motor), "motor: true, count: 0"),
        (rigged().always("", |f| !f.blocked), "the handler of"),
    ] {
        assert_says(&checker.check().unwrap_err(), ErrorKind::Violation, &[words]);
    }
}

#[test]
fn below_a_users_node_it_needs_the_whole_context() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Through;

    impl<C> Decorator<C> for Through {
        fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
            child.tick(context)
        }
    }

    checkable! { Wrapped for Fake { Decorator(Through) { "Start": Async(|_| never_made::<()>()) } } }
    let checker = Checker::new(Wrapped::new(), Fake::default()).outcome("Start", "on", start);
    assert_eq!(checker.always("", |f| !f.motor).check().unwrap_err().kind(), ErrorKind::Violation);

    checkable! { Host for (Fake,) { SubTree(Wrapped::new(), context = |host| &mut host.0) } }
    let checker = Checker::new(Host::new(), Default::default()).outcome("Start", "on", |_| ());
    assert_says(&checker.check().unwrap_err(), ErrorKind::Uncovered, &["cannot get at the fake"]);
}

#[test]
fn outcomes_are_not_ignored_where_the_tree_holds_the_future() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Done;

    impl Future for Done {
        type Output = ();

        fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
            Poll::Ready(())
        }
    }

    checkable! { Typed for Fake { "Start": Async::<Done>(|_| Done) } }
    let checker = || Checker::new(Typed::new(), Fake::default()).always("stands", |f| !f.motor);
    checker().check().unwrap();
    let error = checker().outcome("Start", "on", start).check().unwrap_err();
    assert_says(&error, ErrorKind::Uncovered, &["without the future's type"]);
}
