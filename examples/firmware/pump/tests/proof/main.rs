//! The therapy, checked in every state that it can reach.

#[cfg(feature = "snapshots")]
mod restarts;

use std::hash::Hash;
use std::time::Duration;

use bt_check::Checker;
use bt_core::Tree;
use infusion_pump::{AIR, Dose, Key, Latches, Order, Pump, Step, Therapy};

/// Small, since each position of the plunger multiplies the states.
static ORDER: Order = Order {
    primed: 10,
    steps: &[
        Step::Infuse(Dose { rate: 2, until: 14 }),
        Step::Dwell(Duration::from_secs(1)),
        Step::Infuse(Dose { rate: 1, until: 22 }),
    ],
    limit: 22,
    bolus: 10,
    end: 23,
};

/// The motor may make its steps or not between any two ticks.
fn checker<T: Tree<Pump> + Clone + Eq + Hash>(tree: T) -> Checker<'static, T, Pump> {
    Checker::new(tree, Pump::new(&ORDER, Latches::default(), 0))
        .event("the motor turns", Pump::turn_motor)
        .event("start is pressed", |p| p.key = Some(Key::Start))
        .event("a bolus is asked for", |p| p.key = Some(Key::Bolus))
        .event("an alarm is latched or cleared", |p| p.latches.alarms ^= AIR)
        .always("no more is given than was ordered", |p| p.plunger <= ORDER.end)
}

#[test]
fn the_motor_is_off_while_it_is_paused() {
    let report = checker(Therapy::new())
        .always("the motor is off while it is paused", |p| {
            !p.pause_lamp || !p.driver_on && p.speed == 0 && p.steps_due == 0
        })
        .always("an alarm pauses it, once the motor has slowed down", |p| {
            p.may_run() || p.pause_lamp || p.speed > 0
        })
        .always("the motor never loses its power at speed", |p| p.driver_on || p.speed == 0)
        .never_together("Paused", "Motor")
        .never_together("Bolus", "Infuse")
        .after_halt("the motor has no power", |p| !p.driver_on)
        .can_always_reach("all is given", |p| p.plunger == ORDER.end)
        .check()
        .unwrap();
    println!("{report}");
    assert_eq!(report.unreached().count(), 0, "{report}");
}
