//! Closures work inside a tree as they do anywhere.

use std::num::ParseIntError;
use std::task::Poll;
use std::time::Duration;

use bt_core::prelude::*;

use crate::{Log, both_ways};

fn pair<A, B>(first: A, second: B) -> (A, B) {
    (first, second)
}

both_ways! {
    arguments_need_no_annotation {
        Sequence {
            Condition(|log| log.iter().all(|&n| n > 0)),
            Probe(|log| log.pop().is_none()),
            Action(|log| log.push(1)),
        }
    } => Success, [1];

    arguments_may_have_an_annotation {
        Sequence {
            Condition(|log: &Log| log.iter().all(|&n| n > 0)),
            Probe(|log: &mut Log| log.pop().is_none()),
            Repeat(|log: &Log| log.len() + 1) { Action(|log: &mut Vec<u8>| log.push(1)) },
        }
    } => Success, [1];

    arguments_may_have_an_inferred_annotation {
        Sequence {
            Condition(|log: &_| log.iter().all(|&n| n > 0)),
            Action(|log: &mut _| log.push(1)),
        }
    } => Success, [1];

    a_closure_that_only_calls_a_method_passes_pedantic_clippy {
        Sequence { Action(|log| log.clear()), Condition(|log| log.is_empty()) }
    } => Success, [];

    return_leaves_the_closure {
        Sequence {
            Action(|log| {
                if log.is_empty() {
                    return true;
                }
                log.push(9);
                false
            }),
            Condition(|log| {
                let Some(last) = log.last() else { return true };
                *last == 0
            }),
            Action(|log| log.push(1)),
        }
    } => Success, [1];

    question_mark_fails_the_action {
        Action(|log| {
            log.push("1".parse()?);
            log.push("one".parse()?);
            Ok::<_, ParseIntError>(())
        })
    } => Failure, [1];

    a_return_type_guides_inference {
        Sequence {
            Probe(|_| -> Result<bool, ParseIntError> { Ok("1".parse::<u8>()? == 1) }),
            Inverter { Condition(|_| -> bool { Default::default() }) },
            Scope(enter = |log| -> Result<(), Box<dyn std::error::Error>> {
                log.push("2".parse()?);
                Ok(())
            }) {
                Action(|_| -> Poll<Result<(), u8>> { Poll::Pending })
            },
        }
    } => Running, [2];

    move_is_allowed_without_captures {
        Sequence {
            Condition(move |log| log.iter().all(|&n| n > 0)),
            Action(move |log| log.push(1)),
        }
    } => Success, [1];

    bodies_may_hold_commas_bars_and_angle_brackets {
        Sequence {
            Action(
                |log| pair::<_, u8>(log, 1).0.push(1 | 2),
                on_halted = |log| log.retain(|&n| n < 2),
            ),
            Condition(|log| log.len() < 2 || log.len() > 9),
            Condition(|log| <Log as AsRef<[u8]>>::as_ref(log) == [3]),
            Action(|log| match log[0] { 1 | 3 => log.push(4), _ => log.clear() }),
        }
    } => Success, [3, 4];

    a_less_than_and_a_later_greater_than_are_not_brackets {
        Switch(|log| (log.len(), 1)) {
            (length, limit) if length < limit => Action(
                |log| log.len() << 1 < 9,
                on_halted = |log| log[0] >>= 1,
            ),
            (length, limit) if length > limit => AlwaysRunning,
            _ => AlwaysFailure,
        }
    } => Success, [];

    bodies_may_hold_items_loops_and_labels {
        Action(|log| {
            const LIMIT: u8 = 2;
            fn double(number: u8) -> u8 { number * 2 }
            'outer: for number in 0.. {
                while log.len() < 9 {
                    if number > LIMIT { break 'outer; }
                    log.push(double(number));
                    if number < 9 { continue 'outer; }
                }
            }
        })
    } => Success, [0, 2, 4];

    bodies_may_hold_another_tree {
        Action(|log| bt! { for Log { Inverter { Action(|log| log.push(1)) } } }.tick(log))
    } => Failure, [1];

    bodies_may_be_unwritten {
        Fallback {
            AlwaysSuccess,
            Action(|_| todo!(), on_halted = |_| todo!()),
            Condition(|_| unimplemented!()),
            Scope(enter = |_| todo!(), exit = |_| todo!()) { Probe(|_| unreachable!()) },
        }
    } => Success, [];
}

struct Motor {
    speed: u8,
    limit: u8,
}

impl Clock for Motor {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        0
    }
}

#[test]
fn arguments_may_be_patterns() {
    macro_rules! clamp {
        ($($header:tt)*) => {
            bt! {
                $($header)* for Motor {
                    Timeout(|&Motor { limit, .. }| Duration::from_secs(limit.into())) {
                        Sequence {
                            Condition(|Motor { speed, limit }| speed > limit),
                            Action(|Motor { speed, limit }| *speed = *limit),
                        }
                    }
                }
            }
        };
    }
    clamp!(tree Named);
    let trees: [&mut dyn Tree<Motor>; 2] = [&mut Named::new(), &mut clamp!()];
    for tree in trees {
        let mut motor = Motor { speed: 9, limit: 4 };
        assert_eq!((tree.tick(&mut motor), motor.speed), (Status::Success, 4));
    }
}
