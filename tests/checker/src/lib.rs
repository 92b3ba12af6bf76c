//! Writes the trees of the checker's evidence, since a tree has to exist at compile time.
//!
//! Each macro expands to calls of the caller's `case! { name [named trees] }`. The tree to check is
//! the one called `Subject`.

mod nodes;

use fastrand::Rng;
use nodes::{INNER, VARIANTS, Writer};
use proc_macro::TokenStream;

const ACTION: &str = "Action(Act(#))";

/// Every inner node over actions, and with each other sort of leaf as its first child.
#[proc_macro]
pub fn single_nodes(_: TokenStream) -> TokenStream {
    let firsts = [
        ("actions", ACTION),
        ("a_condition", "Condition(|w| w.says(#))"),
        ("a_held_wait", "WaitUntil(|w| w.says(#), held = 10ms)"),
    ];
    let cases = INNER.iter().chain(VARIANTS).flat_map(|(name, node)| {
        firsts.map(|(over, first)| {
            let mut first = Some(first);
            case(&format!("{name}_over_{over}"), |writer| {
                writer.fill(node, |writer| writer.leaf(first.take().unwrap_or(ACTION)))
            })
        })
    });
    tokens(cases)
}

/// Every inner node with another in all its positions, over actions.
#[proc_macro]
pub fn nested_pairs(_: TokenStream) -> TokenStream {
    // The sample has each node once above and once below.
    let partners = if cfg!(feature = "every-pair") { INNER.len() } else { 1 };
    tokens(INNER.iter().enumerate().flat_map(|(index, (outer_name, outer))| {
        let inners = INNER.iter().cycle().skip(7 * index + 1).take(partners);
        inners.map(move |(inner_name, inner)| {
            case(&format!("{outer_name}_over_{inner_name}"), |writer| {
                writer.fill(outer, |writer| writer.fill(inner, |writer| writer.leaf(ACTION)))
            })
        })
    }))
}

/// Small seeded trees, rich in timers and memory: `random_trees!(count)`.
///
/// # Panics
///
/// Unless it is given a number.
#[proc_macro]
pub fn random_trees(count: TokenStream) -> TokenStream {
    tokens((0..count.to_string().parse().expect("a count")).map(|seed| {
        case(&format!("seed_{seed}"), |writer| random_node(writer, &mut Rng::with_seed(seed), 3))
    }))
}

fn random_node(writer: &mut Writer, dice: &mut Rng, levels: u8) -> String {
    const LEAVES: &[&str] = &[
        ACTION,
        ACTION,
        "Action(Alternate(false))",
        "Condition(|w| w.says(#))",
        "Condition(|w| w.says(#), held = 10ms)",
        "WaitUntil(|w| w.says(#), held = 25ms)",
        "Sleep(25ms)",
        "Sleep(|w| w.wait())",
    ];
    if levels == 0 || (levels < 3 && dice.u8(..100) < 40) {
        return writer.leaf(pick(dice, LEAVES));
    }
    let nodes = if dice.u8(..100) < 30 { VARIANTS } else { INNER };
    writer.fill(pick(dice, nodes).1, |writer| random_node(writer, dice, levels - 1))
}

/// Draws a `u8`, since a `usize` would give other trees on a 32-bit host.
fn pick<T: Copy>(dice: &mut Rng, choices: &[T]) -> T {
    choices[usize::from(dice.u8(..u8::try_from(choices.len()).expect("a short list")))]
}

fn case(name: &str, top_node: impl FnOnce(&mut Writer) -> String) -> String {
    let mut writer = Writer::default();
    let node = top_node(&mut writer);
    writer.define("Subject", &node);
    format!("case! {{ {name} [{}] }}", writer.items.concat())
}

fn tokens(cases: impl Iterator<Item = String>) -> TokenStream {
    cases.collect::<String>().parse().expect("the generator writes balanced tokens")
}
