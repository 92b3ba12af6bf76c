//! Trees inside a user's `macro_rules!`, built from every kind of fragment.

use std::time::Duration;

use bt_core::prelude::*;

use crate::{Log, Push, logged};

/// Expands to both trees, and asserts that each logs `$log`.
macro_rules! assert_logs {
    ($node:tt, $log:expr $(,)?) => {{
        bt! { tree Named for Log $node }
        assert_eq!(logged(Named::new()), $log, "named");
        assert_eq!(logged(bt! { for Log $node }), $log, "anonymous");
    }};
}
pub(crate) use assert_logs;

fn push_two(log: &mut Log) {
    log.push(2);
}

#[test]
fn an_expr_may_be_any_leaf_form() {
    macro_rules! actions {
        ($($action:expr),+) => {
            assert_logs!({ Sequence { $(Action($action)),+ } }, [1, 2, 3, 4, 5])
        };
    }
    actions!(|log| log.push(1), push_two, Push(3), Push::new(4), move |log: &mut Log| log.push(5));
}

#[test]
fn an_expr_keeps_its_precedence() {
    macro_rules! doubled {
        ($sum:expr) => {
            assert_logs!(
                { Sequence { Action(|log| log.push($sum * 2)), Action(Push($sum * 2)) } },
                [6, 6],
            )
        };
    }
    doubled!(1 + 2);
}

#[test]
fn an_expr_may_be_a_count_a_threshold_a_selector_a_guard_or_a_hook() {
    const ONCE: usize = 1;
    macro_rules! build {
        ($count:expr, $threshold:expr, $selector:expr, $guard:expr, $hook:expr) => {
            assert_logs!(
                {
                    Scope(exit = $hook) {
                        Parallel(success = $threshold) {
                            Switch($selector) { _ if $guard => AlwaysRunning, _ => AlwaysSuccess },
                            Repeat($count) { Action(Push(1)) },
                        }
                    }
                },
                [1, 2]
            )
        };
    }
    build!(1, 1, |log| log.len(), ONCE == 1, |log| log.push(2));
    build!(ONCE, ONCE, Log::len, ONCE > 0, push_two);
    build!(|log| log.len() + 1, 3 - 2, move |log| log.first(), ONCE < 2, push_two);
}

#[test]
fn a_ty_a_path_a_pat_and_a_block_fit_where_rust_takes_them() {
    macro_rules! build {
        ($leaf:ty, $function:path, $constructor:path, $pattern:pat, $body:block) => {
            assert_logs!(
                {
                    Switch(|log| log.len()) {
                        $pattern => Sequence {
                            Action::<$leaf>(<$leaf>::new(1)),
                            Action($function),
                            Action($constructor(3)),
                            Action(<$leaf>::new(4)),
                            Condition(|_| $body),
                        },
                        _ => AlwaysFailure,
                    }
                },
                [1, 2, 3, 4]
            )
        };
    }
    build!(Push, push_two, Push::new, 0 | 2, { u8::BITS == 8 });
}

#[test]
fn an_ident_may_be_a_node_or_a_keyword_argument() {
    macro_rules! build {
        ($control:ident($flag:ident), $decorator:ident($count:ident), $leaf:ident, $type:ident) => {
            assert_logs!(
                { $control($flag) { $decorator($count) { $leaf($type(1)) }, $leaf($type(2)) } },
                [1, 2],
            )
        };
    }
    build!(ReactiveSequence(halt_first), Retry(forever), Action, Push);
}

pub struct Millis(pub u32);

impl Clock for Millis {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.0
    }
}

#[test]
fn a_literal_or_an_expr_may_be_a_label_a_count_or_a_duration() {
    macro_rules! build {
        ($label:literal, $count:literal, $first:literal, $second:expr, $third:expr) => {
            bt! {
                for Millis {
                    $label: Repeat($count) {
                        Parallel { Sleep($first), Sleep($second), Sleep($third) }
                    }
                }
            }
        };
    }
    let mut tree = build!("Nap", 2, 5ms, 0.01s, Duration::from_millis(7));
    let statuses = [0, 10, 19, 20].map(|millis| tree.tick(&mut Millis(millis)));
    assert_eq!(statuses, [Status::Running, Status::Running, Status::Running, Status::Success]);
    assert!(tree.outline().find("Nap").is_some());
}

#[test]
fn every_part_of_the_header_may_be_a_fragment() {
    macro_rules! declare {
        (
            #[$attribute:meta]
            $visibility:vis $name:ident<$life:lifetime>($parameter:ident: $type:ty) $context:ty,
            $action:expr
        ) => {
            bt! {
                #[$attribute]
                $visibility const tree $name<$life>($parameter: $type) for $context {
                    Sequence { Action($action), #[cfg(test)] Action(|log| log.extend($parameter)) }
                }
            }
        };
    }
    declare!(#[doc = "Private."] First<'a>(numbers: &'a [u8]) &mut Log, |log| log.push(numbers[1]));
    declare!(#[must_use] pub(crate) Second<'b>(numbers: &'b [u8]) Vec<u8>, push_two);
    let mut log = Log::new();
    assert_eq!(First::new(&[1, 2]).tick(&mut &mut log), Status::Success);
    assert_eq!(log, [2, 1, 2]);
    assert_eq!(logged(Second::new(&[3])), [2, 3]);
}

#[test]
fn a_meta_may_be_a_condition() {
    macro_rules! build {
        (#[$attribute:meta], $predicate:meta) => {
            assert_logs!({ #[$attribute] Action(Push(1)), #[cfg($predicate)] Action(Push(2)) }, [2])
        };
    }
    build!(#[cfg(not(test))], test);
}

#[test]
fn the_macros_own_names_and_its_callers_stay_apart() {
    macro_rules! with_own_number {
        ($name:ident($theirs:ident), $value:expr) => {
            bt! {
                tree $name($theirs: u8, number: u8) for Log {
                    Action(|log| log.extend([$value, number]))
                }
            }
        };
    }
    with_own_number!(Both(number), number + 10);
    assert_eq!(logged(Both::new(1, 2)), [11, 2]);
}

#[test]
fn a_binding_in_a_macro_is_not_its_callers_local() {
    macro_rules! build {
        ($action:expr) => {
            bt! {
                for Log {
                    Switch(|log| log.len()) {
                        length if length < 1 => Action($action),
                        _ => AlwaysFailure,
                    }
                }
            }
        };
    }
    let length = 7;
    assert_eq!(logged(build!(|log| log.push(length))), [7]);
}
