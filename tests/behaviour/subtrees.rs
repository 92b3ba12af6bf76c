//! Subtrees on views, library trees, and the hooks that reach their children.

use std::collections::VecDeque;

use bt_core::NodeState;
use bt_core::prelude::*;

use crate::script::journal::record;
use crate::script::{Act, Heed, Part, World, case};

struct Hand<'a> {
    force: &'a mut u8,
    goal: &'a u8,
    now: u32,
}

impl Clock for Hand<'_> {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.now
    }
}

#[derive(Default)]
struct Robot {
    forces: [u8; 2],
    goal: u8,
    now: u32,
}

bt! {
    tree Grip for Hand<'_> {
        Scope(exit = |hand| *hand.force = 0) {
            Timeout(10ms) {
                Action(|hand| {
                    *hand.force = *hand.goal;
                    Status::Running
                }),
            },
        }
    }
}

#[test]
fn a_view_remaps_fields_and_carries_the_clock() {
    macro_rules! with_node {
        ($($header:tt)+) => {
            bt! {
                $($header)+ {
                    ParallelAll {
                        SubTree(
                            Grip::new(),
                            view = |r| Hand { force: &mut r.forces[0], goal: &r.goal, now: r.now },
                        ),
                        SubTree(
                            Grip::new(),
                            view = |r| Hand { force: &mut r.forces[1], goal: &9, now: r.now / 2 },
                        ),
                    }
                }
            }
        };
    }
    with_node!(tree Lift for Robot);
    let trees: [&mut dyn Tree<Robot>; 2] = [&mut Lift::new(), &mut with_node!(for Robot)];
    for tree in trees {
        let mut robot = Robot::default();
        for (now, goal, forces) in [(0, 3, [3, 9]), (9, 4, [4, 9]), (10, 5, [0, 9])] {
            (robot.now, robot.goal) = (now, goal);
            assert_eq!((tree.tick(&mut robot), robot.forces), (Status::Running, forces));
        }
        tree.halt(&mut robot);
        assert_eq!(robot.forces, [0, 0]);
    }
}

#[test]
fn a_view_that_borrows_nothing_takes_an_anonymous_tree() {
    let inner = bt! { for (u8, u8) { Condition(|pair| pair.0 < pair.1) } };
    let mut tree = bt! { for Robot { SubTree(inner, view = |r| (r.forces[0], r.goal)) } };
    let statuses = [0, 1].map(|goal| tree.tick(&mut Robot { goal, ..Robot::default() }));
    assert_eq!(statuses, [Status::Failure, Status::Success]);
}

trait Link {
    fn send(&mut self, byte: u8) -> bool;
}

struct Board<'a>(&'a mut Vec<u8>);

impl Link for Board<'_> {
    fn send(&mut self, byte: u8) -> bool {
        self.0.push(byte);
        self.0.len() > 1
    }
}

impl Link for u8 {
    fn send(&mut self, byte: u8) -> bool {
        *self = byte;
        true
    }
}

bt! { tree Report(byte: u8) for impl Link { Retry(3) { Action(|link| link.send(byte)) } } }

#[test]
fn a_library_tree_fits_under_a_context_that_is_borrowed_anew() {
    bt! { tree Product for Board<'_> { SubTree(Report::new(7)) } }
    let (mut tree, mut sent) = (Product::new(), Vec::new());
    assert_eq!(tree.tick(&mut Board(&mut sent)), Status::Running);
    assert_eq!(sent, [7]);
    assert_eq!(tree.tick(&mut Board(&mut sent)), Status::Success);
    assert_eq!(sent, [7, 7]);
}

#[test]
fn a_library_tree_has_a_state_and_an_outline_without_a_context() {
    let (mut tree, mut byte) = (Report::new(7), 0_u8);
    assert_eq!((tree.state(), tree.outline().node_count()), (NodeState::Idle, 3));
    assert_eq!(tree.tick(&mut Board(&mut Vec::new())), Status::Running);
    assert_eq!(tree.state(), NodeState::Running);
    assert_eq!((tree.tick(&mut byte), byte), (Status::Success, 7));
}

/// A user's node that records its parent's start, and ticks its first child.
struct Heeding(usize);

impl<C> Control<C> for Heeding {
    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        children.tick(0, context)
    }

    fn on_parent_start(&mut self) {
        record("parent", self.0, None);
    }
}

impl<C> Decorator<C> for Heeding {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        child.tick(context)
    }

    fn on_parent_start(&mut self) {
        record("parent", self.0, None);
    }
}

bt! { tree Inner for Part { Action(Heed(3)) } }

case! {
    users_nodes_hear_of_their_parents_start_and_subtrees_of_their_own {
        Sequence {
            Control(Heeding(8)) { Action(Act(0)), Action(Heed(1)) },
            Decorator(Heeding(9)) { Action(Heed(2)) },
            SubTree(Inner::new(), context = |w| &mut w.part),
        }
    } [
        "tick: parent8 parent9 parent1 start0R =R",
        "tick: run0S parent2 start2S parent3 start3R =R",
        "tick: run3S =S",
    ]
}

#[test]
fn afresh_reaches_into_a_subtree() {
    bt! { tree Once for World { RunOnce { Action(|w| w.mode += 1) } } }
    let mut tree = bt! { for World { Afresh { SubTree(Once::new()) } } };
    let mut world = World::at(0, 0);
    assert_eq!([tree.tick(&mut world), tree.tick(&mut world)], [Status::Success; 2]);
    assert_eq!(world.mode, 2);
}

#[test]
fn a_waypoint_that_is_added_while_the_loop_runs_is_visited() {
    #[derive(Default)]
    struct Route {
        queue: VecDeque<char>,
        visited: String,
    }
    bt! {
        tree Patrol for Route {
            Repeat(while = |route| !route.queue.is_empty()) {
                Action(|route| route.visited.extend(route.queue.pop_front())),
            }
        }
    }
    let (mut tree, mut route) = (Patrol::new(), Route { queue: ['a'].into(), ..Route::default() });
    assert_eq!(tree.tick(&mut route), Status::Running);
    route.queue.push_back('b');
    assert_eq!([tree.tick(&mut route), tree.tick(&mut route)], [Status::Running, Status::Success]);
    assert_eq!(route.visited, "ab");
}
