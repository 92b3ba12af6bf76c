//! Seeded trees in which a wake-up is easy to miss, or a `held` easy to start over.

use fastrand::Rng;

use crate::positions::CONTROLS;
use crate::text::{ACTION, CONDITION, node};

/// A library's tree on another clock, which it does not name.
const LIBRARY: &str = "bt! { const tree Dozing for impl Radio { Action(Doze(Nap::new(500))) } }";
const DOZING: &str = "SubTree(Dozing::new(), view = |w| Crystal(w.millis))";

const LEAVES: [&str; 13] = [
    DOZING,
    ACTION,
    CONDITION,
    "Condition(Check(#), held = 25ms)",
    "Inverter { Probe(|_| probe(#), held = |w| w.wait()) }",
    "Inverter { Probe(|_| !take(#), held = 25ms) }",
    "WaitUntil(|_| !take(#), held = 25ms)",
    "WaitUntil(|_| take(#))",
    "WaitUntil(|_| probe(#))",
    "Async(|_| Job::new(#))",
    "Sleep(10ms)",
    "Sleep(|w| w.wait())",
    "Finally { Action(Act(#)), WaitUntil(|_| probe(#)) }",
];

/// A `Wild` whose number is a multiple of three asks for a deadline.
const DECORATORS: [&str; 13] = [
    "Repeat(forever, every = 10ms)",
    "Repeat(forever, every = 2500us)",
    "Repeat(forever, every = 400us)",
    "Repeat(3, every = |w| w.beat())",
    "Retry(forever, pause = 10ms)",
    "Delay(5500us)",
    "Timeout(25ms)",
    "WakeEvery(7ms)",
    "WakeEvery(|w| w.wait())",
    "Decorator(Wild(#))",
    "Decorator(Wild(#))",
    "Scope(enter = |_| enter(#), exit = |_| exit(@))",
    "ForceSuccess",
];

/// The named trees, and the node of an anonymous one.
pub fn tree(seed: u64) -> (&'static str, String) {
    let tree = branch(&mut Rng::with_seed(seed), 4);
    match tree.split_once(DOZING) {
        // Only one leaf may have the library's number.
        Some((before, after)) => {
            (LIBRARY, [before, DOZING, &after.replace(DOZING, ACTION)].concat())
        }
        None => ("", tree),
    }
}

fn branch(dice: &mut Rng, levels: u8) -> String {
    if levels == 0 || levels < 3 && dice.u8(..3) == 0 {
        return one_of(dice, &LEAVES).into();
    }
    let first = branch(dice, levels - 1);
    match dice.u8(..12) {
        0 => format!("SubTree(bt! {{ for World {{ {first} }} }})"),
        1 => node("Finally", &[&first, &branch(dice, levels - 1)]),
        2..=6 => node(one_of(dice, &DECORATORS), &[&first]),
        _ => {
            let head = one_of(dice, &CONTROLS).replace("99", "#");
            node(&head, &[&first, &branch(dice, levels - 1)])
        }
    }
}

/// Draws a `u8`, since a `usize` would give other trees on a 32-bit host.
fn one_of(dice: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[usize::from(dice.u8(..u8::try_from(choices.len()).unwrap()))]
}
