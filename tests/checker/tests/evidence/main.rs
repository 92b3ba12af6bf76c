//! Generated trees, each of them searched through by the checker.

mod equal_trees;
mod halting_rules;
mod real_timers;
mod world;

use bt_core::prelude::*;
use world::{Act, Alternate, World};

mod single_nodes {
    use super::*;

    macro_rules! case {
        ($name:ident [$($trees:tt)*]) => {
            #[test]
            fn $name() {
                $($trees)*
                halting_rules::hold_over_any_results(Subject::new());
                halting_rules::hold_over_real_leaves(Subject::new());
            }
        };
    }

    check_evidence::single_nodes!();
}

// Linting these would only repeat what the single nodes show.
#[cfg(not(clippy))]
mod nested_pairs {
    use super::*;

    macro_rules! case {
        ($name:ident [$($trees:tt)*]) => {
            #[test]
            fn $name() {
                $($trees)*
                halting_rules::hold_over_any_results(Subject::new());
            }
        };
    }

    check_evidence::nested_pairs!();
}

mod random_trees {
    use super::*;

    macro_rules! case {
        ($name:ident [$($trees:tt)*]) => {
            mod $name {
                use super::*;

                $($trees)*

                #[test]
                fn real_runs_stay_among_the_checked_states() {
                    real_timers::check(&Subject::new(), stringify!($($trees)*));
                }

                #[test]
                fn equal_trees_behave_alike() {
                    equal_trees::check(&Subject::new());
                }
            }
        };
    }

    check_evidence::random_trees!(40);
}
