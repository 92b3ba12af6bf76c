//! `SubTree(|c| …)`, which makes its tree anew at each start.

use bt_core::prelude::*;

use crate::everywhere::Forward;
use crate::script::{Act, Check, Observed, Part, Token, View, World, made, play, token};

/// Succeeds, and only holds a value whose drop shows when its tree is dropped.
struct Holding(#[allow(dead_code)] Token);

impl<C> Condition<C> for Holding {
    fn check(&self, _: &C) -> bool {
        true
    }
}

bt! {
    tree Grasp(holding: Holding) for World {
        Sequence { Condition(holding), Finally { Action(Act(1)), Action(Act(2)) } }
    }
}

/// Declares tests as `case!` does, for a named tree that is observed and for an anonymous one.
macro_rules! both {
    ($($name:ident $node:tt $steps:tt)+) => {$(
        #[test]
        fn $name() {
            bt! { tree Named for World $node }
            play(&mut Observed(Named::new()), &$steps);
            play(&mut bt! { for World $node }, &$steps);
        }
    )+};
}

bt! {
    tree Mindful for impl Clock {
        Sequence { RunOnce { Action(Act(1)) }, Condition(Check(2), held = 10ms) }
    }
}

bt! { tree Count(runs: i32) for Part { Repeat(runs) { Action(Act(1)) } } }
bt! { tree Look for View<'_> { Action(Act(1)) } }

both! {
    it_is_dropped_when_its_run_or_halt_has_ended {
        Decorator(Forward) { SubTree(|_| Grasp::new(Holding(token(0)))) }
    } [
        "tick: make0 start1S start2S dropped0 =S",
        "tick: make0 start1R =R",
        "tick: run1R =R",
        "halt: halted1 dropped0",
        "tick: make0 start1R =R",
        "cancel: halted1",
        "tick: start2R =R",
        "tick: run2S dropped0 =F",
        // There is nothing left to reset.
        "reset:",
    ]

    it_remembers_nothing { SubTree(|_| Mindful::new()) } [
        "tick 0: start1S check2S =F",
        "tick 10: start1S check2S =F",
    ]

    its_closure_gets_the_hosts_context_once {
        SubTree(|w| Count::new(w.mode), context = |w| &mut w.part)
    } ["tick 0 2: start1S =R", "tick 0 9: start1S =S", "tick 0 1: start1S =S"]

    its_type_may_be_given_and_its_view_may_borrow {
        SubTree::<Look>(
            |_| {
                made(0);
                <_>::default()
            },
            view = |w| View { millis: w.millis, mode: w.mode, part: &w.mode },
        )
    } ["tick: made0 start1R =R", "tick: run1R =R", "halt: halted1"]

    it_is_a_command_and_is_not_made_while_it_is_held_back {
        ReactiveFallback(halt_first) {
            Sequence { Condition(Check(3)), SubTree(|_| Grasp::new(Holding(token(4)))) },
            SubTree(|_| Grasp::new(Holding(token(5)))),
        }
    } [
        "tick: check3F make5 start1R =R",
        "tick: check3S halted1 start2R =R",
        "tick: run2S dropped5 make4 start1R =R",
    ]
}

bt! { tree Post(page: [u8; 100]) for u8 { WaitUntil(|wanted| page == [*wanted; 100]) } }

#[test]
fn it_shares_ram_with_subtrees_and_locals_that_never_run_beside_it() {
    bt! {
        tree InTurn for u8 {
            Sequence {
                SubTree(|_| Post::new([1; 100])),
                Let(page: [u8; 100] = |_| [2; 100]) { WaitUntil(|wanted| page[0] == *wanted) },
                SubTree(|_| Post::new([3; 100])),
            }
        }
    }
    assert!(size_of::<InTurn>() < 120, "{}", size_of::<InTurn>());
    let mut tree = InTurn::new();
    let statuses = [0, 1, 2, 3].map(|mut wanted| tree.tick(&mut wanted));
    assert_eq!(statuses, [Status::Running, Status::Running, Status::Running, Status::Success]);
}

#[test]
fn its_nodes_are_in_the_outline_and_it_counts_in_a_comparison_while_it_runs() {
    bt! {
        #[derive(Clone, PartialEq)]
        tree Reach(goal: u8) for u8 { WaitUntil(|at| *at == goal) }
    }
    bt! {
        #[derive(Clone, PartialEq)]
        tree Host for u8 { SubTree(|at| Reach::new(*at + 5)) }
    }
    assert_eq!(Host::NODE_COUNT, 3);
    let (mut first, mut second) = (Host::new(), Host::new());
    assert_eq!([first.tick(&mut 0), second.tick(&mut 1)], [Status::Running; 2]);
    assert_ne!(first, second);
    assert_eq!(first.tick(&mut 5), Status::Success);
    assert_eq!(first, Host::new());
}
