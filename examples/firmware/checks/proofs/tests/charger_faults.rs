//! Faults planted in the charger's tree. Each comment says why no trace can be shorter.
//!
//! The leaves are private to the charger, so this crate is made of its sources and takes its name.

#![allow(dead_code, reason = "a fault may leave a leaf unused")]

extern crate self as charger;

mod common;

#[path = "../../../charger/src"]
mod sources {
    pub mod board;
    pub mod cell;
    pub mod leaves;
    pub mod regulator;
    pub mod sensors;
    pub mod state;
}

#[path = "../../../charger/tests/proof"]
mod proof {
    pub mod model;
    pub mod parts;
}

use sources::board::{Board, Hardware};
use sources::leaves::Charger;
use sources::state::{Fault, Phase, State};
use sources::{cell, regulator, sensors};

macro_rules! fault {
    ($name:ident: $($old:literal => $new:literal),+; breaks $property:literal in $steps:literal) => {
        #[test]
        fn $name() {
            use proof::{model, parts};
            proofs::planted!(charger $($old $new)+);
            model::rigged!(Rigged around ChargeCycle);
            common::assert_found(model::checker(Rigged::new()).check(), $property, $steps);
        }
    };
}

// Current flows after three steps at the earliest: a tick that starts to settle, a reading that
// lags, and a tick that ends the settling.

// The two ticks, and a halt. The phase shows the fault before any current does.
#[cfg(feature = "every-fault")]
fault! {
    a_scope_without_its_exit: ", exit = |c| c.power_off()" => "";
    breaks r#"after_halt("it says that it is off")"# in 3
}

// The heat, a tick that pauses, and the halt.
#[cfg(feature = "every-fault")]
fault! {
    a_missing_on_halted: ", on_halted = |c| c.stand_by()" => "";
    breaks r#"after_halt("it says that it is off")"# in 3
}

// Those three, with the supply going after the first has passed the guard.
fault! {
    a_guard_that_is_not_reactive:
    "ReactiveSequence(start_first)" => "Sequence";
    breaks r#"always("no current without a supply")"# in 4
}

// Those three, and the heat.
#[cfg(feature = "every-fault")]
fault! {
    a_guard_on_the_wrong_reading: "|c| c.temperature_safe()" => "|c| c.within_limits()";
    breaks r#"always("no current while too hot")"# in 4
}

// Those three, after the two ticks in which the safety timer starts and ends.
#[cfg(feature = "every-fault")]
fault! {
    a_fault_that_does_not_hold_off: "Action(|c| c.hold_off())" => "AlwaysSuccess";
    breaks r#"always("no current while faulted")"# in 5
}
