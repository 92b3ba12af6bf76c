//! The forms that errors come in. `scripted/errors.rs` has when they arrive.

use std::convert::Infallible;
use std::future::ready;
use std::pin::pin;
use std::task::Poll;

use bt_core::prelude::*;

use crate::everywhere::Forward;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Bus(u8),
    Blocked,
    Lost,
}

struct BusError(u8);

impl From<BusError> for Fault {
    fn from(BusError(code): BusError) -> Self {
        Self::Bus(code)
    }
}

type Log = Vec<Fault>;

fn send(_: &mut Log) -> Result<(), BusError> {
    Err(BusError(2))
}

fn keep(log: &mut Log, fault: Fault) {
    log.push(fault);
}

#[test]
fn errors_are_converted_with_from_and_infallible_needs_no_conversion() {
    macro_rules! with_node {
        ($($header:tt)+) => {
            bt! {
                $($header)+ {
                    OnError(|log, fault: Fault| log.push(fault)) {
                        Fallback {
                            Action(|_| Err::<(), _>(BusError(1))),
                            Decorator(Forward) { Action(send) },
                            Action(|_| Poll::Ready(Err::<(), _>(Fault::Lost))),
                            Action(|_| Ok::<_, Infallible>(false)),
                            Probe(|_| Ok::<_, Infallible>(false)),
                            Scope(enter = |_| Ok::<_, Infallible>(())) { Action(|_| false) },
                            Scope(enter = send) { AlwaysSuccess },
                        }
                    }
                }
            }
        };
    }
    with_node!(tree Named for Log);
    let trees: [&mut dyn Tree<Log>; 2] = [&mut Named::new(), &mut with_node!(for Log)];
    for tree in trees {
        let mut log = Log::new();
        assert_eq!(tree.tick(&mut log), Status::Failure);
        assert_eq!(log, [Fault::Bus(1), Fault::Bus(2), Fault::Lost, Fault::Bus(2)]);
    }
}

#[test]
fn a_future_reports_its_err_or_else() {
    let mut tree = pin!(bt! {
        for Log {
            OnError(keep) {
                Fallback {
                    Async(|_| ready(Err::<(), _>(BusError(1)))),
                    Async(|_| ready(Err::<(), _>("not a fault")), else = Fault::Lost),
                    PollFn(|_, _| Poll::Ready(Err::<(), _>(BusError(3)))),
                    PollFn(|_, _| Poll::Ready(false), else = Fault::Blocked),
                },
            }
        }
    });
    let mut log = Log::new();
    assert_eq!(tree.tick(&mut log), Status::Failure);
    assert_eq!(log, [Fault::Bus(1), Fault::Lost, Fault::Bus(3), Fault::Blocked]);
}

#[test]
fn nested_handlers_have_types_of_their_own() {
    bt! {
        tree Nested(code: u8) for (u8, String) {
            OnError(|found, text: String| found.1 += &text) {
                Fallback {
                    OnError(|found, number: u8| found.0 = number) {
                        Condition(|_| false, else = code),
                    },
                    Action(|_| Err::<(), _>("jam")),
                    Condition(|_| false, else = String::from("med")),
                },
            }
        }
    }
    let mut found = (0, String::new());
    assert_eq!(Nested::new(7).tick(&mut found), Status::Failure);
    assert_eq!(found, (7, "jammed".into()));
}

#[test]
fn else_is_evaluated_at_each_failure_and_only_then() {
    let made = std::cell::Cell::new(0);
    let mut tree = bt! {
        for (bool, u8) {
            OnError(|state, number: u8| state.1 = number) {
                Condition(|state| state.0, else = 10 + made.replace(made.get() + 1)),
            }
        }
    };
    let reported = [true, false, true, false].map(|holds| {
        let mut state = (holds, 0);
        (tree.tick(&mut state) == Status::Success, state.1)
    });
    assert_eq!(reported, [(true, 0), (false, 10), (true, 0), (false, 11)]);
}

#[test]
fn a_switch_picks_the_remedy_by_the_planners_error_and_the_caller_can_read_it() {
    struct Robot {
        plan: Result<(), Fault>,
        fault: Option<Fault>,
        remedy: &'static str,
    }
    bt! {
        tree Navigate for Robot {
            TryCatch {
                OnError(|r, fault: Fault| r.fault = Some(fault)) { Action(|r| r.plan) },
                Switch(|r| r.fault) {
                    Some(Fault::Blocked) => Action(|r| r.remedy = "clear the map"),
                    _ => Action(|r| r.remedy = "spin"),
                },
            }
        }
    }
    for (fault, remedy) in [(Fault::Blocked, "clear the map"), (Fault::Lost, "spin")] {
        let mut robot = Robot { plan: Err(fault), fault: None, remedy: "" };
        assert_eq!(Navigate::new().tick(&mut robot), Status::Failure);
        assert_eq!((robot.fault, robot.remedy), (Some(fault), remedy));
    }
}
