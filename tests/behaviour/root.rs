//! A tree from outside: `state`, `reset`, `dyn Tree`, and embedding as a `SubTree`.

use std::task::{Context, Waker};

use bt_core::NodeState;
use bt_core::prelude::*;

use crate::script::{Act, Check, World, case, play};

bt! {
    tree Steps(first: usize) for World {
        SequenceWithMemory { Action(Act(first)), RunOnce { Action(Act(first + 1)) } }
    }
}

case! {
    the_root_starts_over_after_either_result { Action(Act(0)) } [
        "tick: start0R =R",
        "tick: run0S =S",
        "tick: start0F =F",
        "tick: start0R =R",
    ]

    reset_halts_and_then_reaches_every_action_whether_it_ran_or_not {
        Fallback { Action(Act(0)), Action(Act(1)), Inverter { Action(Act(2)) } }
    } [
        "reset: reset0 reset1 reset2",
        "tick: start0F start1R =R",
        "reset: halted1 reset0 reset1 reset2",
        "tick: start0S =S",
    ]

    a_subtree_is_ticked_halted_and_reset_with_its_host {
        Sequence { Condition(Check(9)), SubTree(Steps::new(0)) }
    } [
        "tick: check9S start0S =R",
        "tick: start1R =R",
        "halt: halted1",
        "tick: check9S start1S =S",
        "tick: check9S start0R =R",
        "tick: run0S =S",
        "reset: reset0 reset1",
        "tick: check9S start0R =R",
        "tick: run0S start1R =R",
    ]

    two_subtrees_of_one_type_share_nothing {
        Parallel { SubTree(Steps::new(0)), SubTree(Steps::new(2)) }
    } ["tick: start0S start2R =R", "tick: start1R run2R =R", "halt: halted1 halted2"]
}

#[test]
fn state_is_the_roots() {
    fn follows_the_root(mut tree: impl Tree<World>) {
        assert_eq!(tree.state(), NodeState::Idle);
        for (step, state) in [
            ("tick: start0R =R", NodeState::Running),
            ("halt: halted0", NodeState::Idle),
            ("tick: start0S =S", NodeState::Success),
            ("tick: start0F =F", NodeState::Failure),
            ("reset: reset0", NodeState::Idle),
        ] {
            play(&mut tree, &[step]);
            assert_eq!(tree.state(), state, "after `{step}`");
        }
    }
    bt! { tree Named for World { Action(Act(0)) } }
    follows_the_root(Named::new());
    follows_the_root(bt! { for World { Action(Act(0)) } });
}

#[test]
fn dyn_tree_switches_between_trees() {
    let mut count = bt! {
        for i32 {
            Action(
                |n| {
                    *n += 1;
                    Status::Running
                },
                on_halted = |n| *n = -*n,
            )
        }
    };
    let mut once = bt! { for i32 { RunOnce { Action(|n| *n *= 10) } } };
    let [count, once]: [&mut dyn Tree<i32>; 2] = [&mut count, &mut once];
    let mut number = 0;

    assert_eq!(count.tick(&mut number), Status::Running);
    let status = count.poll_tick(&mut number, &mut Context::from_waker(Waker::noop()));
    assert_eq!((status, count.state(), number), (Status::Running, NodeState::Running, 2));
    count.halt(&mut number);
    assert_eq!((count.state(), number), (NodeState::Idle, -2));

    assert_eq!([once.tick(&mut number), once.tick(&mut number)], [Status::Success; 2]);
    once.reset(&mut number);
    assert_eq!((once.tick(&mut number), number), (Status::Success, -200));
}

#[test]
fn a_subtree_on_a_part_gets_that_part_for_ticks_and_halts() {
    bt! {
        tree Close for u8 {
            Action(
                |force| {
                    *force += 1;
                    Status::Running
                },
                on_halted = |force| *force *= 10,
            )
        }
    }
    bt! {
        tree Hands for [u8; 2] {
            Parallel {
                SubTree(Close::new(), context = |hands| &mut hands[0]),
                SubTree(Close::new(), context = |hands| &mut hands[1]),
            }
        }
    }
    let (mut tree, mut hands) = (Hands::new(), [1, 5]);
    assert_eq!((tree.tick(&mut hands), hands), (Status::Running, [2, 6]));
    tree.halt(&mut hands);
    assert_eq!(hands, [20, 60]);
}

#[test]
fn a_subtree_on_a_part_reads_the_parts_clock() {
    let nap = bt! { for World { Sleep(10ms) } };
    let mut tree = bt! { for (World, bool) { SubTree(nap, context = |pair| &mut pair.0) } };
    let statuses = [0, 9, 10].map(|millis| tree.tick(&mut (World::at(millis, 0), true)));
    assert_eq!(statuses, [Status::Running, Status::Running, Status::Success]);
}
