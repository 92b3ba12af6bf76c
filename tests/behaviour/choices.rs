//! `IfThenElse`, `WhileDoElse` and `Switch`.

use bt_core::prelude::*;

use crate::script::{Act, Check, World, case, play, probe};

case! {
    if_then_else_picks_once { IfThenElse { Action(Act(0)), Action(Act(1)), Action(Act(2)) } } [
        "tick: start0R =R",
        "tick: run0S start1R =R",
        "tick: run1F =F",
        "tick: start0F start2R =R",
        "tick: run2S =S",
    ]

    if_then_else_without_a_third_child_fails {
        IfThenElse { Condition(Check(0)), Action(Act(1)) }
    } [
        "tick: check0F =F",
        "tick: check0S start1R =R",
        "halt: halted1",
        "tick: check0F =F",
    ]

    while_do_else_halts_the_old_branch_before_it_ticks_the_new {
        WhileDoElse { Condition(Check(0)), Action(Act(1)), Action(Act(2)) }
    } [
        "tick: check0S start1R =R",
        "tick: check0S run1R =R",
        "tick: check0F halted1 start2R =R",
        "tick: check0S halted2 start1S =S",
    ]

    while_do_else_without_a_third_child_halts_the_second_and_fails {
        WhileDoElse { Condition(Check(0)), Action(Act(1)) }
    } ["tick: check0S start1R =R", "tick: check0F halted1 =F"]

    while_do_else_leaves_the_branch_as_it_is_while_the_first_child_runs {
        WhileDoElse(start_first) { Action(Act(0)), Action(Act(1)), Action(Act(2)) }
    } [
        "tick: start0S start1R =R",
        "tick: start0R =R",
        "tick: run0S run1R =R",
        "tick: start0R =R",
        "tick: run0F halted1 start2R =R",
        "tick: start0R =R",
        "halt: halted0 halted2",
    ]

    switch_matches_on_every_tick_and_halts_the_old_arm_first {
        Switch(|w| w.mode) { 0 => Action(Act(0)), 1 => Condition(Check(1)), _ => Action(Act(2)) }
    } [
        "tick 0 0: start0R =R",
        "tick 0 0: run0R =R",
        "tick 0 5: halted0 start2R =R",
        "tick 0 6: run2R =R",
        "tick 0 1: halted2 check1F =F",
        "tick 0 0: start0S =S",
    ]

    switch_takes_or_patterns_and_ranges {
        Switch(|w| w.mode) {
            | 1 | 3 => Action(Act(0)),
            ..=-1 | 5..=9 => Action(Act(1)),
            _ => AlwaysFailure,
        }
    } [
        "tick 0 1: start0R =R",
        "tick 0 3: run0R =R",
        "tick 0 -4: halted0 start1S =S",
        "tick 0 4: =F",
    ]

    switch_bindings_reach_the_guard {
        Switch(|w| (w.mode, w.millis)) {
            (mode @ 1.., millis) if i64::from(mode) > i64::from(millis) => Action(Act(0)),
            (1.., _) => Action(Act(1)),
            _ => Action(Act(2)),
        }
    } ["tick 1 2: start0R =R", "tick 2 2: halted0 start1R =R", "tick 2 0: halted1 start2R =R"]

    switch_reads_its_selector_once_a_tick_and_not_for_a_halt {
        Switch(|_| probe(9)) { true => Action(Act(0)), false => Action(Act(1)) }
    } ["tick: probe9S start0R =R", "tick: probe9F halted0 start1R =R", "halt: halted1"]
}

enum Order {
    Say(String),
    Move { steps: Vec<u8> },
    Rest,
}

struct Queue {
    order: Order,
    name: String,
}

#[test]
fn switch_matches_borrowed_values_and_places() {
    bt! {
        tree Obey for Queue {
            Switch(|queue| &queue.order) {
                Order::Say(text) if text.is_empty() => AlwaysFailure,
                Order::Move { steps } if steps.len() > 1 => AlwaysRunning,
                Order::Say(_) | Order::Move { .. } => AlwaysSuccess,
                Order::Rest => Switch(|queue| queue.name.as_str()) {
                    "idler" => AlwaysRunning,
                    _ => AlwaysFailure,
                },
            }
        }
    }
    let tick = |order, name: &str| Obey::new().tick(&mut Queue { order, name: name.into() });
    assert_eq!(tick(Order::Say(String::new()), ""), Status::Failure);
    assert_eq!(tick(Order::Say("hello".into()), ""), Status::Success);
    assert_eq!(tick(Order::Move { steps: vec![1, 2] }, ""), Status::Running);
    assert_eq!(tick(Order::Move { steps: vec![1] }, ""), Status::Success);
    assert_eq!(tick(Order::Rest, "idler"), Status::Running);
    assert_eq!(tick(Order::Rest, "worker"), Status::Failure);
}

const ABOVE_THREE: [&str; 2] = ["tick 0 4: start0R =R", "tick 0 3: halted0 =F"];

#[test]
fn switch_guards_inherit_the_selectors_move() {
    fn above(limit: i32) -> impl Tree<World> {
        bt! {
            for World {
                Switch(move |w| w.mode) {
                    mode if mode > limit => Action(Act(0)),
                    _ => AlwaysFailure,
                }
            }
        }
    }
    play(&mut above(3), &ABOVE_THREE);
}

#[test]
fn switch_guards_see_a_named_trees_parameters() {
    bt! {
        tree Above(limit: i32) for World {
            Switch(|w| w.mode) {
                mode if mode > limit => Action(Act(0)),
                _ => AlwaysFailure,
            }
        }
    }
    play(&mut Above::new(3), &ABOVE_THREE);
}

#[test]
fn a_closure_in_an_arm_may_bind_the_name_that_the_pattern_does() {
    let mut tree = bt! {
        for i32 {
            Switch(|value| *value) {
                0 => AlwaysFailure,
                mode if mode > 0 => Action(|mode| *mode = 40),
                _ => AlwaysFailure,
            }
        }
    };
    let mut value = 1;
    assert_eq!((tree.tick(&mut value), value), (Status::Success, 40));
}
