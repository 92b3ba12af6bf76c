//! Records the calls that leaves get, and tells them what to answer.
//!
//! It belongs to the test's thread, because `on_reset` and `drop` have no context.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;

use bt_core::Status;
use fastrand::Rng;

/// One word of a step, such as `start3R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: &'static str,
    pub node: usize,
    pub answer: Option<Status>,
}

impl fmt::Display for Call {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}{}", self.name, self.node, self.answer.map_or("", letter))
    }
}

enum Answers {
    Scripted { step: String, remaining: VecDeque<Status> },
    Random { dice: Rng, weighted: &'static [Status] },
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
    let calls = calls.split_whitespace().filter(|call| !call.starts_with('='));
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

/// A seeded number below `sides`.
pub fn roll(sides: usize) -> usize {
    ANSWERS.with_borrow_mut(|answers| match answers {
        // `usize` would give other numbers on a 32-bit host.
        Answers::Random { dice, .. } => dice.u32(..u32::try_from(sides).unwrap()) as usize,
        Answers::Scripted { step, .. } => panic!("`{step}` has no dice"),
    })
}

/// Records a call that needs an answer, and gives one that `allowed` accepts.
pub fn ask(name: &'static str, node: usize, allowed: fn(Status) -> bool) -> Status {
    let answer = ANSWERS.with_borrow_mut(|answers| match answers {
        Answers::Scripted { step, remaining } => remaining.pop_front().unwrap_or_else(|| {
            panic!("`{step}` has no answer for {name}{node}, after `{}`", words(&take()))
        }),
        Answers::Random { dice, weighted } => loop {
            let answer = weighted[usize::from(dice.u8(..)) % weighted.len()];
            if allowed(answer) {
                break answer;
            }
        },
    });
    record(name, node, Some(answer));
    answer
}

pub fn record(name: &'static str, node: usize, answer: Option<Status>) {
    CALLS.with_borrow_mut(|calls| calls.push(Call { name, node, answer }));
}

/// The calls since the step began.
pub fn take() -> Vec<Call> {
    CALLS.take()
}

pub fn words(calls: &[Call]) -> String {
    calls.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
