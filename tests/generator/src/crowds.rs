//! Trees at the sizes where the way a tree is stored or compiled changes.

use crate::text::{ACTION, CONDITION, FINALLY, node};

/// An action has more places to rest at than a constant, since it can be held back.
pub const FILLERS: [&str; 2] = ["Action(Filler)", "AlwaysRunning"];

/// A node with so many leaves that can run. Ticks reach only `first` and `last`.
pub fn crowd(first: &str, last: &str, filler: &str, leaves: usize) -> String {
    let filler = vec![filler; leaves - 2].join(", ");
    format!("Fallback {{ {first}, Sequence {{ AlwaysFailure, {filler} }}, {last} }}")
}

/// Around 96 nodes a tree is cut into functions. Around 125 actions, or twice as many places, a
/// byte no longer says where it runs.
pub fn crowded() -> Vec<String> {
    const DECORATORS: [&str; 4] =
        ["Timeout(40ms)", "Delay(5ms)", "Retry(2, pause = 10ms)", "Decorator(Wild(999))"];
    const CONTROLS: [&str; 7] = [
        "ReactiveFallback(halt_first)",
        "Switch(|w| w.mode)",
        "Finally",
        "ReactiveSequence",
        "TryCatch",
        "Parallel(success = 1)",
        "Control(Wild(999))",
    ];
    let with_actions = (83..=95).step_by(2).chain(117..=129).map(|leaves| (FILLERS[0], leaves));
    let with_constants = (243..=253).step_by(2).map(|leaves| (FILLERS[1], leaves));
    let mut trees = Vec::new();
    // Each size meets other parents than its neighbours, since all with all would build slowly.
    for (turn, (filler, leaves)) in with_actions.chain(with_constants).enumerate() {
        let last = [ACTION, FINALLY][turn % 2];
        let (most, rest) =
            (crowd(ACTION, ACTION, filler, leaves - 20), crowd(ACTION, last, filler, 20));
        trees.push(node(CONTROLS[0], &[&most, &rest]));
        trees.push(node(CONTROLS[1 + turn % 6], &[&rest, &most]));
        trees.push(node(DECORATORS[turn / 2 % 4], &[&crowd(ACTION, last, filler, leaves)]));
    }
    trees
}

/// Leaves of a wide `Parallel` or `Control` share bytes, four to each. Other children lie between.
pub fn wide() -> Vec<String> {
    const HEADS: [&str; 4] = [
        "Control(Wild(999), preempts = false)",
        "ParallelAll(failure = 3)",
        "Parallel(success = 4, failure = 4)",
        "Control(Wild(999))",
    ];
    // These find their child in a table, in which a condition has no place.
    const IN_TURN: [&str; 6] = [
        "Sequence",
        "Fallback",
        "SequenceWithMemory",
        "AsyncSequence",
        "TryCatch",
        "Switch(|w| w.mode)",
    ];
    let others = [
        FINALLY,
        CONDITION,
        "Sleep(10ms)",
        "Async(|_| Job::new(#))",
        "Timeout(25ms) { Action(Act(#)) }",
    ];
    let mut trees = Vec::new();
    for (turn, width) in [9, 4, 5, 7, 8, 12, 13, 16, 17, 32, 33].into_iter().enumerate() {
        let mix = |place: usize| if place % 3 == 2 { others[(turn + place) % 5] } else { ACTION };
        let (mixed, leaves) = ((0..width).map(mix).collect::<Vec<_>>(), vec![ACTION; width]);
        // Here its children can be held back.
        let preempting = |head: usize, children| {
            node("ReactiveFallback(halt_first)", &[&node(HEADS[head % 4], children), FINALLY])
        };
        trees.extend([preempting(turn, &mixed), preempting(turn + 1, &leaves)]);
        trees.push(node(HEADS[(turn + 2) % 4], &mixed));
    }
    for (turn, (head, width)) in IN_TURN.into_iter().zip([17, 24, 13, 16, 18, 13]).enumerate() {
        // Most children cannot end the run, so that ticks get far.
        let going_on = if head == "Fallback" { "ForceFailure" } else { "ForceSuccess" };
        let mix = |place: usize| match place % 3 {
            0 => node(going_on, &[ACTION]),
            1 => node(going_on, &[others[(turn + place) % 5]]),
            _ => (if place % 8 == 0 { ACTION } else { CONDITION }).to_owned(),
        };
        let mixed: Vec<_> = (0..width).map(mix).collect();
        trees.push(node(head, &mixed.iter().map(String::as_str).collect::<Vec<_>>()));
        trees.push(node(head, &vec![CONDITION; width]));
    }
    // From 26 children on, half of a `halt_first` node has a method of its own.
    let lending = node("Decorator(Wild(#), preempts = false)", &[ACTION]);
    for (head, going_on, width) in
        [("ReactiveFallback", "ForceFailure", 26), ("ReactiveSequence", "ForceSuccess", 53)]
    {
        // Only the first command of a tick finds a rival, so most are passed by.
        let seldom = |child| node(going_on, &[&node("Sequence", &[CONDITION, CONDITION, child])]);
        let mix = |place: usize| match place % 9 {
            2 => seldom(&lending),
            5 => seldom(FINALLY),
            7 => seldom(others[place % 5]),
            _ => node(going_on, &[CONDITION]),
        };
        let mixed: Vec<_> = (1..width).map(mix).chain([ACTION.to_owned()]).collect();
        let mixed: Vec<_> = mixed.iter().map(String::as_str).collect();
        trees.push(node(&format!("{head}(halt_first)"), &mixed));
    }
    trees
}
