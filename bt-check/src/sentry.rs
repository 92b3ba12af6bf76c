//! Sees a stored state change, which means that it shares something with its clones.
//!
//! The search would then take steps from other states than it believes, and miss some.

use crate::error::abridged;
use crate::machine::{Machine, State};
use crate::{Error, ErrorKind};

/// `Debug` shows a field that a hand-written `Hash` skips, but it is slow. So it is asked after
/// each of the first steps, and then only now and then.
const CLOSELY_WATCHED_STEPS: u64 = 1_024;
/// A prime, so that it does not fall into step with the search.
const STEPS_A_LOOK: u64 = 127;

pub(crate) struct Sentry {
    first_context: String,
    steps: u64,
}

impl Sentry {
    pub(crate) fn new(machine: &mut dyn Machine) -> Self {
        Self { first_context: machine.contexts().describe(State::FIRST.context), steps: 0 }
    }

    /// The user's code has run on clones of `from`. A tree is slower to hash than a fake, and less
    /// likely to share, so it is looked at only after the first way in which a call goes.
    pub(crate) fn after_step(
        &mut self,
        machine: &mut dyn Machine,
        from: State,
        at_tree: bool,
    ) -> Option<Error> {
        self.steps += 1;
        if self.steps <= CLOSELY_WATCHED_STEPS || self.steps % STEPS_A_LOOK == 0 {
            self.look_closely(machine, from)
        } else {
            look(machine, from, at_tree)
        }
    }

    pub(crate) fn look_closely(&self, machine: &mut dyn Machine, state: State) -> Option<Error> {
        let now = machine.contexts().describe(State::FIRST.context);
        if now == self.first_context {
            return look(machine, state, true);
        }
        let (was, now) = (abridged(&self.first_context), abridged(&now));
        Some(shared("fake", &format!("\n\nit was: {was}\nit is now: {now}")))
    }
}

fn look(machine: &mut dyn Machine, state: State, at_tree: bool) -> Option<Error> {
    let contexts = machine.contexts();
    if contexts.has_changed(state.context) {
        let now = contexts.describe(state.context);
        return Some(shared("fake", &format!("\n\nit is now: {}", abridged(&now))));
    }
    (at_tree && machine.has_changed(state.tree)).then(|| shared("tree", ""))
}

fn shared(part: &str, evidence: &str) -> Error {
    let message = format!(
        "a stored copy of the {part} has changed, so nothing is proved.\n\n\
         The {part} shares state between its clones, as through an `Rc<Cell<_>>`, an \
         `Arc<Mutex<_>>` or a reference.\n\
         Make that a plain field of the fake, which `clone` copies.{evidence}"
    );
    Error::new(ErrorKind::Unrepeatable, message)
}
