//! What a counterexample says.

use bt_check::{Checker, ErrorKind};
use bt_core::prelude::*;

use crate::{Fake, Guarded, drive};

#[test]
fn it_names_events_timers_and_leaves_also_through_unwrap() {
    checkable! {
        Careless for Fake {
            Sequence {
                "Connect": Action(|_| false),
                Timeout(2s) { "Drive": Action(drive) },
            }
        }
    }
    let error = Checker::new(Careless::new(), Fake::default())
        .any_result("Connect")
        .event("a wall", |f| f.blocked = f.motor)
        .always("stands at a wall", |f| !(f.blocked && f.motor))
        .check()
        .unwrap_err();
    let expected = r#"always("stands at a wall") does not hold after these 3 steps:

  1. tick, which gives Running
       "Connect" starts and succeeds (any_result)
       "Drive" starts
  2. event "a wall"
  3. tick, which gives Running

running leaves: "Drive"
context: Fake { blocked: true, motor: true, count: 0 }"#;
    assert_eq!(error.to_string(), expected);
    assert_eq!(format!("{error:?}"), expected);
}

#[test]
fn it_needs_every_timer_that_it_names() {
    // The search meets the way through both `Sleep`s first.
    checkable! {
        Either for Fake {
            Sequence {
                Parallel(success = 1) { Sleep(3s), Parallel { Sleep(1s), Sleep(1s) } },
                Delay(1s) { "Drive": Action(drive) },
            }
        }
    }
    let checker = Checker::new(Either::new(), Fake::default());
    let error = checker.always("stands", |f| !f.motor).check().unwrap_err();
    let expected = r#"always("stands") does not hold after these 3 steps:

  1. tick, which gives Running
       "Sleep" (1 of 3) starts
       "Sleep" (2 of 3) starts
       "Sleep" (3 of 3) starts
  2. tick, which gives Running
       the timer of `Sleep(3s)` ends
       "Sleep" (1 of 3) succeeds
       "Sleep" (2 of 3) is halted
       "Sleep" (3 of 3) is halted
  3. tick, which gives Running
       the timer of `Delay(1s)` ends
       "Drive" starts

running leaves: "Drive"
context: Fake { blocked: false, motor: true, count: 0 }"#;
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_halt_is_its_last_step() {
    let checker = Checker::new(Guarded::new(), Fake::default());
    let error = checker.event("go", |f| f.count = f.motor.into());
    let error = error.after_halt("a \"clean\"\nstop", |f| f.count == 0).check().unwrap_err();
    let text = error.to_string();
    assert!(text.starts_with(r#"after_halt("a \"clean\"\nstop") does not hold"#), "{text}");
    assert!(
        text.contains("  3. halt\n       \"Drive\" is halted\n\nrunning leaves: none"),
        "{text}"
    );
}

#[test]
fn a_panic_is_a_counterexample_wherever_it_is() {
    checkable! {
        Brittle for Fake {
            "Drive": Action(
                |f| { assert!(!f.blocked, "a crash at {}", f.count); drive(f) },
                on_halted = |f| assert!(f.count == 0, "a skid"),
            )
        }
    }
    let brittle = || Checker::new(Brittle::new(), Fake::default());
    let cases = [
        (
            brittle().event("a wall", |f| f.blocked = true),
            r#""Drive" panics with "a crash at 0""#,
            2,
        ),
        (brittle().event("ice", |f| f.count = 1), r#""Drive" panics with "a skid""#, 3),
        (brittle().event("a bug", |_| panic!("oops")), r#"under test panics with "oops""#, 1),
        (brittle().always("a bug", |_| panic!("oops")), r#"under test panics with "oops""#, 1),
        (brittle().can_always_reach("a bug", |_| panic!("oops")), "oops", 0),
    ];
    for (checker, words, steps) in cases {
        let error = checker.check().unwrap_err();
        assert_eq!((error.kind(), error.steps()), (ErrorKind::Panic, Some(steps)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn it_shows_enter_exit_and_handlers() {
    checkable! {
        Powered for Fake {
            "Log": OnError(|f, code: u32| f.count = code) {
                "Power": Scope(enter = |f| f.motor = true, exit = |f| f.motor = false) {
                    "Try": Action(|_| Err::<(), u32>(7)),
                },
            }
        }
    }
    let checker = Checker::new(Powered::new(), Fake::default());
    let error = checker.always("no error", |f| f.count == 0).check().unwrap_err().to_string();
    let expected = r#"
  1. tick, which gives Failure
       the `enter` of "Power" runs
       "Try" starts and fails
       the handler of "Log" runs
       the `exit` of "Power" runs

"#;
    assert!(error.contains(expected), "{error}");
}

#[test]
fn a_panic_is_blamed_on_the_code_that_raised_it() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Quiet;

    impl Action<Fake> for Quiet {
        fn on_running(&mut self, _: &mut Fake) -> Status {
            Status::Success
        }
    }

    checkable! {
        Brittle for Fake {
            "Log": OnError(|f, (): ()| assert_ne!(f.count, 1)) {
                "Power": Scope(enter = |f| assert_ne!(f.count, 2), exit = |f| assert_ne!(f.count, 3)) {
                    Switch(|f| { assert_ne!(f.count, 4); f.blocked }) {
                        false => "Try": Action(|f| { assert_ne!(f.count, 5); Err::<(), ()>(()) }),
                        true => Action(Quiet),
                    },
                },
            }
        }
    }
    let culprits = [
        r#"the handler of "Log""#,
        r#"the `enter` of "Power""#,
        r#"the `exit` of "Power""#,
        "the code under test",
        r#""Try""#,
    ];
    for (count, culprit) in (1..).zip(culprits) {
        let error = Checker::new(Brittle::new(), Fake { count, ..Fake::default() }).check();
        let error = error.unwrap_err().to_string();
        assert!(error.starts_with(&format!("{culprit} panics")), "{error}");
    }
}

/// Tries every sequence of steps, with no notion of a state.
fn fails_within(
    steps: usize,
    tree: &Guarded,
    fake: &Fake,
    events: &[fn(&mut Fake)],
    bad: u32,
) -> bool {
    let Some(later) = steps.checked_sub(1) else { return false };
    let (mut ticked, mut after_tick) = (tree.clone(), fake.clone());
    let _ = ticked.tick(&mut after_tick);
    after_tick.count == bad
        || fails_within(later, &ticked, &after_tick, events, bad)
        || events.iter().any(|event| {
            let mut fake = fake.clone();
            event(&mut fake);
            fails_within(later, tree, &fake, events, bad)
        })
}

#[test]
fn no_trace_is_shorter() {
    let events: [fn(&mut Fake); 3] = [
        |f| f.blocked ^= true,
        |f| f.count = (f.count + u32::from(f.motor)) % 12,
        |f| f.count = f.count * if f.motor { 1 } else { 5 } % 12,
    ];
    for bad in 0..12 {
        let checker = Checker::new(Guarded::new(), Fake::default());
        let checker = events.iter().fold(checker, |checker, event| checker.event("", event));
        let error = checker.always("other", |f| f.count != bad).check().unwrap_err();
        let fails =
            |&steps: &usize| fails_within(steps, &Guarded::new(), &Fake::default(), &events, bad);
        assert_eq!(error.steps(), (0..=20).find(fails), "{error}");
    }
}
