//! A proof says nothing of a node that is missing from the tree, or that no input can reach.

use std::collections::BTreeSet;
use std::pin::pin;

use bt_core::prelude::*;
use bt_core::{Event, NodeId};
use bt_syntax::catalog::{FIRST, Kind};
use every_node::{Machine, Noise, every_node, work};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[test]
fn the_tree_has_every_kind_of_node() {
    let all = Kind::ALL.iter().map(|kind| kind.name()).chain(["Root"]).map(str::to_owned).collect();
    let outline = pin!(every_node(&Noise::new(1), work)).outline();
    assert_eq!(outline.nodes().map(|node| node.kind().to_string()).collect::<BTreeSet<_>>(), all);
}

#[test]
fn the_tree_has_every_argument_of_every_kind() {
    let source = concat!(
        include_str!("../src/lib.rs"),
        include_str!("../src/graceful.rs"),
        include_str!("../src/values.rs"),
    );
    let mut written = BTreeSet::new();
    collect_calls(source.parse().unwrap(), &mut written);

    let missing: Vec<_> = Kind::ALL
        .iter()
        .flat_map(|kind| kind.row().parameters.iter().map(|each| (kind.name(), each.name)))
        .filter(|&(kind, name)| name != FIRST && !written.contains(&(kind.into(), name.into())))
        .collect();
    assert_eq!(missing, []);
}

/// For each `Kind(…)`, pairs the kind's name with every word directly within the parentheses.
fn collect_calls(tokens: TokenStream, pairs: &mut BTreeSet<(String, String)>) {
    let mut name = String::new();
    for token in tokens {
        match token {
            TokenTree::Ident(word) if Kind::named(&word.to_string()).is_some() => {
                name = word.to_string();
            }
            TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => {
                pairs.extend(
                    group.stream().into_iter().map(|word| (name.clone(), word.to_string())),
                );
                name.clear();
            }
            TokenTree::Group(group) => collect_calls(group.stream(), pairs),
            _ => {}
        }
    }
}

#[test]
fn inputs_reach_every_node() {
    let mut machine = Machine { noise: Noise::new(1), part: Noise::new(2) };
    let mut tree = pin!(every_node(&machine.noise, work));
    let mut unreached: BTreeSet<_> = (0..tree.outline().nodes().count()).collect();
    for _ in 0..20_000 {
        let _ = tree.tick_observed(&mut machine, &mut |node: NodeId, _: Event| {
            unreached.remove(&node.index());
        });
    }
    assert!(unreached.is_empty(), "{unreached:?}");
}
