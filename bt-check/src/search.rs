//! Visits every state, breadth first.
//!
//! A state is first met at the end of a path with the fewest steps. Among those paths it keeps one
//! that ends the fewest timers, so that a counterexample names no timer that it can do without.

use std::ops::Range;

use crate::graph::Graph;
use crate::machine::{Call, Machine, State};
use crate::plan::{Plan, When};
use crate::progress::Progress;
use crate::stepper::{Flaw, Outcome, Step, Stepper};
use crate::store::{Id, Store, id_after};
use crate::trace::{self, Told, Trace};
use crate::{Error, ErrorKind, Report};

const DEFAULT_MAX_STATES: usize = 2_000_000;
/// Lowers the default limit where states are large.
const DEFAULT_MAX_BYTES: usize = 1 << 30;

/// The last step of the best path to a state.
#[derive(Clone, Copy)]
struct Arrival {
    from: Id,
    /// On the whole path.
    timers: u32,
}

/// A step with a flaw.
struct Finding {
    arrival: Arrival,
    step: Told,
    state: State,
    flaw: Flaw,
}

struct Search<'a> {
    stepper: Stepper<'a>,
    steps: Vec<Step>,
    states: Store<State>,
    /// By state.
    arrivals: Vec<Arrival>,
    /// The first state at each distance from the start, and one past those being visited.
    levels: Vec<Id>,
    finding: Option<Finding>,
    /// Every step, if a property asks what can be reached.
    all_steps: Option<Graph>,
    /// The ticks that ask for another at once although no timer ended.
    busy_ticks: Graph,
    transitions: u64,
    most_leaf_calls: usize,
    progress: Progress,
}

pub(crate) fn run(plan: &Plan, machine: &mut dyn Machine) -> Result<Report, Error> {
    let goals = plan.properties(When::WithinReach);
    let mut steps = vec![Step::Call(Call::Tick), Step::Call(Call::Halt)];
    steps.extend(plan.request.goes_on_after_stops.then_some(Step::Call(Call::Cancel)));
    steps.extend((0..plan.request.events.len()).map(Step::Event));
    let mut search = Search {
        stepper: Stepper::new(plan, machine),
        steps,
        states: Store::starting_with(State::FIRST),
        arrivals: vec![Arrival { from: 0, timers: 0 }],
        levels: vec![0],
        finding: None,
        all_steps: (!goals.is_empty()).then(Graph::default),
        busy_ticks: Graph::default(),
        transitions: 0,
        most_leaf_calls: 0,
        progress: Progress::start(),
    };
    search.explore()?;
    for goal in goals {
        search.check_reach(goal)?;
    }
    Ok(search.report())
}

impl Search<'_> {
    fn explore(&mut self) -> Result<(), Error> {
        let mut level = 0..1;
        while !level.is_empty() {
            self.levels.push(level.end);
            let within_limit = level.clone().all(|from| self.visit(from));
            if let Some(Finding { arrival, step, state, flaw }) = self.finding.take() {
                let mut trace = self.trace_to(arrival.from)?;
                trace.push(step);
                return Err(trace::counterexample(&mut self.stepper, &trace, state, &flaw));
            }
            if !within_limit {
                return Err(self.too_many_states());
            }
            level = level.end..id_after(self.states.len());
        }
        Ok(())
    }

    /// Takes every step from a state, in every way. Gives `false` on passing the limit.
    fn visit(&mut self, from: Id) -> bool {
        for index in 0..self.steps.len() {
            loop {
                let timers = self.arrivals[from as usize].timers;
                if self.finding.as_ref().is_some_and(|found| found.arrival.timers <= timers) {
                    self.stepper.script.abandon();
                    return true;
                }
                if self.take(from, self.steps[index]) && self.is_over_limit() {
                    self.stepper.script.abandon();
                    return false;
                }
                if !self.stepper.script.advance() {
                    break;
                }
            }
        }
        true
    }

    /// Says whether the step led to a new state.
    fn take(&mut self, from: Id, step: Step) -> bool {
        let before = self.states[from];
        let Outcome { state, asks_for_now, flaw } = self.stepper.take(before, step);
        let script = &self.stepper.script;
        let is_busy = asks_for_now && script.timers_ended == 0;
        let arrival =
            Arrival { from, timers: self.arrivals[from as usize].timers + script.timers_ended };
        if let Some(flaw) = flaw {
            if self.finding.as_ref().is_none_or(|found| arrival.timers < found.arrival.timers) {
                let step = Told::of(step, &self.stepper);
                self.finding = Some(Finding { arrival, step, state, flaw });
            }
            return false;
        }
        match step {
            Step::Event(_) if state == before => return false,
            Step::Call(Call::Halt) if !self.stepper.plan.request.goes_on_after_stops => {
                return false;
            }
            Step::Call(Call::Tick) => {
                self.most_leaf_calls = self.most_leaf_calls.max(script.leaf_calls);
            }
            _ => {}
        }

        let to = self.states.intern(state);
        self.transitions += 1;
        self.progress.note(self.transitions, self.states.len(), self.levels.len() - 1);
        if let Some(all_steps) = &mut self.all_steps {
            all_steps.add(from, to);
        }
        if is_busy {
            self.busy_ticks.add(from, to);
        }
        self.arrive(to, arrival)
    }

    /// Says whether the state is new.
    fn arrive(&mut self, to: Id, arrival: Arrival) -> bool {
        let Some(best) = self.arrivals.get_mut(to as usize) else {
            self.arrivals.push(arrival);
            return true;
        };
        let is_as_short = self.levels.last().is_some_and(|&next_level| to >= next_level);
        if is_as_short && arrival.timers < best.timers {
            *best = arrival;
        }
        false
    }

    fn is_over_limit(&mut self) -> bool {
        if let Some(limit) = self.stepper.plan.request.max_states {
            return self.states.len() > limit;
        }
        let edges = self.busy_ticks.bytes() + self.all_steps.as_ref().map_or(0, Graph::bytes);
        let states = self.states.bytes() + size_of_val(&*self.arrivals);
        self.states.len() > DEFAULT_MAX_STATES
            || self.stepper.bytes() + states + edges > DEFAULT_MAX_BYTES
    }

    fn check_reach(&mut self, goal: usize) -> Result<(), Error> {
        let mut can_reach = Vec::with_capacity(self.states.len());
        for id in 0..id_after(self.states.len()) {
            let context = self.states[id].context;
            match self.stepper.guarded(|stepper| stepper.machine.contexts().holds(goal, context)) {
                Ok(is_there) => can_reach.push(is_there),
                Err(panic) => return Err(self.flawed_state(id, &panic)),
            }
        }
        if let Some(all_steps) = &self.all_steps {
            all_steps.spread_backwards(&mut can_reach);
        }
        let nearest_latched = |level: Range<Id>| {
            let latched = level.filter(|&id| !can_reach[id as usize]);
            latched.min_by_key(|&id| self.arrivals[id as usize].timers)
        };
        match self.levels.windows(2).find_map(|level| nearest_latched(level[0]..level[1])) {
            Some(id) => Err(self.flawed_state(id, &Flaw::Property(goal))),
            None => Ok(()),
        }
    }

    fn flawed_state(&mut self, id: Id, flaw: &Flaw) -> Error {
        match self.trace_to(id) {
            Ok(trace) => trace::counterexample(&mut self.stepper, &trace, self.states[id], flaw),
            Err(error) => error,
        }
    }

    /// Only the states of a path are kept, so its steps are found by taking them again.
    fn trace_to(&mut self, mut id: Id) -> Result<Trace, Error> {
        let mut path = Vec::new();
        while id != 0 {
            path.push(id);
            id = self.arrivals[id as usize].from;
        }
        let mut trace = Trace::default();
        for to in path.into_iter().rev() {
            trace.push(self.retake(to).ok_or_else(|| {
                let message = "a step went another way when it was taken again, so nothing is \
                    proved. A leaf or an event depends on more than the tree and the context, such \
                    as a static, a real clock, or a field that `Eq` ignores";
                Error::new(ErrorKind::Unrepeatable, message.into())
            })?);
        }
        Ok(trace)
    }

    fn retake(&mut self, to: Id) -> Option<Told> {
        let Arrival { from, timers } = self.arrivals[to as usize];
        let timers = timers - self.arrivals[from as usize].timers;
        let goes_on = self.stepper.plan.request.goes_on_after_stops;
        for &step in self.steps.iter().filter(|&&step| goes_on || step != Step::Call(Call::Halt)) {
            loop {
                let state = self.stepper.take(self.states[from], step).state;
                if state == self.states[to] && self.stepper.script.timers_ended == timers {
                    self.stepper.script.abandon();
                    return Some(Told::of(step, &self.stepper));
                }
                if !self.stepper.script.advance() {
                    break;
                }
            }
        }
        None
    }

    fn too_many_states(&mut self) -> Error {
        let (limit, trees) = (self.states.len() - 1, self.stepper.trees());
        let last = self.states[id_after(limit)];
        let contexts = self.stepper.machine.contexts();
        let message = format!(
            "the search passed its limit of {limit} states, so nothing is proved.\n\n\
             The usual cause is a counter in the context. A log, a clock that moves, or a count \
             in a leaf does the same.\n\
             Take it out of the fake or make it stop at a small value, or else raise the limit \
             with `max_states`.\n\n\
             distinct contexts: {}\n\
             distinct trees: {trees}\n\
             first context: {}\n\
             last context, after {} steps: {}",
            contexts.count(),
            trace::abridged(&contexts.describe(State::FIRST.context)),
            self.levels.len() - 1,
            trace::abridged(&contexts.describe(last.context)),
        );
        Error::new(ErrorKind::TooManyStates, message)
    }

    fn report(&self) -> Report {
        let started = &self.stepper.script.ever_started;
        let nodes = self.stepper.plan.nodes.iter().copied();
        Report {
            states: self.states.len(),
            transitions: self.transitions,
            unreached: nodes.filter(|node| !started[node.id().index()]).collect(),
            most_leaf_calls: self.most_leaf_calls,
            can_stay_awake: self.busy_ticks.has_cycle(self.states.len()),
        }
    }
}
