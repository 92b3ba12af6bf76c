//! `after_cancel`.

use bt_check::{Checker, ErrorKind};

use crate::{Fake, Guarded, assert_says, drive, stop};

checkable! {
    Braking for Fake {
        Finally {
            "Drive": Action(drive),
            Sequence { "Coast": Sleep(1s), "Clear": Condition(|f| !f.blocked), "Stop": Action(stop) },
        }
    }
}

fn braking<'a>() -> Checker<'a, Braking, Fake> {
    Checker::new(Braking::new(), Fake::default())
}

#[test]
fn it_is_judged_when_the_wind_downs_are_over() {
    let report = braking().after_cancel("stands", |f| !f.motor).check().unwrap();
    assert_eq!(report.unreached().count(), 0);
    // A halt skips them, and without the property nothing cancels.
    assert!(braking().after_halt("stands", |f| !f.motor).check().is_err());
    assert_eq!(braking().check().unwrap().unreached().count(), 4);
}

#[test]
fn it_is_judged_at_once_if_nothing_winds_down() {
    let guarded = || Checker::new(Guarded::new(), Fake::default());
    guarded().after_cancel("stands", |f| !f.motor).check().unwrap();
    assert_eq!(guarded().after_cancel("no", |_| false).check().unwrap_err().steps(), Some(1));
}

#[test]
fn events_go_on_during_a_wind_down() {
    checkable! {
        Parking for Fake {
            Finally {
                "Drive": Action(drive),
                Sequence {
                    "Signal": Action(|f| f.count = 1),
                    "Coast": Sleep(1s),
                    "Stop": Action(|f| f.motor = f.blocked),
                },
            }
        }
    }
    let checker = Checker::new(Parking::new(), Fake::default());
    let checker = checker.event("a jam", |f| f.blocked = f.count == 1);
    let error = checker.after_cancel("stands", |f| !f.motor).check().unwrap_err();
    let text = error.to_string();
    let steps = text.lines().filter_map(|line| Some(line.split_once(". ")?.1));
    let last = "tick";
    assert!(
        steps.eq(["tick, which gives Running", "cancel", last, "event \"a jam\"", last]),
        "{text}"
    );
    assert!(text.starts_with(r#"after_cancel("stands") does not hold after these 5"#), "{text}");
}

#[test]
fn the_other_properties_hold_in_a_wind_down_but_no_goal_lies_there() {
    let cancelled = || braking().after_cancel("any", |_| true);
    assert!(cancelled().always("drives", |f| f.motor).check().is_err());
    assert!(cancelled().never_together("Coast", "Finally").check().is_err());
    assert!(cancelled().can_always_reach("stands", |f| !f.motor).check().is_err());
    cancelled().can_always_reach("drives", |f| f.motor).check().unwrap();
}

#[test]
fn no_run_starts_after_it() {
    checkable! {
        Twice for Fake {
            Sequence {
                Action(|f| assert_eq!(f.count, 0)),
                Finally { AlwaysRunning, Action(|f| f.count = 1) },
            }
        }
    }
    Checker::new(Twice::new(), Fake::default()).after_cancel("any", |_| true).check().unwrap();
}

#[test]
fn a_wind_down_that_nothing_ends_proves_nothing() {
    checkable! { Waiting for Fake { Finally { Action(drive), WaitUntil(|f| f.blocked) } } }
    let waiting =
        || Checker::new(Waiting::new(), Fake::default()).after_cancel("any", |f| f.count < 9);
    let words = ["cannot be judged", "Add an event", "2. cancel"];
    assert_says(&waiting().check().unwrap_err(), ErrorKind::Uncovered, &words);
    // It need not end in every world.
    let checker = waiting().event("a wall", |f| f.blocked |= f.count == 0);
    checker.event("open country", |f| f.count = 1).check().unwrap();
}
