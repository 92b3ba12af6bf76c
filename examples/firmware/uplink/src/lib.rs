//! A library subtree that sends one report by radio. It fits any context that is a [`Link`].

#![no_std]

use bt_core::prelude::*;

/// A radio, and something to say with it.
pub trait Link: Clock {
    /// Switches the radio on or off. Off also forgets an acknowledgement.
    fn power_radio(&mut self, on: bool);

    /// Starts to send the report, as it stands now.
    fn send_report(&mut self);

    /// Whether the gateway has answered. Its answer must wake the processor.
    fn is_acknowledged(&self) -> bool;

    /// Any number, different from device to device, so that they do not all retry together.
    fn random(&mut self) -> u32;
}

bt! {
    /// Sends a report, and fails if four attempts go unanswered. The radio is off between them.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub const tree Report for impl Link {
        "Back off": Retry(4, pause = 10s..30s, jitter = |link| link.random()) {
            "Radio on": Scope(
                enter = |link| link.power_radio(true),
                exit = |link| link.power_radio(false),
            ) {
                Sequence {
                    "Warm up": Sleep(20ms),
                    "Send": Action(|link| link.send_report()),
                    Timeout(500ms) { "Acknowledged": WaitUntil(|link| link.is_acknowledged()) },
                },
            },
        }
    }
}
