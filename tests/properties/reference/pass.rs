//! What every tick of a node does, and the rules of leaves and decorators.

use std::cell::{Cell, RefCell};

use bt_core::Status::{self, Failure, Running, Success};
use bt_core::{Action, Event, IntoStatus, NextTick};

use super::node::{Node, Phase};
use crate::script::journal::{ask, record, record_event};
use crate::script::{Fault, World, caught, enter, exit, probe, read};

/// One tick, halt or cancel.
pub struct Pass<'a> {
    pub world: &'a World,
    observed: bool,
    /// The `halt_first` nodes above, outermost first, each with its children after the current one.
    pub to_preempt: RefCell<Vec<(&'a Node, &'a [Node])>>,
    /// The fewest counts after which a node has asked for a tick.
    soonest: Cell<Option<u32>>,
}

impl<'a> Pass<'a> {
    pub fn new(world: &'a World, observed: bool) -> Self {
        Self { world, observed, to_preempt: RefCell::default(), soonest: Cell::default() }
    }

    pub fn next_tick(&self) -> NextTick {
        match self.soonest.get() {
            None => NextTick::OnEvent,
            Some(0) => NextTick::Now,
            Some(counts) => NextTick::In(counts),
        }
    }

    pub fn ask_in(&self, counts: u32) {
        self.soonest.set(Some(counts.min(self.soonest.get().unwrap_or(1 << 31))));
    }

    pub fn ask_for(&self, next: NextTick) {
        match next {
            NextTick::Now => self.ask_in(0),
            NextTick::In(counts) => self.ask_in(counts),
            NextTick::OnEvent => {}
        }
    }

    pub fn report(&self, node: &Node, event: Event) {
        if self.observed {
            record_event(node.id, event);
        }
    }

    /// Whatever changes a phase may have written what a guard reads.
    pub fn enter_phase(&self, node: &Node, phase: Phase) {
        if node.phase.replace(phase) != phase {
            self.ask_in(0);
        }
    }

    pub fn tick(&self, node: &'a Node) -> Status {
        let starting = !node.is(Phase::Running);
        if starting {
            if !self.preempt_for(node) {
                self.enter_phase(node, Phase::HeldBack);
                return Running;
            }
            self.report(node, Event::Started);
            self.start(node);
        }
        node.ticked.set(true);
        let was_waiting = node.verdict.get().is_some();
        node.waited.set(node.waited.get() || was_waiting);
        let mut status = node.verdict.take().unwrap_or_else(|| self.step(node, starting));
        if status != Running && !self.halt(&node.children) {
            node.verdict.set(Some(status));
            status = if was_waiting { Running } else { self.yields() };
        }
        // A `Timeout` reports its own expiry, and not its child's failure.
        let failed = status == Failure && (node.kind() != "Timeout" || node.timer.get().is_none());
        if failed && node.text.argument("else").is_some() {
            caught(node.handler.unwrap(), Fault(node.text.number_of("else")));
        }
        self.enter_phase(node, if status == Running { Phase::Running } else { Phase::Idle });
        self.report(node, Event::Returned(status));
        status
    }

    fn start(&self, node: &Node) {
        if node.kind() != "SequenceWithMemory" {
            node.place.set(0);
        }
        for child in &node.children {
            child.outcome.set(None);
            if child.is_users_own() || child.text.uses("Heed") {
                record("parent", child.text.number(), None);
            }
        }
        if node.kind() == "Afresh" {
            node.children[0].forget();
        }
        self.read_count_and_duration(node);
    }

    fn step(&self, node: &'a Node, starting: bool) -> Status {
        let child = || self.tick(&node.children[0]);
        let map = |success, failure| match child() {
            Success => success,
            Failure => failure,
            Running => Running,
        };
        match node.kind() {
            "Action" | "Async" => self.action(node, starting),
            "Condition" | "Probe" | "WaitUntil" => self.guard(node),
            "AlwaysSuccess" => Success,
            "AlwaysFailure" => Failure,
            "Sleep" if self.timer_has_ended(node) => Success,
            "Delay" if self.timer_has_ended(node) => child(),
            "AlwaysRunning" | "Sleep" | "Delay" => Running,
            "Timeout" => self.timeout(node, starting),
            "WakeEvery" => self.wake_every(node),
            "Root" | "SubTree" | "OnError" | "Afresh" => child(),
            "Inverter" => map(Failure, Success),
            "ForceSuccess" => map(Success, Success),
            "ForceFailure" => map(Failure, Failure),
            "KeepRunningUntilFailure" => match child() {
                Success => self.yields(),
                status => status,
            },
            "RunOnce" => node.memory.get().unwrap_or_else(|| {
                let status = child();
                node.memory.set(Some(status).filter(|&status| status != Running));
                status
            }),
            "Scope" => self.scope(node, starting),
            "Repeat" => self.repeat(node, Success),
            "Retry" => self.repeat(node, Failure),
            _ => self.control(node, starting),
        }
    }

    pub fn yields(&self) -> Status {
        self.ask_in(0);
        Running
    }

    fn action(&self, node: &Node, starting: bool) -> Status {
        let Some(nap) = &mut *node.nap.borrow_mut() else {
            return ask(if starting { "start" } else { "run" }, node.text.number(), |_| true);
        };
        let world = &mut World::at(self.world.millis, self.world.mode);
        let status = if starting { nap.on_start(world) } else { nap.on_running(world) };
        self.ask_for(nap.next_tick(world));
        status
    }

    fn guard(&self, node: &Node) -> Status {
        let number = node.text.number();
        let reading = match node.kind() {
            "Condition" => Ok(ask("check", number, |answer| answer != Running) == Success),
            _ if node.text.uses("read(") => read(number),
            _ => Ok(probe(number)),
        };
        let holds = self.has_held(node, reading == Ok(true));
        match reading {
            Err(fault) => Self::fail_with(node, fault),
            Ok(_) if !holds && node.kind() == "WaitUntil" => Running,
            Ok(_) => holds.into_status(),
        }
    }

    pub fn fail_with(node: &Node, fault: Fault) -> Status {
        if let (Some(handler), None) = (node.handler, node.text.argument("else")) {
            caught(handler, fault);
        }
        Failure
    }

    fn scope(&self, node: &'a Node, starting: bool) -> Status {
        let enters = starting && node.text.argument("enter").is_some();
        if let Some(Err(fault)) = enters.then(|| enter(node.text.number())) {
            return Self::fail_with(node, fault);
        }
        let status = self.tick(&node.children[0]);
        if status != Running && node.text.argument("exit").is_some() {
            exit(node.text.number());
        }
        status
    }
}
