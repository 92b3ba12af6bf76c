//! Seeded trees that mix every node, with every way to give a count, a threshold or a duration.

use std::fmt::Write;

use fastrand::Rng;

use crate::positions::crowd;

/// Each is a `part` of the one before.
const CONTEXTS: [&str; 3] = ["World", "Part", "Core"];
/// The test defines these constants, with the values 0 to 5.
const NUMBERS: [&str; 6] = ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE"];

pub fn case(seed: u64) -> String {
    let mut dice = Rng::with_seed(seed);
    let (named, depth, action_percent) =
        (dice.bool(), dice.u8(2..=4), [25, 50, 75][pick(&mut dice, 3)]);
    let crowds = if seed % 10 == 0 { 4 } else { 0 };
    let mut writer = Writer { dice, action_percent, crowds, next_number: 0, items: String::new() };
    let tree = writer.tree(Place { depth, context: 0, named });
    format!("case! {{ seed_{seed} [{}] {{ {tree} }} }}", writer.items)
}

/// `usize` would give other numbers on a 32-bit host.
fn pick(dice: &mut Rng, below: u8) -> usize {
    dice.u8(..below).into()
}

#[derive(Clone, Copy)]
struct Place {
    /// Levels of inner nodes that may still follow.
    depth: u8,
    context: usize,
    named: bool,
}

struct Writer {
    dice: Rng,
    /// Trees with few actions have whole branches that can never run.
    action_percent: u8,
    /// How many more leaves may be so large that the tree outgrows a byte of state.
    crowds: u8,
    next_number: usize,
    items: String,
}

impl Writer {
    /// Leaves are numbered from left to right.
    fn number(&mut self) -> usize {
        self.next_number += 1;
        self.next_number - 1
    }

    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[pick(&mut self.dice, choices.len().try_into().unwrap())]
    }

    /// An expression that makes a tree.
    fn tree(&mut self, place: Place) -> String {
        let (context, node) = (CONTEXTS[place.context], self.inner(place));
        if !place.named {
            return format!("bt! {{ for {context} {{ {node} }} }}");
        }
        let name = format!("Named{}", self.number());
        write!(self.items, "bt! {{ const tree {name} for {context} {{ {node} }} }}").unwrap();
        format!("{name}::new()")
    }

    fn child(&mut self, parent: Place) -> String {
        if parent.depth <= 1 || self.dice.u8(..100) < 35 {
            self.leaf(parent)
        } else {
            self.inner(Place { depth: parent.depth - 1, ..parent })
        }
    }

    fn leaf(&mut self, place: Place) -> String {
        let number = self.number();
        match (self.dice.u8(..100) < self.action_percent, self.dice.u8(..12)) {
            (true, 0) => "AlwaysRunning".into(),
            (true, 1) => format!("Sleep({})", self.duration()),
            (true, 2 | 3) if !place.named => format!("Async(|_| Job::new({number}))"),
            (true, 4..=7) if self.crowds > 0 => {
                self.crowds -= 1;
                self.number();
                crowd(number, 60 + pick(&mut self.dice, 100))
            }
            (true, _) => format!("Action(Act({number}))"),
            (false, 0) => "AlwaysSuccess".into(),
            (false, 1) => "AlwaysFailure".into(),
            (false, 2 | 3) => format!("Probe(|_| probe({number}))"),
            (false, _) => format!("Condition(Check({number}))"),
        }
    }

    fn inner(&mut self, place: Place) -> String {
        match self.dice.u8(..20) {
            0 | 1 => self.subtree(place),
            2 => self.switch(place),
            3..=9 => format!("{} {{ {} }}", self.decorator(), self.child(place)),
            _ => {
                let (head, width) = self.control();
                let children: Vec<_> = (0..width).map(|_| self.child(place)).collect();
                format!("{head} {{ {} }}", children.join(", "))
            }
        }
    }

    fn subtree(&mut self, place: Place) -> String {
        let named = place.named || self.dice.bool();
        if place.context + 1 < CONTEXTS.len() && self.dice.bool() {
            let tree = self.tree(Place { context: place.context + 1, named, ..place });
            format!("SubTree({tree}, context = |w| &mut w.part)")
        } else {
            format!("SubTree({})", self.tree(Place { named, ..place }))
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
        let head = match self.dice.u8(..18) {
            0..=2 => return (self.one_of(&["IfThenElse", "WhileDoElse"]).into(), width.min(3)),
            3 | 4 => format!("Control(Wild({}))", self.number()),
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
            8..=10 => {
                format!("{}(halt_first)", self.one_of(&["ReactiveSequence", "ReactiveFallback"]))
            }
            _ => self
                .one_of(&[
                    "Sequence",
                    "Fallback",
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

    fn decorator(&mut self) -> String {
        match self.dice.u8(..14) {
            0..=3 => format!("{}({})", self.one_of(&["Repeat", "Retry"]), self.count()),
            4..=6 => format!("{}({})", self.one_of(&["Timeout", "Delay"]), self.duration()),
            7 => format!("Decorator(Wild({}))", self.number()),
            8 | 9 => self
                .one_of(&[
                    "Scope(enter = |_| enter(#), exit = |_| exit(#))",
                    "Scope(enter = |_| enter(#), exit = |_| exit(#))",
                    "Scope(enter = |_| enter(#))",
                    "Scope(exit = |_| exit(#))",
                ])
                .replace('#', &self.number().to_string()),
            _ => self
                .one_of(&[
                    "Inverter",
                    "ForceSuccess",
                    "ForceFailure",
                    "RunOnce",
                    "KeepRunningUntilFailure",
                ])
                .into(),
        }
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
