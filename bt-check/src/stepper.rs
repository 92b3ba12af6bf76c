//! Takes one step from a state, and holds it to the properties.

use std::any::Any;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::{Event, NodeId, Status};

use crate::Error;
use crate::gap::Gap;
use crate::machine::{Call, Machine, State};
use crate::plan::{Plan, When};
use crate::script::{Code, Script};
use crate::sentry::Sentry;
use crate::store::Id;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Call(Call),
    Event(usize),
}

/// Why a trace is a counterexample.
pub(crate) enum Flaw {
    Property(usize),
    Exclusion(usize),
    /// It keeps this property from being asked.
    EndlessWindDown(usize),
    Panic {
        message: String,
        culprit: Option<Code>,
    },
}

pub(crate) struct Outcome {
    /// After a panic, the state before the step.
    pub(crate) state: State,
    /// The tree has been stopped, so no step follows.
    pub(crate) is_last: bool,
    pub(crate) asks_for_now: bool,
    pub(crate) flaw: Option<Flaw>,
}

impl Outcome {
    fn quiet(state: State) -> Self {
        Self { state, is_last: false, asks_for_now: false, flaw: None }
    }
}

/// What the events that led to a tree say about it.
struct Activity {
    running: Box<[NodeId]>,
    clash: Option<usize>,
}

const UNKNOWN: Id = Id::MAX;

pub(crate) struct Stepper<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) machine: &'a mut dyn Machine,
    pub(crate) script: Script<'a>,
    /// Why the steps prove nothing, once that has been seen.
    pub(crate) refusal: Option<Error>,
    sentry: Sentry,
    after_tick: Vec<usize>,
    after_halt: Vec<usize>,
    after_cancel: Vec<usize>,
    /// By tree.
    activities: Vec<Activity>,
    activity_bytes: usize,
    /// The context after each event, a row to a context. Many states share one.
    event_results: Vec<Id>,
}

impl<'a> Stepper<'a> {
    pub(crate) fn new(plan: &'a Plan, machine: &'a mut dyn Machine) -> Self {
        Self {
            plan,
            sentry: Sentry::new(machine),
            machine,
            refusal: None,
            script: Script::new(plan),
            after_tick: plan.properties(When::AfterTick),
            after_halt: plan.properties(When::AfterHalt),
            after_cancel: plan.properties(When::AfterCancel),
            activities: vec![Activity { running: Box::default(), clash: None }],
            activity_bytes: 0,
            event_results: Vec::new(),
        }
    }

    /// Takes `step` with the script's current answers. The script then holds what happened.
    pub(crate) fn take(&mut self, from: State, step: Step) -> Outcome {
        self.script.rewind();
        if let Step::Event(event) = step {
            match self.event_results.get(self.slot(from, event)) {
                None | Some(&UNKNOWN) => {}
                Some(&context) => return Outcome::quiet(State { context, ..from }),
            }
        }
        let taken = self.guarded(|stepper| match step {
            Step::Call(call) => stepper.call(from, call),
            Step::Event(event) => stepper.event(from, event),
        });
        if let Some(gap) = self.script.gap.take() {
            // State that clones share can look like any of these.
            self.refusal.get_or_insert_with(|| gap.explain(self.plan));
        }
        taken.unwrap_or_else(|flaw| Outcome { flaw: Some(flaw), ..Outcome::quiet(from) })
    }

    /// Makes sure that `state` is still what was stored, before a verdict rests on it.
    pub(crate) fn vouch_for(&mut self, state: State) -> Result<(), Error> {
        self.sentry.look_closely(self.machine, state).map_or(Ok(()), Err)
    }

    /// Runs the user's code. It works on clones, so a panic spoils no stored state.
    pub(crate) fn guarded<R>(&mut self, code: impl FnOnce(&mut Self) -> R) -> Result<R, Flaw> {
        catch_unwind(AssertUnwindSafe(|| code(self))).map_err(|payload| Flaw::Panic {
            message: panic_message(&*payload).into(),
            culprit: self.script.busy,
        })
    }

    fn slot(&self, from: State, event: usize) -> usize {
        from.context as usize * self.plan.request.events.len() + event
    }

    /// Runs an event for the first time on this context.
    fn event(&mut self, from: State, event: usize) -> Outcome {
        self.script.inner_waits.take();
        let context = self.machine.contexts().after_event(event, from.context);
        let request = &self.plan.request;
        if self.script.inner_waits.take() && !request.is_timeless(&request.events[event]) {
            self.script.refuse(Gap::TreeInEvent(event));
        }
        self.watch(from, false);
        let slot = self.slot(from, event);
        if self.event_results.len() <= slot {
            self.event_results.resize(slot + 1, UNKNOWN);
        }
        self.event_results[slot] = context;
        Outcome::quiet(State { context, ..from })
    }

    fn call(&mut self, from: State, call: Call) -> Outcome {
        let (state, asks_for_now) = self.run(from, call);
        self.script.busy = None;
        self.watch(from, self.script.choices.are_first());
        if state.tree as usize == self.activities.len() {
            self.note_new_tree(from);
        }
        if self.plan.request.is_inspected {
            let running = &self.activities[from.tree as usize].running;
            self.machine.inspect(call, [from, state], running, &self.script);
        }

        let (flaw, has_stopped) = match call {
            Call::Tick => {
                let clash = self.activities[state.tree as usize].clash.map(Flaw::Exclusion);
                let flaw = broken(self.machine, &self.after_tick, state).or(clash);
                (flaw, from.is_cancelled && !state.is_cancelled)
            }
            Call::Halt => (broken(self.machine, &self.after_halt, state), true),
            Call::Cancel => (None, !state.is_cancelled),
        };
        let flaw = match flaw {
            None if has_stopped && call != Call::Halt => {
                broken(self.machine, &self.after_cancel, state)
            }
            flaw => flaw,
        };
        let is_last = has_stopped && !self.plan.request.goes_on_after_stops;
        Outcome { state, is_last, asks_for_now, flaw }
    }

    /// Few trees tick another, so the script looks for the node that does only after one has.
    fn run(&mut self, from: State, call: Call) -> (State, bool) {
        if !self.script.looks_for_inner_trees {
            let result = self.machine.call(call, from, &mut self.script);
            if !self.script.inner_waits.take() {
                return result;
            }
            self.script.looks_for_inner_trees = true;
            self.script.rewind();
        }
        self.script.inner_waits.take();
        let result = self.machine.call(call, from, &mut self.script);
        self.script.look_for_inner_tree(self.plan.nodes[0].id());
        result
    }

    fn watch(&mut self, from: State, at_tree: bool) {
        if let Some(error) = self.sentry.after_step(self.machine, from, at_tree) {
            self.refusal = Some(error);
        }
    }

    /// Equal trees run the same nodes, so the first way to a tree tells which.
    fn note_new_tree(&mut self, from: State) {
        let mut running: BTreeSet<_> = self.running(from).iter().copied().collect();
        for (node, event) in self.script.events() {
            match event {
                Event::Started | Event::Resumed | Event::Returned(Status::Running) => {
                    running.insert(node)
                }
                Event::Returned(_) | Event::Halted | Event::Suspended => running.remove(&node),
                _ => continue,
            };
        }
        let running: Box<[_]> = running.into_iter().collect();
        self.activity_bytes += size_of::<Activity>() + size_of_val(&*running);
        self.activities.push(Activity { clash: self.plan.clash(&running), running });
    }

    pub(crate) fn running(&self, state: State) -> &[NodeId] {
        &self.activities[state.tree as usize].running
    }

    pub(crate) fn trees(&self) -> usize {
        self.activities.len()
    }

    pub(crate) fn bytes(&mut self) -> usize {
        let stores = self.machine.tree_bytes() + self.machine.contexts().bytes();
        stores + self.activity_bytes + size_of_val(&*self.event_results)
    }
}

/// The first of these properties that does not hold.
fn broken(machine: &mut dyn Machine, properties: &[usize], state: State) -> Option<Flaw> {
    let contexts = machine.contexts();
    for &property in properties {
        if !contexts.holds(property, state.context) {
            return Some(Flaw::Property(property));
        }
    }
    None
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a value that is not text")
}
