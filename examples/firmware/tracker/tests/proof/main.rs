//! The tracker that ships, checked in every state that it can reach.

mod model;

use tracker::Tracker;

#[test]
fn it_leaves_nothing_on_keeps_silent_while_unfit_and_can_always_report() {
    let report = model::checker().check().unwrap();
    println!("{report}");
    assert_eq!(report.unreached().count(), 0, "{report}");
    assert!(!report.can_stay_awake(), "{report}");
}
