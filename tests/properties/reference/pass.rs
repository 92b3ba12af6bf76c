//! What every tick of a node does, and the rules of leaves and decorators.

use std::cell::{Cell, RefCell};

use bt_core::Status::{self, Failure, Running, Success};
use bt_core::{Action, Event, IntoStatus, NextTick};

use super::node::{Neglect, Node, Phase};
use super::{Driving, Rule};
use crate::script::journal::{ask, record, record_event};
use crate::script::{Crystal, Fault, Radio, World, enter, exit, made, probe, read, take};
use crate::wild::Wild;

/// What a node did in a pass.
#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Ticked,
    /// It is a built-in wait, and was waiting when ticked or is left waiting.
    Waited,
    /// It is another leaf, and was resumed or returned `Running`. Or it is held back.
    Worked,
}

/// One tick, halt or cancel.
pub struct Pass<'a> {
    pub world: &'a World,
    pub driving: Driving,
    /// In order, by the nodes' ids.
    pub deeds: RefCell<Vec<(usize, Deed)>>,
    /// The `halt_first` nodes above, outermost first, each with its children after the current one.
    pub to_preempt: RefCell<Vec<(&'a Node, &'a [Node])>>,
    /// The fewest counts after which a node has asked for a tick.
    soonest: Cell<Option<u32>>,
}

impl<'a> Pass<'a> {
    pub fn new(world: &'a World, driving: Driving) -> Self {
        let (deeds, to_preempt, soonest) = Default::default();
        Self { world, driving, deeds, to_preempt, soonest }
    }

    pub fn follows(&self, rule: Rule) -> bool {
        self.driving.without != Some(rule)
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

    pub fn ask_by(&self, rule: Rule, next: NextTick) {
        if self.follows(rule) {
            self.ask_for(next);
        }
    }

    /// A wind-down below this node has been carried on, and has not ended.
    pub fn ask_for_wind_down(&self, node: &Node) {
        if node.kind() == "WakeEvery" {
            self.ask_by(Rule::WakeEveryAboveAWindDown, NextTick::In(node.length.get()));
        } else if node.is_users_own() {
            self.ask_by(Rule::UsersNodeAboveAWindDown, Wild(node.text.number()).wish());
        }
    }

    fn note(&self, node: &Node, deed: Deed) {
        self.deeds.borrow_mut().push((node.id, deed));
    }

    pub fn report(&self, node: &Node, event: Event) {
        if self.driving.observed {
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
        let (starting, resuming) = (!node.is_under_way(), node.is(Phase::Suspended));
        if starting {
            if !self.preempt_for(node) {
                self.enter_phase(node, Phase::HeldBack);
                self.note(node, Deed::Ticked);
                self.note(node, Deed::Worked);
                node.children.iter().for_each(|child| child.neglect.set(Neglect::PassedOver));
                return Running;
            }
            self.report(node, Event::Started);
            self.start(node);
        } else if resuming {
            self.resume(node);
        }
        let was_waiting = node.is_waiting();
        node.is_resuming.set(resuming);
        node.ticked.set(true);
        self.note(node, Deed::Ticked);
        let status = self.run(node, starting);
        // A `Timeout` reports its own expiry, and not its child's failure.
        let failed = status == Failure && (node.kind() != "Timeout" || node.timer.get().is_none());
        if let (true, Some(route), Some(_)) = (failed, node.route, node.text.argument("else")) {
            route.report_else(node.text.number_of("else"));
        }
        if status != Running {
            node.drop_values();
        }
        self.enter_phase(node, if status == Running { Phase::Running } else { Phase::Idle });
        if was_waiting || node.is_waiting() {
            self.note(node, Deed::Waited);
        } else if node.children.is_empty() && (!starting || status == Running) {
            self.note(node, Deed::Worked);
        }
        self.report(node, Event::Returned(status));
        status
    }

    fn report_err(&self, node: &Node) {
        if node.gave_err.take() && self.driving.watched {
            record("Error#", node.id, None);
        }
    }

    /// Follows the node's rule, and keeps its result back until all below it has stopped.
    fn run(&self, node: &'a Node, starting: bool) -> Status {
        let earlier = self.deeds.borrow().len();
        let verdict = node.verdict.take();
        node.waited.set(verdict.is_some());
        let status = verdict.unwrap_or_else(|| self.step(node, starting));
        self.report_err(node);
        let waits = status != Running && !self.halt(&node.children);
        self.note_neglect(node, earlier, status);
        if !waits {
            return status;
        }
        node.verdict.set(Some(status));
        self.ask_for_wind_down(node);
        if verdict.is_some() { Running } else { self.yields() }
    }

    fn start(&self, node: &Node) {
        node.has_cleaned_up.set(false);
        if let Some(number) = node.text.maker() {
            made(number);
        }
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
            "Let" => self.with_local(node, starting),
            "Watch" => self.watch(node, starting),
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
        let starting = starting || node.is_resuming.get();
        let Some(nap) = &mut *node.nap.borrow_mut() else {
            let call = match starting {
                // The other actions leave `on_resume` as it is by default.
                true if node.is_resuming.get() && node.text.uses("Act(") => "again",
                true => "start",
                false => "run",
            };
            let status = ask(call, node.text.number(), |_| true);
            if status == Running && node.kind() == "Async" && !self.driving.has_waker {
                self.ask_by(Rule::FutureWithoutAWaker, NextTick::Now);
            }
            return status;
        };
        let world = &mut World::at(self.world.millis, self.world.mode);
        let status = if starting { nap.on_start(world) } else { nap.on_running(world) };
        match nap.next_tick(world) {
            NextTick::In(millis)
                if node.text.uses("Doze") && !self.follows(Rule::CountsAreConverted) =>
            {
                self.ask_in(millis * Crystal::COUNTS_A_MILLI);
            }
            next => self.ask_for(next),
        }
        status
    }

    fn guard(&self, node: &Node) -> Status {
        let number = node.text.number();
        node.use_local();
        let reading = match node.kind() {
            "Condition" => Ok(ask("check", number, |answer| answer != Running) == Success),
            _ if node.text.uses("read(") => read(number),
            _ if node.text.uses("take(") => Ok(take(number) != node.text.uses("!")),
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
        node.gave_err.set(true);
        if let (Some(route), None) = (node.route, node.text.argument("else")) {
            route.report_err(fault);
        }
        Failure
    }

    fn scope(&self, node: &'a Node, starting: bool) -> Status {
        let enters = (starting || node.is_resuming.get()) && node.text.argument("enter").is_some();
        if let Some(Err(fault)) = enters.then(|| enter(node.text.number())) {
            node.has_cleaned_up.set(true);
            return Self::fail_with(node, fault);
        }
        let status = self.tick(&node.children[0]);
        if status != Running && node.text.argument("exit").is_some() {
            node.use_local();
            exit(node.text.number());
        }
        status
    }
}
