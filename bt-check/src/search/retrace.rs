//! Takes steps again: to tell a path, of which only the states are kept, and to see that they repeat.

use super::{Arrival, Search};
use crate::machine::{Call, State};
use crate::stepper::{Flaw, Step};
use crate::store::{Id, id_after};
use crate::trace::{self, Told, Trace};
use crate::{Error, ErrorKind};

/// The states whose ticks are taken again when the search is over.
pub(super) const REPEATED_STATES: Id = 32;

impl Search<'_> {
    pub(super) fn flawed_state(&mut self, id: Id, flaw: &Flaw) -> Error {
        match self.trace_to(id) {
            Ok(trace) => trace::counterexample(&mut self.stepper, &trace, self.states[id], flaw),
            Err(error) => error,
        }
    }

    pub(super) fn trace_to(&mut self, mut id: Id) -> Result<Trace, Error> {
        let mut path = Vec::new();
        while id != 0 {
            path.push(id);
            id = self.arrivals[id as usize].from;
        }
        let mut trace = Trace::default();
        for to in path.into_iter().rev() {
            trace.push(self.retake(to).ok_or_else(unrepeatable)?);
        }
        Ok(trace)
    }

    fn retake(&mut self, to: Id) -> Option<Told> {
        let Arrival { from, timers } = self.arrivals[to as usize];
        let timers = timers - self.arrivals[from as usize].timers;
        for &step in &self.steps {
            loop {
                let outcome = self.stepper.take(self.states[from], step);
                let is_it = !outcome.is_last && outcome.state == self.states[to];
                if is_it && self.stepper.script.timers_ended == timers {
                    self.stepper.script.choices.abandon();
                    return Some(Told::of(step, &self.stepper));
                }
                if !self.stepper.script.choices.advance() {
                    break;
                }
            }
        }
        None
    }

    /// Finds a change outside the tree and the context that the first ticks depend on.
    pub(super) fn check_first_ticks_repeat(&mut self) -> Result<(), Error> {
        let mut expected = self.first_ticks.iter();
        let mut is_next = |state: State| expected.next() == Some(&state);
        for from in 0..REPEATED_STATES.min(id_after(self.states.len())) {
            loop {
                if !is_next(self.stepper.take(self.states[from], Step::Call(Call::Tick)).state) {
                    return Err(unrepeatable());
                }
                if !self.stepper.script.choices.advance() {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn unrepeatable() -> Error {
    let message = "a step went another way when it was taken again, so nothing is proved.\n\n\
        A leaf or an event depends on more than the tree and the context, such as a static, a real \
        clock, or a field that `Eq` ignores.\n\
        Make that a plain field of the fake.";
    Error::new(ErrorKind::Unrepeatable, message.into())
}
