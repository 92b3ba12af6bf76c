//! A search that grows too large ends with an error, and never with a proof.

use bt_check::{Checker, ErrorKind};

use crate::{Counting, Fake, Guarded, assert_says};

fn guarded<'a>() -> Checker<'a, Guarded, Fake> {
    Checker::new(Guarded::new(), Fake::default())
}

#[test]
fn passing_the_limit_is_no_proof_and_names_the_usual_cause() {
    let error = Checker::new(Counting::new(), Fake::default()).max_states(100).check().unwrap_err();
    let words =
        ["limit of 100 states", "nothing is proved", "counter in the context", "count: 100"];
    assert_says(&error, ErrorKind::TooManyStates, &words);
    assert_eq!(guarded().max_states(2).check().unwrap().states(), 2);
    assert!(guarded().max_states(1).check().is_err());
}

#[test]
fn transitions_have_a_limit_too() {
    assert_eq!(guarded().max_transitions(2).check().unwrap().transitions(), 2);
    let error = guarded().max_transitions(1).check().unwrap_err();
    assert_says(&error, ErrorKind::TooManyTransitions, &["1 transitions", "`max_transitions`"]);
}

#[test]
#[ignore = "takes a second; `.ci/checker` runs it"]
fn the_default_limit_stops_a_tick_with_many_timers() {
    macro_rules! beats {
        ($($label:literal)*) => { checkable! {
            Beats for Fake { Parallel { $($label: Repeat(forever, every = 1s) { AlwaysSuccess },)* } }
        } };
    }
    beats!("a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l" "m" "n" "o" "p" "q" "r");
    let error = Checker::new(Beats::new(), Fake::default()).check().unwrap_err();
    let words = ["65536 transitions from one state", r#""q", "r""#];
    assert_says(&error, ErrorKind::TooManyTransitions, &words);
}

#[test]
#[ignore = "takes many seconds; `tests/checker/sweep` runs it"]
fn the_default_limit_stops_a_counter() {
    let error = Checker::new(Counting::new(), Fake::default()).check().unwrap_err();
    assert_says(&error, ErrorKind::TooManyStates, &["limit of 2000000 states"]);
}

#[test]
#[ignore = "takes a gibibyte; `.ci/checker` runs it"]
fn a_growing_log_is_stopped_before_memory_runs_out() {
    /// `Hash` sees one small number of each tick, which takes 40 bytes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    enum Entry {
        Tick,
        Reading([u64; 4]),
    }

    checkable! { Logging for Vec<Entry> { Action(|log| log.push(Entry::Tick)) } }
    // A lower limit on states leaves the one on memory as it is.
    let checker = Checker::new(Logging::new(), vec![Entry::Reading([0; 4])]).max_states(10_000);
    let error = checker.check().unwrap_err();
    assert_says(&error, ErrorKind::TooManyStates, &["as many as fit in 1 GiB"]);
    assert!(error.to_string().len() < 5_000);
}
