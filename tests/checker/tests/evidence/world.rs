//! The context and the leaves of the generated trees.

use std::hash::Hash;
use std::time::Duration;

use bt_check::Checker;
use bt_core::prelude::*;
use bt_core::{Event, NodeId};
use fastrand::Rng;

pub trait Checkable: Tree<World> + Clone + Eq + Hash {}
impl<T: Tree<World> + Clone + Eq + Hash> Checkable for T {}

pub type Events = Vec<(NodeId, Event)>;

const STATUSES: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct World {
    pub now: u32,
    /// What the leaves give. Those whose numbers differ by three share one.
    results: [Status; 3],
    /// What the top node chooses if it is a `Switch`, and what any other does.
    switches: [bool; 2],
    /// A bit for each action and `Scope` that has begun and not ended.
    pub active: u64,
}

impl World {
    pub const FIRST: Self =
        Self { now: 0, results: [Status::Success; 3], switches: [false; 2], active: 0 };

    pub fn says(&self, number: usize) -> bool {
        self.result(number) != Status::Failure
    }

    pub fn switches(&self, number: usize) -> bool {
        self.switches[number.min(1)]
    }

    /// A duration known only at run time, which may be zero.
    pub fn wait(&self) -> Duration {
        Duration::from_millis(if self.switches[0] { 30 } else { 0 })
    }

    pub fn begin(&mut self, number: usize) {
        assert!(!self.is_active(number), "{number} begins twice");
        self.active |= 1 << number;
    }

    pub fn end(&mut self, number: usize) {
        assert!(self.is_active(number), "{number} ends twice");
        self.active &= !(1 << number);
    }

    fn is_active(&self, number: usize) -> bool {
        self.active >> number & 1 == 1
    }

    fn result(&self, number: usize) -> Status {
        self.results[number % 3]
    }

    /// Does at random what the checker's events do, and lets time pass.
    pub fn stir(&mut self, dice: &mut Rng) {
        self.now = self.now.wrapping_add(dice.choice([0, 0, 5, 10, 15, 25, 100]).unwrap());
        for result in &mut self.results {
            *result = if dice.bool() { *result } else { dice.choice(STATUSES).unwrap() };
        }
        for switch in &mut self.switches {
            *switch ^= dice.u8(..4) == 0;
        }
    }
}

impl Clock for World {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.now
    }
}

pub fn flip(switch: usize) -> impl Fn(&mut World) {
    move |world| world.switches[switch] ^= true
}

/// A checker in whose world every leaf and switch may change.
pub fn checker<'a, T: Checkable>(tree: T) -> Checker<'a, T, World> {
    let mut checker = Checker::new(tree, World::FIRST);
    for (name, event) in events() {
        checker = checker.event(name, event);
    }
    checker
}

type Change = Box<dyn Fn(&mut World)>;

fn events() -> Vec<(String, Change)> {
    let mut events = Vec::<(String, Change)>::new();
    for slot in 0..3 {
        for status in STATUSES {
            let change = move |world: &mut World| world.results[slot] = status;
            events.push((format!("result {slot} is {status:?}"), Box::new(change)));
        }
    }
    for switch in 0..2 {
        events.push((format!("switch {switch} flips"), Box::new(flip(switch))));
    }
    events
}

/// Gives what the world says, and panics unless each of its runs ends exactly once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Act(pub usize);

impl Action<World> for Act {
    fn on_start(&mut self, world: &mut World) -> Status {
        world.begin(self.0);
        self.on_running(world)
    }

    fn on_running(&mut self, world: &mut World) -> Status {
        assert!(world.is_active(self.0), "{} is resumed after its end", self.0);
        let status = world.result(self.0);
        if status != Status::Running {
            world.end(self.0);
        }
        status
    }

    fn on_halted(&mut self, world: &mut World) {
        world.end(self.0);
    }
}

/// A value that remembers between runs: it succeeds and fails in turn.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Alternate(pub bool);

impl Action<World> for Alternate {
    fn on_running(&mut self, _: &mut World) -> Status {
        self.0 ^= true;
        self.0.into_status()
    }

    fn on_reset(&mut self) {
        self.0 = false;
    }
}
