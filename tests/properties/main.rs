//! Seeded trees under random leaf results, halts, resets and clock jumps. Each must hold the
//! halting rules, and make the same calls as an independent interpreter that reads its text.
//!
//! To search further, raise the counts that `random_trees!` is given.

mod description;
mod reference;
mod rules;
#[path = "../script/mod.rs"]
mod script;
mod trial;
mod wild;

use std::time::Duration;

use bt_core::prelude::*;
use script::{Act, Check, Core, Job, Part, World, enter, exit, probe};
use trial::{Case, Observed};
use wild::Wild;

const ZERO: usize = 0;
const ONE: usize = 1;
const TWO: usize = 2;
const THREE: usize = 3;
const FOUR: usize = 4;
const FIVE: usize = 5;
const PAUSE: Duration = Duration::from_millis(15);

/// The value of a literal, or of one of the constants above.
fn number_named(text: &str) -> usize {
    let names = ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE"];
    let constant = names.into_iter().zip([ZERO, ONE, TWO, THREE, FOUR, FIVE]).find(|c| c.0 == text);
    constant.map_or_else(|| text.parse().unwrap(), |(_, value)| value)
}

/// One test, in which the compiler and the reference read the same tokens.
macro_rules! check {
    ($name:ident [$($named:tt)*] { $($tree:tt)* } $wrap:path, $observed:expr, $seeds:expr) => {
        #[test]
        fn $name() {
            $($named)*
            let (named_trees, tree) = (stringify!($($named)*), stringify!($($tree)*));
            let build = || Box::new($wrap($($tree)*)) as _;
            Case { named_trees, tree, observed: $observed, build }.check($seeds);
        }
    };
}

mod every_position {
    use super::*;

    macro_rules! case {
        ($($case:tt)*) => { check!($($case)* std::convert::identity, false, 16); };
    }

    tree_generator::leaves_in_every_position!();
    tree_generator::crowded_trees!();
}

mod mixed {
    use super::*;

    macro_rules! case {
        ($($case:tt)*) => { check!($($case)* Box::pin, false, 48); };
    }

    tree_generator::random_trees!(0, 120);
}

mod mixed_and_observed {
    use super::*;

    fn pinned_and_observed<T>(tree: T) -> Observed<std::pin::Pin<Box<T>>> {
        Observed(Box::pin(tree))
    }

    macro_rules! case {
        ($($case:tt)*) => { check!($($case)* pinned_and_observed, true, 24); };
    }

    tree_generator::random_trees!(9000, 40);
}

/// The reference is itself held to the traces of BehaviorTree.CPP.
mod reference_conforms {
    use crate::description::Description;
    use crate::reference::Reference;
    use crate::script::play;

    macro_rules! case {
        ($name:ident $node:tt $steps:tt) => {
            #[test]
            fn $name() {
                let description = Description::of("", stringify!(bt! { for World $node }));
                play(&mut Reference::new(&description, false), &$steps);
            }
        };
    }

    include!("../conformance/btcpp-4.10.cases");
}
