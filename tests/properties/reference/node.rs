//! A node's state, and what can be told from its text.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use bt_core::Status;

use super::errors::Route;
use crate::description::Description;
use crate::script::journal::record;
use crate::script::{Nap, Token};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Phase {
    #[default]
    Idle,
    /// A command that keeps its place, and has not started.
    HeldBack,
    Running,
    /// Its halt has begun, and waits for a wind-down.
    Halting,
    /// A `Suspend` has begun to stop it, and that waits for a wind-down.
    Stopping,
    Suspended,
}

#[derive(Clone, Copy)]
pub struct Timer {
    pub since: u32,
    pub length: u32,
}

#[derive(Clone, Copy)]
pub enum Held {
    Counting(Timer),
    LongEnough,
}

/// The worst that the ticks of a node's parent have done to it, in one tick of the tree.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Neglect {
    /// Ticked it, or excused it for a wind-down.
    #[default]
    None,
    /// Excused it for a built-in wait.
    ForAWait,
    PassedOver,
}

type Local = Rc<RefCell<Option<Token>>>;

#[derive(Default)]
pub struct Node {
    pub id: usize,
    /// The id that follows those of all the nodes below it.
    end: usize,
    pub text: Description,
    pub children: Vec<Node>,
    pub route: Option<Route>,
    /// The value of the nearest `Let`, which may be the node itself.
    pub local: Local,
    /// How many subtrees with `context =` lie above it.
    pub parts_above: usize,

    pub phase: Cell<Phase>,
    /// The result that it gives once the wind-downs below it have ended.
    pub verdict: Cell<Option<Status>>,
    /// The child at which it rests, or the runs so far.
    pub place: Cell<usize>,
    /// The count and the milliseconds that were read when it started.
    pub count: Cell<usize>,
    pub length: Cell<u32>,
    /// The exact period of `every`, and the counts from its first start to its latest.
    pub period: Cell<Duration>,
    pub elapsed: Cell<u128>,
    pub timer: Cell<Option<Timer>>,
    pub held: Cell<Option<Held>>,
    pub nap: RefCell<Option<Nap>>,
    /// What `RunOnce` remembers.
    pub memory: Cell<Option<Status>>,
    /// How it ended in the current run of the `Parallel` or `Finally` above it.
    pub outcome: Cell<Option<Status>>,
    /// A user's node has reset it, and it forgets when its halt ends.
    pub will_forget: Cell<bool>,
    /// Its parent was halted during its stop, which runs to its end first.
    pub halt_follows: Cell<bool>,
    /// Its code has given an `Err`, which an observer is yet to hear.
    pub gave_err: Cell<bool>,
    /// It owes no clean-up, until it starts or is resumed.
    pub has_cleaned_up: Cell<bool>,
    /// The time at which its timer came to stand still.
    pub stopped_at: Cell<u32>,
    /// Whether its current tick is the first since a stop.
    pub is_resuming: Cell<bool>,

    /// Whether the current pass has ticked it.
    pub ticked: Cell<bool>,
    /// Whether it is a wind-down that the current pass has carried on.
    pub carried_on: Cell<bool>,
    pub neglect: Cell<Neglect>,
    /// Whether it is spending its current tick on wind-downs alone.
    pub waited: Cell<bool>,
}

impl Node {
    pub fn root(text: &Description) -> Self {
        Self::new(text, &mut 0, None, &Local::default(), 0)
    }

    fn new(
        text: &Description,
        ids: &mut usize,
        route: Option<Route>,
        outer: &Local,
        parts: usize,
    ) -> Self {
        let id = *ids;
        *ids += 1;
        let local = if text.kind == "Let" { Local::default() } else { outer.clone() };
        let parts_below = parts + usize::from(text.argument("context").is_some());
        let child =
            |child| Self::new(child, ids, Route::of(child, text, route), &local, parts_below);
        let children = text.children.iter().map(child).collect();
        Self {
            id,
            end: *ids,
            text: text.clone(),
            children,
            route,
            local,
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
        self.is_under_way() || self.is(Phase::HeldBack)
    }

    /// Whether its next tick goes on with a run.
    pub fn is_under_way(&self) -> bool {
        self.is(Phase::Running) || self.is(Phase::Suspended)
    }

    /// Whether its halt or its stop waits for a wind-down.
    pub fn is_unsettled(&self) -> bool {
        self.is(Phase::Halting) || self.is(Phase::Stopping)
    }

    pub fn wind_down(&self) -> Option<&Self> {
        self.children.last().filter(|_| matches!(self.kind(), "Finally" | "Using"))
    }

    /// Its children, but for a wind-down.
    pub fn before_wind_down(&self) -> &[Self] {
        &self.children[..self.children.len() - usize::from(self.wind_down().is_some())]
    }

    pub fn owes_wind_down(&self) -> bool {
        self.wind_down().is_some() && !self.has_cleaned_up.get()
    }

    pub fn is_above(&self, id: usize) -> bool {
        self.id < id && id < self.end
    }

    /// Whether it is a built-in wait, and its time is what it runs for.
    pub fn is_waiting(&self) -> bool {
        let is_paced = || self.text.argument("every").or(self.text.argument("pause")).is_some();
        self.is(Phase::Running)
            && match self.kind() {
                "Sleep" | "Delay" => self.timer.get().is_some(),
                "Repeat" | "Retry" => is_paced() && self.children[0].is(Phase::Idle),
                _ => false,
            }
    }

    pub fn is_users_own(&self) -> bool {
        matches!(self.kind(), "Control" | "Decorator")
    }

    pub fn has_unsettled_child(&self) -> bool {
        self.children.iter().any(Self::is_unsettled)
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
        self.carried_on.set(false);
        self.neglect.set(Neglect::None);
    }

    pub fn clear_memory(&self) {
        self.place.set(0);
        self.memory.set(None);
        self.held.set(None);
    }

    pub fn forget(&self) {
        // A tree that is made at its start does not exist now.
        if self.text.maker().is_none() {
            self.children.iter().for_each(Self::forget);
        }
        self.clear_memory();
        if self.is_users_own() || self.kind() == "Action" && !self.text.uses("Filler") {
            record("reset", self.text.number(), None);
        }
    }
}
