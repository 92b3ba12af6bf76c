//! Four inner nodes for any context. They behave as `PipelineSequence`, `RecoveryNode`,
//! `RoundRobin` and `RateController` do in ROS 2's Nav2.
//!
//! None of them halts a child: when a node finishes or is halted, the tree does that for it.

use std::time::Duration;

use bt_core::NextTick;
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

/// Tries children in turn until one succeeds, and starts its next run at the following child.
/// After a failure or a halt it starts at the first child again.
pub struct RoundRobin {
    wraps_around: bool,
    turn: usize,
    failures: usize,
}

impl RoundRobin {
    /// Fails when its last child ends, even in success: by then everything has been tried.
    pub const fn new() -> Self {
        Self { wraps_around: false, turn: 0, failures: 0 }
    }

    /// Goes on from the last child to the first, and fails when all have failed in one run.
    #[cfg_attr(not(test), expect(dead_code, reason = "this robot gives up after one round"))]
    pub const fn wrapping_around() -> Self {
        Self { wraps_around: true, ..Self::new() }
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
            if status == Status::Running {
                return status;
            }
            self.turn = (self.turn + 1) % children.len();
            if self.turn == 0 && !self.wraps_around {
                break;
            }
            if status == Status::Success {
                return status;
            }
            self.failures += 1;
        }
        self.turn = 0;
        Status::Failure
    }

    fn on_halted(&mut self, _: &mut C) {
        self.turn = 0;
    }

    fn on_reset(&mut self) {
        self.turn = 0;
    }
}

/// After its child succeeds, reports `Running` for a period before it starts the child again.
/// It starts over with its parent and after a halt, and then ticks the child at once.
pub struct RateLimit {
    period: Duration,
    /// The child's last success, or else its first tick. Each of the child's runs is one run of
    /// this node, so this outlasts a run.
    since: Option<u32>,
    /// Whether only the clock keeps the child from its next tick.
    is_waiting: bool,
}

impl RateLimit {
    pub const fn new(period: Duration) -> Self {
        Self { period, since: None, is_waiting: false }
    }

    fn start_over(&mut self) {
        *self = Self::new(self.period);
    }

    fn counts_left<C: Clock>(&self, clock: &C) -> u32 {
        let period = (self.period.as_nanos() * u128::from(C::HZ)).div_ceil(1_000_000_000);
        let period = u32::try_from(period).unwrap_or(u32::MAX);
        self.since.map_or(0, |since| period.saturating_sub(clock.now().wrapping_sub(since)))
    }
}

impl<C: Clock> Decorator<C> for RateLimit {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        if !child.is_running() && self.counts_left(context) > 0 {
            self.is_waiting = true;
            return Status::Running;
        }
        self.since.get_or_insert(context.now());
        let status = child.tick(context);
        self.is_waiting = status == Status::Success;
        if self.is_waiting {
            self.since = Some(context.now());
        }
        status
    }

    fn next_tick(&self, context: &C) -> NextTick {
        if self.is_waiting { NextTick::In(self.counts_left(context)) } else { NextTick::OnEvent }
    }

    fn on_parent_start(&mut self) {
        self.start_over();
    }

    fn on_halted(&mut self, _: &mut C) {
        self.start_over();
    }

    fn on_reset(&mut self) {
        self.start_over();
    }
}
