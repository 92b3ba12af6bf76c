//! Says which limit a search has passed, and the likely cause.

use super::Search;
use crate::error::abridged;
use crate::limits::Excess;
use crate::machine::State;
use crate::store::id_after;
use crate::{Error, ErrorKind};

impl Search<'_> {
    pub(super) fn explain(&mut self, excess: Excess) -> Error {
        match excess {
            Excess::States => self.too_many_states(""),
            Excess::Bytes(bytes) => {
                self.too_many_states(&format!(", as many as fit in {} GiB", bytes >> 30))
            }
            Excess::Transitions(limit) => {
                too_many_transitions(limit, "in all", &format!("states: {}", self.states.len()))
            }
            Excess::Ways(limit) => {
                let plan = self.stepper.plan;
                let choosers = self.stepper.script.choices.nodes();
                let names: Vec<_> = choosers.map(|node| plan.name(node)).collect();
                let evidence = format!("in that step: {}", abridged(&names.join(", ")));
                too_many_transitions(limit, "from one state", &evidence)
            }
        }
    }

    fn too_many_states(&mut self, reason: &str) -> Error {
        let (limit, trees) = (self.states.len() - 1, self.stepper.trees());
        let last = self.states[id_after(limit)];
        let contexts = self.stepper.machine.contexts();
        let message = format!(
            "the search passed its limit of {limit} states{reason}, so nothing is proved.\n\n\
             The usual cause is a counter in the context. A log, or a count in a leaf, does the \
             same.\n\
             Take it out of the fake or make it stop at a small value, or else raise the limit \
             with `max_states`.\n\n\
             distinct contexts: {}\n\
             distinct trees: {trees}\n\
             first context: {}\n\
             last context, after {} steps: {}",
            contexts.count(),
            abridged(&contexts.describe(State::FIRST.context)),
            self.levels.len() - 1,
            abridged(&contexts.describe(last.context)),
        );
        Error::new(ErrorKind::TooManyStates, message)
    }
}

fn too_many_transitions(limit: u64, scope: &str, evidence: &str) -> Error {
    let message = format!(
        "the search passed its limit of {limit} transitions {scope}, so nothing is proved.\n\n\
         Each timer, future or `any_result` leaf that runs beside others multiplies the ways in \
         which a tick can go.\n\
         Check branches that share nothing one at a time, or else raise the limit with \
         `max_transitions`.\n\n\
         {evidence}"
    );
    Error::new(ErrorKind::TooManyTransitions, message)
}
