//! The ways to drive a tree: plainly, with an observer, by schedule, or with both.

use std::task::{Context, Waker};

use bt_core::{Event, NextTick, NodeId, NodeState, Observer, Status, Tree, Value};

use super::World;
use super::journal::{record, record_event, record_value};

/// What a tick gives. Only a scheduled one says when it wants the next.
pub type Outcome = (Status, Option<NextTick>);

/// What a script can drive: a tree, or something that claims to behave as one.
pub trait Player {
    fn play_tick(&mut self, world: &mut World) -> Outcome;
    fn play_halt(&mut self, world: &mut World);
    fn play_cancel(&mut self, world: &mut World);
    fn play_reset(&mut self, world: &mut World);
    fn root(&self) -> NodeState;

    /// Says whether there was a snapshot to save.
    fn play_save(&mut self, _: &mut World) -> bool {
        panic!("this tree takes no snapshots")
    }

    fn play_restart(&mut self, _millis_asleep: u32) {
        panic!("this tree takes no snapshots")
    }
}

/// A tree whose events go to the journal, between the calls of its leaves.
pub struct Observed<T>(pub T);
/// A tree that is ticked with `tick_scheduled`, which has no waker.
pub struct Scheduled<T>(pub T);
/// A tree that is both [`Scheduled`] and [`Observed`], and is given a waker.
pub struct ScheduledObserved<T>(pub T);

/// A [`ScheduledObserved`] tree whose values and errors go to the journal too.
pub struct Watched<T>(pub T);

struct Watcher;

impl Observer for Watcher {
    fn on_event(&mut self, node: NodeId, event: Event) {
        observe(node, event);
    }

    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        record_value(node.index(), index, value);
    }

    fn on_error(&mut self, node: NodeId) {
        record("Error#", node.index(), None);
    }
}

fn observe(node: NodeId, event: Event) {
    record_event(node.index(), event);
}

fn scheduled((status, next): (Status, NextTick)) -> Outcome {
    (status, Some(next))
}

/// Implements [`Player`] for a type, in which `$field` is the tree.
macro_rules! player {
    (plain $type:ty $(: $field:tt)?, $tick:ident, $outcome:expr) => {
        player!($type $(: $field)?, $tick(), $outcome, halt, cancel, false,);
    };
    (observed $type:ty $(: $field:tt)?, $tick:ident $(($task:expr))?, $outcome:expr) => {
        player!(
            $type $(: $field)?, $tick($($task)?), $outcome,
            halt_observed, cancel_observed, true, &mut observe
        );
    };
    (
        $type:ty $(: $field:tt)?, $tick:ident($($task:expr)?), $outcome:expr,
        $halt:ident, $cancel:ident, $observed:literal, $($observer:expr)?
    ) => {
        impl<T: Tree<World>> Player for $type {
            fn play_tick(&mut self, world: &mut World) -> Outcome {
                $outcome(self$(.$field)?.$tick(world, $($task,)? $($observer)?))
            }

            fn play_halt(&mut self, world: &mut World) {
                self$(.$field)?.$halt(world, $($observer)?);
            }

            fn play_cancel(&mut self, world: &mut World) {
                self$(.$field)?.$cancel(world, $($observer)?);
            }

            fn play_reset(&mut self, world: &mut World) {
                // `reset` has no events.
                if $observed {
                    self.play_halt(world);
                }
                self$(.$field)?.reset(world);
            }

            fn root(&self) -> NodeState {
                self$(.$field)?.state()
            }
        }
    };
}

#[cfg(not(feature = "observed"))]
player!(plain T, tick, |status| (status, None));
#[cfg(feature = "observed")]
player!(observed T, tick_observed, |status| (status, None));

#[cfg(not(feature = "observed"))]
player!(plain Scheduled<T>: 0, tick_scheduled, scheduled);
#[cfg(feature = "observed")]
player!(observed Scheduled<T>: 0, tick_scheduled_observed, scheduled);

player!(observed Observed<T>: 0, tick_observed, |status| (status, None));
player!(
    observed ScheduledObserved<T>: 0,
    poll_tick_scheduled_observed(&mut Context::from_waker(Waker::noop())),
    scheduled
);
player!(
    Watched<T>: 0, poll_tick_scheduled_observed(&mut Context::from_waker(Waker::noop())), scheduled,
    halt_observed, cancel_observed, true, &mut Watcher
);
