//! A simulated arm takes a part from A to B. Its gripper jams once, so a `Timeout` and a `Retry`
//! step in, and then someone hits the emergency stop in mid-motion.
//!
//! `cargo run --example pick_and_place` tells the story. With `-- text`, `-- mermaid` or `-- dot`
//! it prints only a picture of the tree, as it stands just before the emergency stop.

use std::fmt::Display;
use std::ops::Range;
use std::process::ExitCode;

use bt_core::observe::Monitor;
use bt_core::outline::{Outline, Style};
use bt_core::prelude::*;
use bt_core::{Event, NodeId, Observer};

bt! {
    /// Takes one part from A to B, for as long as that is safe.
    tree PickAndPlace for Arm {
        ReactiveSequence {
            "IsSafe": Condition(|arm| !arm.emergency_stop),
            Sequence {
                "MoveToA": Action(MoveTo(A)),
                Parallel(success = 1, failure = 1) {
                    "Monitor": Action(WatchForce),
                    Retry(3) { Timeout(800ms) { Action(PickObject) } },
                },
                "MoveToB": Action(MoveTo(B)),
                "PlaceObject": Action(|arm| arm.open_gripper()),
            },
        }
    }
}

/// Places on the rail, in centimetres.
const A: i32 = 30;
const B: i32 = 70;
const SPEED_CM_PER_TICK: i32 = 10;
const TICK_MS: u32 = 100;
/// When the emergency stop is held down.
const STOP_MS: Range<u32> = 1_400..2_000;

/// The context: all that the tree can see and change.
#[derive(Default)]
struct Arm {
    millis: u32,
    emergency_stop: bool,
    position: i32,
    /// How far the gripper has closed, in per cent.
    grip: u32,
    grasps: u32,
    narrate: bool,
}

impl Arm {
    fn say(&self, news: impl Display) {
        if self.narrate {
            println!("{:>5} ms  {news}", self.millis);
        }
    }

    fn is_jammed(&self) -> bool {
        self.grasps == 1 && self.grip == 40
    }

    fn open_gripper(&mut self) {
        self.grip = 0;
        self.say("PlaceObject: the part is at B");
    }
}

impl Clock for Arm {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

struct MoveTo(i32);

impl Action<Arm> for MoveTo {
    fn on_start(&mut self, arm: &mut Arm) -> Status {
        arm.say(format_args!("MoveTo: from {} cm to {} cm", arm.position, self.0));
        self.on_running(arm)
    }

    fn on_running(&mut self, arm: &mut Arm) -> Status {
        arm.position += (self.0 - arm.position).clamp(-SPEED_CM_PER_TICK, SPEED_CM_PER_TICK);
        if arm.position == self.0 { Status::Success } else { Status::Running }
    }

    fn on_halted(&mut self, arm: &mut Arm) {
        arm.say("MoveTo.on_halted: brakes on");
    }
}

/// Runs until it is halted, or fails if the gripper would crush the part.
struct WatchForce;

impl Action<Arm> for WatchForce {
    fn on_start(&mut self, arm: &mut Arm) -> Status {
        arm.say("Monitor: force sensor on");
        Status::Running
    }

    fn on_running(&mut self, arm: &mut Arm) -> Status {
        if arm.grip > 100 { Status::Failure } else { Status::Running }
    }

    fn on_halted(&mut self, arm: &mut Arm) {
        arm.say("Monitor.on_halted: force sensor off");
    }
}

struct PickObject;

impl Action<Arm> for PickObject {
    fn on_start(&mut self, arm: &mut Arm) -> Status {
        arm.grasps += 1;
        arm.say(format_args!("PickObject: closing the gripper, grasp {}", arm.grasps));
        Status::Running
    }

    fn on_running(&mut self, arm: &mut Arm) -> Status {
        if arm.is_jammed() {
            return Status::Running;
        }
        arm.grip += 20;
        if arm.is_jammed() {
            arm.say("PickObject: the gripper is jammed");
        }
        if arm.grip < 100 {
            return Status::Running;
        }
        arm.say("PickObject: got the part");
        Status::Success
    }

    fn on_halted(&mut self, arm: &mut Arm) {
        arm.say(format_args!("PickObject.on_halted: reopening the gripper from {}%", arm.grip));
        arm.grip = 0;
    }
}

/// Prints failures, and each halt on its way down the tree and back up.
fn print_event(outline: Outline, node: NodeId, event: Event) {
    let mark = match event {
        Event::Halting => "↓ halting",
        Event::Halted => "↑ halted ",
        Event::Returned(Status::Failure) => "✗ failed ",
        _ => return,
    };
    if let Some(node) = outline.get(node) {
        println!("{:10}{mark} {}{}", "", "· ".repeat(node.depth()), node.label());
    }
}

fn tell_the_story() -> ExitCode {
    let mut arm = Arm { narrate: true, ..Arm::default() };
    let mut tree = PickAndPlace::new();
    let outline = tree.outline();
    let mut monitor = Monitor::<{ PickAndPlace::NODE_COUNT }>::new(&tree);

    loop {
        if arm.millis == STOP_MS.start {
            println!("\nThe tree in mid-motion:\n{monitor}");
            arm.say("EMERGENCY STOP: the halt reaches only what is running");
        }
        arm.emergency_stop = STOP_MS.contains(&arm.millis);

        let status = tree.tick_observed(&mut arm, &mut |node: NodeId, event: Event| {
            monitor.on_event(node, event);
            print_event(outline, node, event);
        });

        match status {
            Status::Running => arm.millis += TICK_MS,
            Status::Failure if arm.emergency_stop => {
                println!("\nThe tree after the stop:\n{monitor}");
                arm.millis = STOP_MS.end;
                arm.position = 0;
                arm.say("The arm is sent home, the stop is released, and the tree starts over");
            }
            Status::Success | Status::Failure => {
                println!("\nThe tree at the end:\n{monitor}");
                return ExitCode::from(u8::from(status == Status::Failure));
            }
        }
    }
}

fn draw(style: Style) -> ExitCode {
    let mut arm = Arm::default();
    let mut tree = PickAndPlace::new();
    let mut monitor = Monitor::<{ PickAndPlace::NODE_COUNT }>::new(&tree);
    while arm.millis < STOP_MS.start {
        let _ = tree.tick_observed(&mut arm, &mut monitor);
        arm.millis += TICK_MS;
    }
    print!("{}", monitor.picture(style));
    ExitCode::SUCCESS
}

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        None => tell_the_story(),
        Some("text") => draw(Style::Text),
        Some("mermaid") => draw(Style::Mermaid),
        Some("dot") => draw(Style::Dot),
        Some(other) => {
            eprintln!("unknown picture {other:?}: give `text`, `mermaid`, `dot` or nothing");
            ExitCode::from(2)
        }
    }
}
