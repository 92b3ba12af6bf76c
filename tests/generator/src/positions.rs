//! A node's state depends on which of its children can run, so each mix is its own code path.

use crate::text::{ACTION, CONDITION, FINALLY, node};

const CONSTANTS: [&str; 3] = ["AlwaysSuccess", "AlwaysFailure", "AlwaysRunning"];

/// Nodes that take two children or three.
pub const CONTROLS: [&str; 18] = [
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
    "Control(Wild(99))",
];

const DECORATORS: [&str; 21] = [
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
    "Scope(enter = |_| enter(#), on_halted = |_| abort(@), exit = |_| exit(@))",
    "Decorator(Wild(99))",
    "Decorator(Wild(99), preempts = false)",
    "Afresh",
    "Repeat(while = |_| read(#))",
    "Repeat(3, every = 20ms)",
    "Retry(4, pause = 5ms..15ms)",
    "WakeEvery(15ms)",
];

pub fn with_leaves() -> Vec<String> {
    let mixes = mixes();
    let pairs = mixes.iter().filter(|children| children.len() == 2);
    let mut trees: Vec<_> = pairs.map(|children| node("Finally", children)).collect();
    for control in CONTROLS {
        trees.extend(mixes.iter().map(|children| node(control, children)));
    }
    for decorator in DECORATORS {
        // The parent, too, has to know whether this node can run.
        let tree = |&leaf| node("Sequence", &[CONDITION, &node(decorator, &[leaf])]);
        trees.extend([ACTION, CONDITION].iter().chain(&CONSTANTS).map(tree));
    }
    trees
}

pub fn with_wind_downs() -> Vec<String> {
    let nested = node("Finally", &[FINALLY, FINALLY]);
    let in_a_part =
        format!("SubTree(bt! {{ for Part {{ {FINALLY} }} }}, context = |w| &mut w.part)");
    let mixes: [&[&str]; 4] = [
        &[CONDITION, FINALLY],
        &[FINALLY, ACTION, FINALLY],
        &[ACTION, &nested, &in_a_part],
        &[CONDITION, FINALLY, FINALLY],
    ];
    let controls = CONTROLS.iter().flat_map(|head| mixes.map(|children| node(head, children)));
    let decorators = DECORATORS.iter().map(|head| node(head, &[FINALLY]));
    // Each is halted, and has its commands held back, by the node around it.
    let around = |tree: String| node("ReactiveFallback(halt_first)", &[CONDITION, &tree, FINALLY]);
    controls.chain(decorators).map(around).collect()
}

pub fn with_held_and_waits() -> Vec<String> {
    const HELD: [&str; 3] = [
        "Condition(Check(#), held = 40ms)",
        "Inverter { Probe(|_| probe(#), held = 40ms) }",
        "WaitUntil(|_| probe(#), held = 10ms)",
    ];
    const WAITS: [&str; 7] = [
        "Sleep(10ms)",
        "Inverter { Sleep(10ms) }",
        "Delay(10ms) { Action(Act(#)) }",
        "Repeat(2, every = 10ms) { Condition(Check(#), held = 25ms) }",
        "Retry(2, pause = 10ms) { Action(Act(#)) }",
        "Parallel(success = 1) { Sleep(10ms), Action(Act(#)) }",
        "SubTree(bt! { for Part { Sleep(10ms) } }, context = |w| &mut w.part)",
    ];
    const LOOPS: [&str; 2] = ["Repeat(forever)", "Repeat(forever, every = 25ms)"];
    let mut trees = Vec::new();
    for (control, wait) in CONTROLS.iter().chain(&["Finally"]).flat_map(|c| WAITS.map(|w| (c, w))) {
        // Each meets some of the leaves and loops, since all with all would build slowly.
        let [first, last] = [0, 1].map(|step| HELD[(trees.len() / 2 + step) % 3]);
        let around: &[&str] =
            if *control == "Finally" { &[first, wait] } else { &[first, wait, last] };
        for children in [around, &[wait, last]] {
            let run = node("ForceSuccess", &[&node(control, children)]);
            trees.push(node(LOOPS[trees.len() / 3 % 2], &[&run]));
        }
    }
    trees
}

/// A stop reaches the first node of the work otherwise than those below it.
pub fn with_suspension() -> Vec<String> {
    const LEAVES: [&str; 8] = [
        "Sleep(25ms)",
        "Sleep(|w| w.wait())",
        ACTION,
        CONDITION,
        "WaitUntil(|_| probe(#), held = 25ms)",
        "Async(|_| Job::new(#))",
        "SubTree(bt! { for World { Sleep(25ms) } })",
        FINALLY,
    ];
    let [sleep, ..] = LEAVES;
    let decorators = DECORATORS.iter().map(|head| node(head, &[sleep]));
    let controls = CONTROLS.iter().map(|head| node(head, &[sleep, ACTION]));
    let nodes = LEAVES.map(String::from).into_iter().chain(decorators).chain(controls);
    let suspend = |work: &str| node("Suspend(while = |w| w.mode == 1)", &[work, work]);
    let in_using = LEAVES.map(|leaf| node("Using", &[leaf, leaf, leaf]));
    nodes.chain(in_using).map(|work| suspend(&work.replace("Wild(99)", "Wild(#)"))).collect()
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
