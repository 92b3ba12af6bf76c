//! Four inner nodes after those of ROS 2's Nav2, for any context.
//!
//! None of them halts a child: when a node finishes or is halted, the tree does that for it.

use std::time::Duration;

use bt_core::prelude::*;

/// Ticks from the first child every time, and goes past a running child if a later one has already
/// started. Any failure fails it, and the last child's success ends it.
pub struct Pipeline {
    /// The last child that this run has started.
    furthest: usize,
}

impl Pipeline {
    pub const fn new() -> Self {
        Self { furthest: 0 }
    }
}

impl<C> Control<C> for Pipeline {
    fn on_start(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        self.furthest = 0;
        self.on_running(children, context)
    }

    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        for index in 0..children.len() {
            self.furthest = self.furthest.max(index);
            match children.tick(index, context) {
                Status::Failure => return Status::Failure,
                Status::Running if index == self.furthest => return Status::Running,
                Status::Running | Status::Success => {}
            }
        }
        Status::Success
    }
}

/// When the first child fails, runs the second and tries again, up to `retries` times. It fails if
/// the second child does.
pub struct Recovery {
    retries: u8,
    retries_left: u8,
}

impl Recovery {
    const TASK: usize = 0;
    const REMEDY: usize = 1;

    pub const fn new(retries: u8) -> Self {
        Self { retries, retries_left: retries }
    }
}

impl<C> Control<C> for Recovery {
    const MAX_CHILDREN: usize = 2;

    fn on_start(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        self.retries_left = self.retries;
        self.on_running(children, context)
    }

    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        loop {
            if !children.is_running(Self::REMEDY) {
                match children.tick(Self::TASK, context) {
                    Status::Failure if self.retries_left > 0 => self.retries_left -= 1,
                    status => return status,
                }
            }
            match children.tick(Self::REMEDY, context) {
                Status::Success => {}
                status => return status,
            }
        }
    }
}

/// Tries children in turn until one succeeds, and starts its next run at the following child. It
/// fails when all have failed in one run. A child that was halted keeps its turn.
pub struct RoundRobin {
    turn: usize,
    failures: usize,
}

impl RoundRobin {
    pub const fn new() -> Self {
        Self { turn: 0, failures: 0 }
    }
}

impl<C> Control<C> for RoundRobin {
    fn on_start(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        self.failures = 0;
        self.on_running(children, context)
    }

    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        while self.failures < children.len() {
            let status = children.tick(self.turn, context);
            if status != Status::Running {
                self.turn = (self.turn + 1) % children.len();
            }
            if status != Status::Failure {
                return status;
            }
            self.failures += 1;
        }
        Status::Failure
    }

    fn on_reset(&mut self) {
        self.turn = 0;
    }
}

/// Starts its child at most once a period, and reports `Running` in between.
pub struct RateLimit {
    period: Duration,
    /// Kept between runs and through halts: each of the child's runs is one run of this node.
    last_start: Option<u32>,
}

impl RateLimit {
    pub const fn new(period: Duration) -> Self {
        Self { period, last_start: None }
    }
}

impl<C: Clock> Decorator<C> for RateLimit {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        if !child.is_running() {
            let now = context.now();
            let since = |start| Duration::from_secs(now.wrapping_sub(start).into()) / C::HZ;
            if self.last_start.is_some_and(|start| since(start) < self.period) {
                return Status::Running;
            }
            self.last_start = Some(now);
        }
        child.tick(context)
    }

    fn on_reset(&mut self) {
        self.last_start = None;
    }
}
