use bt_core::observe::Recorder;
use bt_core::prelude::*;
use bt_core::{Event, Observer};

use crate::{Arm, Pick};

/// After every event, it holds the tail of all so far.
fn keeps_the_latest<const N: usize>() {
    let (mut tree, mut arm) = (Pick::new(), Arm::default());
    let (mut recorder, mut all) = (Recorder::<N>::default(), Vec::new());
    let mut compare = |node, event| {
        recorder.on_event(node, event);
        all.push((node, event));
        let lost = all.len().saturating_sub(N);
        assert_eq!(recorder.events().collect::<Vec<_>>(), all[lost..]);
        assert_eq!(recorder.events().next_back(), all[lost..].last().copied());
        assert_eq!(recorder.lost(), lost);
    };
    assert_eq!(tree.tick_observed(&mut arm, &mut compare), Status::Running);
    tree.halt_observed(&mut arm, &mut compare);
    assert_eq!(all.len(), 28);

    recorder.clear();
    assert_eq!((recorder.events().count(), recorder.lost()), (0, 0));
}

#[test]
fn keeps_the_latest_events_at_any_capacity() {
    keeps_the_latest::<0>();
    keeps_the_latest::<1>();
    keeps_the_latest::<5>();
    keeps_the_latest::<28>();
    keeps_the_latest::<64>();
}

#[test]
fn names_the_leaves_that_had_an_event() {
    let (mut tree, mut arm) = (Pick::new(), Arm::default());
    let mut recorder = Recorder::<64>::new();
    assert_eq!(tree.tick_observed(&mut arm, &mut recorder), Status::Running);
    tree.halt_observed(&mut arm, &mut recorder);

    let leaves = |event| recorder.leaves(tree.outline(), event).collect::<Vec<_>>();
    assert_eq!(leaves(Event::Started), ["IsSafe", "MoveToA", "Monitor", "PickObject"]);
    assert_eq!(leaves(Event::Returned(Status::Success)), ["IsSafe", "MoveToA"]);
    assert_eq!(leaves(Event::Halted), ["Monitor", "PickObject"]);
}

#[test]
fn a_tuple_gives_every_event_to_each_observer_from_left_to_right() {
    let calls = std::cell::RefCell::new(String::new());
    let (mut alone, mut among) = (Recorder::<64>::new(), Recorder::<64>::new());
    let mut left = |_, _| calls.borrow_mut().push('<');
    let right: &mut dyn Observer = &mut |_, _| calls.borrow_mut().push('>');
    let _ = Pick::new().tick_observed(&mut Arm::default(), &mut alone);
    let _ = Pick::new().tick_observed(&mut Arm::default(), &mut (&mut left, &mut among, right));
    assert!(among.events().eq(alone.events()));
    assert_eq!(calls.into_inner(), "<>".repeat(16));
}
