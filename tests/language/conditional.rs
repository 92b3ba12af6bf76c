//! `#[cfg]` on nodes. `cfg(test)` holds here, and what it rules out need not even exist.

use bt_core::prelude::*;

use crate::{Log, Push, both_ways, logged};

both_ways! {
    a_node_is_kept_or_left_out_in_any_place {
        Sequence {
            #[cfg(not(test))] Action(Missing),
            #[cfg(test)] Action(Push(1)),
            #[cfg(not(test))] "Gone": Timeout(1s) { Action(|log| log.missing()) },
            #[cfg(test)] "Kept": Action(Push(2)),
            #[cfg(not(test))] AlwaysFailure,
        }
    } => Success, [1, 2];

    a_root_and_a_decorator_choose_their_one_child {
        #[cfg(not(test))] AlwaysSuccess,
        #[cfg(test)] Inverter {
            #[cfg(test)] Action(Push(1)),
            #[cfg(not(test))] Action(Push(2)),
        }
    } => Failure, [1];

    every_attribute_on_a_node_must_hold {
        Sequence {
            #[cfg(test)] #[cfg(not(test))] Action(Push(1)),
            #[cfg(test)] #[cfg(any(test, unix))] Action(Push(2)),
            #[cfg(all(test, not(test)))] Action(Push(3)),
            Action(Push(4)),
        }
    } => Success, [2, 4];

    a_node_that_is_left_out_takes_its_children_along {
        Fallback {
            #[cfg(not(test))] Sequence { #[cfg(test)] Action(Push(1)) },
            AlwaysFailure,
            Action(Push(2)),
        }
    } => Success, [2];

    a_child_with_a_role_may_have_an_alternative {
        IfThenElse {
            #[cfg(not(test))] AlwaysSuccess,
            #[cfg(test)] AlwaysFailure,
            Action(Push(1)),
            TryCatch {
                AlwaysFailure,
                #[cfg(not(test))] Action(Push(2)),
                #[cfg(test)] Action(Push(3)),
                #[cfg(not(test))] Action(Push(4)),
            },
        }
    } => Failure, [3];

    a_threshold_left_out_follows_what_remains {
        Parallel(failure = 1) { Action(Push(1)), #[cfg(not(test))] AlwaysRunning, Action(Push(2)) }
    } => Success, [1, 2];

    switch_arms_are_kept_or_left_out {
        Switch(|log| log.len()) {
            #[cfg(not(test))] Missing::Case => Action(Push(1)),
            #[cfg(not(test))] 0 => Action(Push(2)),
            #[cfg(test)] 0 => Action(Push(3)),
            _ => AlwaysFailure,
        }
    } => Success, [3];
}

#[test]
fn a_node_that_is_left_out_has_no_id_and_no_size() {
    bt! {
        tree Trimmed for Log {
            Sequence { Action(|_| ()), #[cfg(not(test))] Action(Push(1)), "Last": Action(|_| ()) }
        }
    }
    bt! { tree Plain for Log { Sequence { Action(|_| ()), "Last": Action(|_| ()) } } }
    assert_eq!(Trimmed::new().outline().find("Last").map(|node| node.id().index()), Some(3));
    assert_eq!(size_of::<Trimmed>(), size_of::<Plain>());
}

#[test]
fn cfg_on_a_named_tree_covers_all_that_it_expands_to() {
    bt! { #[cfg(not(test))] tree Either for Missing { Action(|missing| missing.go()) } }
    bt! { #[cfg_attr(test, cfg(not(test)))] tree Either for Missing { AlwaysFailure } }
    bt! { #[cfg(test)] tree Either for Log { Action(|log| log.push(1)) } }
    assert_eq!(logged(Either::new()), [1]);
}
