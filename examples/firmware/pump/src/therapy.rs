//! The trees that move the plunger.

use bt_core::prelude::*;

use crate::order::Dose;
use crate::pump::{Key, Pump};

bt! {
    /// Gives a dose. However it is stopped, the motor slows down before it loses its power.
    #[derive(Clone, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
    pub const tree Stroke(dose: Dose) for Pump {
        "Motor": Scope(enter = |p| p.driver_on = true, exit = |p| p.driver_on = false) {
            Finally {
                WakeEvery(20ms) { "Drive": Action(|p| p.drive(dose)) },
                "RampDown": Repeat(while = |p| p.speed > 0) {
                    Delay(20ms) { "Slower": Action(|p| p.set_speed(p.speed.saturating_sub(1))) },
                },
            },
        }
    }
}

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
    const tree Programme for Pump {
        Let(step: u8 = |_| 0) {
            Repeat(while = |p| p.order.step(*step).is_some()) {
                Sequence {
                    Switch(|p| p.order.dwell(*step)) {
                        Some(_) => "Dwell": Sleep(|p| p.order.dwell(*step).unwrap_or_default()),
                        None => "Infuse": SubTree(|p| Stroke::new(p.order.dose(*step))),
                    },
                    "NextStep": Action(|_| *step = step.saturating_add(1)),
                },
            },
        }
    }
}

bt! {
    /// Everything from the calibration to the last drop, in the order in which it happens.
    #[derive(Clone, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
    pub const tree Therapy for Pump {
        Suspend(while = |p| !p.may_run()) {
            Sequence {
                Delay(300ms) { "Calibrate": Action(|p| p.calibrate()) },
                "Prime": SubTree(|p| Stroke::new(p.order.priming())),
                "Ready": WaitUntil(|p| p.take(Key::Start)),
                Suspend(while = |p| p.wants_bolus()) {
                    SubTree(Programme::new()),
                    // Another may be asked for before the next tick has seen this one end.
                    KeepRunningUntilFailure {
                        Sequence {
                            "Bolus": SubTree(|p| Stroke::new(p.bolus())),
                            "EndBolus": Action(|p| p.end_bolus()),
                        },
                    },
                },
                "KeepVeinOpen": SubTree(|p| Stroke::new(p.order.trickle())),
                "Done": AlwaysRunning,
            },
            Scope(enter = |p| p.pause_lamp = true, exit = |p| p.pause_lamp = false) {
                "Paused": AlwaysRunning,
            },
        }
    }
}
