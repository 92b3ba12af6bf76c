use lock::{Motor, Position};

/// Distances are in milliseconds of driving, from the unlocked end.
const STROKE: u32 = 600;
const OBSTACLE: u32 = 300;
/// How long a motor that starts looks like one that has stalled.
const INRUSH_MS: u32 = 40;

/// The bolt and its motor.
pub(crate) struct Bolt {
    pub(crate) obstructed: bool,
    pub(crate) slipping: bool,
    motor: Motor,
    inrush_left_ms: u32,
    travel: u32,
}

impl Bolt {
    pub(crate) const LOCKED: Self = Self {
        obstructed: false,
        slipping: false,
        motor: Motor::Off,
        inrush_left_ms: 0,
        travel: STROKE,
    };

    pub(crate) fn motor(&self) -> Motor {
        self.motor
    }

    pub(crate) fn set_motor(&mut self, motor: Motor) {
        self.motor = motor;
        self.inrush_left_ms = if matches!(motor, Motor::Toward(_)) { INRUSH_MS } else { 0 };
    }

    pub(crate) fn end_switch(&self) -> Option<Position> {
        match self.travel {
            0 => Some(Position::Unlocked),
            STROKE => Some(Position::Locked),
            _ => None,
        }
    }

    pub(crate) fn is_overloaded(&self) -> bool {
        self.inrush_left_ms > 0 || self.stop() == Some(self.travel)
    }

    pub(crate) fn advance(&mut self, ms: u32) {
        self.inrush_left_ms = self.inrush_left_ms.saturating_sub(ms);
        if let Some(stop) = self.stop() {
            self.travel = stop.clamp(self.travel.saturating_sub(ms), self.travel + ms);
        }
    }

    /// The milliseconds until the current falls, or the bolt runs into something.
    pub(crate) fn next_change(&self) -> Option<u32> {
        let to_stop = self.stop().map_or(0, |stop| stop.abs_diff(self.travel));
        [self.inrush_left_ms, to_stop].into_iter().filter(|wait| *wait > 0).min()
    }

    /// Where the bolt will come to a stand, if it is being moved.
    fn stop(&self) -> Option<u32> {
        match self.motor {
            Motor::Off | Motor::Brake => None,
            Motor::Toward(_) if self.slipping => None,
            Motor::Toward(Position::Unlocked) => Some(0),
            Motor::Toward(Position::Locked) if self.obstructed => Some(OBSTACLE.max(self.travel)),
            Motor::Toward(Position::Locked) => Some(STROKE),
        }
    }
}
