//! Building, ticking, halting and resetting never touch the heap.

use std::future::{pending, ready};
use std::hint::black_box;
use std::pin::pin;

use allocation_counter::measure;
use bt_core::prelude::*;
use bt_core::{Event, NodeId};

use crate::script::{Part, World};

struct InTurn;

impl<C> Control<C> for InTurn {
    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        let _ = children.tick(0, context);
        children.reset(0, context);
        children.tick(1, context)
    }
}

impl<C> Decorator<C> for InTurn {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        child.tick(context)
    }
}

bt! {
    tree Timers(tries: u8) for Part {
        ParallelAll {
            Retry(tries) { Timeout(20ms) { AlwaysRunning } },
            Repeat(2) { Delay(|w| w.wait()) { Sleep(5ms) } },
        }
    }
}

fn every_node() -> impl Node<World> {
    bt! {
        for World {
            ParallelAll {
                SubTree(Timers::new(2), context = |w| &mut w.part),
                Sequence { Async(|_| ready(true)), Async(|_| pending::<()>()) },
                Fallback { Inverter { AlwaysSuccess }, ForceSuccess { AlwaysFailure } },
                ReactiveSequence { Condition(|w| w.mode < 2), ForceFailure { Probe(|_| true) } },
                ReactiveFallback(halt_first) { Action(|w| w.mode == 1), AlwaysRunning },
                Parallel(success = 1) { AlwaysRunning, RunOnce { Action(|_| ()) } },
                IfThenElse { AlwaysSuccess, KeepRunningUntilFailure { AlwaysSuccess } },
                WhileDoElse { Condition(|w| w.mode == 0), AlwaysRunning, AlwaysRunning },
                Switch(|w| w.mode) {
                    0 => AlwaysRunning,
                    _ => AlwaysSuccess,
                },
                SequenceWithMemory {
                    AlwaysSuccess,
                    AsyncSequence { AlwaysSuccess, AlwaysSuccess },
                },
                TryCatch { AsyncFallback { AlwaysFailure, AlwaysFailure }, AlwaysSuccess },
                Scope(enter = |_| (), exit = |_| ()) { Decorator(InTurn) { AlwaysRunning } },
                Timeout(10ms) {
                    Finally { AlwaysRunning, Afresh { WaitUntil(|_| true, held = 5ms) } },
                },
                OnError(|w, mode: i32| w.part.mode = mode) { Condition(|_| false, else = 1) },
                Repeat(forever, every = 20ms) { Retry(2, pause = 5ms..10ms) { AlwaysFailure } },
                WakeEvery(10ms) { PollFn(|_, _| Status::Running) },
                Control(InTurn) { AlwaysRunning, Action(|_| Status::Running, on_halted = |_| ()) },
            }
        }
    }
}

fn exercise<T: Tree<World>>(tree: &mut T, mut tick: impl FnMut(&mut T, &mut World) -> Status) {
    for mode in [0, 1, 2, 0] {
        for millis in (0..100).step_by(10) {
            assert_eq!(tick(tree, &mut World::at(millis, mode)), Status::Running);
        }
        tree.cancel(&mut World::at(100, mode));
        tree.halt(&mut World::at(100, mode));
    }
    tree.reset(&mut World::at(0, 0));
}

#[test]
fn building_ticking_halting_and_resetting_allocate_nothing() {
    assert_eq!(measure(|| exercise(&mut pin!(every_node()), Tree::tick)).count_total, 0);
}

#[test]
fn observing_allocates_nothing_and_shows_that_every_node_ran() {
    let mut started = vec![false; pin!(every_node()).outline().node_count()];
    let mut observer = |node: NodeId, event| started[node.index()] |= event == Event::Started;
    let allocations = measure(|| {
        exercise(&mut pin!(every_node()), |tree, world| tree.tick_observed(world, &mut observer));
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!(started.iter().position(|started| !started), None);
}

#[test]
fn the_counter_sees_a_leaf_that_allocates() {
    let mut tree = bt! { for () { Action(|()| drop(black_box(Box::new(7)))) } };
    assert_eq!(measure(|| assert_eq!(tree.tick(&mut ()), Status::Success)).count_total, 1);
}
