//! The context and the leaves that every side calls.
//!
//! A leaf is out of line and as short as it can be, so that it hides little of the tree's cost.
//! `SLOT` picks its answer, and `ID` makes it a function of its own.

use core::cell::Cell;

use bt_core::{Clock, Status};

/// The first of eight slots for conditions that hold in the steady script.
pub const GUARD: usize = 0;
/// The first of eight for actions that succeed at once in it.
pub const QUICK: usize = 8;
/// The first of eight for actions that keep running in it.
pub const SLOW: usize = 16;

pub type Answers = [Status; 24];

/// Leaves take it by shared reference, because that is all that stackbt gives them.
#[derive(Clone)]
pub struct World {
    pub answers: Answers,
    pub millis: u32,
    /// Gives the leaves an effect, so that the optimiser can neither drop nor merge them.
    last_call: Cell<usize>,
}

impl Default for World {
    fn default() -> Self {
        Self { answers: [Status::Success; 24], millis: 0, last_call: Cell::new(0) }
    }
}

impl Clock for World {
    const HZ: u32 = 1_000;

    #[inline]
    fn now(&self) -> u32 {
        self.millis
    }
}

#[inline(never)]
pub fn check<const SLOT: usize, const ID: usize>(world: &World) -> bool {
    world.note(ID);
    world.answers[SLOT] == Status::Success
}

#[inline(never)]
pub fn act<const SLOT: usize, const ID: usize>(world: &World) -> Status {
    world.note(ID);
    world.answers[SLOT]
}

/// A leaf that returns nothing: the `on_halted` of the action `ID`, for example.
#[inline(never)]
pub fn stop<const ID: usize>(world: &World) {
    world.note(!ID);
}

impl World {
    #[inline]
    fn note(&self, call: usize) {
        self.last_call.set(call);
        #[cfg(test)]
        crate::same_calls::CALLS.with_borrow_mut(|calls| calls.push(call));
    }
}
