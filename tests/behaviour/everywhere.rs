//! Plays one script against a tree in each form that it can take.

use bt_core::prelude::*;

/// A user's node that does as its child does.
pub struct Forward;

impl<C> Decorator<C> for Forward {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        child.tick(context)
    }
}

/// Plays the steps without their events, which an unobserved tree lacks and a host renumbers.
#[cfg(feature = "thorough")]
#[track_caller]
pub fn play_calls(tree: &mut dyn crate::script::Player, steps: &[&str]) {
    let calls = |step: &&str| {
        step.split(' ').filter(|word| !word.contains('#')).collect::<Vec<_>>().join(" ")
    };
    let steps: Vec<_> = steps.iter().map(calls).collect();
    crate::script::play(tree, &steps.iter().map(String::as_str).collect::<Vec<_>>());
}

/// Declares tests as `case!` does, for a named tree that is observed. The feature `thorough` adds
/// the other forms. After `scheduled:` the ticks are scheduled ones.
macro_rules! everywhere {
    (scheduled: $($cases:tt)+) => {
        everywhere!(($crate::script::Scheduled, $crate::script::ScheduledObserved) $($cases)+);
    };
    (($plain:path, $observed:path) $($name:ident $node:tt $steps:tt)+) => {$(
        mod $name {
            use super::*;
            use $crate::script::World;

            const STEPS: &[&str] = &$steps;

            bt_core::bt! { tree Named for World $node }

            #[test]
            fn observed() {
                $crate::script::play(&mut $observed(Named::new()), STEPS);
            }

            #[cfg(feature = "thorough")]
            everywhere!(@ other_forms $plain, $node);
        }
    )+};
    (@ other_forms $plain:path, $node:tt) => {
        use $crate::everywhere::{Forward, play_calls};
        use $crate::script::{Part, View};

        #[test]
        fn anonymous() {
            play_calls(&mut $plain(bt_core::bt! { for World $node }), STEPS);
        }

        #[test]
        fn in_a_subtree_below_a_users_node() {
            bt_core::bt! { tree Inner for Part $node }
            let tree = bt_core::bt! {
                for World {
                    Decorator(Forward) { SubTree(Inner::new(), context = |w| &mut w.part) }
                }
            };
            play_calls(&mut $plain(tree), STEPS);
        }

        #[test]
        fn in_a_view() {
            bt_core::bt! { tree Inner for View<'_> $node }
            bt_core::bt! {
                tree Host for World {
                    SubTree(
                        Inner::new(),
                        view = |w| View { millis: w.millis, mode: w.mode, part: &w.mode },
                    )
                }
            }
            play_calls(&mut $plain(Host::new()), STEPS);
        }
    };
    ($($cases:tt)+) => {
        everywhere!((std::convert::identity, $crate::script::Observed) $($cases)+);
    };
}

/// Declares tests as `case!` does, for a tree that takes snapshots, alone and as a subtree.
macro_rules! restored {
    ($($name:ident $node:tt $steps:tt)+) => {$(
        mod $name {
            use serde::{Deserialize, Serialize};

            use super::*;
            use $crate::script::{Observed, World, saved};

            const STEPS: &[&str] = &$steps;

            bt_core::bt! { #[derive(Clone, Serialize, Deserialize)] tree Named for World $node }

            #[test]
            fn observed() {
                $crate::script::play(&mut saved!(Observed, Named::new()), STEPS);
            }

            #[cfg(feature = "thorough")]
            #[test]
            fn in_a_subtree() {
                bt_core::bt! {
                    #[derive(Clone, Serialize, Deserialize)]
                    tree Host for World { SubTree(Named::new()) }
                }
                $crate::everywhere::play_calls(&mut saved!(Observed, Host::new()), STEPS);
            }
        }
    )+};
}
