//! Every kind of node and argument, in each form of tree.

#![deny(
    elided_lifetimes_in_paths,
    let_underscore_drop,
    missing_debug_implementations,
    trivial_casts,
    trivial_numeric_casts,
    unused_lifetimes,
    unused_qualifications,
    unused_results
)]

use core::future::{Ready, ready};
use core::task::Poll;
use core::time::Duration;

use super::{Action, Child, Children, Clock, Condition, Control, Decorator, Node, Status, bt};

const PAUSE: Duration = Duration::from_millis(5);
const TWO: usize = 2;

#[derive(Default)]
struct Rig {
    millis: u32,
    level: u8,
    is_on: bool,
}

impl Clock for Rig {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Mine;

impl Action<Rig> for Mine {
    fn on_running(&mut self, _: &mut Rig) -> Status {
        Status::Success
    }
}

impl Condition<Rig> for Mine {
    fn check(&self, _: &Rig) -> bool {
        true
    }
}

impl Decorator<Rig> for Mine {
    fn on_running(&mut self, child: &mut impl Child<Rig>, rig: &mut Rig) -> Status {
        child.tick(rig)
    }
}

impl Control<Rig> for Mine {
    fn on_running(&mut self, children: &mut impl Children<Rig>, rig: &mut Rig) -> Status {
        children.tick(1, rig)
    }
}

fn read(rig: &mut Rig) -> Result<bool, u8> {
    rig.level.checked_sub(200).map_or(Ok(true), Err)
}

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    tree Raise for u8 { Action(|level| *level += 1) }
}
bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    tree Read for Rig else u8 { Probe(read) }
}

/// The status that a tree comes to.
fn finish(tree: impl Node<Rig>) -> Status {
    let (mut tree, mut rig) = (core::pin::pin!(tree), Rig::default());
    let statuses = (0..100).map(|millis| {
        rig.millis = millis;
        super::Tree::tick(&mut tree, &mut rig)
    });
    statuses.into_iter().find(|&status| status != Status::Running).unwrap_or(Status::Running)
}

macro_rules! in_each_form {
    ($($name:ident: $status:ident $node:tt)*) => {$(
        #[cfg_attr(test, test)]
        #[cfg_attr(not(test), allow(dead_code))]
        fn $name() {
            bt! { #[derive(Clone, PartialEq, Eq, Hash)] tree Named for Rig $node }
            bt! { tree Generic<const N: usize> for Rig $node }
            assert_eq!(finish(Named::new().with_futures()), Status::$status);
            assert_eq!(finish(Generic::<1>::new().with_futures()), Status::$status);
            assert_eq!(finish(bt! { for Rig $node }), Status::$status);
        }
    )*};
}

in_each_form! {
    a_lone_constant: Failure { AlwaysFailure }
    nodes_that_never_run: Success {
        Sequence {
            ReactiveSequence { Condition(Mine), Inverter { AlwaysFailure } },
            Fallback { ForceFailure { AlwaysSuccess }, Probe(read) },
            IfThenElse { AlwaysSuccess, ForceSuccess { AlwaysFailure } },
            Switch(|rig| rig.level) { 0 => AlwaysSuccess, _ => AlwaysFailure },
            Parallel { AlwaysSuccess, Timeout(1s) { AlwaysSuccess } },
            Scope(enter = |rig| rig.is_on = true) { RunOnce { Afresh { AlwaysSuccess } } },
        }
    }
    series_and_choices: Success {
        SequenceWithMemory {
            AsyncSequence { Action(Mine), Sleep(1ms) },
            AsyncFallback { TryCatch { Inverter { Sleep(PAUSE) }, Action(Mine) }, Action(Mine) },
            IfThenElse { Sleep(1ms), Action(Mine), AlwaysRunning },
            WhileDoElse { Condition(|rig| !rig.is_on), Sleep(|_| PAUSE), AlwaysRunning },
            Switch(|rig| rig.level) { level if level > 1 => AlwaysRunning, _ => Sleep(1ms) },
        }
    }
    wind_downs_and_preemption: Success {
        ReactiveFallback(halt_first) {
            Sequence { Condition(|rig| rig.millis > 2, held = 2ms), Action(Mine) },
            Parallel(success = TWO, failure = 1) {
                Timeout(1s) { Finally { AlwaysRunning, Sleep(1ms) } },
                ParallelAll { WaitUntil(read, held = PAUSE), WakeEvery(1ms) { AlwaysRunning } },
                ReactiveSequence(start_first) {
                    Action(Mine, preempts = false),
                    Scope(exit = |rig| rig.is_on = false, on_halted = |rig| rig.level = 0) {
                        Action(|_| Status::Running, on_halted = |rig| rig.level = 1),
                    },
                },
            },
        }
    }
    loops: Failure {
        Sequence {
            Repeat(2, every = 1500us) { Delay(1ms) { Action(Mine) } },
            Repeat(while = |rig| rig.is_on, every = |_| PAUSE) { AlwaysSuccess },
            Retry(TWO, pause = 1ms..PAUSE, jitter = |rig| rig.millis) { Action(Mine) },
            Retry(|rig| rig.level + 1, pause = 1ms) { AlwaysSuccess },
            Repeat(forever) { KeepRunningUntilFailure { AlwaysFailure } },
        }
    }
    own_nodes_and_subtrees: Success {
        Control(Mine) {
            Finally { AlwaysRunning, AlwaysSuccess },
            Decorator(Mine, preempts = false) {
                Sequence {
                    SubTree(Raise::new(), context = |rig| &mut rig.level),
                    SubTree(Raise::new(), view = |rig| rig.level),
                    SubTree(|_| Read::new()),
                },
            },
        }
    }
    suspended_work: Success {
        Suspend(while = |rig| rig.millis == 1) {
            Scope(enter = |rig| rig.is_on = true) {
                Using { Action(Mine), Timeout(1s) { Sleep(PAUSE) }, Sleep(1ms) },
            },
            AlwaysRunning,
        }
    }
    errors_values_and_futures: Success {
        OnError(|rig, code: u8| rig.level = code) {
            Let(level: u8 = |rig| rig.level) {
                Watch(is_on = |rig| rig.is_on) {
                    Sequence {
                        Condition(|_| *level == 0, else = 1),
                        Timeout(1s, else = *level) { SubTree(Read::new()) },
                        Action(Mine),
                        PollFn(|_, _| Poll::Ready(())),
                        Async(|_| async { 1 }, on_done = |rig, level| rig.level = level),
                    },
                },
            },
        }
    }
}

#[cfg_attr(test, test)]
#[cfg_attr(not(test), allow(dead_code))]
fn a_future_inside_the_tree() {
    bt! { tree Named for Rig { Async::<Ready<bool>>(|rig| ready(rig.is_on)) } }
    assert_eq!(finish(Named::new()), Status::Failure);
}
