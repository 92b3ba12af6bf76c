//! A comparison is fair only if both sides do the same work.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use bt_core::Status;

use crate::script::{Dice, Script, Step, settle};
use crate::{BRAKING, BY_HAND, CHARGER, GUARD_TREE, Name, OURS, ROVER};

thread_local! {
    pub static CALLS: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

/// The result of each step, and the leaves that it called.
type Trace = Vec<(Option<Status>, Vec<usize>)>;

fn traces(steps: &[Step], wanted: impl Fn(Name) -> bool) -> BTreeMap<Name, Trace> {
    let mut traces = BTreeMap::new();
    crate::for_each(|name, machine| {
        if wanted(name) {
            let mut world = settle(machine);
            CALLS.take();
            let record = |step: &Step| (step.perform(machine, &mut world), CALLS.take());
            traces.insert(name, steps.iter().map(record).collect());
        }
    });
    traces
}

fn assert_same(traces: &BTreeMap<Name, Trace>, (tree, side): Name) {
    for (step, (ours, theirs)) in
        traces[&(tree, OURS)].iter().zip(&traces[&(tree, side)]).enumerate()
    {
        assert_eq!(ours, theirs, "{tree}, {side}, step {step}");
    }
}

#[test]
fn hand_written_machines_make_the_same_calls() {
    let mut steps: Vec<Step> = Script::ALL.into_iter().flat_map(Script::steps).collect();
    for rarity in [3, 8, 32, 200] {
        let mut dice = Dice::new(rarity);
        steps.extend((0..50_000).map(|_| dice.step(rarity)));
    }
    for tree in [GUARD_TREE, CHARGER, ROVER] {
        assert_same(
            &traces(&steps, |name| [(tree, OURS), (tree, BY_HAND)].contains(&name)),
            (tree, BY_HAND),
        );
    }
}

#[test]
fn the_eventful_script_reaches_every_leaf() {
    let steps: Vec<Step> = Script::Eventful.steps().collect();
    for (tree, leaves) in [(GUARD_TREE, 10), (CHARGER, 18), (ROVER, 16)] {
        let traces = traces(&steps, |name| name == (tree, OURS));
        let called: BTreeSet<_> = traces.values().flatten().flat_map(|(_, calls)| calls).collect();
        assert_eq!(called.len(), leaves, "{tree} called {called:?}");
    }
}

#[test]
fn the_blocked_script_measures_a_wind_down() {
    let steps: Vec<Step> = Script::Blocked.steps().collect();
    let trace = &traces(&steps, |name| name.0 == BRAKING)[&(BRAKING, OURS)];
    assert_eq!(trace[0], (Some(Status::Running), vec![0, !4, !5, 6]));
    assert!(trace[1..].iter().all(|step| *step == (Some(Status::Running), vec![6])));
}

#[cfg(feature = "peers")]
#[test]
fn peers_call_the_same_leaves_in_the_steady_script() {
    let steps: Vec<Step> = Script::Steady.steps().collect();
    let mut traces = traces(&steps, |name| name != crate::EMPTY);
    // stackbt checks a guard after the child that it guards.
    traces.values_mut().flatten().for_each(|(_, calls)| calls.sort_unstable());
    for &name in traces.keys() {
        assert_same(&traces, name);
    }
}
