//! Expansions neither lean on the names around them nor disturb them.

use bt_core::prelude::*;

use crate::{Log, Push, logged};

/// Declares `Named` and `anonymous()`, which use most of what the macro can generate.
macro_rules! trees {
    () => {
        trees! {{
            ReactiveSequence(halt_first) {
                Condition(|world| world.0 == 0),
                Scope(enter = |world| world.1 += 1, exit = |world| world.1 += 10) {
                    Parallel(success = super::TWO) {
                        Timeout(1s) {
                            Action(
                                |_| ::bt_core::Status::Running,
                                on_halted = |world| world.1 += 100,
                            )
                        },
                        Retry(2) { Delay(|_| ::core::time::Duration::ZERO) { Probe(|_| true) } },
                        #[cfg(test)]
                        Switch(|world| world.1) {
                            1 => "One": AlwaysSuccess,
                            _ => Sleep(super::PAUSE),
                        },
                    }
                },
            }
        }}
    };
    ($node:tt) => {
        ::bt_core::bt! { pub(super) const tree Named for super::World $node }

        pub(super) fn anonymous() -> impl ::bt_core::Tree<super::World> {
            ::bt_core::bt! { for super::World $node }
        }
    };
}

const TWO: usize = 2;
const PAUSE: std::time::Duration = std::time::Duration::from_secs(1);

struct World(u32, u8);

impl Clock for World {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.0
    }
}

fn assert_both_work(mut named: impl Tree<World>, mut anonymous: impl Tree<World>) {
    let trees: [&mut dyn Tree<World>; 2] = [&mut named, &mut anonymous];
    for tree in trees {
        let mut world = World(0, 0);
        assert_eq!((tree.tick(&mut world), world.1), (Status::Success, 111));
    }
}

#[no_implicit_prelude]
mod bare {
    trees!();
}

#[test]
fn nothing_needs_to_be_in_scope() {
    assert_both_work(bare::Named::new(), bare::anonymous());
}

#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
mod shadowed {
    macro_rules! shadow {
        (types: $($type:ident)*; constants: $($constant:ident)*; macros: $($macro:ident)*) => {
            $(struct $type;)*
            $(const $constant: () = ();)*
            $(macro_rules! $macro { () => {}; })*
        };
    }

    shadow! {
        types: Option Some None Result Ok Err Default Debug Clone Copy Send Sync Sized Unpin Fn
            FnMut Into From Pin PhantomData Duration Formatter Status Tree Node Action Condition
            Clock Root Sequence Parallel Timeout Switch C T N P bool u8 u16 u32 u64 usize str
            core std bt_core;
        constants: context env id observer tree root params value f formatter;
        macros: assert panic concat stringify write matches unreachable compile_error
    }

    trees!();
}

#[test]
fn users_items_may_shadow_any_name() {
    assert_both_work(shadowed::Named::new(), shadowed::anonymous());
}

#[test]
fn locals_and_parameters_may_have_the_names_an_expansion_would_pick() {
    bt! {
        tree Named(context: u8, params: u8, env: u8, id: u8, root: u8, new: u8) for Log {
            Action(|log| log.extend([context, params, env, id, root, new]))
        }
    }
    let (context, params, tree, cx, value) = (1, 2, 3, 4, 5);
    let anonymous = bt! {
        for Log {
            Sequence {
                Repeat(context) { Action(Push(value)) },
                Action(|log| log.extend([params, tree, cx])),
            }
        }
    };
    assert_eq!(logged(anonymous), [5, 2, 3, 4]);
    assert_eq!(logged(Named::new(1, 2, 3, 4, 5, 6)), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_tree_may_be_named_like_a_node_or_a_trait() {
    bt! { tree Sequence for Log { Sequence { Action(Push(1)), Action(Push(2)) } } }
    bt! { tree Root for Log { SubTree(Sequence::new()) } }
    bt! {
        tree Node<C, T: Default + Into<u8>> for (C, Log) {
            Action(|pair| pair.1.push(T::default().into()))
        }
    }
    assert_eq!(logged(Root::new()), [1, 2]);
    assert_eq!(Node::<(), bool>::new().tick(&mut ((), Log::new())), Status::Success);
}

#[test]
fn a_users_blanket_trait_captures_no_generated_call() {
    #[allow(dead_code)]
    trait Greedy: Sized {
        fn action(self) {}
        fn condition(self) {}
        fn root(self) {}
        fn call(self) {}
        fn clone(self) {}
        fn finish(self) {}
        fn into_status(self) {}
        fn fmt(self) {}
    }
    impl<T> Greedy for T {}
    bt! { tree Named(n: u8) for Log { Sequence { Action(|log| log.push(n)), Action(Push(n)) } } }
    assert_eq!(
        logged(bt! { for Log { Sequence { Action(Push(1)), SubTree(Named::new(2)) } } }),
        [1, 2, 2]
    );
}

/// An expansion that allowed any of these would not compile here.
#[forbid(unused, nonstandard_style, rust_2018_idioms, clippy::all, clippy::pedantic)]
mod strict {
    trees!();
}

#[test]
fn users_may_forbid_lints() {
    assert_both_work(strict::Named::new(), strict::anonymous());
}
