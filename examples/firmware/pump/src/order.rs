//! What was ordered. Volumes are in steps of the motor, and positions count from a full syringe.

use core::time::Duration;

/// A therapy.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Order {
    /// The position at which the line is full.
    pub primed: u32,
    /// The programme.
    pub steps: &'static [Step],
    /// The position that neither the programme nor a bolus may pass.
    pub limit: u32,
    /// The volume of one bolus.
    pub bolus: u32,
    /// The position up to which a trickle then keeps the vein open.
    pub end: u32,
}

/// One step of a programme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Gives a dose.
    Infuse(Dose),
    /// Waits.
    Dwell(Duration),
}

/// A run of the motor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub struct Dose {
    /// Steps a frame.
    pub rate: u8,
    /// The position that it must not pass.
    pub until: u32,
}

const FAST: u8 = 4;

impl Order {
    pub(crate) fn priming(&self) -> Dose {
        Dose { rate: FAST, until: self.primed }
    }

    pub(crate) fn dose(&self, step: u8) -> Dose {
        match self.step(step) {
            Some(&Step::Infuse(dose)) => Dose { until: dose.until.min(self.limit), ..dose },
            _ => Dose::default(),
        }
    }

    pub(crate) fn dwell(&self, step: u8) -> Option<Duration> {
        match self.step(step)? {
            Step::Dwell(time) => Some(*time),
            Step::Infuse(_) => None,
        }
    }

    pub(crate) fn bolus_until(&self, position: u32) -> Dose {
        Dose { rate: FAST, until: position.min(self.limit) }
    }

    pub(crate) fn trickle(&self) -> Dose {
        Dose { rate: 1, until: self.end }
    }

    /// A programme has at most 255 steps, and any more are left out.
    pub(crate) fn step(&self, step: u8) -> Option<&Step> {
        self.steps.get(usize::from(step)).filter(|_| step < u8::MAX)
    }
}
