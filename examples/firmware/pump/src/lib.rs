//! An infusion pump's control. It is an example, and no medical device.
//!
//! The tree alone knows which phase and step the therapy has reached, and how much of a dwell is
//! left. An alarm, the pause key or a bolus suspends that work, and it later goes on from there.
//!
//! Every dose ends at a position of the plunger, and none is an amount from wherever it stands. So
//! a stroke that starts again gives only what is missing.

#![no_std]

mod alarms;
mod order;
mod pump;
mod therapy;

use bt_core::prelude::*;

use alarms::{Alarms, SelfTest, Sound};
pub use order::{Dose, Order, Step};
pub use pump::{AIR, BATTERY, FAULT, FRAME_MILLIS, Fault, Key, Latches, OCCLUSION, Pump};
pub use therapy::{Stroke, Therapy};

bt! {
    /// The whole pump. Tick it when it asks, and when an input changes.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub const tree Firmware for Pump {
        Parallel {
            SubTree(Alarms::new()),
            Fallback {
                Sequence { SubTree(SelfTest::new()), SubTree(Therapy::new()) },
                "Dead": AlwaysRunning,
            },
            "Annunciator": Switch(|p| p.top_alarm()) {
                0 => "Quiet": AlwaysRunning,
                BATTERY => "Battery": SubTree(Sound::new(BATTERY)),
                OCCLUSION => "Occlusion": SubTree(Sound::new(OCCLUSION)),
                _ => "AirOrFault": SubTree(Sound::new(AIR)),
            },
            "DropUnusedKey": Action(|p| {
                p.key = None;
                Status::Running
            }),
        }
    }
}
