//! What a proof says.

use bt_check::Checker;

use crate::{Fake, Guarded, drive, stop};

#[test]
fn it_counts_states_transitions_and_leaf_calls() {
    let checker = Checker::new(Guarded::new(), Fake::default());
    let report = checker.event("flip", |f| f.blocked ^= true).check().unwrap();
    // Idle and running, each blocked or not. From each go one tick and one event.
    assert_eq!((report.states(), report.transitions()), (4, 8));
    assert_eq!(report.most_leaf_calls(), 2);
}

#[test]
fn it_lists_the_nodes_that_never_start() {
    let report = Checker::new(Guarded::new(), Fake { blocked: true, ..Fake::default() });
    let report = report.check().unwrap();
    assert!(report.unreached().map(bt_core::outline::NodeInfo::label).eq(["Drive"]));
    let expected = "\
every property holds
states: 1
transitions: 1
most leaf calls in one tick: 1
can ask for `Now` for ever: no
nodes that never start: 1
  #3 Drive: Action";
    assert_eq!(report.to_string(), expected);
}

#[test]
fn a_loop_stays_awake_only_if_it_needs_no_event_and_no_timer() {
    checkable! {
        Polling for Fake {
            Repeat(forever) {
                Fallback {
                    Condition(|f| f.count == 1),
                    Inverter { Timeout(1s) { Action(drive, on_halted = stop) } },
                }
            }
        }
    }
    let polling = || Checker::new(Polling::new(), Fake::default());
    assert!(!polling().event("flip", |f| f.blocked ^= true).check().unwrap().can_stay_awake());
    assert!(polling().event("done", |f| f.count = 1).check().unwrap().can_stay_awake());
}
