//! `--filter`. The page's filter is tested on the same cases.

use std::collections::BTreeSet;

use bt_core::observe::FlightRecorder;
use bt_core::prelude::*;

use crate::{changes, command, dump, finish};

bt! { tree Arm for () { Sequence { "Is free": Condition(|()| true), "Grip": Action(|()| true) } } }

pub fn arms() -> Vec<u8> {
    let mut tree = bt! {
        for () { Sequence { "Arm1": SubTree(Arm::new()), "Arm10": SubTree(Arm::new()) } }
    };
    let mut recorder = FlightRecorder::<10, 64>::new(&tree, 1_000);
    assert_eq!(tree.tick_observed(&mut (), &mut recorder), Status::Success);
    dump(&recorder, tree.outline())
}

/// A filter, and the nodes that it leaves.
pub const CASES: &[(&str, &[usize])] = &[
    ("grip ", &[5, 9]),
    ("condition", &[4, 8]),
    ("IS FREE", &[4, 8]),
    ("Arm1", &[2, 3, 4, 5]),
    ("arm10 action", &[9]),
    ("arm1/grip | root", &[0, 5]),
    ("-arm1 -sequence", &[0, 6, 8, 9]),
    ("#1", &[1]),
    ("#4 | #5", &[4, 5]),
    ("  0.000 s  succeeded  #8 Arm10/Is free: Condition ", &[8]),
    ("#5 Arm1/Grip: Action", &[5]),
    ("Arm1/Grip: Action", &[5]),
    ("nothing", &[]),
];

#[test]
fn it_leaves_the_lines_of_the_nodes_that_match() {
    let dump = arms();
    for &(filter, nodes) in CASES {
        let read = finish(command().args(["-", "--filter", filter]), &dump);
        let shown: BTreeSet<_> =
            changes(&read.stdout).into_iter().map(crate::wrapping::index).collect();
        assert_eq!(Vec::from_iter(shown), nodes, "{filter}");
        assert_eq!(read.stderr.contains("no node matches"), nodes.is_empty(), "{filter}");
    }
}
