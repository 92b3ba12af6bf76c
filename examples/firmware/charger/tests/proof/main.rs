//! The charger, checked in every state that it can reach.

mod model;
mod parts;

use charger::ChargeCycle;

model::rigged!(Rigged around ChargeCycle);

#[test]
fn no_current_flows_while_too_hot_faulted_or_halted() {
    let report = model::checker(Rigged::new()).check().unwrap();
    println!("{report}");
    assert_eq!(report.unreached().count(), 0, "{report}");
}
