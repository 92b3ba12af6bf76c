//! `saves_when` and `restart`.

use bt_check::{Checker, ErrorKind};
use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Feeder {
    /// What is really in the bowl, which a reset does not change.
    given: u8,
    valve: bool,
}

bt! {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    tree Feed(weighs: bool) for Feeder {
        Sequence {
            "Dose": Action(|f| f.given = if weighs { 1 } else { f.given + 1 }),
            Scope(enter = |f| f.valve = true, exit = |f| f.valve = false) {
                "Rinse": AlwaysRunning,
            },
        }
    }
}

fn checker(weighs: bool) -> Checker<'static, Feed, Feeder> {
    Checker::new(Feed::new(weighs), Feeder::default())
        .restart("the watchdog bites", |_| ())
        .always("one dose at most", |f| f.given <= 1)
}

#[test]
fn a_restart_between_a_tick_and_its_save_gives_a_dose_twice() {
    let error = checker(false).saves_when(|_| true).check().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Violation);
    let trace = "
  1. tick, which gives Running
       \"Dose\" starts and succeeds
       the `enter` of \"Scope\" runs
       \"Rinse\" starts
       a snapshot is saved
  2. restart \"the watchdog bites\", which cuts that save off
  3. tick, which gives Running
";
    assert!(error.to_string().contains(trace), "{error}");
}

#[test]
fn a_dose_that_fills_up_is_safe() {
    checker(true).saves_when(|_| true).check().unwrap();
}

#[test]
fn without_a_save_a_restart_makes_a_new_tree() {
    for checker in [checker(false), checker(false).saves_when(|_| false)] {
        let error = checker.check().unwrap_err().to_string();
        assert!(error.contains("  2. restart \"the watchdog bites\"\n  3. tick"), "{error}");
    }
}

#[test]
fn a_restart_goes_on_from_the_last_save_and_owes_its_clean_up() {
    #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
    struct Fake {
        ticks_in_the_scope: u8,
        has_started_over: bool,
        valve: bool,
    }

    bt! {
        #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
        tree Rinse for Fake {
            Sequence {
                Action(|f| f.has_started_over = f.ticks_in_the_scope >= 2),
                Scope(enter = |f| f.valve = true, exit = |f| f.valve = false) {
                    WaitUntil(|f| {
                        f.ticks_in_the_scope = (f.ticks_in_the_scope + 1).min(2);
                        false
                    }),
                },
            }
        }
    }

    // One tick's save may be cut off, so the count starts over unless two were made in a row.
    let check = |saves: bool| {
        Checker::new(Rinse::new(), Fake::default())
            .saves_when(move |_| saves)
            .restart("reset", |f| f.ticks_in_the_scope &= 2)
            .always("it goes on", |f| !f.has_started_over)
            .after_halt("it is shut", |f| !f.valve || f.ticks_in_the_scope < 2)
            .check()
    };
    check(true).unwrap();
    assert_eq!(check(false).unwrap_err().kind(), ErrorKind::Violation);
}
