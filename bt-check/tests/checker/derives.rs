//! What counts when named trees are compared.

use std::collections::HashSet;
use std::hash::Hash;

use bt_core::Status::{self, Failure, Running, Success};
use bt_core::prelude::*;

struct Script {
    now: u32,
    results: [Status; 2],
}

impl Clock for Script {
    const HZ: u32 = 1;

    fn now(&self) -> u32 {
        self.now
    }
}

type Ticks<'a> = &'a [(u32, [Status; 2])];

fn ticked<T: Tree<Script>>(mut tree: T, ticks: Ticks<'_>) -> T {
    for &(now, results) in ticks {
        let _ = tree.tick(&mut Script { now, results });
    }
    tree
}

fn halted<T: Tree<Script>>(mut tree: T) -> T {
    tree.halt(&mut Script { now: 0, results: [Failure; 2] });
    tree
}

/// Whether they are equal, after making sure that `Hash` agrees.
fn same<T: Eq + Hash>(one: T, other: T) -> bool {
    let are_equal = one == other;
    assert_eq!(HashSet::from([one, other]).len() == 1, are_equal);
    are_equal
}

checkable! {
    Busy for Script {
        Timeout(9s) {
            Retry(3) { Parallel { Action(|s| s.results[0]), Action(|s| s.results[1]) } }
        }
    }
}

#[test]
fn places_counts_and_timers_count_while_they_run() {
    let busy = |ticks| ticked(Busy::new(), ticks);
    let plain = busy(&[(0, [Running; 2])]);
    assert!(same(plain.clone(), busy(&[(0, [Running; 2]), (5, [Running; 2])])));
    assert!(!same(plain.clone(), busy(&[(1, [Running; 2])])));
    assert!(!same(plain.clone(), busy(&[(0, [Success, Running])])));
    assert!(!same(plain, busy(&[(0, [Failure; 2]), (0, [Running; 2])])));
}

#[test]
fn those_of_finished_and_halted_runs_do_not() {
    let busy = |ticks| ticked(Busy::new(), ticks);
    let worn = busy(&[(3, [Failure; 2]), (4, [Success, Running])]);
    assert!(same(halted(worn.clone()), Busy::new()));
    assert!(same(ticked(worn, &[(5, [Success; 2])]), busy(&[(70, [Success; 2])])));
}

#[test]
fn the_last_result_does_not_count() {
    checkable! { Outer for Script { ForceSuccess { SubTree(Busy::new()) } } }
    let (passes, fails): (Ticks, Ticks) =
        (&[(0, [Success; 2])], &[(0, [Running; 2]), (9, [Running; 2])]);
    assert!(same(ticked(Busy::new(), passes), ticked(Busy::new(), fails)));
    assert!(same(ticked(Outer::new(), passes), ticked(Outer::new(), fails)));
}

#[test]
fn what_nodes_remember_counts_until_a_reset() {
    checkable! {
        Mindful for Script {
            Sequence {
                ForceSuccess { RunOnce { Action(|s| s.results[0]) } },
                SequenceWithMemory { Action(|s| s.results[1]), AlwaysRunning },
            }
        }
    }
    let after = |results| halted(ticked(Mindful::new(), &[(0, results), (0, results)]));
    assert!(same(after([Running; 2]), Mindful::new()));
    assert!(!same(after([Success, Running]), after([Failure, Running])));
    assert!(!same(after([Success, Running]), after([Success, Success])));
    let mut tree = after([Success; 2]);
    tree.reset(&mut Script { now: 0, results: [Failure; 2] });
    assert!(same(tree, Mindful::new()));
}

#[test]
fn a_held_time_counts_although_nothing_runs() {
    checkable! { Debounced for Script { Condition(|s| s.results[0] == Success, held = 5s) } }
    let after = |ticks| ticked(Debounced::new(), ticks);
    assert!(!same(after(&[(0, [Success; 2])]), after(&[(0, [Failure; 2])])));
    assert!(!same(after(&[(0, [Success; 2])]), after(&[(1, [Success; 2])])));
    assert!(same(after(&[(0, [Success; 2]), (1, [Failure; 2])]), after(&[(7, [Failure; 2])])));
}

#[test]
fn values_and_parameters_count() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Tally(u8);

    impl Action<Script> for Tally {
        fn on_running(&mut self, _: &mut Script) -> Status {
            self.0 += 1;
            Success
        }
    }

    checkable! {
        Tallied<A: Action<Script>>(action: A, from: u32) for Script {
            Sequence { Condition(|s| s.now >= from), Action(action) }
        }
    }
    let tick: Ticks = &[(9, [Success; 2])];
    assert!(!same(Tallied::new(Tally(0), 1), Tallied::new(Tally(0), 2)));
    assert!(!same(Tallied::new(Tally(0), 1), Tallied::new(Tally(1), 1)));
    let once = ticked(Tallied::new(Tally(0), 1), tick);
    assert!(same(ticked(once, tick), ticked(Tallied::new(Tally(1), 1), tick)));
}
