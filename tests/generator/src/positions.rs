//! A node's state depends on which of its children can run, so each mix is its own code path.

use std::fmt::Write;

/// `#` stands for the leaf's number.
const ACTION: &str = "Action(Act(#))";
const CONDITION: &str = "Condition(Check(#))";
const CONSTANTS: [&str; 3] = ["AlwaysSuccess", "AlwaysFailure", "AlwaysRunning"];

/// Nodes that take two children or three.
const CONTROLS: [&str; 18] = [
    "Sequence",
    "Fallback",
    "ReactiveSequence",
    "ReactiveFallback",
    "ReactiveSequence(halt_first)",
    "ReactiveFallback(halt_first)",
    "SequenceWithMemory",
    "AsyncSequence",
    "AsyncFallback",
    "Parallel",
    "Parallel(success = 1)",
    "Parallel(success = 2, failure = 2)",
    "ParallelAll",
    "IfThenElse",
    "WhileDoElse",
    "TryCatch",
    "Switch(|w| w.mode)",
    "Control(Wild(9))",
];

const DECORATORS: [&str; 15] = [
    "Inverter",
    "ForceSuccess",
    "ForceFailure",
    "Repeat(1)",
    "Repeat(2)",
    "Repeat(forever)",
    "Retry(1)",
    "Retry(2)",
    "Retry(|w| w.mode)",
    "Timeout(20ms)",
    "Delay(20ms)",
    "RunOnce",
    "KeepRunningUntilFailure",
    "Scope(enter = |_| enter(9), exit = |_| exit(9))",
    "Decorator(Wild(9))",
];

pub fn cases() -> String {
    let mut cases = String::new();
    for (index, control) in CONTROLS.iter().enumerate() {
        for (mix, children) in mixes().iter().enumerate() {
            write_case(&mut cases, &format!("control_{index}_mix_{mix}"), &node(control, children));
        }
    }
    for (index, decorator) in DECORATORS.iter().enumerate() {
        for (mix, &leaf) in [ACTION, CONDITION].iter().chain(&CONSTANTS).enumerate() {
            // The parent, too, has to know whether this node can run.
            let tree = node("Sequence", &[CONDITION, &node(decorator, &[leaf])]);
            write_case(&mut cases, &format!("decorator_{index}_mix_{mix}"), &tree);
        }
    }
    cases
}

/// Trees with just about as many places to rest at as a byte can number.
pub fn crowded_cases() -> String {
    let mut cases = String::new();
    for places in 252..=256 {
        let decorators = ["Timeout(40ms)", "Delay(5ms)", "Retry(2)"];
        let controls = ["ReactiveFallback(halt_first)", "Switch(|w| w.mode)", "TryCatch"];
        let alone = decorators.map(|head| node(head, &[&crowd(0, places)]));
        let paired = controls.map(|head| node(head, &[&crowd(0, 200), &crowd(2, places - 200)]));
        for (index, tree) in alone.iter().chain(&paired).enumerate() {
            write_case(&mut cases, &format!("node_{index}_over_{places}"), tree);
        }
    }
    cases
}

/// A node with so many `places`. Ticks reach the first and the last, the actions from `number` on.
pub fn crowd(number: usize, places: usize) -> String {
    let filler = vec!["AlwaysRunning"; places - 2].join(", ");
    let unreached = format!("Sequence {{ AlwaysFailure, {filler} }}");
    format!("Fallback {{ Action(Act({number})), {unreached}, Action(Act({})) }}", number + 1)
}

/// Every mix of actions and conditions, and every constant in every place.
fn mixes() -> Vec<Vec<&'static str>> {
    let mut mixes = Vec::new();
    for width in [2, 3] {
        let leaf = |bits: usize, place: usize| [ACTION, CONDITION][bits >> place & 1];
        let mix = |bits| (0..width).map(|place| leaf(bits, place)).collect::<Vec<_>>();
        mixes.extend((0..1 << width).map(mix));
    }
    for constant in CONSTANTS {
        for (place, others) in (0..3).flat_map(|place| [(place, ACTION), (place, CONDITION)]) {
            let mut mix = vec![others; 3];
            mix[place] = constant;
            mixes.push(mix);
        }
    }
    mixes
}

/// Writes a node around its children. The arms of a `Switch` are 0, 1, … and `_`.
fn node(head: &str, children: &[&str]) -> String {
    let child = |(index, child): (usize, &&str)| {
        let child = child.replace('#', &index.to_string());
        match (head.starts_with("Switch"), index + 1 == children.len()) {
            (false, _) => child,
            (true, false) => format!("{index} => {child}"),
            (true, true) => format!("_ => {child}"),
        }
    };
    let children: Vec<_> = children.iter().enumerate().map(child).collect();
    format!("{head} {{ {} }}", children.join(", "))
}

fn write_case(cases: &mut String, name: &str, tree: &str) {
    write!(cases, "case! {{ {name} [] {{ bt! {{ for World {{ {tree} }} }} }} }}").unwrap();
}
