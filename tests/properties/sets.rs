// The sets of trees, and all that checks them. `quick.rs` and each file in `thorough` include this.

mod description;
mod event_rules;
mod reference;
mod restored;
mod rules;
#[path = "../script/mod.rs"]
mod script;
mod sleeping;
mod step;
mod trial;
mod wild;

use std::convert::identity;
use std::time::Duration;

use bt_core::prelude::*;
use description::Description;
use reference::{Driving, Reference};
#[allow(clippy::wildcard_imports, reason = "which leaves are used depends on the seeds")]
use script::*;
use serde::{Deserialize, Serialize};
use trial::Case;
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

const PLAIN: Driving = Driving {
    observed: cfg!(feature = "observed"),
    watched: false,
    scheduled: false,
    has_waker: false,
    without: None,
};
const OBSERVED: Driving = Driving { observed: true, ..PLAIN };
const SCHEDULED: Driving = Driving { scheduled: true, ..PLAIN };
const BOTH: Driving = Driving { observed: true, scheduled: true, has_waker: true, ..PLAIN };
const WATCHED: Driving = Driving { watched: true, ..BOTH };

/// One test, in which the compiler and the reference read the same tokens.
macro_rules! check {
    ($name:ident [$($named:tt)*] { $($tree:tt)* } $wrap:path, $driving:expr, $seeds:expr) => {
        #[test]
        fn $name() {
            $($named)*
            let (named_trees, tree) = (stringify!($($named)*), stringify!($($tree)*));
            let build = || Box::new($wrap(Box::pin($($tree)*))) as _;
            Case { named_trees, tree, driving: $driving, build }.check($seeds);
        }
    };
}

/// Declares a module of tests for each row. The numbers say which trees of its set it takes: the
/// first, how many in the quick test, and how many in the thorough ones together.
macro_rules! sets {
    ($dollar:tt $(
        $module:ident: $set:ident($first:literal, $few:literal, $many:literal),
        $wrap:path, $driving:expr, $seeds:literal seeds;
    )+) => {$(
        mod $module {
            use super::*;

            macro_rules! case {
                ($dollar($dollar case:tt)*) => {
                    check!($dollar($dollar case)* $wrap, $driving, $seeds);
                };
            }

            trees!($set, $first, $few, $many);
        }
    )+};
}

sets! { $
    every_position: leaves_in_every_position(0, 12, 9999), identity, PLAIN, 16 seeds;
    every_parent: wind_downs_under_every_parent(0, 6, 9999), ScheduledObserved, BOTH, 16 seeds;
    crowded: crowded_trees(0, 1, 9999), identity, PLAIN, 32 seeds;
    wide: wide_trees(0, 1, 9999), identity, PLAIN, 32 seeds;
    mixed: random_trees(0, 6, 120), identity, PLAIN, 48 seeds;
    observed: random_trees(9000, 2, 60), Observed, OBSERVED, 48 seeds;
    scheduled: random_trees(20000, 3, 60), Scheduled, SCHEDULED, 16 seeds;
    scheduled_and_observed: random_trees(30000, 2, 60), ScheduledObserved, BOTH, 16 seeds;
    held_and_waits: held_beside_every_wait(0, 4, 120), Scheduled, SCHEDULED, 16 seeds;
    sleepy: sleepy_trees(40000, 3, 40), Scheduled, SCHEDULED, 16 seeds;
    with_errors: trees_with_errors(50000, 3, 30), identity, PLAIN, 48 seeds;
    with_values: trees_with_values(60000, 3, 30), identity, PLAIN, 48 seeds;
    with_watches: trees_with_watches(70000, 2, 15), Watched, WATCHED, 16 seeds;
    with_futures: trees_with_futures(80000, 3, 30), Scheduled, SCHEDULED, 16 seeds;
    with_everything: trees_with_everything(90000, 3, 40), Watched, WATCHED, 16 seeds;
    every_suspension: every_node_suspended(0, 3, 9999), Scheduled, SCHEDULED, 16 seeds;
    suspended: suspended_trees(100_000, 3, 40), identity, PLAIN, 48 seeds;
    suspended_asleep: suspended_trees(110_000, 2, 30), ScheduledObserved, BOTH, 16 seeds;
    suspended_with_everything: suspended_trees_with_everything(120_000, 2, 30), Watched, WATCHED, 16 seeds;
}

mod restarted {
    use super::*;

    macro_rules! case {
        ($name:ident [$($named:tt)*] { $($tree:tt)* }) => {
            #[test]
            fn $name() {
                $($named)*
                let (named_trees, tree) = (stringify!($($named)*), stringify!($($tree)*));
                let make = || saved!(ScheduledObserved, $($tree)*);
                let build = || Box::new(saved!(ScheduledObserved, $($tree)*)) as _;
                Case { named_trees, tree, driving: BOTH, build }.check_restarts(32);
                restored::check_damage(make(), 8);
            }
        };
    }

    trees!(every_node_saved, 0, 2, 9999);
    trees!(saved_trees, 130_000, 3, 40);
}
