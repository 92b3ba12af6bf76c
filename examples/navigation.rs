//! A simulated robot carries a load across a grid, with four inner nodes of its own
//! (`navigation/nodes.rs`). It replans around a pallet, waits for a worker, and gets stuck on a
//! cable. Each fault has its remedy, which starts only when the drive has stopped.
//!
//! In a terminal the map and the coloured tree update in place. Piped, it prints plain lines.
//!
//! | Flag | Does |
//! | --- | --- |
//! | `--record FILE` | Also writes a dump for `cargo bt replay` |
//! | `--stream` | Writes a stream for `cargo bt watch -` in place of the lines |
//! | `--real-time` | Takes as long as the robot does, which a terminal always does |

#[path = "navigation/nodes.rs"]
mod nodes;
#[cfg(test)]
#[path = "navigation/nodes_tests.rs"]
mod nodes_tests;
#[path = "navigation/robot.rs"]
mod robot;
#[cfg(test)]
#[path = "navigation/tree_tests.rs"]
mod tree_tests;
#[path = "navigation/view.rs"]
mod view;

use std::env;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread::sleep;
use std::time::Duration;

use bt_core::observe::{FlightRecorder, Monitor, Stream};
use bt_core::prelude::*;

use nodes::{Pipeline, RateLimit, Recovery, RoundRobin};
use robot::{Fault, Lift, Robot, TICK_MS};
use view::View;

bt! {
    /// Takes one load from the dock to the goal.
    tree Mission for Robot {
        Watch(
            speed = |r| r.speed(),
            grip = |r| r.grip(),
            battery = |r| r.battery_percent,
            motors = |r| r.motors_on,
            fault = |r| r.last_fault.map(Fault::name),
        ) {
            Sequence {
                SubTree(Prepare::new()),
                // Each trip begins with the first remedy, whichever the last trip ended on.
                Afresh { SubTree(Navigate::new()) },
                "Unload": SubTree(Handle::new(), context = |r| &mut r.lift),
            },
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
                        OnError(|r, fault: Fault| r.note(fault)) { "Plan": Action(|r| r.plan()) },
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
    /// However it ends, the motors stay on until the drive has given its goal up.
    tree Drive for Robot {
        Scope(enter = |r| r.motors_on = true, exit = |r| r.motors_on = false) {
            OnError(|r, fault: Fault| r.note(fault)) {
                ReactiveSequence {
                    "HasPower": Condition(|r| r.battery_percent > 0, else = Fault::BatteryEmpty),
                    "HasGrip": Condition(|r| !r.is_stuck(), else = Fault::Stuck),
                    Finally {
                        "FollowPath": Action(|r| r.follow_path()),
                        "CancelGoal": Action(|r| r.cancel_goal()),
                    },
                },
            },
        }
    }
}

bt! {
    /// Picks the remedy by the fault. A robot that stays stuck tries the next one each time.
    tree Recover for Robot {
        Switch(|r| r.last_fault) {
            Some(Fault::NoPath) => SubTree(Wait::new()),
            Some(Fault::Stuck) => Control(RoundRobin::new()) {
                SubTree(Wait::new()),
                "Spin": Action(|r| r.spin()),
                Timeout(2s) { "BackUp": Action(|r| r.back_up()) },
                "CallForHelp": Action(|r| r.say("recovery: calls for help")),
            },
            Some(Fault::BatteryEmpty) | None => "NoRemedy": AlwaysFailure,
        }
    }
}

bt! {
    tree Wait for Robot {
        Sequence { "Announce": Action(|r| r.say("recovery: waiting")), Sleep(1s) }
    }
}

bt! {
    /// Picks a load up or puts it down. It knows the lift alone, and nothing of the robot.
    tree Handle for Lift {
        Sequence { "Raise": Action(|lift| lift.raise()), "Lower": Action(|lift| lift.lower()) }
    }
}

type Recorder = FlightRecorder<{ Mission::NODE_COUNT }, 8_192, 5>;

#[derive(Default)]
struct Flags {
    record: Option<PathBuf>,
    stream: bool,
    real_time: bool,
}

impl Flags {
    fn parse() -> Option<Self> {
        let (mut flags, mut arguments) = (Self::default(), env::args_os().skip(1));
        while let Some(flag) = arguments.next() {
            match flag.to_str()? {
                "--record" => flags.record = Some(arguments.next()?.into()),
                "--stream" => flags.stream = true,
                "--real-time" => flags.real_time = true,
                _ => return None,
            }
        }
        Some(flags)
    }
}

/// Shows the mission to its end, or until the output cannot be written.
fn show(tree: &mut Mission, recorder: &mut Recorder, flags: &Flags) -> io::Result<Status> {
    let mut robot = Robot::new();
    let mut monitor = Monitor::<{ Mission::NODE_COUNT }>::new(tree);
    let (mut view, mut stream) = (View::new(tree.outline()), Stream::new());

    loop {
        let mut observers = (&mut monitor, recorder.at(robot.now()));
        let status = tree.tick_observed(&mut robot, &mut observers);
        if flags.stream {
            let mut bytes = Vec::new();
            recorder.drain(&mut stream, tree.outline(), |more| {
                bytes.extend(more);
                more.len()
            });
            io::stdout().write_all(&bytes)?;
            io::stdout().flush()?;
        } else {
            view.show(&robot, &monitor)?;
        }
        if status != Status::Running {
            if !flags.stream {
                View::finish(&robot, &monitor)?;
            }
            return Ok(status);
        }
        if flags.real_time || io::stdout().is_terminal() {
            sleep(Duration::from_millis(TICK_MS.into()));
        }
        robot.pass_time();
    }
}

fn run(flags: &Flags) -> io::Result<Status> {
    if flags.stream && io::stdout().is_terminal() {
        return Err(io::Error::other("a stream is binary; pipe it into `cargo bt watch -`"));
    }
    // First of all, so that a wrong path does not cost a whole run.
    let file = flags.record.as_ref().map(|path| {
        File::create(path)
            .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
    });
    let file = file.transpose()?;

    let mut tree = Mission::new();
    let mut recorder = Recorder::new(&tree, Robot::HZ);
    let outcome = show(&mut tree, &mut recorder, flags);
    if let Some(mut file) = file {
        recorder.dump(tree.outline(), |bytes| file.write_all(bytes))?;
    }
    outcome
}

fn main() -> ExitCode {
    let Some(flags) = Flags::parse() else {
        eprintln!("usage: navigation [--record FILE] [--stream] [--real-time]");
        return ExitCode::from(2);
    };
    match run(&flags) {
        Ok(status) => ExitCode::from(u8::from(status == Status::Failure)),
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
