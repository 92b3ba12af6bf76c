//! Visits every state, breadth first.
//!
//! A state is first met at the end of a path with the fewest steps. Among those paths it keeps one
//! that ends the fewest timers, so that a counterexample names no timer that it can do without.

mod excess;
mod reach;
mod retrace;

use crate::gap::Gap;
use crate::graph::Graph;
use crate::limits::{Excess, Limits};
use crate::machine::{Call, Machine, State};
use crate::plan::{Plan, When};
use crate::progress::Progress;
use crate::stepper::{Flaw, Outcome, Step, Stepper};
use crate::store::{Id, Store, id_after};
use crate::trace::{self, Told};
use crate::{Error, Report};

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

/// Why a search stops short of its end.
enum Interruption {
    /// The stepper has the reason.
    Refusal,
    Excess(Error),
}

struct Search<'a> {
    stepper: Stepper<'a>,
    steps: Vec<Step>,
    limits: Limits,
    states: Store<State>,
    /// By state.
    arrivals: Vec<Arrival>,
    /// The first state at each distance from the start, and one past those being visited.
    levels: Vec<Id>,
    finding: Option<Finding>,
    /// Whether a property asks what can be reached. If not, `all_steps` stays empty.
    keeps_steps: bool,
    all_steps: Graph,
    /// The ticks that ask for another at once although they waited for nothing.
    busy_ticks: Graph,
    /// The cancelled states from which a tick can leave the tree idle.
    last_of_wind_downs: Vec<Id>,
    /// Where the ticks of the first states led, in order.
    first_ticks: Vec<State>,
    transitions: u64,
    most_leaf_calls: usize,
    progress: Progress,
}

pub(crate) fn run(plan: &Plan, machine: &mut dyn Machine) -> Result<Report, Error> {
    let goals = plan.properties(When::WithinReach);
    let after_cancel = plan.properties(When::AfterCancel).first().copied();
    let cancels = after_cancel.is_some() || plan.request.goes_on_after_stops;
    let mut steps = vec![Step::Call(Call::Tick), Step::Call(Call::Halt)];
    steps.extend(cancels.then_some(Step::Call(Call::Cancel)));
    steps.extend((0..plan.request.events.len()).map(Step::Event));
    let mut search = Search {
        limits: Limits::new(&plan.request, machine.owns_heap()),
        stepper: Stepper::new(plan, machine),
        steps,
        states: Store::starting_with(State::FIRST),
        arrivals: vec![Arrival { from: 0, timers: 0 }],
        levels: vec![0],
        finding: None,
        keeps_steps: !goals.is_empty() || after_cancel.is_some(),
        all_steps: Graph::default(),
        busy_ticks: Graph::default(),
        last_of_wind_downs: Vec::new(),
        first_ticks: Vec::new(),
        transitions: 0,
        most_leaf_calls: 0,
        progress: Progress::start(),
    };
    search.explore()?;
    if let Some(leaf) = search.stepper.script.unplayed() {
        return Err(Gap::UnplayedOutcomes(leaf).explain(plan));
    }
    search.check_first_ticks_repeat()?;
    if let Some(property) = after_cancel {
        search.check_wind_downs_end(property)?;
    }
    for goal in goals {
        search.check_goal(goal)?;
    }
    Ok(search.report())
}

impl Search<'_> {
    fn explore(&mut self) -> Result<(), Error> {
        let mut level = 0..1;
        while !level.is_empty() {
            self.levels.push(level.end);
            let interruption = level.clone().find_map(|from| self.visit(from));
            self.stepper.script.choices.abandon();
            // A refusal also casts doubt on a finding.
            if let Some(refusal) = self.stepper.refusal.take() {
                return Err(refusal);
            }
            if let Some(Finding { arrival, step, state, flaw }) = self.finding.take() {
                self.stepper.vouch_for(self.states[arrival.from])?;
                let mut trace = self.trace_to(arrival.from)?;
                trace.push(step);
                return Err(trace::counterexample(&mut self.stepper, &trace, state, &flaw));
            }
            if let Some(Interruption::Excess(error)) = interruption {
                return Err(error);
            }
            level = level.end..id_after(self.states.len());
        }
        self.stepper.vouch_for(State::FIRST)
    }

    /// Takes every step from a state, in every way.
    fn visit(&mut self, from: Id) -> Option<Interruption> {
        let timers = self.arrivals[from as usize].timers;
        for index in 0..self.steps.len() {
            let mut ways = 0;
            loop {
                if matches!(&self.finding, Some(found) if found.arrival.timers <= timers) {
                    self.stepper.script.choices.abandon();
                    return None;
                }
                let is_new = self.take(from, self.steps[index]);
                if self.stepper.refusal.is_some() {
                    return Some(Interruption::Refusal);
                }
                ways += 1;
                if let Some(excess) = self.excess(is_new, ways) {
                    return Some(Interruption::Excess(self.explain(excess)));
                }
                if !self.stepper.script.choices.advance() {
                    break;
                }
            }
        }
        None
    }

    /// Says whether the step led to a new state.
    fn take(&mut self, from: Id, step: Step) -> bool {
        let before = self.states[from];
        let Outcome { state, is_last, asks_for_now, flaw } = self.stepper.take(before, step);
        let script = &self.stepper.script;
        let is_busy = asks_for_now && script.timers_ended == 0 && !script.has_ended_future;
        let arrival =
            Arrival { from, timers: self.arrivals[from as usize].timers + script.timers_ended };
        if let Some(flaw) = flaw {
            if self.finding.as_ref().is_none_or(|found| arrival.timers < found.arrival.timers) {
                let step = Told::of(step, &self.stepper);
                self.finding = Some(Finding { arrival, step, state, flaw });
            }
            return false;
        }
        let is_tick = matches!(step, Step::Call(Call::Tick));
        if is_tick {
            self.most_leaf_calls = self.most_leaf_calls.max(script.leaf_calls);
            if from < retrace::REPEATED_STATES {
                self.first_ticks.push(state);
            }
            let ends_wind_down = before.is_cancelled && !state.is_cancelled;
            if ends_wind_down && self.last_of_wind_downs.last() != Some(&from) {
                self.last_of_wind_downs.push(from);
            }
        }
        if is_last || (matches!(step, Step::Event(_)) && state.context == before.context) {
            return false;
        }

        let to = self.states.intern(&state);
        self.transitions += 1;
        self.progress.note(self.transitions, self.states.len(), self.levels.len() - 1);
        if self.keeps_steps {
            self.all_steps.add(from, to, is_tick);
        }
        if is_busy {
            self.busy_ticks.add(from, to, is_tick);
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

    /// After a step that has now been taken in so many ways.
    fn excess(&mut self, led_to_new_state: bool, ways: u64) -> Option<Excess> {
        if ways > self.limits.ways {
            return Some(Excess::Ways(self.limits.ways));
        }
        if self.transitions > self.limits.transitions {
            return Some(Excess::Transitions(self.limits.transitions));
        }
        if !led_to_new_state {
            return None;
        }
        let edges = self.busy_ticks.bytes() + self.all_steps.bytes();
        let states = self.states.bytes() + size_of_val(&*self.arrivals);
        self.limits.excess(self.states.len(), self.stepper.bytes() + states + edges)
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
