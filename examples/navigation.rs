//! A simulated robot carries a load across a grid. It replans around a pallet, gets stuck on a
//! cable and recovers, with four inner nodes of its own (`navigation/nodes.rs`).
//!
//! In a terminal the map and the coloured tree update in place. Piped, it prints plain lines.

#[path = "navigation/nodes.rs"]
mod nodes;
#[cfg(test)]
#[path = "navigation/nodes_tests.rs"]
mod nodes_tests;
#[path = "navigation/robot.rs"]
mod robot;
#[path = "navigation/view.rs"]
mod view;

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use bt_core::observe::Monitor;
use bt_core::prelude::*;

use nodes::{Pipeline, RateLimit, Recovery, RoundRobin};
use robot::{Lift, Robot};
use view::View;

bt! {
    /// Takes one load from the dock to the goal.
    tree Mission for Robot {
        Sequence {
            SubTree(Prepare::new()),
            SubTree(Navigate::new()),
            "Unload": SubTree(Handle::new(), context = |r| &mut r.lift),
        }
    }
}

bt! {
    tree Prepare for Robot {
        Sequence {
            Fallback {
                "IsCharged": Condition(|r| r.is_charged()),
                "Charge": Action(|r| r.charge()),
            },
            "Load": SubTree(Handle::new(), context = |r| &mut r.lift),
        }
    }
}

bt! {
    /// Replans once a second while it drives, and tries a remedy whenever either fails.
    tree Navigate for Robot {
        Control(Recovery::new(6)) {
            Control(Pipeline::new()) {
                Decorator(RateLimit::new(Duration::from_secs(1))) {
                    Control(Recovery::new(1)) {
                        "Plan": Action(|r| r.plan()),
                        "ClearMap": Action(|r| r.clear_map()),
                    },
                },
                SubTree(Drive::new()),
            },
            SubTree(Recover::new()),
        }
    }
}

bt! {
    tree Drive for Robot {
        Scope(enter = |r| r.motors_on = true, exit = |r| r.motors_on = false) {
            ReactiveSequence {
                "HasGrip": Condition(|r| !r.is_stuck()),
                "FollowPath": Action(|r| r.follow_path()),
            },
        }
    }
}

bt! {
    /// Each call tries the next remedy.
    tree Recover for Robot {
        Control(RoundRobin::new()) {
            Sequence { "Pause": Action(|r| r.say("recovery: waiting")), Sleep(1s) },
            "Spin": Action(|r| r.spin()),
            Timeout(2s) { "BackUp": Action(|r| r.back_up()) },
        }
    }
}

bt! {
    /// Picks a load up or puts it down. It knows the lift alone, and nothing of the robot.
    tree Handle for Lift {
        Sequence { "Raise": Action(|lift| lift.raise()), "Lower": Action(|lift| lift.lower()) }
    }
}

fn main() -> io::Result<ExitCode> {
    let mut robot = Robot::new();
    let mut tree = Mission::new();
    let mut monitor = Monitor::<{ Mission::NODE_COUNT }>::new(&tree);
    let mut view = View::new(tree.outline());

    loop {
        let status = tree.tick_observed(&mut robot, &mut monitor);
        view.show(&robot, &monitor)?;
        if status != Status::Running {
            View::finish(&robot, &monitor)?;
            return Ok(ExitCode::from(u8::from(status == Status::Failure)));
        }
        robot.pass_time();
    }
}
