//! The context and the leaves that every side calls.
//!
//! A leaf is out of line and as short as it can be, so that it hides little of the tree's cost.
//! The feature `inline-leaves` hides even less. `SLOT` picks a leaf's answer, and `ID` makes it
//! a function of its own.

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

#[cfg_attr(not(feature = "inline-leaves"), inline(never))]
#[cfg_attr(feature = "inline-leaves", inline)]
pub fn check<const SLOT: usize, const ID: usize>(world: &World) -> bool {
    // Inlined, a condition is a plain read.
    if !cfg!(feature = "inline-leaves") {
        world.note(ID);
    }
    world.answers[SLOT] == Status::Success
}

#[cfg_attr(not(feature = "inline-leaves"), inline(never))]
#[cfg_attr(feature = "inline-leaves", inline)]
pub fn act<const SLOT: usize, const ID: usize>(world: &World) -> Status {
    world.note(ID);
    world.answers[SLOT]
}

/// A leaf that returns nothing: the `on_halted` of the action `ID`, for example.
#[cfg_attr(not(feature = "inline-leaves"), inline(never))]
#[cfg_attr(feature = "inline-leaves", inline)]
pub fn stop<const ID: usize>(world: &World) {
    world.note(!ID);
}

/// What the rover is to do.
#[derive(Clone, Copy)]
pub enum Order {
    Deliver,
    Dock,
    Survey,
    Wait,
}

impl World {
    /// It follows the clock, so slowly that the steady script never sees a change.
    #[inline]
    pub fn order(&self) -> Order {
        match (self.millis >> 18) % 4 {
            0 => Order::Deliver,
            1 => Order::Dock,
            2 => Order::Survey,
            _ => Order::Wait,
        }
    }

    #[inline]
    fn note(&self, call: usize) {
        // Inlined, a plain store would be dropped for the next leaf's.
        let before = if cfg!(feature = "inline-leaves") { self.last_call.get() } else { 0 };
        self.last_call.set(before.wrapping_add(call));
        #[cfg(test)]
        crate::same_calls::CALLS.with_borrow_mut(|calls| calls.push(call));
    }
}
