//! The trees that find alarms, and sound them.

use bt_core::prelude::*;

use crate::pump::{Fault, Key, OCCLUSION, Pump};

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub const tree SelfTest for Pump {
        OnError(|p, fault: Fault| p.latch_fault(fault)) {
            Sequence {
                "Ram": Condition(|p| !p.ram_bad, else = Fault::Ram),
                Timeout(500ms, else = Fault::Sensor) {
                    "SensorAlive": WaitUntil(|p| p.pressure > 0),
                },
            },
        }
    }
}

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub const tree Alarms for Pump {
        Parallel {
            Repeat(forever) {
                Sequence {
                    "Occluded": WaitUntil(
                        |p| p.is_occluded() && !p.is_latched(OCCLUSION),
                        held = 60ms,
                    ),
                    "LatchOcclusion": Action(|p| p.latches.alarms |= OCCLUSION),
                },
            },
            "Inputs": Action(|p| p.read_inputs()),
        }
    }
}

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub const tree Sound(tone: u8) for Pump {
        Repeat(forever) {
            Sequence {
                Scope(enter = |p| p.buzzer = tone, exit = |p| p.buzzer = 0) {
                    "Sounding": WaitUntil(|p| p.take(Key::Mute)),
                },
                Scope(enter = |p| p.mute_lamp = true, exit = |p| p.mute_lamp = false) {
                    "Muted": Sleep(2min),
                },
            },
        }
    }
}
