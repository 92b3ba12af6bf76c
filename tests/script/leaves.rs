//! Numbered leaves that write to the journal and answer as it says.

use std::pin::Pin;
use std::task::{Context, Poll};

use bt_core::{Action, Clock, Condition, NextTick, Status};

use super::journal::{ask, record};
use super::{Radio, World};

pub struct Act(pub usize);

impl<C> Action<C> for Act {
    fn on_start(&mut self, _: &mut C) -> Status {
        ask("start", self.0, |_| true)
    }

    fn on_resume(&mut self, _: &mut C) -> Status {
        ask("again", self.0, |_| true)
    }

    fn on_running(&mut self, _: &mut C) -> Status {
        ask("run", self.0, |_| true)
    }

    fn on_halted(&mut self, _: &mut C) {
        record("halted", self.0, None);
    }

    fn on_reset(&mut self) {
        record("reset", self.0, None);
    }
}

/// An [`Act`] that also records its parent's start.
pub struct Heed(pub usize);

impl<C> Action<C> for Heed {
    fn on_parent_start(&mut self) {
        record("parent", self.0, None);
    }

    fn on_start(&mut self, context: &mut C) -> Status {
        Act(self.0).on_start(context)
    }

    fn on_running(&mut self, context: &mut C) -> Status {
        Act(self.0).on_running(context)
    }

    fn on_halted(&mut self, context: &mut C) {
        Act(self.0).on_halted(context);
    }

    fn on_reset(&mut self) {
        record("reset", self.0, None);
    }
}

/// An action that keeps its own time: it succeeds [`Nap::COUNTS`] after its start.
pub struct Nap {
    node: usize,
    since: Option<u32>,
}

impl Nap {
    pub const COUNTS: u32 = 12;

    pub const fn new(node: usize) -> Self {
        Self { node, since: None }
    }

    fn left(&self, clock: &impl Clock) -> Option<u32> {
        Some(Self::COUNTS.saturating_sub(clock.now().wrapping_sub(self.since?)))
    }
}

impl<C: Clock> Action<C> for Nap {
    fn on_start(&mut self, clock: &mut C) -> Status {
        self.since = Some(clock.now());
        record("start", self.node, Some(Status::Running));
        Status::Running
    }

    fn on_running(&mut self, clock: &mut C) -> Status {
        if self.left(clock) == Some(0) {
            self.since = None;
        }
        let status = if self.since.is_some() { Status::Running } else { Status::Success };
        record("run", self.node, Some(status));
        status
    }

    fn on_halted(&mut self, _: &mut C) {
        record("halted", self.node, None);
    }

    fn on_reset(&mut self) {
        record("reset", self.node, None);
    }

    fn next_tick(&self, clock: &C) -> NextTick {
        self.left(clock).map_or(NextTick::OnEvent, NextTick::In)
    }
}

/// A [`Nap`] that asks for its tick in the counts of a [`Radio`].
pub struct Doze(pub Nap);

impl<R: Radio> Action<R> for Doze {
    fn on_start(&mut self, radio: &mut R) -> Status {
        self.0.on_start(&mut World::at(radio.millis(), 0))
    }

    fn on_running(&mut self, radio: &mut R) -> Status {
        self.0.on_running(&mut World::at(radio.millis(), 0))
    }

    fn on_halted(&mut self, _: &mut R) {
        record("halted", self.0.node, None);
    }

    fn on_reset(&mut self) {
        record("reset", self.0.node, None);
    }

    fn next_tick(&self, radio: &R) -> NextTick {
        let left = self.0.left(&World::at(radio.millis(), 0));
        left.map_or(NextTick::OnEvent, |millis| NextTick::In(millis * R::COUNTS_A_MILLI))
    }
}

/// An action that only takes up places in a tree. No tick reaches it.
pub struct Filler;

impl<C> Action<C> for Filler {
    fn on_running(&mut self, _: &mut C) -> Status {
        panic!("a filler was ticked")
    }

    fn on_halted(&mut self, _: &mut C) {
        panic!("a filler was halted")
    }
}

pub struct Check(pub usize);

impl<C> Condition<C> for Check {
    fn check(&self, _: &C) -> bool {
        holds("check", self.0)
    }
}

fn holds(name: &'static str, node: usize) -> bool {
    ask(name, node, |answer| answer != Status::Running) == Status::Success
}

pub fn probe(node: usize) -> bool {
    holds("probe", node)
}

/// Takes the node's flag, so that only one reading finds it raised.
pub fn take(node: usize) -> bool {
    holds("take", node)
}

/// The error of the node with this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault(pub usize);

/// A reading that can go wrong. The answer Running stands for an `Err`.
pub fn read(node: usize) -> Result<bool, Fault> {
    match ask("read", node, |_| true) {
        Status::Running => Err(Fault(node)),
        answer => Ok(answer == Status::Success),
    }
}

pub fn caught(handler: usize, fault: Fault) {
    record("caught", handler, None);
    record("fault", fault.0, None);
}

pub fn enter(node: usize) -> Result<(), Fault> {
    holds("enter", node).then_some(()).ok_or(Fault(node))
}

pub fn abort(node: usize) {
    record("abort", node, None);
}

pub fn exit(node: usize) {
    record("exit", node, None);
}

/// A future that reads like an [`Act`]: polls are `start` and `run`, and an early drop is `halted`.
pub struct Job {
    node: usize,
    running: bool,
}

impl Job {
    pub fn new(node: usize) -> Self {
        Self { node, running: false }
    }
}

impl Future for Job {
    type Output = Status;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Status> {
        let answer = ask(if self.running { "run" } else { "start" }, self.node, |_| true);
        self.running = answer == Status::Running;
        if self.running { Poll::Pending } else { Poll::Ready(answer) }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if self.running {
            record("halted", self.node, None);
        }
    }
}
