//! Events, and the ready-made observers.

mod changes;
mod events;
mod flight;
mod logger;
mod monitor;
mod recorder;
mod values;
mod wind_downs;

use bt_core::prelude::*;

#[derive(Default)]
struct Arm {
    stopped: bool,
    journal: Journal,
}

/// Shared by leaves and an observer, to show how their calls interleave.
type Journal = std::rc::Rc<std::cell::RefCell<Vec<String>>>;

/// Runs until it is halted.
struct Work(&'static str);

impl Action<Arm> for Work {
    fn on_running(&mut self, _: &mut Arm) -> Status {
        Status::Running
    }

    fn on_halted(&mut self, arm: &mut Arm) {
        arm.journal.borrow_mut().push(format!("{} on_halted", self.0));
    }
}

bt! {
    tree Pick for Arm {
        ReactiveSequence {
            "IsSafe": Condition(|arm| !arm.stopped),
            Sequence {
                "MoveToA": Action(|_| true),
                Parallel {
                    "Monitor": Action(Work("Monitor")),
                    "PickObject": Action(Work("PickObject")),
                },
            },
        }
    }
}
