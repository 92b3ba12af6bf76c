//! Records the calls that leaves get, and tells them what to answer.
//!
//! It belongs to the test's thread, because `on_reset` and `drop` have no context.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::iter::repeat_with;

use bt_core::{Event, IntoStatus, Status, Value};
use fastrand::Rng;

/// One word of a step, such as `start3R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: &'static str,
    pub node: usize,
    pub answer: Option<Status>,
}

impl Call {
    /// Whether an observer wrote it. Then `node` is a `NodeId`, and not the number of a leaf.
    pub fn is_event(self) -> bool {
        self.name.ends_with('#')
    }
}

impl fmt::Display for Call {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}{}", self.name, self.node, self.answer.map_or("", letter))
    }
}

enum Answers {
    Scripted { step: String, remaining: VecDeque<Status> },
    Random { dice: Rng, weighted: &'static [Status] },
    Steady { inputs: Inputs, flags: Vec<usize>, changes: u64, weighted: &'static [Status] },
}

/// The world outside a tree. Each node reads one of these.
pub type Inputs = [u64; 5];

impl Answers {
    fn with_dice<T>(&mut self, salt: u64, node: usize, throw: impl FnOnce(&mut Rng) -> T) -> T {
        match self {
            Self::Scripted { step, .. } => panic!("`{step}` has no dice"),
            Self::Random { dice, .. } => throw(dice),
            Self::Steady { inputs, .. } => {
                let input = inputs[node % inputs.len()];
                throw(&mut Rng::with_seed(input ^ ((node as u64) << 32) ^ salt))
            }
        }
    }
}

thread_local! {
    static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) };
    static ANSWERS: RefCell<Answers> = const {
        RefCell::new(Answers::Scripted { step: String::new(), remaining: VecDeque::new() })
    };
}

pub fn letter(status: Status) -> &'static str {
    match status {
        Status::Success => "S",
        Status::Failure => "F",
        Status::Running => "R",
    }
}

/// Answers with the last letters of the `calls` of this step.
pub fn follow(step: &str, calls: &str) {
    let answer = |call: &str| {
        let statuses = [Status::Success, Status::Failure, Status::Running];
        statuses.into_iter().find(|&status| call.ends_with(letter(status)))
    };
    let calls = calls.split_whitespace().filter(|call| !call.contains(['=', '#']));
    ANSWERS.set(Answers::Scripted {
        step: step.into(),
        remaining: calls.filter_map(answer).collect(),
    });
    CALLS.take();
}

/// Answers with seeded picks from `weighted`.
pub fn improvise(seed: u64, weighted: &'static [Status]) {
    ANSWERS.set(Answers::Random { dice: Rng::with_seed(seed), weighted });
    CALLS.take();
}

/// Answers by the inputs, so that asking again gives the same answer until those change.
///
/// Every third guard also reads what actions write when they begin running, end or are halted.
pub fn hold_steady(inputs: Inputs, weighted: &'static [Status]) {
    ANSWERS.set(Answers::Steady { inputs, flags: Vec::new(), changes: 0, weighted });
    CALLS.take();
}

pub fn set_inputs(new: Inputs) {
    ANSWERS.with_borrow_mut(|answers| match answers {
        Answers::Steady { inputs, .. } => *inputs = new,
        _ => panic!("only steady answers have inputs"),
    });
}

/// Raises the flags of these nodes, and lowers all others.
pub fn set_flags(raised: Vec<usize>) {
    ANSWERS.with_borrow_mut(|answers| match answers {
        Answers::Steady { flags, .. } => *flags = raised,
        _ => panic!("only steady answers have flags"),
    });
}

pub fn is_steady() -> bool {
    ANSWERS.with_borrow(|answers| matches!(answers, Answers::Steady { .. }))
}

/// Dice for one tick of a node.
pub fn dice_for(node: usize) -> Rng {
    ANSWERS.with_borrow_mut(|answers| answers.with_dice(u64::MAX, node, Rng::fork))
}

/// Records a call that needs an answer, and gives one that `allowed` accepts.
pub fn ask(name: &'static str, node: usize, allowed: fn(Status) -> bool) -> Status {
    let answer = ANSWERS.with_borrow_mut(|answers| {
        let (salt, weighted) = match *answers {
            Answers::Scripted { ref step, ref mut remaining } => {
                return remaining.pop_front().unwrap_or_else(|| {
                    panic!("`{step}` has no answer for {name}{node}, after `{}`", words(&take()))
                });
            }
            Answers::Steady { ref mut flags, .. } if name == "take" => {
                let was_raised = flags.contains(&node);
                flags.retain(|&flag| flag != node);
                return was_raised.into_status();
            }
            Answers::Steady { changes, weighted, .. } if name == "check" && node % 3 == 0 => {
                (changes / 2, weighted)
            }
            Answers::Steady { weighted, .. } | Answers::Random { weighted, .. } => (0, weighted),
        };
        answers.with_dice(salt, node, |dice| {
            let mut picks = repeat_with(|| weighted[usize::from(dice.u8(..)) % weighted.len()]);
            picks.find(|&answer| allowed(answer)).unwrap()
        })
    });
    record(name, node, Some(answer));
    answer
}

pub fn record(name: &'static str, node: usize, answer: Option<Status>) {
    let goes_on = answer == Some(Status::Running);
    if matches!((name, goes_on), ("start" | "again", true) | ("run" | "halted", false)) {
        ANSWERS.with_borrow_mut(|answers| {
            if let Answers::Steady { changes, .. } = answers {
                *changes += 1;
            }
        });
    }
    CALLS.with_borrow_mut(|calls| calls.push(Call { name, node, answer }));
}

pub fn record_event(node: usize, event: Event) {
    match event {
        Event::Started => record("Started#", node, None),
        Event::Returned(status) => record("Returned#", node, Some(status)),
        Event::Halting => record("Halting#", node, None),
        Event::Halted => record("Halted#", node, None),
        Event::Suspended => record("Suspended#", node, None),
        Event::Resumed => record("Resumed#", node, None),
        _ => panic!("the journal has no word for {event:?}"),
    }
}

pub fn record_value(node: usize, index: usize, value: Value<'_>) {
    let (sort, size) = match value {
        Value::Unsigned(number) => ("Unsigned#", number),
        Value::Signed(number @ 0..) => ("Plus#", number.unsigned_abs()),
        Value::Signed(number) => ("Minus#", number.unsigned_abs()),
        _ => panic!("the journal has no word for {value}"),
    };
    record("Value#", node, None);
    record("Index#", index, None);
    record(sort, size.try_into().unwrap(), None);
}

/// The calls since the step began.
pub fn take() -> Vec<Call> {
    CALLS.take()
}

pub fn words(calls: &[Call]) -> String {
    calls.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
