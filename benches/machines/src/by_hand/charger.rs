use bt_core::Clock;
use bt_core::Status::{self, Failure, Running, Success};

use crate::Machine;
use crate::charger::Charger;
use crate::world::World;

const SECOND: u32 = World::HZ;
const HOUR: u32 = 3_600 * SECOND;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd)]
enum State {
    /// Also while it awaits demand, which needs no halt.
    #[default]
    Idle,
    HoldingOff,
    MissedOneReading,
    MissedTwoReadings,
    Paused,
    Settling,
    // The power is on from here.
    Precharge,
    ConstantCurrent,
    ConstantVoltage,
}

pub struct ChargeCycle {
    state: State,
    charge_began: u32,
    /// One timer serves the settling delay and all three phases.
    phase_began: u32,
    blinked: u32,
}

impl Machine for ChargeCycle {
    fn tick(&mut self, world: &mut World) -> Status {
        let charger = &Charger::new(world);
        if !charger.supply_present() {
            self.stop(charger);
            return Failure;
        }
        if self.state == State::HoldingOff || !charger.is_healthy() {
            let status = charger.hold_off();
            if status != Success {
                self.stop(charger);
                if status == Running {
                    self.state = State::HoldingOff;
                }
                return status;
            }
        }
        let status = self.supervise(charger);
        if status != Running {
            self.stop(charger);
            if status == Success {
                charger.finish();
            } else {
                charger.latch_fault();
            }
        }
        status
    }

    fn halt(&mut self, world: &mut World) {
        self.stop(&Charger::new(world));
    }
}

impl ChargeCycle {
    pub const IDLE: Self = Self { state: State::Idle, charge_began: 0, phase_began: 0, blinked: 0 };

    /// The caller stops the machine after `Success` or `Failure`.
    fn supervise(&mut self, charger: &Charger) -> Status {
        if self.state <= State::HoldingOff {
            self.state = State::Idle;
            match charger.await_demand() {
                Success => self.charge_began = charger.now(),
                status => return status,
            }
        } else if has_passed(charger, self.charge_began, 8 * HOUR) {
            return Failure;
        }
        if !charger.measure() {
            let next = match self.state {
                State::MissedTwoReadings => return Failure,
                State::MissedOneReading => State::MissedTwoReadings,
                _ => State::MissedOneReading,
            };
            self.stop(charger);
            self.state = next;
            return Running;
        }
        if !charger.within_limits() {
            return Failure;
        }
        if self.state == State::Paused || !charger.temperature_safe() {
            if self.state != State::Paused {
                self.stop(charger);
            }
            let status = charger.await_temperature();
            self.state = if status == Running { State::Paused } else { State::Idle };
            if status != Success {
                return status;
            }
        }
        self.charge(charger)
    }

    fn charge(&mut self, charger: &Charger) -> Status {
        let limit = match self.state {
            State::Precharge => HOUR / 2,
            State::ConstantCurrent => 3 * HOUR,
            State::ConstantVoltage => 2 * HOUR,
            State::Settling => {
                if !has_passed(charger, self.phase_began, SECOND) {
                    return Running;
                }
                if charger.power_on().is_err() {
                    return Failure;
                }
                self.blinked = charger.now();
                let is_flat = !charger.takes_full_current();
                self.begin(
                    if is_flat { State::Precharge } else { State::ConstantCurrent },
                    charger,
                );
                return self.regulate(charger);
            }
            _ => {
                self.begin(State::Settling, charger);
                return Running;
            }
        };
        if has_passed(charger, self.phase_began, limit) {
            return Failure;
        }
        self.regulate(charger)
    }

    fn regulate(&mut self, charger: &Charger) -> Status {
        let status = loop {
            let (status, next) = match self.state {
                State::Precharge => (charger.precharge(), State::ConstantCurrent),
                State::ConstantCurrent => (charger.constant_current(), State::ConstantVoltage),
                _ => break charger.constant_voltage(),
            };
            if status != Success {
                break status;
            }
            self.begin(next, charger);
        };
        if status == Running && has_passed(charger, self.blinked, SECOND / 2) {
            charger.blink();
            self.blinked = charger.now();
        }
        status
    }

    fn begin(&mut self, state: State, charger: &Charger) {
        self.state = state;
        self.phase_began = charger.now();
    }

    fn stop(&mut self, charger: &Charger) {
        match core::mem::take(&mut self.state) {
            State::Paused => charger.stand_by(),
            state if state >= State::Precharge => charger.power_off(),
            _ => {}
        }
    }
}

fn has_passed(charger: &Charger, since: u32, length: u32) -> bool {
    charger.now().wrapping_sub(since) >= length
}
