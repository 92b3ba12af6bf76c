//! What an outline says of a tree.

use bt_core::outline::{Kind, NodeInfo};
use bt_core::prelude::*;

struct Robot {
    hand: Hand,
}

struct Hand;
struct Squeeze;

impl Action<Hand> for Squeeze {
    fn on_running(&mut self, _: &mut Hand) -> Status {
        Status::Success
    }
}

fn is_ready(_: &Robot) -> bool {
    true
}

bt! { tree Grip for Hand { Retry(2) { Action(Squeeze) } } }

bt! {
    tree Fetch for Robot {
        Sequence { SubTree(Grip::new(), context = |r| &mut r.hand), "Done": AlwaysSuccess }
    }
}

fn mission() -> impl Tree<Robot> {
    bt! {
        for Robot {
            Fallback { SubTree(Fetch::new()), Condition(is_ready), "Again": SubTree(Fetch::new()) }
        }
    }
}

#[test]
fn nodes_come_in_pre_order_through_subtrees() {
    let outline = mission().outline();
    let describe = |node: NodeInfo| {
        let parent = node.parent().map(bt_core::NodeId::index);
        (node.id().index(), node.kind(), node.label(), parent, node.depth(), node.is_leaf())
    };
    assert_eq!(
        outline.nodes().map(describe).collect::<Vec<_>>(),
        [
            (0, Kind::Root, "Root", None, 0, false),
            (1, Kind::Fallback, "Fallback", Some(0), 1, false),
            (2, Kind::SubTree, "Fetch", Some(1), 2, false),
            (3, Kind::Sequence, "Sequence", Some(2), 3, false),
            (4, Kind::SubTree, "Grip", Some(3), 4, false),
            (5, Kind::Retry, "Retry", Some(4), 5, false),
            (6, Kind::Action, "Squeeze", Some(5), 6, true),
            (7, Kind::AlwaysSuccess, "Done", Some(3), 4, true),
            (8, Kind::Condition, "is_ready", Some(1), 2, true),
            (9, Kind::SubTree, "Again", Some(1), 2, false),
            (10, Kind::Sequence, "Sequence", Some(9), 3, false),
            (11, Kind::SubTree, "Grip", Some(10), 4, false),
            (12, Kind::Retry, "Retry", Some(11), 5, false),
            (13, Kind::Action, "Squeeze", Some(12), 6, true),
            (14, Kind::AlwaysSuccess, "Done", Some(10), 4, true),
        ]
    );
    assert_eq!((outline.node_count(), Fetch::NODE_COUNT, Grip::NODE_COUNT), (15, 6, 3));
}

#[test]
fn the_text_tree_goes_through_subtrees() {
    assert_eq!(
        mission().outline().to_string(),
        "\
Root
└── ? Fallback
    ├── Fetch: SubTree
    │   └── → Sequence
    │       ├── Grip: SubTree
    │       │   └── Retry(2)
    │       │       └── Squeeze: Action
    │       └── Done: AlwaysSuccess
    ├── is_ready: Condition
    └── Again: SubTree
        └── → Sequence
            ├── Grip: SubTree
            │   └── Retry(2)
            │       └── Squeeze: Action
            └── Done: AlwaysSuccess
"
    );
}

#[test]
fn find_gives_the_first_node_with_a_label() {
    let outline = mission().outline();
    assert_eq!(outline.find("Squeeze").map(|node| node.id().index()), Some(6));
    assert!(outline.find("squeeze").is_none());
}

#[test]
fn an_id_from_a_larger_tree_has_no_node() {
    let small = Fetch::new().outline();
    for node in mission().outline().nodes() {
        assert_eq!(small.get(node.id()).is_some(), node.id().index() < Fetch::NODE_COUNT);
    }
}

#[test]
fn a_path_goes_through_subtrees_and_numbers_namesakes() {
    let tree = bt! {
        for Robot {
            Sequence {
                SubTree(Fetch::new()),
                Sequence { SubTree(Fetch::new()), "Done": AlwaysSuccess },
            }
        }
    };
    let paths: Vec<_> = tree.outline().nodes().map(|node| node.path().to_string()).collect();
    assert_eq!(
        paths.join(" "),
        "Root Sequence \
         Fetch Fetch/Sequence Fetch/Grip Fetch/Grip/Retry Fetch/Grip/Squeeze Fetch/Done \
         Sequence[2] \
         Fetch[2] Fetch[2]/Sequence Fetch[2]/Grip Fetch[2]/Grip/Retry Fetch[2]/Grip/Squeeze \
         Fetch[2]/Done Done"
    );
}

#[test]
fn every_node_is_found_by_its_path_and_by_its_index() {
    let lookalikes = bt! {
        for Hand {
            Sequence {
                SubTree(Grip::new()),
                "Grip/Retry": AlwaysSuccess,
                "Grip[2]": AlwaysSuccess,
                "Grip": AlwaysSuccess,
                "Grip\\": SubTree(Grip::new()),
                "": SubTree(Grip::new()),
                "\n": AlwaysSuccess,
                "\\n": AlwaysSuccess,
            }
        }
    };
    let awkward = crate::awkward::Awkward::new();
    for outline in [mission().outline(), lookalikes.outline(), awkward.outline()] {
        for (index, node) in outline.nodes().enumerate() {
            let path = node.path().to_string();
            assert_eq!(outline.find_path(&path).map(NodeInfo::id), Some(node.id()), "{path}");
            assert_eq!(outline.find_index(index).map(NodeInfo::id), Some(node.id()));
            assert!(!path.contains(char::is_control), "{path}");
        }
        assert!(outline.find_index(outline.node_count()).is_none());
        assert!(outline.find_index(usize::MAX).is_none());
    }
}

#[test]
fn a_path_that_leads_nowhere_finds_nothing() {
    let paths =
        ["", "Squeeze", "Fetch/", "Fetch/Squeeze", "Fallback/Fetch", "Fetch[0]", "Fetch[2]"];
    for path in paths.into_iter().chain(["Fetch[", "Fetch[x]", "Fetch/is_ready", "Fetch\\"]) {
        assert!(mission().outline().find_path(path).is_none(), "{path}");
    }
}
