use bt_core::Status::{self, Failure, Running, Success};

use crate::Machine;
use crate::rover::RETRIES;
use crate::world::{GUARD, Order, QUICK, SLOW, World, act, check, stop};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    BackingOff,
    Planning,
    Following,
    Clearing,
    Approaching,
    Aligning,
    Latching,
    Scanning,
}

pub struct Rover {
    state: State,
    retries: u8,
}

impl Machine for Rover {
    fn tick(&mut self, world: &mut World) -> Status {
        if self.state == State::BackingOff || !check::<GUARD, 0>(world) {
            self.switch_to(State::BackingOff, world);
            let status = self.end_unless_running(act::<{ SLOW + 3 }, 1>(world));
            if status != Failure {
                return status;
            }
        }
        let status = match world.order() {
            Order::Deliver => self.deliver(world),
            Order::Dock => self.dock(world),
            Order::Survey => {
                self.switch_to(State::Scanning, world);
                act::<{ SLOW + 2 }, 9>(world)
            }
            Order::Wait => {
                self.halt(world);
                stop::<10>(world);
                Success
            }
        };
        self.end_unless_running(status)
    }

    fn halt(&mut self, world: &mut World) {
        match core::mem::replace(&mut self.state, State::Idle) {
            State::BackingOff => stop::<1>(world),
            State::Following => stop::<3>(world),
            State::Approaching => stop::<5>(world),
            State::Latching => stop::<8>(world),
            State::Scanning => stop::<9>(world),
            State::Idle | State::Planning | State::Clearing | State::Aligning => {}
        }
    }
}

impl Rover {
    pub const IDLE: Self = Self { state: State::Idle, retries: 0 };

    fn deliver(&mut self, world: &mut World) -> Status {
        if !matches!(self.state, State::Planning | State::Following | State::Clearing) {
            self.halt(world);
            *self = Self { state: State::Planning, retries: RETRIES };
        }
        loop {
            if self.state != State::Clearing {
                match self.drive(world) {
                    Failure if self.retries > 0 => self.retries -= 1,
                    status => return status,
                }
                self.state = State::Clearing;
            }
            match act::<{ QUICK + 1 }, 4>(world) {
                Success => self.state = State::Planning,
                status => return status,
            }
        }
    }

    fn drive(&mut self, world: &mut World) -> Status {
        if self.state == State::Planning {
            match act::<QUICK, 2>(world) {
                Success => self.state = State::Following,
                status => return status,
            }
        }
        act::<SLOW, 3>(world)
    }

    fn dock(&mut self, world: &mut World) -> Status {
        if !matches!(self.state, State::Aligning | State::Latching) {
            self.switch_to(State::Approaching, world);
            match act::<{ SLOW + 1 }, 5>(world) {
                Success if check::<{ GUARD + 1 }, 6>(world) => self.state = State::Latching,
                Success => self.state = State::Aligning,
                status => return status,
            }
        }
        if self.state == State::Aligning {
            match act::<{ QUICK + 2 }, 7>(world) {
                Success => self.state = State::Latching,
                status => return status,
            }
        }
        act::<{ QUICK + 3 }, 8>(world)
    }

    fn switch_to(&mut self, state: State, world: &mut World) {
        if self.state != state {
            self.halt(world);
            self.state = state;
        }
    }

    fn end_unless_running(&mut self, status: Status) -> Status {
        if status != Running {
            self.state = State::Idle;
        }
        status
    }
}
