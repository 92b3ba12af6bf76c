use bt_core::Status::{self, Failure, Running, Success};

use crate::Machine;
use crate::world::{GUARD, QUICK, SLOW, World, act, check, stop};

/// The actions that are running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    Idle,
    First,
    Second,
    Both,
    Left,
    Right,
}

impl Guard {
    /// Stays in `state` if `status` is `Running`, and otherwise ends the run.
    fn rest(&mut self, state: Self, status: Status) -> Status {
        *self = if status == Running { state } else { Self::Idle };
        status
    }

    fn give_up(&mut self, world: &mut World) -> Status {
        self.halt(world);
        Failure
    }
}

impl Machine for Guard {
    fn tick(&mut self, world: &mut World) -> Status {
        if !(check::<GUARD, 0>(world) && check::<{ GUARD + 1 }, 1>(world)) {
            return self.give_up(world);
        }
        let state = *self;
        if matches!(state, Self::Idle | Self::First) {
            match act::<QUICK, 2>(world) {
                Success => {}
                status => return self.rest(Self::First, status),
            }
        }
        if matches!(state, Self::Idle | Self::First | Self::Second) {
            match act::<{ QUICK + 1 }, 3>(world) {
                Success => {}
                status => return self.rest(Self::Second, status),
            }
        }
        let left = if state == Self::Right { Success } else { act::<SLOW, 4>(world) };
        if left == Failure {
            if state == Self::Both {
                stop::<5>(world);
            }
            return self.rest(Self::Idle, Failure);
        }
        let right = if state == Self::Left { Success } else { act::<{ SLOW + 1 }, 5>(world) };
        match (left, right) {
            (Running, Running) => self.rest(Self::Both, Running),
            (Running, Success) => self.rest(Self::Left, Running),
            (Running, Failure) => {
                stop::<4>(world);
                self.rest(Self::Idle, Failure)
            }
            _ => self.rest(Self::Right, right),
        }
    }

    fn halt(&mut self, world: &mut World) {
        match core::mem::replace(self, Self::Idle) {
            Self::Idle => {}
            Self::First => stop::<2>(world),
            Self::Second => stop::<3>(world),
            Self::Both => {
                stop::<4>(world);
                stop::<5>(world);
            }
            Self::Left => stop::<4>(world),
            Self::Right => stop::<5>(world),
        }
    }
}
