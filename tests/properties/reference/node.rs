//! A node's state, and what can be told from its text.

use std::cell::{Cell, RefCell};

use bt_core::Status;

use super::time::{Held, Timer};
use crate::description::Description;
use crate::script::Nap;
use crate::script::journal::record;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Phase {
    #[default]
    Idle,
    /// A command that keeps its place, and has not started.
    HeldBack,
    Running,
    /// Its halt has begun, and waits for a wind-down.
    Halting,
}

#[derive(Default)]
pub struct Node {
    pub id: usize,
    pub text: Description,
    pub children: Vec<Node>,
    /// The number of the nearest `OnError` above it in its own `bt!`.
    pub handler: Option<usize>,
    /// How many subtrees with `context =` lie above it.
    pub parts_above: usize,

    pub phase: Cell<Phase>,
    /// The result that it gives once the wind-downs below it have ended.
    pub verdict: Cell<Option<Status>>,
    /// The current child, or the runs so far.
    pub place: Cell<usize>,
    /// The count and the milliseconds that were read when it started.
    pub count: Cell<usize>,
    pub length: Cell<u32>,
    pub timer: Cell<Option<Timer>>,
    pub held: Cell<Option<Held>>,
    pub nap: RefCell<Option<Nap>>,
    /// What `RunOnce` remembers.
    pub memory: Cell<Option<Status>>,
    /// How it ended in the current run of the `Parallel` or `Finally` above it.
    pub outcome: Cell<Option<Status>>,
    /// A user's node has reset it, and it forgets when its halt ends.
    pub will_forget: Cell<bool>,

    /// Whether the current pass has ticked it.
    pub ticked: Cell<bool>,
    /// Whether it has spent the current pass on wind-downs alone.
    pub waited: Cell<bool>,
}

impl Node {
    pub fn root(text: &Description) -> Self {
        Self::new(text, &mut 0, None, 0)
    }

    fn new(text: &Description, ids: &mut usize, handler: Option<usize>, parts: usize) -> Self {
        let id = *ids;
        *ids += 1;
        let handler_below = match text.kind.as_str() {
            "OnError" => Some(text.number()),
            "SubTree" => None,
            _ => handler,
        };
        let parts_below = parts + usize::from(text.argument("context").is_some());
        let children = text.children.iter();
        Self {
            id,
            text: text.clone(),
            children: children
                .map(|child| Self::new(child, ids, handler_below, parts_below))
                .collect(),
            handler,
            parts_above: parts,
            nap: text.uses("Nap").then(|| Nap::new(text.number())).into(),
            ..Self::default()
        }
    }

    pub fn kind(&self) -> &str {
        &self.text.kind
    }

    pub fn is(&self, phase: Phase) -> bool {
        self.phase.get() == phase
    }

    /// Whether its parent has a place at it.
    pub fn is_current(&self) -> bool {
        self.is(Phase::Running) || self.is(Phase::HeldBack)
    }

    pub fn is_users_own(&self) -> bool {
        matches!(self.kind(), "Control" | "Decorator")
    }

    pub fn has_halting_child(&self) -> bool {
        self.children.iter().any(|child| child.is(Phase::Halting))
    }

    /// Whether its start preempts for this `halt_first` node above it.
    pub fn is_command_for(&self, reactive: &Self) -> bool {
        let in_a_part = self.parts_above > reactive.parts_above;
        self.text.is_command() || in_a_part && self.is_users_own() && self.text.has_commands()
    }

    pub fn visit(&self, visitor: &impl Fn(&Self)) {
        visitor(self);
        self.children.iter().for_each(|child| child.visit(visitor));
    }

    pub fn begin_pass(&self) {
        self.ticked.set(false);
        self.waited.set(false);
    }

    /// `waiting` tells that a node above has spent the pass on a wind-down that this is no part of.
    pub fn restart_unreached_held_times(&self, waiting: bool) {
        if !self.ticked.get() && !waiting {
            self.held.set(None);
        }
        for child in &self.children {
            let waiting = (waiting || self.waited.get()) && !child.ticked.get();
            child.restart_unreached_held_times(waiting);
        }
    }

    pub fn restart_held_times_outside_wind_downs(&self) {
        self.held.set(None);
        let winds_down = self.kind() == "Finally" && self.children[1].is(Phase::Running);
        let outside = if winds_down { &self.children[..1] } else { &self.children };
        outside.iter().for_each(Self::restart_held_times_outside_wind_downs);
    }

    pub fn forget(&self) {
        self.children.iter().for_each(Self::forget);
        self.place.set(0);
        self.memory.set(None);
        self.held.set(None);
        if self.is_users_own() || self.kind() == "Action" && !self.text.uses("Filler") {
            record("reset", self.text.number(), None);
        }
    }
}
