//! What happens to the lock.

use core::fmt::{self, Display, Formatter};

use lock::Battery;
use lock::Position::{self, Locked, Unlocked};

/// Mishaps in order, each with its millisecond. The last ends the simulation.
pub type Script = &'static [(u32, Mishap)];

/// Six busy minutes, two bad hours for the radio, and then a day on which nothing happens.
pub const SCRIPT: Script = &[
    (10_000, Mishap::Command(Unlocked)),
    (15_000, Mishap::DoorClosed(false)),
    (18_000, Mishap::Command(Locked)),
    (70_000, Mishap::DoorClosed(true)),
    (71_000, Mishap::Command(Locked)),
    (71_200, Mishap::Command(Unlocked)),
    (110_000, Mishap::Command(Unlocked)),
    (112_000, Mishap::Obstacle(true)),
    (113_000, Mishap::Command(Locked)),
    (117_000, Mishap::Obstacle(false)),
    (130_000, Mishap::GearSlips(true)),
    (131_000, Mishap::Command(Unlocked)),
    (140_000, Mishap::GearSlips(false)),
    (150_000, Mishap::Command(Locked)),
    (150_200, Mishap::DoorClosed(false)),
    (160_000, Mishap::DoorClosed(true)),
    (170_000, Mishap::Battery(Battery::Low)),
    (185_000, Mishap::Command(Unlocked)),
    (220_000, Mishap::Battery(Battery::Good)),
    (245_000, Mishap::Command(Locked)),
    (250_000, Mishap::Battery(Battery::Critical)),
    (299_700, Mishap::Command(Unlocked)),
    (310_000, Mishap::Battery(Battery::Good)),
    (365_000, Mishap::Command(Locked)),
    (370_000, Mishap::Command(Locked)),
    (3_590_000, Mishap::LoseReports(2)),
    (7_190_000, Mishap::LoseReports(4)),
    (7_530_000, Mishap::StartCounting),
    (7_530_000 + 24 * 3_600_000, Mishap::End),
];

/// A change in the world.
#[derive(Clone, Copy, Debug)]
pub enum Mishap {
    /// A command joins the queue.
    Command(Position),
    /// The door closes or opens.
    DoorClosed(bool),
    /// Something stops the bolt halfway out, or no longer does.
    Obstacle(bool),
    /// The motor turns without moving the bolt, or no longer does.
    GearSlips(bool),
    /// What the next reading will be.
    Battery(Battery),
    /// The gateway misses this many reports.
    LoseReports(u8),
    /// Forgets the wake-ups so far.
    StartCounting,
    /// Logs the wake-ups.
    End,
}

impl Display for Mishap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(Locked) => write!(f, "command: lock"),
            Self::Command(Unlocked) => write!(f, "command: unlock"),
            Self::DoorClosed(true) => write!(f, "the door closes"),
            Self::DoorClosed(false) => write!(f, "the door opens"),
            Self::Obstacle(true) => write!(f, "something blocks the bolt"),
            Self::Obstacle(false) => write!(f, "the bolt is free"),
            Self::GearSlips(true) => write!(f, "the gear slips"),
            Self::GearSlips(false) => write!(f, "the gear is mended"),
            Self::Battery(battery) => write!(f, "the battery is {battery:?}"),
            Self::LoseReports(count) => write!(f, "the gateway will miss {count} reports"),
            Self::StartCounting => write!(f, "wake-ups are counted from here"),
            Self::End => write!(f, "the end"),
        }
    }
}

/// Milliseconds, shown to a hundredth of a second, which hides the time that a tick takes.
pub(crate) struct Time(pub(crate) u32);

impl Display for Time {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (seconds, hundredths) = (self.0 / 1_000, self.0 % 1_000 / 10);
        let (hours, minutes, seconds) = (seconds / 3_600, seconds / 60 % 60, seconds % 60);
        write!(f, "{hours:2}:{minutes:02}:{seconds:02}.{hundredths:02}")
    }
}
