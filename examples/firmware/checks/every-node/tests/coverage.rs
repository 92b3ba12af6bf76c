//! A proof says nothing of a node that is missing from the tree, or that no input can reach.

use std::collections::BTreeSet;
use std::pin::pin;

use bt_core::prelude::*;
use bt_core::{Event, NodeId};
use every_node::{Machine, Noise, every_node};

#[test]
fn the_tree_has_every_kind_of_node() {
    // `Kind` cannot be iterated, so this reads the list that defines it.
    let source = include_str!("../../../../../bt-core/src/outline/kind.rs");
    let (_, list) = source.split_once("\nkinds! {").unwrap();
    let (list, _) = list.split_once('}').unwrap();
    let all: BTreeSet<_> = list.split_whitespace().chain(["Root"]).map(str::to_owned).collect();

    let outline = pin!(every_node(&Noise::new(1))).outline();
    assert_eq!(outline.nodes().map(|node| node.kind().to_string()).collect::<BTreeSet<_>>(), all);
}

#[test]
fn inputs_reach_every_node() {
    let mut machine = Machine { noise: Noise::new(1), part: Noise::new(2) };
    let mut tree = pin!(every_node(&machine.noise));
    let mut unreached: BTreeSet<_> = (0..tree.outline().nodes().count()).collect();
    for _ in 0..20_000 {
        let _ = tree.tick_observed(&mut machine, &mut |node: NodeId, _: Event| {
            unreached.remove(&node.index());
        });
    }
    assert!(unreached.is_empty(), "{unreached:?}");
}
