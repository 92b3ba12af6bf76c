//! A slow and plain interpreter, written from the manual and sharing no code with bt-core.
//!
//! Every node has its own state and nothing is worked out ahead, unlike in a compiled tree.

mod controls;
mod errors;
mod halting;
mod held;
mod node;
mod pass;
mod suspending;
mod time;
mod values;

use bt_core::NodeState;
use bt_core::Status::{Failure, Running};

use crate::description::Description;
use crate::script::{Outcome, Player, World};
use node::{Neglect, Node, Phase};
use pass::Pass;
pub use time::counts_of;

/// Which of a tree's `tick` methods is meant.
#[derive(Clone, Copy, Default)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Driving {
    pub observed: bool,
    /// Whether the observer also notes values and errors.
    pub watched: bool,
    pub scheduled: bool,
    pub has_waker: bool,
    pub without: Option<Rule>,
}

/// A rule that the reference can leave out, to show that a test notices when it is broken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    HeldStartsOver,
    WakeEveryAboveAWindDown,
    UsersNodeAboveAWindDown,
    FutureWithoutAWaker,
    CountsAreConverted,
    WaitsExcuse,
    ResumingOwesAgain,
}

pub struct Reference {
    root: Node,
    state: NodeState,
    driving: Driving,
}

impl Reference {
    pub fn new(description: &Description, driving: Driving) -> Self {
        Self { root: Node::root(description), state: NodeState::Idle, driving }
    }

    fn pass<'a>(&self, world: &'a World) -> Pass<'a> {
        self.root.visit(&Node::begin_pass);
        Pass::new(world, self.driving)
    }

    fn settle(&mut self) {
        if self.root.is(Phase::Idle) && self.state == NodeState::Running {
            self.state = NodeState::Idle;
        }
    }
}

impl Player for Reference {
    fn play_tick(&mut self, world: &mut World) -> Outcome {
        let pass = self.pass(world);
        let cancelled = self.root.is(Phase::Halting);
        let status = if cancelled {
            if pass.carry_on([&self.root]) { Failure } else { Running }
        } else {
            pass.tick(&self.root)
        };
        let next = self.driving.scheduled.then(|| pass.next_tick());
        let neglect = if cancelled { Neglect::PassedOver } else { Neglect::None };
        self.root.restart_neglected_held_times(neglect);
        if cancelled {
            self.settle();
        } else {
            self.state = status.into();
        }
        (status, next)
    }

    fn play_halt(&mut self, world: &mut World) {
        self.pass(world).halt_at_once(&self.root);
        self.root.restart_held_times_outside_wind_downs();
        self.settle();
    }

    fn play_cancel(&mut self, world: &mut World) {
        self.pass(world).begin_halt(&self.root);
        self.root.restart_held_times_outside_wind_downs();
        self.settle();
    }

    fn play_reset(&mut self, world: &mut World) {
        self.play_halt(world);
        self.root.forget();
        self.state = NodeState::Idle;
    }

    fn root(&self) -> NodeState {
        self.state
    }
}
