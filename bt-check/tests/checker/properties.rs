//! When each property is judged, and what the world may do.

use bt_check::{Checker, ErrorKind};
use bt_core::prelude::*;

use crate::{Counting, Fake, Guarded, assert_says, drive, stop};

fn guarded<'a>() -> Checker<'a, Guarded, Fake> {
    Checker::new(Guarded::new(), Fake::default()).event("blocked", |f| f.blocked = true)
}

#[test]
fn always_is_judged_after_ticks_only() {
    guarded().always("stands", |f| !(f.blocked && f.motor)).check().unwrap();
    // False at the start, and true after every tick.
    guarded().always("busy", |f| f.blocked || f.motor).check().unwrap();
    let error = guarded().always("drives", |f| f.motor).check().unwrap_err();
    assert_eq!((error.kind(), error.steps()), (ErrorKind::Violation, Some(2)));
}

#[test]
fn any_sequence_of_events_fits_between_two_ticks() {
    checkable! { Drain for Fake { Action(|f| { f.motor = f.count == 3; f.count = 0; }) } }
    let error = Checker::new(Drain::new(), Fake::default())
        .event("a pulse", |f| f.count = (f.count + 1).min(5))
        .always("stands", |f| !f.motor)
        .check()
        .unwrap_err();
    assert_eq!(error.steps(), Some(4));
}

#[test]
fn after_halt_is_judged_in_every_state() {
    guarded().after_halt("stands", |f| !f.motor).check().unwrap();
    // Before the first tick, and after an event.
    assert_eq!(guarded().after_halt("no", |_| false).check().unwrap_err().steps(), Some(1));
    assert_eq!(guarded().after_halt("clear", |f| !f.blocked).check().unwrap_err().steps(), Some(2));
}

#[test]
fn ticks_after_a_halt_are_not_explored() {
    checkable! { Marking for Fake { Action(drive, on_halted = |f| f.count = 1) } }
    Checker::new(Marking::new(), Fake::default()).always("new", |f| f.count == 0).check().unwrap();
}

#[test]
fn never_together_counts_a_wind_down_and_every_namesake() {
    checkable! {
        Handover for Fake {
            ReactiveFallback {
                Sequence { Condition(|f| f.blocked), "Back": AlwaysRunning },
                "Forward": Finally { "Wheel": AlwaysRunning, "Wheel": Sleep(1s) },
            }
        }
    }
    let steps = |first, second| {
        let checker = Checker::new(Handover::new(), Fake::default());
        let checker = checker.event("blocked", |f| f.blocked = true);
        checker.never_together(first, second).check().err().map(|error| error.steps().unwrap())
    };
    assert_eq!(steps("Back", "Wheel"), Some(3));
    assert_eq!(steps("Forward", "Back"), Some(3));
    assert_eq!(steps("Forward", "Wheel"), Some(1));
    assert_eq!(steps("Wheel", "Wheel"), None);
}

#[test]
fn can_always_reach_finds_the_nearest_latch() {
    let error = guarded().can_always_reach("clear", |f| !f.blocked).check().unwrap_err();
    assert_eq!((error.kind(), error.steps()), (ErrorKind::Violation, Some(1)));
    let error = guarded().can_always_reach("counted", |f| f.count > 0).check().unwrap_err();
    assert_eq!(error.steps(), Some(0));
    let both_ways = guarded().event("cleared", |f| f.blocked = false);
    both_ways.can_always_reach("drives", |f| f.motor).check().unwrap();
}

#[test]
fn a_halt_is_no_way_out_of_a_latch() {
    let checker = Checker::new(Guarded::new(), Fake::default());
    let error = checker.can_always_reach("stands", |f| !f.motor).check().unwrap_err();
    assert_eq!(error.steps(), Some(0));
}

#[test]
fn can_always_reach_counts_only_states_after_a_tick() {
    let checker = Checker::new(Guarded::new(), Fake::default()).event("a dip", stop);
    let checker = checker.always("on", |f| f.motor).can_always_reach("off", |f| !f.motor);
    assert_says(&checker.check().unwrap_err(), ErrorKind::Violation, &[r#"reach("off")"#]);
}

#[test]
fn an_event_does_not_reach_a_goal_that_an_earlier_tick_reached() {
    // The first tick leaves the motor off. The dip leads back to that very state.
    checkable! {
        Late for Fake { Action(|f| { f.motor = f.blocked; f.blocked = true; Status::Running }) }
    }
    let checker = Checker::new(Late::new(), Fake::default()).event("a dip", stop);
    let error = checker.can_always_reach("off", |f| !f.motor).check().unwrap_err();
    assert_says(&error, ErrorKind::Violation, &["after these 2 steps", "motor: true"]);
}

#[test]
fn any_result_runs_no_code_and_gives_what_the_kind_can() {
    checkable! {
        Remote for Fake {
            Sequence {
                OnError(|f, code: u32| f.count = code) {
                    "Ask": Condition(|_| -> bool { unreachable!() }, else = 7),
                },
                "Connect": Action(|_| -> Status { unreachable!() }, on_halted = |f| f.count = 9),
                Action(drive, on_halted = stop),
            }
        }
    }
    let remote =
        || Checker::new(Remote::new(), Fake::default()).any_result("Ask").any_result("Connect");
    assert_eq!(remote().never_together("Ask", "Sequence").check().unwrap().unreached().count(), 0);
    assert!(remote().never_together("Connect", "Sequence").check().is_err());
    assert!(remote().always("no error", |f| f.count != 7).check().is_err());
    remote().after_halt("no clean-up", |f| f.count != 9).check().unwrap();
}

#[test]
fn timers_end_in_any_order_and_stay_ended() {
    checkable! {
        Race for Fake {
            Parallel {
                Sequence { Sleep(1s), Action(|f| f.blocked = true) },
                Delay(1h) { Action(|f| { f.count = (f.count + 1).min(3); Status::Running }) },
            }
        }
    }
    let race = || Checker::new(Race::new(), Fake::default());
    let error = race().always("in order", |f| f.blocked || f.count == 0).check().unwrap_err();
    assert_eq!(error.steps(), Some(2));
    let error = race().always("short", |f| f.count < 3).check().unwrap_err().to_string();
    assert_eq!(error.matches("the timer of").count(), 1, "{error}");
}

#[test]
fn a_long_way_to_a_violation_is_found() {
    let checker = Checker::new(Counting::new(), Fake::default());
    let error = checker.always("small", |f| f.count < 500).check().unwrap_err();
    assert_eq!(error.steps(), Some(500));
    assert!(error.to_string().contains("1. tick, which gives Success (500 times)"), "{error}");
}

#[test]
fn a_local_and_a_subtree_that_is_made_at_its_start_are_part_of_the_state() {
    checkable! {
        Holding(was_blocked: bool) for Fake {
            Sequence { Sleep(1s), Action(|f| f.motor = was_blocked && !f.blocked) }
        }
    }
    checkable! { Made for Fake { SubTree(|f| Holding::new(f.blocked)) } }
    checkable! {
        Local for Fake {
            Let(was_blocked: bool = |f| f.blocked) {
                Sequence { Sleep(1s), Action(|f| f.motor = *was_blocked && !f.blocked) },
            }
        }
    }
    let flip = |fake: &mut Fake| fake.blocked ^= true;
    let made = Checker::new(Made::new(), Fake::default()).event("flip", flip);
    let local = Checker::new(Local::new(), Fake::default()).event("flip", flip);
    for result in [made.always("", |f| !f.motor).check(), local.always("", |f| !f.motor).check()] {
        assert_eq!(result.unwrap_err().steps(), Some(4));
    }
}
