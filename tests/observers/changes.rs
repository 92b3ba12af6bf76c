use bt_core::observe::{ChangesOnly, Recorder};
use bt_core::prelude::*;
use bt_core::{Event, outline::Outline};

use crate::{Arm, Pick};

pub type Changes = ChangesOnly<16, Recorder<64>>;

/// What was passed on since the last call.
pub fn take(changes: &mut Changes, outline: Outline) -> String {
    let describe = |(node, event)| {
        let label = outline.get(node).unwrap().label();
        match event {
            Event::Returned(status) => format!("{label} {status:?}"),
            _ => format!("{label} {event:?}"),
        }
    };
    std::mem::take(changes.inner_mut()).events().map(describe).collect::<Vec<_>>().join(", ")
}

/// What each tick passes on.
fn run<C>(mut tree: impl Tree<C>, contexts: impl IntoIterator<Item = C>) -> Vec<String> {
    let mut changes = Changes::new(&tree, Recorder::new());
    let tick = |mut context| {
        let _ = tree.tick_observed(&mut context, &mut changes);
        take(&mut changes, tree.outline())
    };
    contexts.into_iter().map(tick).collect()
}

#[test]
fn guards_are_passed_on_only_when_their_results_change() {
    let tree = bt! {
        for u8 {
            ReactiveSequence {
                Fallback {
                    "Mains": Condition(|n| *n == 0),
                    "Battery": Condition(|n| *n < 2),
                    "Wait": AlwaysRunning,
                },
                "Work": AlwaysRunning,
            }
        }
    };
    assert_eq!(
        run(tree, [0, 0, 1, 1, 2, 2]),
        [
            "Root Started, ReactiveSequence Started, Fallback Started, Mains Success, \
             Fallback Success, Work Started",
            "",
            "Mains Failure, Battery Success",
            "",
            "Battery Failure, Fallback Started, Wait Started, Work Halting, Work Halted",
            "",
        ]
    );
}

#[test]
fn a_tree_that_ends_in_every_tick_is_steady_too() {
    let tree = bt! { for bool { "Supply": Condition(|on| *on) } };
    assert_eq!(
        run(tree, [false, false, false, true, true]),
        ["Root Started, Supply Failure, Root Failure", "", "", "Supply Success, Root Success", ""]
    );
}

#[test]
fn the_same_result_after_a_pause_is_a_change() {
    let tree = bt! {
        for bool {
            Repeat(forever) {
                Sequence {
                    "Wait": Action(|due| if *due { Status::Success } else { Status::Running }),
                    "Blink": AlwaysSuccess,
                },
            }
        }
    };
    let ticks = run(tree, [false, true, false, true]);
    let blink = "Wait Success, Blink Success, Sequence Success";
    assert!(ticks[1].starts_with(blink) && ticks[3].starts_with(blink), "{ticks:?}");
}

#[test]
fn a_halt_that_it_did_not_see_is_passed_on_at_the_next_start() {
    let (mut tree, mut arm) = (Pick::new(), Arm::default());
    let mut changes = Changes::new(&tree, Recorder::new());
    let _ = tree.tick_observed(&mut arm, &mut changes);
    let first_tick = take(&mut changes, tree.outline());
    tree.reset(&mut arm);
    let _ = tree.tick_observed(&mut arm, &mut changes);
    assert_eq!(
        take(&mut changes, tree.outline()),
        "PickObject Halted, Monitor Halted, Parallel Halted, Sequence Halted, \
         ReactiveSequence Halted, Pick Halted, "
            .to_owned()
            + &first_tick
    );
}

#[test]
fn a_second_run_within_a_tick_is_a_change_until_the_tick_repeats() {
    struct Twice;
    impl Decorator<()> for Twice {
        fn on_running(&mut self, child: &mut impl Child<()>, context: &mut ()) -> Status {
            let _ = [child.tick(context), child.tick(context)];
            Status::Running
        }
    }
    let tree = bt! { for () { Decorator(Twice) { Inverter { "Try": AlwaysFailure } } } };
    let once = "Inverter Started, Try Failure, Inverter Success";
    let first_tick = format!("Root Started, Twice Started, {once}, {once}");
    assert_eq!(run(tree, [(); 3]), [&first_tick, "", ""]);
}
