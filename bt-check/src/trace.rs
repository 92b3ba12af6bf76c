//! Puts a counterexample into words.

use std::fmt;

use bt_core::__private::Call as Callback;
use bt_core::{Event, NodeId, Status};

use crate::machine::{Call, State};
use crate::plan::{Ending, Plan, Role, Sort, When};
use crate::script::{Code, Entry};
use crate::stepper::{Flaw, Step, Stepper};
use crate::{Error, ErrorKind};

/// One step in words.
#[derive(PartialEq)]
pub(crate) struct Told {
    heading: String,
    details: Vec<String>,
}

impl Told {
    /// The step that `stepper` has just taken.
    pub(crate) fn of(step: Step, stepper: &Stepper<'_>) -> Self {
        let (plan, log) = (stepper.plan, &*stepper.script.log);
        let heading = match (step, log.last()) {
            (Step::Event(event), _) => format!("event {:?}", plan.request.events[event]),
            (Step::Restart { event, cuts_save_off }, _) => {
                let note = if cuts_save_off { ", which cuts that save off" } else { "" };
                format!("restart {:?}{note}", plan.request.events[event])
            }
            (Step::Call(Call::Halt), _) => "halt".into(),
            (Step::Call(Call::Cancel), _) => "cancel".into(),
            (_, Some(Entry::Event(node, Event::Returned(status)))) if node.index() == 0 => {
                format!("tick, which gives {status:?}")
            }
            (Step::Call(Call::Tick), _) => "tick".into(),
        };
        let mut details = details(plan, log);
        details.extend(stepper.has_saved.then(|| "a snapshot is saved".into()));
        Self { heading, details }
    }
}

/// A line for each timer that ends, each `enter`, `exit` and handler, and each leaf that starts,
/// finishes or is halted.
fn details(plan: &Plan, log: &[Entry]) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut starting, mut ending) = (None, None);
    // A handler is called before the event of the node that fails, but reads better after it.
    let mut handlers = Vec::new();
    for &entry in log {
        match entry {
            Entry::TimerEnded(node) => {
                lines.push(format!("the timer of {} ends", plan.timer_name(node)));
            }
            Entry::Called(_, Callback::OnHalted) => {}
            Entry::Called(node, callback) => {
                let list = if callback == Callback::Handler { &mut handlers } else { &mut lines };
                let name = code_name(plan, Code { node, callback: Some(callback) });
                list.push(format!("{name} runs"));
            }
            Entry::Ending(index) => ending = Some(&plan.request.endings[index]),
            Entry::Event(leaf, Event::Started) if plan.is_leaf(leaf) => starting = Some(leaf),
            Entry::Event(node, event) => {
                if plan.is_leaf(node) {
                    let has_just_started = starting.take() == Some(node);
                    lines.extend(leaf_line(plan, node, event, has_just_started, ending.take()));
                }
                lines.append(&mut handlers);
            }
        }
    }
    // After a panic the leaf gives no status.
    lines.extend(starting.map(|leaf| format!("{} starts", plan.name(leaf))));
    lines.append(&mut handlers);
    lines
}

fn leaf_line(
    plan: &Plan,
    leaf: NodeId,
    event: Event,
    has_just_started: bool,
    ending: Option<&Ending>,
) -> Option<String> {
    let deed = match (event, has_just_started) {
        (Event::Returned(Status::Running), true) => "starts",
        (Event::Returned(Status::Success), true) => "starts and succeeds",
        (Event::Returned(Status::Failure), true) => "starts and fails",
        (Event::Returned(Status::Running), false) if ending.is_some() => "goes on",
        (Event::Returned(Status::Success), false) => "succeeds",
        (Event::Returned(Status::Failure), false) => "fails",
        (Event::Halted, _) => "is halted",
        _ => return None,
    };
    let note = match (ending, plan.parts[leaf.index()].role) {
        (Some(Ending { name, .. }), _) if event == Event::Halted => {
            format!(" (after the work of outcome {name:?})")
        }
        (Some(Ending { name, sort: Sort::Outcome, .. }), _) => format!(" (outcome {name:?})"),
        (Some(Ending { name, sort: Sort::Error, .. }), _) => format!(" (error {name:?})"),
        (None, Role::StandIn(_)) => " (any_result)".into(),
        (None, _) => String::new(),
    };
    Some(format!("{} {deed}{note}", plan.name(leaf)))
}

fn code_name(plan: &Plan, Code { node, callback }: Code) -> String {
    let name = plan.name(node);
    match callback {
        None | Some(Callback::OnHalted) => name,
        Some(Callback::Enter) => format!("the `enter` of {name}"),
        Some(Callback::Exit) => format!("the `exit` of {name}"),
        Some(Callback::Handler) => format!("the handler of {name}"),
    }
}

/// Steps, each with how often it comes in a row.
#[derive(Default)]
pub(crate) struct Trace(Vec<(Told, usize)>);

impl Trace {
    pub(crate) fn push(&mut self, step: Told) {
        match self.0.last_mut() {
            Some((last, times)) if *last == step => *times += 1,
            _ => self.0.push((step, 1)),
        }
    }

    fn steps(&self) -> usize {
        self.0.iter().map(|(_, times)| times).sum()
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut number = 1;
        for (Told { heading, details }, times) in &self.0 {
            match times {
                1 => writeln!(out, "{number:3}. {heading}")?,
                _ => writeln!(out, "{number:3}. {heading} ({times} times)")?,
            }
            for line in details {
                writeln!(out, "       {line}")?;
            }
            number += times;
        }
        if self.0.is_empty() { Ok(()) } else { writeln!(out) }
    }
}

/// The error for a trace that ends in `state`.
pub(crate) fn counterexample(
    stepper: &mut Stepper<'_>,
    trace: &Trace,
    state: State,
    flaw: &Flaw,
) -> Error {
    let (plan, steps) = (stepper.plan, trace.steps());
    let when = match steps {
        0 => "from the start".into(),
        1 => "after this step".into(),
        _ => format!("after these {steps} steps"),
    };
    let (mut kind, mut moment) = (ErrorKind::Violation, "");
    let headline = match flaw {
        Flaw::Property(index) => {
            let property = &plan.request.properties[*index];
            let name = &property.name;
            match property.when {
                When::AfterTick => format!("always({name:?}) does not hold {when}"),
                When::AfterHalt => format!("after_halt({name:?}) does not hold {when}"),
                When::AfterCancel => format!("after_cancel({name:?}) does not hold {when}"),
                When::WithinReach => {
                    format!("can_always_reach({name:?}) does not hold. Nothing leads there {when}")
                }
            }
        }
        Flaw::EndlessWindDown(index) => {
            kind = ErrorKind::Uncovered;
            format!(
                "after_cancel({:?}) cannot be judged. Add an event that ends the wind-down, or \
                 give it a `Timeout`. Nothing ends it {when}",
                plan.request.properties[*index].name
            )
        }
        Flaw::Exclusion(index) => {
            let [first, second] = &plan.request.exclusions[*index];
            format!("never_together({first:?}, {second:?}) does not hold. Both run {when}")
        }
        Flaw::Panic { message, culprit } => {
            (kind, moment) = (ErrorKind::Panic, " before the panic's step");
            let culprit =
                culprit.map_or("the code under test".into(), |code| code_name(plan, code));
            format!("{culprit} panics with {message:?} {when}")
        }
    };
    let leaves = stepper.running(state).iter().filter(|&&node| plan.is_leaf(node));
    let leaves: Vec<_> = leaves.map(|&leaf| plan.name(leaf)).collect();
    let running = if leaves.is_empty() { "none".into() } else { leaves.join(", ") };
    let context = stepper.machine.contexts().describe(state.context);
    let message = format!(
        "{headline}:\n\n{trace}running leaves{moment}: {running}\ncontext{moment}: {context}"
    );
    Error::new(kind, message).after(steps)
}
