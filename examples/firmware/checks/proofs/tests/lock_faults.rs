//! Faults planted in the lock's tree. Each comment says why no trace can be shorter.
//!
//! The leaves are private to the lock, so this crate is made of its sources and takes its name.

#![allow(dead_code, reason = "a fault may leave a leaf unused")]

extern crate self as lock;

mod common;
#[path = "../../../lock/tests/proof/model.rs"]
mod model;

#[path = "../../../lock/src"]
mod sources {
    pub mod board;
    pub mod leaves;
}

use sources::board::{Battery, Board, Fault, Motor, Position, Reply, Summary};
use sources::leaves::Lock;

macro_rules! fault {
    ($name:ident: $($old:literal => $new:literal),+; breaks $property:literal in $steps:literal) => {
        #[test]
        fn $name() {
            proofs::planted!(lock $($old $new)+);
            common::assert_found(model::checker(SmartLock::new()).check(), $property, $steps);
        }
    };
}

// A stroke begins after two steps at the earliest: a command and a tick.

// The first tick cannot drive, having no reading. So a tick, a command, the drop, and a tick.
#[cfg(feature = "every-fault")]
fault! {
    a_sensor_read_after_its_guard:
    "Action(|l| l.read_battery())" => "AlwaysRunning",
    r#""Every hour":"# => "Repeat(forever, every = 1min) { Action(|l| l.read_battery()) },";
    breaks r#"always("the motor only brakes on a critical battery")"# in 4
}

// Those two, the drop, and a tick that reads it.
#[cfg(feature = "every-fault")]
fault! {
    a_guard_that_is_asked_only_once:
    "ReactiveSequence" => "Sequence";
    breaks r#"always("the motor only brakes on a critical battery")"# in 4
}

// The drop, and those two.
#[cfg(feature = "every-fault")]
fault! {
    a_guard_on_the_wrong_level: "!= Battery::Critical" => "!= Battery::Low";
    breaks r#"always("the motor only brakes on a critical battery")"# in 3
}

// Those two, and a tick in which the stroke times out.
fault! {
    a_brake_that_follows_only_success: "Finally {" => "Sequence {";
    breaks r#"always("every stroke ends with the brake")"# in 3
}

// Those two.
#[cfg(feature = "every-fault")]
fault! {
    a_brake_beside_the_drive: "Finally {" => "Parallel {";
    breaks r#"never_together("Drive", "Braking")"# in 2
}

// Those two, since from there every way leads into the brake.
#[cfg(feature = "every-fault")]
fault! {
    a_brake_that_never_ends: "Sleep(80ms)" => "AlwaysRunning";
    breaks r#"can_always_reach("at rest")"# in 2
}
