//! What the pump gives when it is reset at any moment, and goes on from its last snapshot.

use bt_check::ErrorKind;
use bt_core::prelude::*;
use infusion_pump::{Dose, Pump, Stroke, Therapy};

use crate::{ORDER, checker};

/// Only the plunger and the latches outlast it.
fn reset(pump: &mut Pump) {
    *pump = Pump::new(pump.order, pump.latches, pump.plunger);
}

#[test]
fn no_restart_gives_more_than_was_ordered() {
    let report = checker(Therapy::new())
        .saves_when(|_| true)
        .restart("the watchdog bites", reset)
        .always("the motor is off while it is paused", |p| !p.pause_lamp || !p.driver_on)
        .can_always_reach("all is given", |p| p.plunger == ORDER.end)
        .check()
        .unwrap();
    println!("{report}");
}

#[test]
fn a_dose_that_is_measured_from_where_the_plunger_stands_is_given_twice() {
    bt! {
        #[derive(Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        tree Relative for Pump {
            Sequence {
                SubTree(|p| Stroke::new(Dose { rate: 1, until: p.plunger + ORDER.end })),
                AlwaysRunning,
            }
        }
    }

    checker(Relative::new()).check().unwrap();
    let restarted = checker(Relative::new()).saves_when(|p| p.plunger > 0).restart("reset", reset);
    let error = restarted.check().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Violation, "{error}");
}
