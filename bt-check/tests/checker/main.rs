//! The checker as a user meets it, and the derives that it rests on.

/// A named tree that can be checked.
macro_rules! checkable {
    ($($tree:tt)*) => { bt_core::bt! { #[derive(Clone, PartialEq, Eq, Hash)] tree $($tree)* } };
}

mod derives;
mod mistakes;
mod properties;
mod reports;
mod traces;

use bt_core::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Fake {
    blocked: bool,
    motor: bool,
    count: u32,
}

impl Clock for Fake {
    const HZ: u32 = 1;

    fn now(&self) -> u32 {
        0
    }
}

fn drive(fake: &mut Fake) -> Status {
    fake.motor = true;
    Status::Running
}

fn stop(fake: &mut Fake) {
    fake.motor = false;
}

checkable! {
    Guarded for Fake {
        ReactiveSequence {
            "Clear": Condition(|f| !f.blocked),
            "Drive": Action(drive, on_halted = stop),
        }
    }
}

checkable! { Counting for Fake { "Count": Action(|f| f.count += 1) } }
