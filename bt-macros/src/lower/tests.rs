//! Lowering, on plain data.

use std::ops::Range;

use super::Store::{Both, OneOf, Place, Variant};
use super::{Form, Lane, Lowered, Plan, Role, Slot, Width};
use crate::validate::tests::valid;

fn lowered(node: &str) -> Lowered {
    super::tree(&valid(&format!("tree T for C {{ {node} }}")).1, Form::Named)
}

/// Something of each node, in pre-order.
fn each<T>(node: &str, part: impl Fn(&Plan) -> T) -> Vec<T> {
    lowered(node).top.all().map(part).collect()
}

fn marks(node: &str) -> Vec<Range<usize>> {
    each(node, |plan| plan.marks.clone())
}

fn readings(node: &str) -> Vec<Slot> {
    each(node, |plan| plan.slot(Role::Reading)).into_iter().flatten().collect()
}

const fn word(index: usize) -> Slot {
    Slot::Shared(Width::U32, index)
}

#[test]
fn rows_count_in_pre_order_after_the_root() {
    let tree = "Sequence { Inverter { Sleep(1s) }, SubTree(A::new()), AlwaysSuccess }";
    assert_eq!(each(tree, |plan| plan.row..plan.end_row), [1..6, 2..4, 3..4, 4..5, 5..6]);
    assert_eq!(each(tree, |plan| plan.below.subtrees.len()), [1, 0, 0, 1, 0]);
}

#[test]
fn a_nodes_marks_cover_those_of_its_descendants() {
    let tree = "Sequence { Condition(f), Repeat(2) { Sleep(1s) }, Sleep(1s) }";
    assert_eq!(marks(tree), [3..6, 3..3, 3..5, 4..5, 5..6]);
}

#[test]
fn a_yield_has_a_mark_before_the_next_child() {
    let tree = "AsyncSequence { Sleep(1s), Sleep(1s) }";
    assert_eq!(each(tree, |plan| plan.yielded), [None, None, Some(4)]);
    assert_eq!(marks(tree), [3..6, 3..4, 5..6]);
}

#[test]
fn only_a_command_that_may_have_rivals_can_be_held_back() {
    let held_back = |tree| each(tree, |plan| plan.held_back().is_some());
    assert_eq!(held_back("Scope(exit = f) { Action(f) }"), [true, false]);
    assert_eq!(held_back("Action(f, preempts = false)"), [false]);
    assert_eq!(
        held_back("Scope(exit = f) { ReactiveFallback(halt_first) { Action(f), Action(g) } }"),
        [true, false, true, false]
    );
}

#[test]
fn children_that_run_together_count_their_marks_in_lanes_of_their_own() {
    let tree = "Parallel { Sleep(1s), Condition(f), Repeat(2) { Action(f) } }";
    assert_eq!(marks(tree), [3..4, 2..3, 2..2, 2..5, 3..5]);
    let byte = |index| Some(Lane::Whole(Slot::Shared(Width::U8, index)));
    assert_eq!(each(tree, |plan| plan.lane), [None, byte(0), None, byte(1), None]);
}

#[test]
fn four_small_lanes_share_a_byte() {
    let lanes = each(&format!("Parallel {{ {} }}", "AlwaysRunning,".repeat(5)), |plan| plan.lane);
    let quarters = [(0, 0), (0, 6), (0, 2), (0, 4), (1, 0)]
        .map(|(byte, shift)| Some(Lane::Quarter(Slot::Shared(Width::U8, byte), shift)));
    assert_eq!(lanes[1..], quarters);
}

#[test]
fn timers_share_a_slot_exactly_if_they_never_run_together() {
    assert_eq!(readings("Sequence { Sleep(1s), Sleep(1s) }"), [word(0), word(0)]);
    assert_eq!(readings("Delay(1s) { Sleep(1s) }"), [word(0), word(0)]);
    assert_eq!(readings("Timeout(1s) { Sleep(1s) }"), [word(0), word(1)]);
    assert_eq!(readings("Parallel { Sleep(1s), Sleep(1s) }"), [word(0), word(1)]);
    assert_eq!(readings("ReactiveSequence { Sleep(1s), Sleep(1s) }"), [word(0), word(1)]);
}

#[test]
fn a_held_keeps_its_timer_between_runs() {
    let tree = "Sequence { Condition(f, held = 1s), Sleep(1s) }";
    assert_eq!(readings(tree), [Slot::Kept(Width::U32, 2), word(0)]);
}

#[test]
fn a_count_takes_the_narrowest_slot_that_holds_it() {
    let widths = ["255", "256", "65536", "LIMIT", "forever"].map(|count| {
        lowered(&format!("Repeat({count}) {{ Sleep(1s) }}")).top.slot(Role::Count).map(Slot::width)
    });
    assert_eq!(
        widths,
        [Some(Width::U8), Some(Width::U16), Some(Width::U32), Some(Width::Wide), None]
    );
}

#[test]
fn the_roots_lane_grows_with_the_marks() {
    let root = |sleeps| lowered(&format!("Sequence {{ {} }}", "Sleep(1s),".repeat(sleeps))).root;
    assert_eq!([253, 254].map(root), [Width::U8, Width::U16].map(Slot::Root).map(Lane::Whole));
}

#[test]
fn only_a_branch_that_may_wind_down_is_parked() {
    let winds_down = "Finally { AlwaysRunning, Sleep(1s) }";
    let places = |parent: &str| lowered(&parent.replace('@', winds_down)).parked.0;
    assert_eq!(places("Switch(f) { 0 => Sleep(1s), _ => Sleep(1s) }"), 0);
    assert_eq!(places("Sequence { @, @ }"), 0);
    assert_eq!(places("Switch(f) { 0 => @, _ => @ }"), 1);
    assert_eq!(places("ReactiveFallback(start_first) { @, @ }"), 2);
}

#[test]
fn an_error_goes_to_the_nearest_handler_above() {
    let tree = "OnError(f) { Sequence { OnError(g) { Action(a) }, Action(b) } }";
    assert_eq!(each(tree, |plan| plan.handler), [None, Some(1), Some(1), Some(3), Some(1)]);
}

#[test]
fn futures_share_memory_exactly_if_they_never_run_together() {
    let futures = |parent: &str| lowered(&format!("{parent} {{ Async(f), Async(g) }}")).futures;
    let places = || vec![Place(2), Place(3)];
    assert_eq!(futures("Sequence"), Some(OneOf(places())));
    assert_eq!(futures("ReactiveFallback(halt_first)"), Some(OneOf(places())));
    assert_eq!(futures("ReactiveFallback(start_first)"), Some(Both(places())));
    assert_eq!(futures("Parallel"), Some(Both(places())));
}

#[test]
fn a_local_lasts_beside_those_below_it() {
    let tree = lowered(
        "Let(a: u8 = f) { Sequence { Let(b: u8 = f) { Sleep(1s) }, SubTree(|c| A::new()) } }",
    );
    assert_eq!(tree.locals, Some(Both(vec![Place(1), OneOf(vec![Variant(3), Variant(5)])])));
    let paths = tree.locals.unwrap().paths().into_iter().map(|(row, path)| (row, path.steps));
    assert_eq!(paths.collect::<Vec<_>>(), [(1, vec![0]), (3, vec![1, 0]), (5, vec![1, 1])]);
}

#[test]
fn only_a_large_tree_is_cut_into_functions() {
    let cuts = |branches| {
        let branch = format!("Sequence {{ {} }},", "Sleep(1s),".repeat(9));
        let tree = lowered(&format!("Fallback {{ {} }}", branch.repeat(branches)));
        tree.top.all().filter(|plan| plan.is_cut).count()
    };
    assert_eq!([2, 20].map(cuts), [0, 20]);
}
