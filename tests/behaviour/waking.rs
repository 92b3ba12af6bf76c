//! Trees that are ticked only when they ask do what they would if they were polled.

use std::mem::take;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use bt_core::prelude::*;
use bt_core::{NextTick, NodeState};

#[derive(Default)]
struct Rover {
    millis: u32,
    heartbeat: bool,
    blocked: bool,
    powered: bool,
}

impl Clock for Rover {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

/// Ticks until the tree has a result or would sleep.
fn settle<C: Clock>(tree: &mut impl Tree<C>, context: &mut C) -> (Status, NextTick) {
    let mut outcomes = (0..4).map(|_| tree.tick_scheduled(context));
    outcomes.find(|&outcome| outcome != (Status::Running, NextTick::Now)).expect("it sleeps")
}

/// The time at which a tree that no event wakes has its result.
fn sleep_through(tree: &mut impl Tree<Rover>, rover: &mut Rover) -> u32 {
    while let (Status::Running, next) = settle(tree, rover) {
        let NextTick::In(counts) = next else { panic!("it sleeps for ever at {}", rover.millis) };
        rover.millis += counts;
        assert!(rover.millis < 5_000, "it never ends");
    }
    rover.millis
}

/// The same for a tree that is ticked every 10 ms.
fn poll_through(tree: &mut impl Tree<Rover>, rover: &mut Rover) -> u32 {
    while tree.tick(rover) == Status::Running {
        rover.millis += 10;
        assert!(rover.millis < 5_000, "it never ends");
    }
    rover.millis
}

/// Declares tests that a tree ends at the same time, whether it is polled or sleeps.
macro_rules! alarms {
    ($($name:ident $node:tt $millis:literal)+) => {$(
        #[test]
        fn $name() {
            let tree = || bt! { for Rover $node };
            let polled = poll_through(&mut tree(), &mut Rover::default());
            assert_eq!([polled, sleep_through(&mut tree(), &mut Rover::default())], [$millis; 2]);
        }
    )+};
}

bt! { tree Cool for Rover { Inverter { Condition(|_| true, held = 1s) } } }
bt! { tree Rest for Rover { Sleep(100ms) } }

alarms! {
    an_alarm_fires_under_every {
        Repeat(forever, every = 100ms) { Inverter { Condition(|_| true, held = 1s) } }
    } 1_000
    an_alarm_fires_under_pause {
        Retry(forever, pause = 100ms) { Probe(|_| true, held = 1s) }
    } 1_000
    an_alarm_fires_below_a_delay { Repeat(forever) { Delay(100ms) { SubTree(Cool::new()) } } } 1_100
    an_alarm_fires_before_a_sleep_in_another_subtree {
        Repeat(forever) { Sequence { SubTree(Cool::new()), SubTree(Rest::new()) } }
    } 1_000
    an_alarm_fires_after_a_sleep_in_a_view {
        Repeat(forever) {
            Sequence {
                SubTree(Rest::new(), view = |r| Rover { ..*r }),
                SubTree(Cool::new(), view = |r| Rover { ..*r }),
            }
        }
    } 1_100
}

/// Ticks the second child until that finishes, and then the first.
struct Backwards;

impl<C> Control<C> for Backwards {
    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        match children.tick(1, context) {
            Status::Running => Status::Running,
            _ => children.tick(0, context),
        }
    }
}

#[test]
fn a_users_node_excuses_no_child_for_a_wait() {
    let mut tree = bt! {
        for Rover { Repeat(20) { Control(Backwards) { SubTree(Cool::new()), Sleep(100ms) } } }
    };
    assert_eq!(poll_through(&mut tree, &mut Rover::default()), 2_000);
}

#[test]
fn a_watchdog_that_takes_its_flag_fires_after_the_last_heartbeat() {
    let mut tree = bt! {
        for Rover {
            ReactiveSequence {
                Inverter { Probe(|r| !take(&mut r.heartbeat), held = 500ms) },
                Action(|_| Status::Running),
            }
        }
    };
    let mut rover = Rover::default();
    for millis in [0, 300, 600] {
        (rover.millis, rover.heartbeat) = (millis, true);
        assert_eq!(settle(&mut tree, &mut rover), (Status::Running, NextTick::In(500)));
    }
    assert_eq!(sleep_through(&mut tree, &mut rover), 1_100);
}

// Only polling can tell that it has stopped.
bt! {
    tree Travel for Rover {
        Scope(enter = |r| r.powered = true, exit = |r| r.powered = false) {
            Finally { AlwaysRunning, WaitUntil(|r| r.millis >= 95) },
        }
    }
}

/// Asks for a tick every 10 ms. If it gives up, it does so once the rover is blocked.
struct Polling {
    gives_up: bool,
}

impl Decorator<Rover> for Polling {
    fn on_running(&mut self, child: &mut impl Child<Rover>, rover: &mut Rover) -> Status {
        if self.gives_up && rover.blocked { Status::Failure } else { child.tick(rover) }
    }

    fn next_tick(&self, _: &Rover) -> NextTick {
        NextTick::In(10)
    }
}

/// Asserts that the wind-down is polled to its end, after a `cancel` and after the rover is blocked.
#[track_caller]
fn assert_powers_down(mut tree: impl Tree<Rover>) {
    for cancels in [false, true] {
        let mut rover = Rover::default();
        assert_eq!(settle(&mut tree, &mut rover), (Status::Running, NextTick::In(10)));
        if cancels {
            tree.cancel(&mut rover);
        } else {
            rover.blocked = true;
        }
        assert_eq!((sleep_through(&mut tree, &mut rover), rover.powered), (100, false));
        assert_ne!(tree.state(), NodeState::Running);
    }
}

fn guarded(tree: impl Tree<Rover>) -> impl Tree<Rover> {
    bt! { for Rover { ReactiveSequence { Condition(|r| !r.blocked), SubTree(tree) } } }
}

#[test]
fn wake_every_goes_on_asking_while_it_is_halted() {
    let period = Duration::from_millis(10);
    assert_powers_down(guarded(bt! { for Rover { WakeEvery(10ms) { SubTree(Travel::new()) } } }));
    assert_powers_down(guarded(bt! { for Rover { WakeEvery(period) { SubTree(Travel::new()) } } }));
}

#[test]
fn a_users_node_is_asked_while_it_is_halted_or_has_given_its_result() {
    let polled =
        |gives_up| bt! { for Rover { Decorator(Polling { gives_up }) { SubTree(Travel::new()) } } };
    assert_powers_down(guarded(polled(false)));
    assert_powers_down(polled(true));
}

/// What a settled tree asks for, without a waker and with one.
fn wishes(mut tree: impl Tree<Rover>) -> [NextTick; 3] {
    let (rover, task) = (&mut Rover::default(), &mut Context::from_waker(Waker::noop()));
    for _ in 0..2 {
        let _ = tree.tick_scheduled(rover);
    }
    [
        tree.tick_scheduled(rover).1,
        tree.tick_scheduled_observed(rover, &mut |_, _| {}).1,
        tree.poll_tick_scheduled(rover, task).1,
    ]
}

#[test]
fn without_a_waker_a_pending_future_asks_for_now() {
    use std::future::pending;
    use std::pin::pin;

    bt! { tree Receive for Rover { PollFn(|_, _| Poll::<()>::Pending) } }
    let in_a_wind_down = bt! {
        for Rover {
            Parallel(success = 1) {
                Finally { AlwaysRunning, Async(|_| pending::<()>()) },
                AlwaysSuccess,
            }
        }
    };
    let asked = [
        wishes(pin!(bt! { for Rover { Async(|_| pending::<()>()) } })),
        wishes(pin!(in_a_wind_down)),
        wishes(bt! { for Rover { PollFn(|_, _| Status::Running) } }),
        wishes(bt! { for Rover { SubTree(Receive::new(), view = |_| Rover::default()) } }),
    ];
    assert_eq!(asked, [[NextTick::Now, NextTick::Now, NextTick::OnEvent]; 4]);
}
