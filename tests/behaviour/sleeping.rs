//! What users' nodes, other clocks and wakers add to a scheduled tick.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::task::{Context, Poll, Wake, Waker};

use bt_core::prelude::*;
use bt_core::{Event, NextTick, NodeId};

use crate::script::World;

/// A user's node of any sort that asks for this.
struct Asking(NextTick);

impl<C> Action<C> for Asking {
    fn on_running(&mut self, _: &mut C) -> Status {
        Status::Running
    }

    fn next_tick(&self, _: &C) -> NextTick {
        self.0
    }
}

impl<C> Control<C> for Asking {
    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        children.tick(0, context)
    }

    fn next_tick(&self, _: &C) -> NextTick {
        self.0
    }
}

impl<C> Decorator<C> for Asking {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        child.tick(context)
    }

    fn next_tick(&self, _: &C) -> NextTick {
        self.0
    }
}

/// What the second tick asks for. The first asks for `Now` if it starts anything.
fn second_wish<C: Clock>(mut tree: impl Tree<C>, context: &mut C) -> NextTick {
    let _ = tree.tick_scheduled(context);
    tree.tick_scheduled(context).1
}

#[test]
fn the_soonest_wish_of_users_nodes_counts() {
    use NextTick::{In, Now, OnEvent};
    for ([outer, middle, leaf], asked) in [
        ([OnEvent; 3], OnEvent),
        ([In(5), In(9), OnEvent], In(5)),
        ([In(9), In(5), In(7)], In(5)),
        ([OnEvent, In(9), In(5)], In(5)),
        ([In(5), Now, In(5)], Now),
        ([OnEvent, OnEvent, In(0)], Now),
        ([OnEvent, OnEvent, In(u32::MAX)], In(1 << 31)),
    ] {
        let tree = bt! {
            for World {
                Control(Asking(outer)) {
                    Decorator(Asking(middle)) { Action(Asking(leaf)) },
                    Action(Asking(Now)),
                }
            }
        };
        assert_eq!(second_wish(tree, &mut World::at(0, 0)), asked, "{outer:?} {middle:?} {leaf:?}");
    }
}

#[test]
fn a_users_node_is_asked_after_a_tick_that_finishes_it_too() {
    let tree = bt! { for World { Decorator(Asking(NextTick::In(5))) { AlwaysFailure } } };
    assert_eq!(second_wish(tree, &mut World::at(0, 0)), NextTick::In(5));
}

/// A clock that stands still, with a part that has another.
#[derive(Default)]
struct Still<const HZ: u32, P = ()>(P);

impl<const HZ: u32, P> Clock for Still<HZ, P> {
    const HZ: u32 = HZ;

    fn now(&self) -> u32 {
        0
    }
}

#[test]
fn counts_of_another_clock_are_converted_and_rounded_up() {
    fn asked<const OUTER: u32, const INNER: u32>(counts: u32) -> [NextTick; 2] {
        let inner = || bt! { for Still<INNER> { Action(Asking(NextTick::In(counts))) } };
        let part =
            bt! { for Still<OUTER, Still<INNER>> { SubTree(inner(), context = |c| &mut c.0) } };
        let view = bt! { for Still<OUTER> { SubTree(inner(), view = |_| Still::<INNER>(())) } };
        [second_wish(part, &mut Still::default()), second_wish(view, &mut Still::default())]
    }
    assert_eq!(asked::<1_000, 32_768>(1), [NextTick::In(1); 2]);
    assert_eq!(asked::<1_000, 32_768>(32_768), [NextTick::In(1_000); 2]);
    assert_eq!(asked::<1_000, 32_768>(32_769), [NextTick::In(1_001); 2]);
    assert_eq!(asked::<1_000_000, 3>(1), [NextTick::In(333_334); 2]);
    assert_eq!(asked::<1_000_000, 3>(1 << 30), [NextTick::In(1 << 31); 2]);
}

#[test]
fn a_deadline_gets_out_through_a_subtree_that_has_no_clock() {
    type Inner = Still<10>;
    let nap = bt! { for Inner { Sleep(2s) } };
    let middle = bt! { for (Inner,) { SubTree(nap, context = |c| &mut c.0) } };
    let tree = bt! { for Still<1_000, (Inner,)> { SubTree(middle, context = |c| &mut c.0) } };
    assert_eq!(second_wish(tree, &mut Still::default()), NextTick::In(2_000));
}

#[test]
fn a_guard_sees_what_an_instant_action_wrote_when_its_timer_ended() {
    let mut tree = bt! {
        for World {
            ReactiveSequence {
                Condition(|w| w.mode < 2),
                Repeat(forever, every = 10ms) { Action(|w| w.mode += 1) },
            }
        }
    };
    let mut world = World::at(0, 0);
    assert_eq!(second_wish(std::pin::Pin::new(&mut tree), &mut world), NextTick::In(10));
    world.millis = 10;
    assert_eq!(tree.tick_scheduled(&mut world), (Status::Running, NextTick::Now));
    assert_eq!(tree.tick_scheduled(&mut world).0, Status::Failure);
}

#[test]
fn a_reading_on_every_tick_does_not_keep_the_tree_awake() {
    let tree = bt! { for World { ReactiveSequence { Action(|w| w.mode += 1), Sleep(1s) } } };
    assert_eq!(second_wish(tree, &mut World::at(0, 0)), NextTick::In(1_000));
}

#[test]
fn a_scheduled_tick_takes_a_waker_and_an_observer() {
    struct Count(AtomicU8);
    impl Wake for Count {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, Relaxed);
        }
    }
    let mut tree = bt! {
        for World {
            Timeout(1s) {
                PollFn(|_, task| {
                    task.waker().wake_by_ref();
                    Poll::<()>::Pending
                }),
            }
        }
    };
    let count = Arc::new(Count(0.into()));
    let waker = Waker::from(count.clone());
    let (task, world) = (&mut Context::from_waker(&waker), &mut World::at(0, 0));
    assert_eq!(tree.poll_tick_scheduled(world, task), (Status::Running, NextTick::Now));
    let mut events = 0;
    let outcome =
        tree.poll_tick_scheduled_observed(world, task, &mut |_: NodeId, _: Event| events += 1);
    assert_eq!(
        (outcome, events, count.0.load(Relaxed)),
        ((Status::Running, NextTick::In(1_000)), 3, 2)
    );
}
