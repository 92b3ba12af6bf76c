//! Numbered leaves that write to the journal and answer as it says.

use std::pin::Pin;
use std::task::{Context, Poll};

use bt_core::{Action, Condition, Status};

use super::journal::{ask, record};

pub struct Act(pub usize);

impl<C> Action<C> for Act {
    fn on_start(&mut self, _: &mut C) -> Status {
        ask("start", self.0, |_| true)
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

pub fn enter(node: usize) -> Result<(), ()> {
    holds("enter", node).then_some(()).ok_or(())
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
