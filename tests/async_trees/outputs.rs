//! Where a future's output goes: to `on_done`, and as an error to `OnError`.

use std::convert::Infallible;
use std::future::ready;
use std::pin::pin;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use crate::leaves::Rig;

#[test]
fn on_done_gets_an_output_of_any_type_and_gives_the_result() {
    let mut tree = pin!(bt! {
        for Vec<String> {
            Async(
                |lines| ready(format!("line {}", lines.len())),
                on_done = |lines, line| {
                    lines.push(line);
                    lines.len() < 2
                },
            )
        }
    });
    let mut lines = Vec::new();
    assert_eq!([tree.tick(&mut lines), tree.tick(&mut lines)], [Success, Failure]);
    assert_eq!(lines, ["line 0", "line 1"]);
}

#[test]
fn on_done_knows_the_type_of_the_output_and_may_be_a_function() {
    fn store(length: &mut usize, text: &str) {
        *length += text.len();
    }

    let mut tree = pin!(bt! {
        for usize {
            Sequence {
                Async(|_| async { "four" }, on_done = |length, text| *length += text.len()),
                Async(|_| ready("two"), on_done = store),
            }
        }
    });
    let mut length = 0;
    assert_eq!((tree.tick(&mut length), length), (Success, 7));
}

#[test]
fn a_run_ends_in_either_on_done_or_on_halted_after_the_future_is_dropped() {
    let mut rig = Rig::default();
    let mut tree = pin!(bt! {
        for Rig {
            Async(
                |r| r.job("a", 1),
                on_halted = |r| r.note("on_halted"),
                on_done = |r, ()| r.note("on_done"),
            )
        }
    });
    assert_eq!([tree.tick(&mut rig), tree.tick(&mut rig)], [Running, Success]);
    rig.saw(&["make a", "poll a", "poll a", "drop a", "on_done"]);
    assert_eq!(tree.tick(&mut rig), Running);
    tree.halt(&mut rig);
    rig.saw(&["make a", "poll a", "drop a", "on_halted"]);
}

#[derive(Debug, PartialEq)]
enum Fault {
    Bus(u8),
    Silent,
}

impl From<u8> for Fault {
    fn from(code: u8) -> Self {
        Self::Bus(code)
    }
}

#[test]
fn the_errors_of_a_future_and_of_on_done_are_converted_and_reach_the_handler() {
    let mut tree = pin!(bt! {
        for Vec<Fault> {
            OnError(|faults, fault: Fault| faults.push(fault)) {
                Fallback {
                    Async(|_| async { Err::<(), u8>(1) }),
                    Async(|_| ready(2), on_done = |_, code| Err::<(), u8>(code)),
                    // `on_done` has dealt with this one.
                    Async(|_| ready(Err::<(), &str>("lost")), on_done = |_, output| output.is_ok()),
                    Async(|_| ready(false)),
                    Async(|_| ready(Ok::<(), Infallible>(()))),
                },
            }
        }
    });
    let mut faults = Vec::new();
    assert_eq!(tree.tick(&mut faults), Success);
    assert_eq!(faults, [Fault::Bus(1), Fault::Bus(2)]);
}

#[test]
fn else_is_reported_in_place_of_any_error_and_only_for_a_failure() {
    let mut tree = pin!(bt! {
        for Vec<Fault> {
            OnError(|faults, fault: Fault| faults.push(fault)) {
                Fallback {
                    Async(|_| ready(Err::<(), &str>("no `From`")), else = Fault::Bus(7)),
                    Async(|_| ready(3), on_done = |_, count| count > 3, else = Fault::Silent),
                    Async(|_| std::future::pending::<()>(), else = Fault::Bus(8)),
                },
            }
        }
    });
    let mut faults = Vec::new();
    assert_eq!(tree.tick(&mut faults), Running);
    tree.halt(&mut faults);
    assert_eq!(faults, [Fault::Bus(7), Fault::Silent]);
}
