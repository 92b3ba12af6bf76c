//! The halting rules, held to every tick, halt and cancellation in every state.

use std::collections::BTreeSet;

use bt_check::__private::{Call, Transition};
use bt_check::{Checker, Error, Report};
use bt_core::outline::{Kind, NodeInfo, Outline};
use bt_core::{Event, NodeId, NodeState, Status};

use crate::world::{self, Checkable, World};

/// Every leaf gives any status at any time, and the rules are read off the events.
pub fn hold_over_any_results<T: Checkable>(tree: T) {
    let outline = tree.outline();
    let mut checker = Checker::new(tree, World::FIRST);
    for switch in 0..2 {
        checker = checker.event("a switch flips", world::flip(switch));
    }
    for label in leaf_labels(outline) {
        checker = checker.any_result(label);
    }
    conclude(check(checker, outline), outline);
}

/// The leaves run their own code, which counts the calls that they get.
pub fn hold_over_real_leaves<T: Checkable>(tree: T) {
    let outline = tree.outline();
    conclude(check(world::checker(tree), outline), outline);
}

fn check<T: Checkable>(checker: Checker<'_, T, World>, outline: Outline) -> Result<Report, Error> {
    let inspect = move |step: Transition<'_, T, World>| {
        let running = follow(outline, step.call, step.running, step.events);
        agree(&running, step.call, step.to.0.state(), step.to.1);
    };
    checker.__go_on_after_stops().__inspect(inspect).check()
}

fn leaf_labels(outline: Outline) -> Vec<&'static str> {
    outline.nodes().filter(|node| node.is_leaf()).map(NodeInfo::label).collect()
}

fn conclude(result: Result<Report, Error>, outline: Outline) {
    let report = result.unwrap_or_else(|error| panic!("\n{outline}\n{error}"));
    assert!(report.most_leaf_calls() > 0, "\n{outline}\n{report}");
}

/// Gives the nodes that run after these events.
fn follow(
    outline: Outline,
    call: Call,
    running: &[NodeId],
    events: &[(NodeId, Event)],
) -> BTreeSet<NodeId> {
    let parent = |node| outline.get(node).unwrap().parent();
    let mut running: BTreeSet<_> = running.iter().copied().collect();
    for (position, &(node, event)) in events.iter().enumerate() {
        let broken = |rule: &str| format!("{rule}, unlike {event:?} of {node:?} in {events:?}");
        if event == Event::Started {
            assert!(call == Call::Tick, "{}", broken("only a tick starts a node"));
            let is_reachable = parent(node).is_none_or(|parent| running.contains(&parent));
            assert!(is_reachable, "{}", broken("a node starts below a running one"));
            assert!(running.insert(node), "{}", broken("a run ends before the next starts"));
            continue;
        }
        assert!(running.contains(&node), "{}", broken("a run ends only once"));
        if matches!(event, Event::Halting | Event::Returned(Status::Running)) {
            continue;
        }
        running.remove(&node);
        let has_orphan = running.iter().any(|&other| parent(other) == Some(node));
        assert!(!has_orphan, "{}", broken("nothing runs below a node that has ended"));
        if call != Call::Halt && outline.get(node).unwrap().kind() == Kind::Finally {
            let wind_down = outline.nodes().filter(|child| child.parent() == Some(node)).last();
            let last = events[..position].iter().rfind(|(id, _)| *id == wind_down.unwrap().id());
            let is_over =
                matches!(last, Some((_, Event::Returned(Status::Success | Status::Failure))));
            assert!(is_over, "{}", broken("a `Finally` ends with its wind-down"));
        }
    }
    running
}

/// The events, the tree and the leaves all say the same about whether anything runs.
fn agree(running: &BTreeSet<NodeId>, call: Call, state: NodeState, world: &World) {
    assert_eq!(state == NodeState::Running, !running.is_empty(), "{state:?} with {running:?}");
    assert!(call != Call::Halt || running.is_empty(), "a halt leaves {running:?}");
    assert!(state == NodeState::Running || world.active == 0, "a clean-up is missing");
}
