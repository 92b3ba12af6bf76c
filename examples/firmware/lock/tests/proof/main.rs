//! The lock, checked in every state that it can reach.

mod model;

use lock::SmartLock;

#[test]
fn it_only_brakes_on_a_critical_battery_and_can_always_come_to_rest() {
    let report = model::checker(SmartLock::new()).check().unwrap();
    println!("{report}");
    assert_eq!(report.unreached().count(), 0, "{report}");
    assert!(!report.can_stay_awake(), "{report}");
}
