//! Seeded trees that mix every node, with every way to give a count, a threshold or a duration.

use std::fmt::Write;

use fastrand::Rng;

use crate::additions::Addition;
use crate::crowds::{FILLERS, crowd};

/// Each of the first three is a `part` of the one before.
const CONTEXTS: [&str; 4] = ["World", "Part", "Core", "View<'_>"];
const CORE: usize = 2;
const VIEW: usize = 3;
/// The test defines these constants, with the values 0 to 5.
const NUMBERS: [&str; 6] = ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE"];

pub fn case(seed: u64, additions: &'static [Addition]) -> String {
    let mut dice = Rng::with_seed(seed);
    let (named, depth, action_percent) =
        (dice.bool(), dice.u8(2..=4), [25, 50, 75][pick(&mut dice, 3)]);
    let crowds = if seed % 10 == 9 && additions.is_empty() { 3 } else { 0 };
    let (next_number, futures, items) = Default::default();
    let mut writer =
        Writer { dice, additions, action_percent, crowds, next_number, futures, items };
    let depth = depth + u8::from(additions.contains(&Addition::Suspension));
    let resumable = additions.contains(&Addition::Snapshots);
    let (errors, named) = (Errors::Ignored, named || resumable);
    let (sees_local, futures, errors_cross) = (false, true, false);
    let root =
        Place { depth, context: 0, named, errors, sees_local, futures, errors_cross, resumable };
    let tree = writer.tree_to_tick(root);
    format!("case! {{ seed_{seed} [{}] {{ {tree} }} }}", writer.items)
}

/// `usize` would give other numbers on a 32-bit host.
fn pick(dice: &mut Rng, below: u8) -> usize {
    dice.u8(..below).into()
}

/// What becomes of an `Err` at a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Errors {
    /// Nothing above takes errors.
    Ignored,
    /// An `OnError` above, or the `else` of this `bt!`, takes it as this type.
    TakenAs(&'static str),
    /// The tree would not build, since it could not leave this `bt!` for the host that takes errors.
    Refused,
}

#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Place {
    /// Levels of inner nodes that may still follow.
    pub depth: u8,
    pub context: usize,
    pub named: bool,
    pub errors: Errors,
    /// Whether a `Let` lies above, in the same `bt!`.
    pub sees_local: bool,
    /// Whether a named tree may hold futures here.
    pub futures: bool,
    /// Whether a `context` lies between here and what takes the errors.
    pub errors_cross: bool,
    /// Whether a node here may be stopped, and later go on from its place.
    pub resumable: bool,
}

impl Place {
    /// A user's node holds its context, so no error from below it can reach a handler for another.
    fn allowing<'a>(self, head: &'a str, in_its_place: &'a str) -> &'a str {
        if self.errors_cross && head.contains("Wild(") { in_its_place } else { head }
    }
}

pub struct Writer {
    pub dice: Rng,
    pub additions: &'static [Addition],
    /// Trees with few actions have whole branches that can never run.
    action_percent: u8,
    /// How many more leaves may be so large that the tree outgrows a byte of state.
    crowds: u8,
    next_number: usize,
    /// How many futures `added_leaf` has written.
    pub futures: usize,
    items: String,
}

impl Writer {
    /// Leaves are numbered from left to right.
    pub fn number(&mut self) -> usize {
        self.next_number += 1;
        self.next_number - 1
    }

    pub fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[pick(&mut self.dice, choices.len().try_into().unwrap())]
    }

    /// An argument with its comma, one time in so many.
    pub fn sometimes(&mut self, one_in: u8, argument: &str) -> String {
        if self.dice.u8(..one_in) == 0 { format!(", {argument}") } else { String::new() }
    }

    fn maybe_timed(&mut self, one_in: u8, name: &str) -> String {
        let argument = format!("{name} = {}", self.duration());
        self.sometimes(one_in, &argument)
    }

    pub fn maybe_else(&mut self, place: Place, number: usize) -> String {
        match place.errors {
            Errors::TakenAs(error) => self.sometimes(2, &format!("else = {error}({number})")),
            _ => String::new(),
        }
    }

    /// An expression that makes a tree.
    pub fn tree(&mut self, place: Place) -> String {
        let (way_out, errors) = self.way_out(place);
        let context = format!("{}{way_out}", CONTEXTS[place.context]);
        let node = self.inner(Place { errors, sees_local: false, ..place });
        if !place.named {
            return format!("bt! {{ for {context} {{ {node} }} }}");
        }
        let name = format!("Named{}", self.number());
        let is_saved = self.additions.contains(&Addition::Snapshots);
        let derives = if is_saved { "#[derive(Clone, Serialize, Deserialize)]" } else { "" };
        write!(self.items, "bt! {{ {derives} const tree {name} for {context} {{ {node} }} }}")
            .unwrap();
        format!("{name}::new()")
    }

    pub fn child(&mut self, parent: Place) -> String {
        if parent.depth <= 1 || self.dice.u8(..100) < 35 {
            self.leaf(parent)
        } else {
            self.inner(Place { depth: parent.depth - 1, ..parent })
        }
    }

    pub fn leaf(&mut self, place: Place) -> String {
        if let Some(leaf) = self.added_leaf(place) {
            return leaf;
        }
        let number = self.number();
        let or_else = self.maybe_else(place, number);
        let held = self.maybe_timed(4, "held");
        let preempts = self.sometimes(6, "preempts = false");
        let fallible = if place.errors == Errors::Refused { "probe" } else { "read" };
        let reading = self.one_of(&["probe", fallible]);
        match (self.dice.u8(..100) < self.action_percent, self.dice.u8(..16)) {
            (true, 0) => "AlwaysRunning".into(),
            (true, 1 | 2) => format!("Sleep({})", self.duration()),
            (true, 3 | 4) if !place.named => format!("Async(|_| Job::new({number}){or_else})"),
            (true, 5) => format!("WaitUntil(|_| {reading}({number}){held}{or_else})"),
            (true, 6) => format!("Action(Nap::new({number}){preempts})"),
            (true, 7) => format!("Action(Heed({number}){preempts}{or_else})"),
            (true, 8..=12) if self.crowds > 0 => {
                self.crowds -= 1;
                let [first, last] = [number, self.number()].map(|n| format!("Action(Act({n}))"));
                crowd(&first, &last, self.one_of(&FILLERS), 30 + pick(&mut self.dice, 100))
            }
            (true, _) => format!("Action(Act({number}){preempts}{or_else})"),
            (false, 0) => "AlwaysSuccess".into(),
            (false, 1) => "AlwaysFailure".into(),
            (false, 2..=5) => format!("Probe(|_| {reading}({number}){held}{or_else})"),
            (false, _) => format!("Condition(Check({number}){held}{or_else})"),
        }
    }

    pub fn inner(&mut self, place: Place) -> String {
        if let Some(node) = self.added_inner(place) {
            return node;
        }
        match self.dice.u8(..26) {
            0..=2 => self.subtree(place),
            3 => self.switch(place),
            4..=7 => self.with_wind_down(place),
            8 => self.on_error(place),
            9..=15 => {
                let head = self.decorator(place);
                format!("{} {{ {} }}", place.allowing(&head, "Inverter"), self.child(place))
            }
            _ => {
                let (head, width) = self.control();
                let children: Vec<_> = (0..width).map(|_| self.child(place)).collect();
                format!("{} {{ {} }}", place.allowing(&head, "Parallel"), children.join(", "))
            }
        }
    }

    pub fn on_error(&mut self, place: Place) -> String {
        let head = format!("OnError(|_, fault: Fault| caught({}, fault))", self.number());
        let below = Place { errors: Errors::TakenAs("Fault"), errors_cross: false, ..place };
        format!("{head} {{ {} }}", self.inner(below))
    }

    pub fn subtree(&mut self, place: Place) -> String {
        let named = place.named || self.dice.bool();
        match self.dice.u8(..5) {
            0 | 1 if place.context < CORE => {
                let errors_cross = place.errors != Errors::Ignored;
                let inner = Place { context: place.context + 1, named, errors_cross, ..place };
                let tree = self.embedded(place, inner);
                format!("SubTree({tree}, context = |w| &mut w.part)")
            }
            2 => {
                // Neither an error nor the store of a future can pass a view.
                let is_heard = place.errors != Errors::Ignored;
                let errors = if is_heard { Errors::Refused } else { Errors::Ignored };
                let inner = Place { context: VIEW, named: true, errors, futures: false, ..place };
                let tree = self.embedded(place, inner);
                let view = "|w| View { millis: w.millis, mode: w.mode, part: &w.mode }";
                format!("SubTree({tree}, view = {view})")
            }
            _ => format!("SubTree({})", self.embedded(place, Place { named, ..place })),
        }
    }

    fn switch(&mut self, place: Place) -> String {
        let patterns = ["0", "1 | 3", "2"][..=pick(&mut self.dice, 3)].iter().chain(&["_"]);
        let arms: Vec<_> =
            patterns.map(|case| format!("{case} => {}", self.child(place))).collect();
        format!("Switch(|w| w.mode) {{ {} }}", arms.join(", "))
    }

    fn control(&mut self) -> (String, u8) {
        let width = [2, 2, 2, 3, 3, 3, 4, 5][pick(&mut self.dice, 8)];
        let head = match self.dice.u8(..20) {
            0..=2 => return (self.one_of(&["IfThenElse", "WhileDoElse"]).into(), width.min(3)),
            3 | 4 => format!("Control({})", self.wild()),
            5 => format!(
                "Parallel({} = {})",
                self.one_of(&["success", "failure"]),
                self.up_to(width)
            ),
            6 => format!(
                "Parallel(success = {}, failure = {})",
                self.up_to(width),
                self.up_to(width)
            ),
            7 => format!("ParallelAll(failure = {})", self.up_to(width)),
            8..=11 => {
                format!("{}(halt_first)", self.one_of(&["ReactiveSequence", "ReactiveFallback"]))
            }
            _ => self
                .one_of(&[
                    "Sequence",
                    "Fallback",
                    "ReactiveSequence",
                    "ReactiveFallback",
                    "ReactiveSequence",
                    "ReactiveFallback",
                    "SequenceWithMemory",
                    "AsyncSequence",
                    "AsyncFallback",
                    "Parallel",
                    "ParallelAll",
                    "TryCatch",
                ])
                .into(),
        };
        (head, width)
    }

    fn wild(&mut self) -> String {
        format!("Wild({}){}", self.number(), self.sometimes(3, "preempts = false"))
    }

    fn decorator(&mut self, place: Place) -> String {
        let (number, may_fail) = (self.number(), place.errors != Errors::Refused);
        match self.dice.u8(..20) {
            0..=2 => {
                let asks = self.sometimes(3, &format!("while = |_| read({number})"));
                let asks = if may_fail { &asks } else { "" };
                format!("Repeat({}{asks}{})", self.count(), self.maybe_timed(2, "every"))
            }
            3..=5 => format!("Retry({}{})", self.count(), self.pause()),
            6..=8 => format!("Timeout({}{})", self.duration(), self.maybe_else(place, number)),
            9 | 10 => format!("{}({})", self.one_of(&["Delay", "WakeEvery"]), self.duration()),
            11 | 12 => format!("Decorator({})", self.wild()),
            13..=15 if !may_fail => format!("Scope(exit = |_| exit({number}))"),
            13..=15 => self
                .one_of(&[
                    "Scope(enter = |_| enter(#), exit = |_| exit(#))",
                    "Scope(enter = |_| enter(#), on_halted = |_| abort(#), exit = |_| exit(#))",
                    "Scope(enter = |_| enter(#))",
                    "Scope(exit = |_| exit(#))",
                    "Scope(on_halted = |_| abort(#))",
                ])
                .replace('#', &number.to_string()),
            _ => self
                .one_of(&[
                    "Inverter",
                    "ForceSuccess",
                    "ForceFailure",
                    "RunOnce",
                    "Afresh",
                    "KeepRunningUntilFailure",
                ])
                .into(),
        }
    }

    fn pause(&mut self) -> String {
        let pause = match self.dice.u8(..4) {
            0 => return String::new(),
            1 => self.one_of(&["5ms..25ms", "PAUSE..40ms"]),
            _ => self.duration(),
        };
        format!(", pause = {pause}{}", self.sometimes(3, "jitter = |w| w.jitter()"))
    }

    /// A threshold, as a literal or a constant.
    fn up_to(&mut self, width: u8) -> String {
        let threshold = 1 + pick(&mut self.dice, width);
        if self.dice.bool() { threshold.to_string() } else { NUMBERS[threshold].into() }
    }

    fn count(&mut self) -> &'static str {
        self.one_of(&["1", "2", "3", "forever", "ZERO", "ONE", "TWO", "|w| w.mode"])
    }

    fn duration(&mut self) -> &'static str {
        self.one_of(&["10ms", "25ms", "40ms", "PAUSE", "|w| w.wait()"])
    }
}
