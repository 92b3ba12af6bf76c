//! Rust inside a tree means what it means outside of one.

#![allow(clippy::ptr_as_ptr, reason = "the cast is what is tested")]

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use bt_core::prelude::*;

use crate::macros::{Millis, assert_logs};
use crate::{Log, Push, both_ways, logged, tick};

trait Keyed<A, B> {
    const KEY: usize;
}

impl Keyed<u8, u8> for Log {
    const KEY: usize = 0;
}

const HIGH: u8 = 9;
const LOW: u32 = 1;

both_ways! {
    a_cast_before_a_comparison_opens_no_generics {
        Action(
            |log| log.len() < HIGH as usize && LOW < log.iter().map(|&n| u32::from(n)).sum(),
            on_halted = |log| if log.len() > 1 { log.clear() },
        )
    } => Failure, [];

    a_comma_in_a_type_ends_no_argument {
        Sequence {
            Action(|log| for (key, _) in <HashMap<u8, u8>>::from([(1, 2)]) { log.push(key) }),
            Action(
                |log| log.as_ptr() as *const Result<u8, u8> != std::ptr::dangling(),
                on_halted = |log| log.clear(),
            ),
        }
    } => Success, [1];

    a_comma_in_a_type_ends_no_pattern_or_guard {
        Switch(|log| log.len()) {
            _ if <HashMap<u8, u8>>::new().contains_key(&1) => AlwaysRunning,
            <Log as Keyed<u8, u8>>::KEY => Action(Push(1)),
            _ => AlwaysFailure,
        }
    } => Success, [1];
}

#[test]
fn a_fragment_in_a_guard_keeps_its_precedence() {
    macro_rules! build {
        ($either:expr) => {
            assert_logs!(
                { Switch(|_| 5) { x if x > 10 && $either => Action(Push(1)), _ => Action(Push(2)) } },
                [2],
            )
        };
    }
    build!(LOW == 0 || LOW == 1);
}

#[test]
fn a_fragment_of_any_length_keeps_its_precedence() {
    macro_rules! doubled {
        ($sum:expr) => {
            assert_logs!({ Condition(|_| $sum * 2 == 240) }, [])
        };
    }
    macro_rules! sum_of_six_times {
        ($($one:tt)+) => {
            doubled!(LOW - 1 $(+ $one + $one + $one + $one + $one + $one)+)
        };
    }
    sum_of_six_times!(1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1);
}

#[test]
fn a_pattern_fragment_stays_whole() {
    macro_rules! build {
        ($either:pat, $low:literal) => {
            assert_logs!(
                {
                    Switch(|_| 2_i8) {
                        $low..=0 => AlwaysFailure,
                        x @ $either if x > 1 => Action(Push(1)),
                        _ => AlwaysFailure,
                    }
                },
                [1],
            )
        };
    }
    build!(1 | 2, -3);
}

struct Holder {
    x: u8,
    pick: fn() -> u8,
}

impl Holder {
    fn pick(&self) -> u8 {
        self.x
    }
}

const HOLDER: Holder = Holder { x: 1, pick: || 2 };

#[test]
fn a_struct_literal_fragment_may_stand_in_a_condition() {
    macro_rules! build {
        ($holder:expr) => {
            assert_logs!(
                {
                    Action(|log| {
                        if $holder.x == 1 {
                            log.push($holder.pick())
                        }
                    })
                },
                [1]
            )
        };
    }
    build!(Holder { x: 1, pick: || 2 });
}

#[test]
fn a_field_fragment_that_is_called_is_no_method() {
    macro_rules! build {
        ($field:expr) => {
            assert_logs!({ Condition(|_| $field() == 2) }, [])
        };
    }
    build!(HOLDER.pick);
}

#[test]
fn a_fragment_may_be_a_generic_argument_or_a_path_with_some() {
    fn push<const N: u8>(log: &mut Log) {
        log.push(N);
    }
    macro_rules! build {
        ($sum:expr, $function:path, $ty:ty) => {
            assert_logs!(
                {
                    Sequence {
                        Action(|log| push::<$sum>(log)),
                        Action(|log| $function(log)),
                        Condition(|log| log[0] as $ty < 4),
                    }
                },
                [3, 4],
            )
        };
    }
    #[allow(clippy::cast_lossless)]
    {
        build!(1 + 2, push<4>, u32);
    }
}

#[test]
fn a_fragment_in_the_header_keeps_its_precedence() {
    macro_rules! declare {
        ($sum:expr, $object:ty) => {
            bt! {
                tree Doubled<'a>(bytes: [u8; $sum * 2], last: &'a $object) for Log {
                    Action(|log| log.extend(bytes.into_iter().chain([last()])))
                }
            }
        };
    }
    declare!(1 + 1, dyn Fn() -> u8 + Sync);
    assert_eq!(logged(Doubled::new([1; 4], &|| 2)), [1, 1, 1, 1, 2]);
}

#[test]
fn a_parameter_before_a_colon_in_a_macro_is_the_parameter() {
    fn key() {}
    macro_rules! size {
        ($value:ident:?; $text:literal) => {
            size!($value: u8) + 1
        };
        ($value:ident: $ty:ty) => {
            <$ty>::try_from(size_of_val(&$value)).unwrap()
        };
    }
    bt! {
        tree Sizes(key: u64) for Log {
            Sequence {
                Action(|log| log.push(size!(key: u8))),
                Action(|log| log.push(size!(key:?; "go"))),
            }
        }
    }
    key();
    assert_eq!(logged(Sizes::new(0)), [8, 9]);
}

#[test]
fn only_the_names_that_a_macro_reads_are_captured() {
    bt! {
        tree Hex(x: Vec<u8>, target: Vec<u8>) for Log {
            Sequence {
                Action(Push(x[0] + target[0])),
                Action(|log| log.extend(format!("{:x}{}", log[0], "{x}").bytes())),
                Condition(|log| matches!(log.first(), Some(x) if *x > 0)),
                Action(|log| log.extend(stringify!(x).bytes())),
                Action(|log| assert_ne!(format!("{:?}", log.iter().map(|x| x + 1)), "{x}")),
                Action(|_| log::info!(target: "radio", "sent")),
            }
        }
    }
    assert_eq!(logged(Hex::new(vec![9], vec![1])), b"\na{x}x");
}

#[test]
fn any_expression_may_give_an_anonymous_tree_its_closure() {
    fn stop(number: u8) -> impl FnMut(&mut Log) {
        move |log| log.push(number)
    }
    let tree = bt! {
        for Log { Scope(enter = stop(1), exit = stop(3)) { Action(stop(2), on_halted = stop(0)) } }
    };
    assert_eq!(tick(tree), (Status::Success, vec![1, 2, 3]));
}

#[test]
fn a_closure_in_parentheses_may_start_a_range() {
    bt! { tree Knock for Millis { Retry(3, pause = (|_| Duration::from_millis(2))..1s) { AlwaysFailure } } }
    let mut tree = Knock::new();
    assert_eq!((0..9).find(|&millis| tree.tick(&mut Millis(millis)) == Status::Failure), Some(6));
}

#[test]
fn a_duration_behind_a_deref_is_read_at_run_time() {
    static MS: LazyLock<u64> = LazyLock::new(|| 2);
    static PAIR: LazyLock<(u64, u64)> = LazyLock::new(|| (3, 0));
    bt! {
        tree Nap for Millis {
            Sequence { Sleep(Duration::from_millis(2 * *MS)), Sleep(Duration::from_millis(PAIR.0)) }
        }
    }
    let mut tree = Nap::new();
    let statuses = [0, 3, 4, 6, 7].map(|millis| tree.tick(&mut Millis(millis)));
    assert_eq!(statuses.iter().position(|status| *status == Status::Success), Some(4));
}

#[test]
fn the_guards_of_a_switch_on_a_function_borrow_what_is_not_copy() {
    struct Settings {
        name: String,
        sizes: Vec<usize>,
    }
    let (sizes, name) = (vec![1, 2], String::from("a"));
    let settings = Settings { name: name.clone(), sizes: vec![0] };
    let tree = bt! {
        for Log {
            Switch(Log::len) {
                n if sizes.contains(&n) || name != settings.name => AlwaysFailure,
                n if settings.sizes.iter().any(|&size| size == n) => Action(Push(1)),
                _ => AlwaysRunning,
            }
        }
    };
    assert_eq!(logged(tree), [1]);
    assert_eq!((sizes.len(), name.len(), settings.sizes.len()), (2, 1, 1));
}

#[test]
fn a_switch_on_a_function_can_be_returned_with_the_copy_locals_of_its_guards() {
    struct Limits {
        low: usize,
        _name: String,
    }
    fn plus(extra: usize) -> impl Fn(&Log) -> usize {
        move |log| log.len() + extra
    }
    fn within(limits: &Limits, high: usize, marks: &[usize]) -> impl Tree<Log> {
        bt! {
            for Log {
                Switch(plus(3)) {
                    n if marks.contains(&n) || matches!(n, 0..9 if n > high) => AlwaysRunning,
                    n if (limits.low..high).contains(&n) => Action(Push(1)),
                    _ => AlwaysFailure,
                }
            }
        }
    }
    assert_eq!(logged(within(&Limits { low: 2, _name: String::new() }, 4, &[])), [1]);
}

#[test]
fn a_context_implies_its_bounds_as_in_an_impl() {
    struct Board<'a, 'b, P> {
        pin: &'a mut P,
        step: &'a &'b u8,
    }
    struct Idle;
    impl<P> Action<Board<'_, '_, P>> for Idle {
        fn on_running(&mut self, _: &mut Board<'_, '_, P>) -> Status {
            Status::Success
        }
    }
    bt! {
        const tree Fill<'a, 'b, P: Extend<u8>> for Board<'a, 'b, P> {
            Sequence { Action(Idle), Action(|board| board.pin.extend([**board.step])) }
        }
    }
    let mut log = Log::new();
    assert_eq!(Fill::new().tick(&mut Board { pin: &mut log, step: &&7 }), Status::Success);
    assert_eq!(log, [7]);
}
