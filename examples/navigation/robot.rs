//! The simulated robot and its floor.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Display;

use bt_core::prelude::*;

pub const TICK_MS: u32 = 200;

/// The robot knows the walls (`#`). It sees a pallet (`P`) and a worker (`W`) from nearby, and a
/// cable (`~`) never.
const FLOOR: [&str; 11] = [
    "#################",
    "#D    #    #    #",
    "#     #         #",
    "#     P    #    #",
    "#     #    #    #",
    "#     #    #    #",
    "#     #    #    #",
    "#     #    ~    #",
    "#     #    #   G#",
    "#     W    #    #",
    "#################",
];
const DOCK: Cell = (1, 1);
const GOAL: Cell = (15, 8);
const SIGHT: usize = 2;
const WORKER_LEAVES_MS: u32 = 6_000;
/// How long the drive takes to stop and to acknowledge a cancellation.
const CANCEL_TICKS: u8 = 3;
/// In metres a second, which is a cell a tick.
const TOP_SPEED: f32 = 1.5;

/// Column and row.
type Cell = (usize, usize);

fn floor((x, y): Cell) -> char {
    FLOOR[y].as_bytes()[x].into()
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..FLOOR.len()).flat_map(|y| (0..FLOOR[y].len()).map(move |x| (x, y)))
}

/// Why planning or driving failed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NoPath,
    Stuck,
    BatteryEmpty,
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoPath => "no path",
            Self::Stuck => "stuck",
            Self::BatteryEmpty => "battery empty",
        }
    }
}

/// The drive works as a ROS action server does: it has a goal until it says otherwise.
#[derive(Clone, Copy, PartialEq)]
enum Drive {
    Idle,
    Following,
    Cancelling { ticks_left: u8 },
}

pub struct Robot {
    pub lift: Lift,
    pub motors_on: bool,
    pub battery_percent: u32,
    pub last_fault: Option<Fault>,
    /// Everything that it has said.
    pub journal: Vec<String>,
    millis: u32,
    drive: Drive,
    position: Cell,
    came_from: Cell,
    /// The cells still to visit.
    path: VecDeque<Cell>,
    /// What it has learnt to avoid, besides the walls.
    obstacles: BTreeSet<Cell>,
}

impl Clock for Robot {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

impl Robot {
    pub fn new() -> Self {
        Self {
            lift: Lift { height: 0, loaded: false },
            motors_on: false,
            battery_percent: 40,
            last_fault: None,
            journal: Vec::new(),
            millis: 0,
            drive: Drive::Idle,
            position: DOCK,
            came_from: DOCK,
            path: VecDeque::new(),
            obstacles: BTreeSet::new(),
        }
    }

    /// Moves the clock and the drive on by a tick, and looks around.
    pub fn pass_time(&mut self) {
        self.millis += TICK_MS;
        if let Drive::Cancelling { ticks_left } = &mut self.drive {
            *ticks_left -= 1;
            if *ticks_left == 0 {
                self.drive = Drive::Idle;
                self.say("the drive has stopped");
            }
        }
        self.look_around();
    }

    fn look_around(&mut self) {
        let (x, y) = self.position;
        for cell in cells().filter(|cell| cell.0.abs_diff(x) + cell.1.abs_diff(y) <= SIGHT) {
            let obstacle = match floor(cell) {
                'P' => "pallet",
                'W' if self.is_worker_there() => "worker",
                _ => continue,
            };
            if self.obstacles.insert(cell) {
                self.say(format_args!("sees a {obstacle} at {cell:?}"));
            }
        }
    }

    fn is_worker_there(&self) -> bool {
        self.millis < WORKER_LEAVES_MS
    }

    pub fn say(&mut self, news: impl Display) {
        self.journal.push(format!("{:4.1} s  {news}", f64::from(self.millis) / 1e3));
    }

    pub fn is_charged(&self) -> bool {
        self.battery_percent == 100
    }

    pub fn is_stuck(&self) -> bool {
        floor(self.position) == '~'
    }

    /// In metres a second. It rolls out while the drive gives its goal up.
    pub fn speed(&self) -> f32 {
        let is_blocked = self.path.front().is_some_and(|cell| self.obstacles.contains(cell));
        match self.drive {
            _ if self.is_stuck() || is_blocked => 0.0,
            Drive::Idle => 0.0,
            Drive::Following => TOP_SPEED,
            Drive::Cancelling { ticks_left } => {
                TOP_SPEED * f32::from(ticks_left) / f32::from(CANCEL_TICKS + 1)
            }
        }
    }

    /// The share of the wheels' turning that moves it.
    pub fn grip(&self) -> f32 {
        if self.is_stuck() { 0.1 } else { 0.9 }
    }

    pub fn charge(&mut self) -> Status {
        self.battery_percent = (self.battery_percent + 15).min(100);
        if !self.is_charged() {
            return Status::Running;
        }
        self.say("charged");
        Status::Success
    }

    pub fn note(&mut self, fault: Fault) {
        self.say(format_args!("fault: {fault:?}"));
        self.last_fault = Some(fault);
    }

    pub fn plan(&mut self) -> Result<(), Fault> {
        let path = self.shortest_path().ok_or(Fault::NoPath)?;
        if path != self.path {
            self.say(format!("plans {} steps from {:?}", path.len(), self.position));
            self.path = path;
        }
        Ok(())
    }

    /// Searches breadth first from the goal, so that each cell points at its next step.
    fn shortest_path(&self) -> Option<VecDeque<Cell>> {
        let mut next_step = BTreeMap::from([(GOAL, None)]);
        let mut frontier = VecDeque::from([GOAL]);
        while let Some((x, y)) = frontier.pop_front() {
            for cell in [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)] {
                let free = floor(cell) != '#' && !self.obstacles.contains(&cell);
                if free && !next_step.contains_key(&cell) {
                    next_step.insert(cell, Some((x, y)));
                    frontier.push_back(cell);
                }
            }
        }
        Some(std::iter::successors(*next_step.get(&self.position)?, |at| next_step[at]).collect())
    }

    pub fn clear_map(&mut self) {
        self.say("forgets the obstacles that can move");
        self.obstacles.retain(|&cell| floor(cell) != 'W');
        self.look_around();
    }

    pub fn follow_path(&mut self) -> Status {
        if self.position == GOAL {
            self.say("reaches the goal");
            self.drive = Drive::Idle;
            return Status::Success;
        }
        self.drive = Drive::Following;
        // Before an obstacle it stands still, until the next plan leads around it.
        let next = self.path.front().filter(|cell| !self.obstacles.contains(cell)).copied();
        if let Some(next) = next.filter(|_| self.motors_on) {
            self.path.pop_front();
            self.came_from = std::mem::replace(&mut self.position, next);
            self.battery_percent -= 1;
            if self.is_stuck() {
                self.say(format_args!("is stuck on a cable at {next:?}"));
            }
        }
        Status::Running
    }

    /// Asks the drive to give its goal up, if it has one, and waits until it has.
    pub fn cancel_goal(&mut self) -> Status {
        if self.drive == Drive::Following {
            self.say("asks the drive to cancel its goal");
            self.drive = Drive::Cancelling { ticks_left: CANCEL_TICKS };
        }
        if self.drive == Drive::Idle { Status::Success } else { Status::Running }
    }

    pub fn spin(&mut self) -> bool {
        let free = !self.is_stuck();
        self.say(if free { "recovery: spins" } else { "recovery: cannot spin" });
        free
    }

    pub fn back_up(&mut self) {
        self.obstacles.insert(self.position);
        self.position = self.came_from;
        self.say(format!("recovery: backs up to {:?}", self.position));
    }

    /// The floor from above, with the robot (`@`), its path (`.`) and what it avoids (`X`).
    pub fn map(&self) -> Vec<String> {
        let mut rows = vec![String::new(); FLOOR.len()];
        for cell in cells() {
            rows[cell.1].push(match floor(cell) {
                _ if cell == self.position => '@',
                _ if self.obstacles.contains(&cell) => 'X',
                'W' if !self.is_worker_there() => ' ',
                ' ' if self.path.contains(&cell) => '.',
                mark => mark,
            });
        }
        rows
    }

    pub fn gauges(&self) -> [String; 3] {
        [
            format!("battery {}%", self.battery_percent),
            format!("motors  {}", if self.motors_on { "on" } else { "off" }),
            format!("lift    {}", if self.lift.loaded { "loaded" } else { "empty" }),
        ]
    }
}

pub struct Lift {
    height: u8,
    loaded: bool,
}

impl Lift {
    const TOP: u8 = 3;

    /// At the top, it takes a load or hands its own over.
    pub fn raise(&mut self) -> Status {
        self.height += 1;
        if self.height < Self::TOP {
            return Status::Running;
        }
        self.loaded = !self.loaded;
        Status::Success
    }

    pub fn lower(&mut self) -> Status {
        self.height -= 1;
        if self.height == 0 { Status::Success } else { Status::Running }
    }
}
