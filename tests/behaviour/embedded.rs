//! A tree that is already running when it is embedded in a new one.

use bt_core::NodeState;
use bt_core::prelude::*;

use crate::everywhere::Forward;
use crate::script::{Act, Check, Observed, Player, World, exit, play};

bt! {
    tree Guest for World {
        Scope(exit = |_| exit(9)) { Sequence { Action(Act(0)), Action(Act(1)) } }
    }
}
bt! { tree Host(guest: Guest) for World { Sequence { Action(Act(2)), SubTree(guest) } } }

fn running() -> Guest {
    let mut guest = Guest::new();
    play(&mut guest, &["tick: start0S start1R =R"]);
    guest
}

/// Each host runs action 2, and then a running guest.
const HOSTS: [fn() -> Box<dyn Player>; 6] = [
    || Box::new(Host::new(running())),
    || Box::new(Observed(Host::new(running()))),
    || Box::new(bt! { for World { SubTree(Host::new(running())) } }),
    || Box::new(bt! { for World { Decorator(Forward) { SubTree(Host::new(running())) } } }),
    || {
        let guest = Box::pin(running());
        Box::new(bt! { for World { Sequence { Action(Act(2)), SubTree(guest, context = |w| w) } } })
    },
    || {
        Box::new(bt! {
            for World {
                IfThenElse {
                    Action(Act(2)),
                    SubTree(running(), view = |w| World::at(w.millis, w.mode)),
                }
            }
        })
    },
];

#[track_caller]
fn in_every_host(steps: &[&str]) {
    for host in HOSTS {
        play(&mut *host(), steps);
    }
}

#[test]
fn it_is_halted_once_before_its_hosts_first_tick() {
    in_every_host(&["halt: halted1 exit9", "halt:", "tick: start2S start0R =R"]);
}

#[test]
fn it_is_halted_once_after_ticks_that_never_reached_it() {
    in_every_host(&["tick: start2F =F", "halt: halted1 exit9", "halt:"]);
    in_every_host(&["tick: start2R =R", "halt: halted2 halted1 exit9", "halt:"]);
}

#[test]
fn it_is_halted_before_it_is_reset() {
    in_every_host(&["reset: halted1 exit9 reset2 reset0 reset1", "tick: start2S start0R =R"]);
}

#[test]
fn it_is_halted_by_cancel() {
    in_every_host(&["cancel: halted1 exit9", "halt:"]);
    in_every_host(&["tick: start2R =R", "cancel: halted2 halted1 exit9", "halt:"]);
}

#[test]
fn it_goes_on_when_a_tick_reaches_it() {
    in_every_host(&["tick: start2S run1R =R", "halt: halted1 exit9", "halt:"]);
    in_every_host(&["tick: start2F =F", "tick: start2S run1S exit9 =S", "halt:"]);
}

#[test]
fn afresh_does_not_make_it_forget_in_the_middle_of_its_run() {
    let mut host = bt! { for World { Afresh { SubTree(Host::new(running())) } } };
    play(&mut host, &["tick: reset2 start2S run1R =R", "halt: halted1 exit9"]);
}

#[test]
fn cancel_halts_it_at_once_if_no_tick_has_reached_it() {
    let mut guest = bt! { for World { Finally { Action(Act(0)), Action(Act(1)) } } };
    play(&mut guest, &["tick: start0R =R"]);
    let mut host = bt! { for World { Sequence { Condition(Check(2)), SubTree(guest) } } };
    play(&mut host, &["cancel: halted0"]);
    assert_eq!(host.state(), NodeState::Idle);
    play(&mut host, &["halt:", "tick: check2S start0R =R", "cancel: halted0", "tick: start1S =F"]);
}
