//! The checker as a user meets it, and the derives that it rests on.

/// A named tree that can be checked.
macro_rules! checkable {
    ($($tree:tt)*) => { bt_core::bt! { #[derive(Clone, PartialEq, Eq, Hash)] tree $($tree)* } };
}

mod cancelling;
mod derives;
mod futures;
mod limits;
mod mistakes;
mod properties;
mod reports;
mod restarts;
mod sharing;
mod stand_ins;
mod suspending;
mod time;
mod traces;

use bt_check::{Error, ErrorKind};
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

#[track_caller]
fn assert_says(error: &Error, kind: ErrorKind, words: &[&str]) {
    assert_eq!(error.kind(), kind, "{error}");
    assert!(words.iter().all(|words| error.to_string().contains(words)), "{error}");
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
