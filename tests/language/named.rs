//! Named trees are items: they have visibility, attributes, parameters and a type to write down.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use bt_core::prelude::*;
use static_assertions::assert_not_impl_any;

use crate::{Log, Push, logged, tick};

bt! {
    /// Public, so the `missing_docs` lint checks that this comment passes through.
    pub const tree Picker(speed: u8) for Log {
        Sequence { Action(Push::new(speed)), RunOnce { Action(|log| log.push(speed + 1)) } }
    }
}

#[test]
fn a_const_tree_lives_in_a_static() {
    static PICKER: Mutex<RefCell<Picker>> = Mutex::new(RefCell::new(Picker::new(40)));
    let mut log = Log::new();
    for _ in 0..2 {
        assert_eq!(PICKER.lock().unwrap().borrow_mut().tick(&mut log), Status::Success);
    }
    assert_eq!(log, [40, 41, 40]);
}

#[test]
fn a_tree_without_parameters_has_a_default_and_can_be_a_field() {
    bt! { tree Blink for Log { Action(Push(1)) } }
    #[derive(Debug, Default)]
    struct App {
        blink: Blink,
    }
    assert_not_impl_any!(Picker: Default);
    assert_eq!(logged(App::default().blink), [1]);
}

#[test]
fn an_empty_parameter_list_is_the_same_as_none() {
    bt! { tree Blink() for Log { Action(Push(1)) } }
    assert_eq!(logged(Blink::default()), [1]);
}

/// Neither `Copy`, `Clone` nor `Debug`.
struct Extend(Vec<u8>);

impl Action<Log> for Extend {
    fn on_running(&mut self, log: &mut Log) -> Status {
        log.extend(&self.0);
        Status::Success
    }
}

#[test]
fn debug_names_the_tree_and_its_state_and_asks_nothing_of_its_leaves() {
    bt! { tree Opaque(leaf: Extend) for Log { Action(leaf) } }
    let text = format!("{:?}", Opaque::new(Extend(Vec::new())));
    assert!(text.starts_with("Opaque") && text.contains("Idle"), "{text}");
}

#[test]
fn parameters_that_are_not_copy_move_into_leaves() {
    bt! {
        tree Mixed(leaf: Extend, numbers: Vec<u8>, copied: u8, inner: Picker,) for Log {
            Sequence {
                Action(leaf),
                Action(Extend(numbers)),
                Action(|log| log.push(copied)),
                Action(Extend(vec![copied; 2])),
                SubTree(inner),
            }
        }
    }
    let tree = Mixed::new(Extend(vec![1]), vec![2], 3, Picker::new(4));
    assert_eq!(logged(tree), [1, 2, 3, 3, 3, 4, 5]);
}

#[test]
fn a_copy_parameter_reaches_every_kind_of_closure() {
    bt! {
        const tree Everywhere(n: u8) for Log {
            Scope(enter = |log| log.push(n), exit = move |log| log.push(n + 3)) {
                Parallel(success = 4) {
                    Action(|_| Status::Running, on_halted = |log| log.push(n + 2)),
                    Condition(|log| log[0] == n),
                    Probe(|log| log.contains(&n)),
                    Switch(|log| log[0] - n) { 0 => AlwaysSuccess, _ => AlwaysFailure },
                    Repeat(|_| n - 9) {
                        SubTree(Last::new(), context = |log| &mut log[usize::from(n - 10)])
                    },
                }
            }
        }
    }
    bt! { const tree Last for u8 { Action(|number| *number += 1) } }
    assert_eq!(logged(Everywhere::new(10)), [11, 12, 13]);
}

#[test]
fn a_parameter_is_seen_inside_macros_and_format_strings() {
    bt! {
        tree Print(first: u8, second: u8, width: usize) for Log {
            Sequence {
                Action(|log| log.append(&mut vec![first; 2])),
                Action(|log| log.extend(format!("{second:0width$}").bytes())),
            }
        }
    }
    assert_eq!(logged(Print::new(b'a', 7, 2)), b"aa07");
}

#[test]
fn a_parameter_may_share_its_name_with_a_field_a_method_or_a_binding() {
    struct Numbers {
        numbers: Vec<u8>,
    }
    bt! {
        tree Namesakes(numbers: Vec<u8>, push: Extend, log: u8) for Log {
            Sequence {
                Action(Extend(numbers)),
                Action(push),
                Action(|log| log.push(Numbers { numbers: vec![3] }.numbers[0])),
                Action(|all| all.push(log)),
            }
        }
    }
    assert_eq!(logged(Namesakes::new(vec![1], Extend(vec![2]), 4)), [1, 2, 3, 4]);
}

#[test]
fn a_name_inside_a_macro_call_is_not_always_a_use_of_the_parameter() {
    bt! {
        tree Namesakes(start: Vec<u8>) for Log {
            Sequence {
                Action(Extend(start)),
                Condition(|log| matches!(0..log.len(), Range { start: 0, .. })),
                Action(|log| log.extend(format!("{{start}}{}", log.len()).bytes())),
                Action(|log| log.extend(format!("{start}", start = log.len()).bytes())),
            }
        }
    }
    assert_eq!(logged(Namesakes::new(vec![b'>'])), b">{start}19");
}

#[test]
fn a_closure_may_shadow_a_parameter_that_moved_into_a_leaf() {
    bt! {
        tree Shadow(numbers: Vec<u8>) for Log {
            Sequence { Action(Extend(numbers)), Action(|numbers| numbers.push(2)) }
        }
    }
    assert_eq!(logged(Shadow::new(vec![1])), [1, 2]);
}

#[test]
fn parameters_may_be_references_tuples_and_functions() {
    bt! {
        const tree Various(r#type: &'static [u8], pair: (u8, Duration), map: fn(u8) -> u8) for Log {
            Action(|log| log.extend([r#type[0], pair.0].map(map)))
        }
    }
    assert_eq!(logged(Various::new(&[1], (2, Duration::ZERO), |number| number * 3)), [3, 6]);
}

mod private {
    use bt_core::bt;

    use crate::Log;

    struct Secret;

    impl bt_core::Condition<Log> for Secret {
        fn check(&self, log: &Log) -> bool {
            log.is_empty()
        }
    }

    bt! { pub(super) tree ToParent for Log { Condition(Secret) } }
    bt! { pub(crate) const tree ToCrate for Log { SubTree(Hidden::new()) } }
    bt! { const tree Hidden for Log { Inverter { Condition(Secret) } } }
}

#[test]
fn a_visible_tree_may_have_private_leaves_and_subtrees() {
    assert_eq!(private::ToParent::new().tick(&mut vec![]), Status::Success);
    assert_eq!(private::ToCrate::new().tick(&mut vec![1]), Status::Success);
}

#[test]
fn attributes_pass_through() {
    bt! {
        #[repr(align(64))]
        #[allow(non_camel_case_types)]
        tree aligned for Log { Action(Push(1)) }
    }
    assert_eq!(align_of::<aligned>(), 64);
    assert_eq!(logged(aligned::new()), [1]);
}

#[test]
fn users_add_their_own_impls() {
    bt! { tree Blink(times: u8) for Log { Action(Push(times)) } }
    impl Default for Blink {
        fn default() -> Self {
            Self::new(3)
        }
    }
    assert_eq!(logged(Blink::default()), [3]);
}

#[test]
fn a_count_may_be_an_expression_over_parameters() {
    #[derive(Clone, Copy)]
    struct Settings {
        tries: u8,
    }
    bt! {
        tree Tuned(settings: Settings) for Log {
            Retry(settings.tries - 1) { Action(Push(settings.tries)) }
        }
    }
    assert_eq!(logged(Tuned::new(Settings { tries: 2 })), [2]);
    assert_eq!(tick(Tuned::new(Settings { tries: 1 })), (Status::Failure, vec![]));
}

#[test]
fn lint_attributes_reach_the_closures() {
    bt! {
        #[allow(unused_variables)]
        tree Careless for Log { Sequence { Action(|unused| ()), Action(Push(1)) } }
    }
    bt! {
        #[cfg_attr(test, allow(unused_variables))]
        tree CarelessInTests for Log { Action(|unused| ()) }
    }
    assert_eq!(logged(Careless::new()), [1]);
    assert_eq!(logged(CarelessInTests::new()), []);
}

#[test]
fn a_deprecated_tree_warns_only_where_it_is_used() {
    bt! { #[deprecated] tree Old for Log { Action(|log| log.push(1)) } }
    #[expect(deprecated)]
    let tree = Old::new();
    assert_eq!(logged(tree), [1]);
}

/// An error could not leave from there, but this leaf has none.
#[test]
fn a_leaf_that_cannot_fail_may_be_below_a_users_node_in_a_part() {
    struct Pass;

    impl Decorator<u8> for Pass {
        fn on_running(&mut self, child: &mut impl Child<u8>, value: &mut u8) -> Status {
            child.tick(value)
        }
    }

    bt! { tree IsOne for u8 else u8 { Decorator(Pass) { Probe(|value| *value == 1) } } }
    let mut tree = bt! {
        for (u8, u8) {
            OnError(|pair, code: u8| pair.1 = code) { SubTree(IsOne::new(), context = |pair| &mut pair.0) }
        }
    };
    assert_eq!(tree.tick(&mut (1, 0)), Status::Success);
}
