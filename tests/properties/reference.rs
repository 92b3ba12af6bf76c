//! A slow and plain interpreter, written from the manual and sharing no code with bt-core.
//!
//! Every node has its own running flag and nothing is worked out ahead, unlike in a compiled tree.

use std::cell::{Cell, RefCell};

use bt_core::Status::{self, Failure, Running, Success};
use bt_core::{Event, IntoStatus, NodeState};

use crate::description::Description;
use crate::script::journal::{ask, record};
use crate::script::{Player, World, enter, exit, probe};
use crate::trial::record_event;
use crate::wild::{Request, Wild};
use crate::{PAUSE, number_named};

pub struct Reference {
    root: Node,
    state: NodeState,
    observed: bool,
}

impl Reference {
    pub fn new(description: &Description, observed: bool) -> Self {
        Self { root: Node::new(description, &mut 0), state: NodeState::Idle, observed }
    }

    fn pass<'a>(&self, world: &'a World) -> Pass<'a> {
        Pass { world, observed: self.observed, to_preempt: RefCell::default() }
    }
}

impl Player for Reference {
    fn play_tick(&mut self, world: &mut World) -> Status {
        let status = self.pass(world).tick(&self.root);
        self.state = status.into();
        status
    }

    fn play_halt(&mut self, world: &mut World) {
        if self.root.running.get() {
            self.pass(world).halt(&self.root);
            self.state = NodeState::Idle;
        }
    }

    fn play_reset(&mut self, world: &mut World) {
        self.pass(world).halt(&self.root);
        self.root.forget();
        self.state = NodeState::Idle;
    }

    fn root(&self) -> NodeState {
        self.state
    }
}

struct Node {
    id: usize,
    text: Description,
    children: Vec<Node>,
    running: Cell<bool>,
    /// The current child, or the runs so far.
    place: Cell<usize>,
    /// The count or the milliseconds that were read when the node started.
    limit: Cell<usize>,
    started_at: Cell<u32>,
    /// What `RunOnce` remembers.
    memory: Cell<Option<Status>>,
    /// How this node ended in the current run of the `Parallel` above it.
    outcome: Cell<Option<Status>>,
}

impl Node {
    fn new(text: &Description, next_id: &mut usize) -> Self {
        let id = *next_id;
        *next_id += 1;
        Self {
            id,
            text: text.clone(),
            children: text.children.iter().map(|child| Self::new(child, next_id)).collect(),
            running: Cell::default(),
            place: Cell::default(),
            limit: Cell::default(),
            started_at: Cell::default(),
            memory: Cell::default(),
            outcome: Cell::default(),
        }
    }

    fn kind(&self) -> &str {
        &self.text.kind
    }

    fn threshold(&self, name: &str) -> Option<usize> {
        self.text.argument(name).map(number_named)
    }

    fn exit_scope(&self) {
        if self.text.argument("exit").is_some() {
            exit(self.text.number());
        }
    }

    fn forget(&self) {
        self.children.iter().for_each(Self::forget);
        self.place.set(0);
        self.memory.set(None);
        if matches!(self.kind(), "Action" | "Control" | "Decorator") {
            record("reset", self.text.number(), None);
        }
    }
}

/// One tick or halt.
struct Pass<'a> {
    world: &'a World,
    observed: bool,
    /// The running children of the `halt_first` nodes above, outermost first.
    to_preempt: RefCell<Vec<&'a Node>>,
}

impl<'a> Pass<'a> {
    fn report(&self, node: &Node, event: Event) {
        if self.observed {
            record_event(node.id, event);
        }
    }

    fn halt(&self, node: &Node) {
        if !node.running.get() {
            return;
        }
        self.report(node, Event::Halting);
        self.halt_all(&node.children);
        match node.kind() {
            "Action" | "Async" => record("halted", node.text.number(), None),
            "Control" | "Decorator" => Wild(node.text.number()).halted(),
            "Scope" => node.exit_scope(),
            _ => {}
        }
        node.running.set(false);
        self.report(node, Event::Halted);
    }

    fn halt_all<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) {
        nodes.into_iter().for_each(|node| self.halt(node));
    }

    fn tick(&self, node: &'a Node) -> Status {
        let starting = !node.running.get();
        if starting {
            if matches!(node.kind(), "Action" | "Async" | "Scope" | "Control" | "Decorator") {
                // The innermost is the leftmost.
                self.halt_all(self.to_preempt.borrow().iter().rev().copied());
            }
            self.report(node, Event::Started);
            self.start(node);
        }
        let status = self.step(node, starting);
        if status != Running {
            self.halt_all(&node.children);
        }
        node.running.set(status == Running);
        self.report(node, Event::Returned(status));
        status
    }

    fn start(&self, node: &Node) {
        if node.kind() != "SequenceWithMemory" {
            node.place.set(0);
        }
        node.children.iter().for_each(|child| child.outcome.set(None));
        node.started_at.set(self.world.millis);
        if matches!(node.kind(), "Repeat" | "Retry" | "Timeout" | "Delay" | "Sleep") {
            node.limit.set(match node.text.first_argument().unwrap() {
                "forever" => usize::MAX,
                "|w|w.mode" => self.world.mode.try_into().unwrap_or(0),
                "|w|w.wait()" => self.world.wait().as_millis().try_into().unwrap(),
                "PAUSE" => PAUSE.as_millis().try_into().unwrap(),
                number => number_named(number.trim_end_matches("ms")),
            });
        }
    }

    fn step(&self, node: &'a Node, starting: bool) -> Status {
        let child = || self.tick(&node.children[0]);
        let map = |success, failure| match child() {
            Success => success,
            Failure => failure,
            Running => Running,
        };
        let elapsed = self.world.millis.wrapping_sub(node.started_at.get());
        let time_is_up = elapsed as usize >= node.limit.get();
        match node.kind() {
            "Action" | "Async" => {
                ask(if starting { "start" } else { "run" }, node.text.number(), |_| true)
            }
            "Condition" => ask("check", node.text.number(), |answer| answer != Running),
            "Probe" => probe(node.text.number()).into_status(),
            "AlwaysSuccess" => Success,
            "AlwaysFailure" => Failure,
            "Sleep" if time_is_up => Success,
            "Timeout" if time_is_up && !starting => Failure,
            "Delay" if time_is_up => child(),
            "AlwaysRunning" | "Sleep" | "Delay" => Running,
            "Root" | "SubTree" | "Timeout" => child(),
            "Inverter" => map(Failure, Success),
            "ForceSuccess" => map(Success, Success),
            "ForceFailure" => map(Failure, Failure),
            "KeepRunningUntilFailure" => map(Running, Failure),
            "RunOnce" => node.memory.get().unwrap_or_else(|| {
                let status = child();
                node.memory.set(Some(status).filter(|&status| status != Running));
                status
            }),
            "Scope" => self.scope(node, starting),
            "Repeat" => self.series(node, node.limit.get(), Success, true),
            "Retry" => self.series(node, node.limit.get(), Failure, true),
            "Sequence" => self.series(node, node.children.len(), Success, false),
            "Fallback" => self.series(node, node.children.len(), Failure, false),
            "AsyncSequence" | "SequenceWithMemory" => {
                self.series(node, node.children.len(), Success, true)
            }
            "AsyncFallback" => self.series(node, node.children.len(), Failure, true),
            "ReactiveSequence" => self.reactive(node, Success),
            "ReactiveFallback" => self.reactive(node, Failure),
            "Parallel" | "ParallelAll" => self.parallel(node),
            "TryCatch" => self.try_catch(node),
            "IfThenElse" | "WhileDoElse" => self.conditional(node),
            "Switch" => self.switch(node),
            "Control" | "Decorator" => self.users_own(node, starting),
            kind => panic!("the reference has no `{kind}`"),
        }
    }

    /// Takes `steps` children, or runs of the only child, for as long as they give `go_on`.
    fn series(&self, node: &'a Node, steps: usize, go_on: Status, yields: bool) -> Status {
        while node.place.get() < steps {
            let child = &node.children[node.place.get() % node.children.len()];
            let was_running = child.running.get();
            let status = self.tick(child);
            if status != go_on {
                return status;
            }
            node.place.set(node.place.get() + 1);
            if yields && !was_running && node.place.get() < steps {
                return Running;
            }
        }
        node.place.set(0);
        go_on
    }

    fn reactive(&self, node: &'a Node, go_on: Status) -> Status {
        let halts_first = node.text.first_argument() == Some("halt_first");
        for (index, child) in node.children.iter().enumerate() {
            let later = &node.children[index + 1..];
            let outer = self.to_preempt.borrow().len();
            if halts_first {
                self.to_preempt.borrow_mut().extend(later);
            }
            let status = self.tick(child);
            self.to_preempt.borrow_mut().truncate(outer);
            if status != go_on {
                self.halt_all(later);
                return status;
            }
        }
        go_on
    }

    fn parallel(&self, node: &'a Node) -> Status {
        let all = node.children.len();
        let ended =
            |status| node.children.iter().filter(|c| c.outcome.get() == Some(status)).count();
        let (success, failure) = (node.threshold("success"), node.threshold("failure"));
        let needed = success.unwrap_or(all + 1 - failure.unwrap_or(1));
        let fatal = failure.unwrap_or(all + 1 - needed);
        for child in node.children.iter().filter(|child| child.outcome.get().is_none()) {
            child.outcome.set(Some(self.tick(child)).filter(|&status| status != Running));
            if node.kind() == "ParallelAll" && ended(Success) + ended(Failure) < all {
                continue;
            }
            if ended(Success) >= needed {
                return Success;
            }
            if ended(Failure) >= fatal || all - ended(Failure) < needed {
                return Failure;
            }
        }
        Running
    }

    fn try_catch(&self, node: &'a Node) -> Status {
        let (catch, tried) = node.children.split_last().unwrap();
        if !catch.running.get() {
            match self.series(node, tried.len(), Success, false) {
                Failure => {}
                status => return status,
            }
        }
        if self.tick(catch) == Running { Running } else { Failure }
    }

    fn conditional(&self, node: &'a Node) -> Status {
        let (question, branches) = node.children.split_first().unwrap();
        let committed = branches.iter().find(|branch| branch.running.get());
        if let (Some(branch), "IfThenElse") = (committed, node.kind()) {
            return self.tick(branch);
        }
        match self.tick(question) {
            Running => Running,
            answer => self.take_branch(branches, usize::from(answer == Failure)),
        }
    }

    fn switch(&self, node: &'a Node) -> Status {
        let fits =
            |arm: &Node| arm.text.cases.is_empty() || arm.text.cases.contains(&self.world.mode);
        self.take_branch(&node.children, node.children.iter().position(fits).unwrap())
    }

    fn take_branch(&self, branches: &'a [Node], chosen: usize) -> Status {
        let others = branches.iter().enumerate().filter(|&(index, _)| index != chosen);
        self.halt_all(others.map(|(_, branch)| branch));
        branches.get(chosen).map_or(Failure, |branch| self.tick(branch))
    }

    fn scope(&self, node: &'a Node, starting: bool) -> Status {
        if starting && node.text.argument("enter").is_some() && enter(node.text.number()).is_err() {
            return Failure;
        }
        let status = self.tick(&node.children[0]);
        if status != Running {
            node.exit_scope();
        }
        status
    }

    fn users_own(&self, node: &'a Node, starting: bool) -> Status {
        Wild(node.text.number()).improvise(starting, node.children.len(), |request, index| {
            let child = &node.children[index];
            match request {
                Request::IsRunning => return Some(child.running.get().into_status()),
                Request::Tick => return Some(self.tick(child)),
                Request::Halt => self.halt(child),
                Request::Reset => {
                    self.halt(child);
                    child.forget();
                }
            }
            None
        })
    }
}
