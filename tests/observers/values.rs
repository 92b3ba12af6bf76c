//! Values, errors and suspension, from events that are sent by hand.

use bt_core::observe::{ChangesOnly, Monitor};
use bt_core::prelude::*;
use bt_core::{Event, IntoValue, NodeId, NodeState, Observer, Value};

#[derive(Default)]
struct Lines(Vec<String>);

impl Observer for Lines {
    fn on_event(&mut self, node: NodeId, event: Event) {
        self.0.push(format!("{} {event:?}", node.index()));
    }

    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        self.0.push(format!("{} [{index}] = {value}", node.index()));
    }

    fn on_error(&mut self, node: NodeId) {
        self.0.push(format!("{} Err", node.index()));
    }
}

bt! { tree Pair for () { AlwaysRunning } }

fn root_and_leaf() -> [NodeId; 2] {
    [0, 1].map(|index| Pair::new().outline().find_index(index).unwrap().id())
}

#[test]
fn every_type_keeps_its_value() {
    let values = [
        true.into_value(),
        u64::MAX.into_value(),
        i8::MIN.into_value(),
        0.1_f32.into_value(),
        Some(2.0_f64).into_value(),
        None::<u8>.into_value(),
        "a\nb".into_value(),
    ];
    let texts = ["true", "18446744073709551615", "-128", "0.1", "2.0", "None", r#""a\nb""#];
    assert_eq!(values.map(|value| value.to_string()), texts);
}

#[test]
fn wrappers_pass_on_values_and_errors() {
    let [_, leaf] = root_and_leaf();
    let (mut plain, mut changes) =
        (Lines::default(), ChangesOnly::<2, _>::new(&Pair::new(), Lines::default()));
    let mut both = (&mut plain, &mut changes);
    both.on_value(leaf, 3, Value::Bool(true));
    both.on_error(leaf);
    both.on_event(leaf, Event::Returned(Status::Failure));
    assert_eq!(plain.0, ["1 [3] = true", "1 Err", "1 Returned(Failure)"]);
    assert_eq!(changes.inner().0, plain.0);
}

#[test]
fn a_failure_changes_when_its_error_comes_or_goes() {
    let [root, leaf] = root_and_leaf();
    let mut changes = ChangesOnly::<2, _>::new(&Pair::new(), Lines::default());
    let ticks = [false, true, true, false].map(|has_error| {
        if has_error {
            changes.on_error(leaf);
        }
        changes.on_event(leaf, Event::Returned(Status::Failure));
        changes.on_event(root, Event::Returned(Status::Failure));
        std::mem::take(&mut changes.inner_mut().0).join(", ")
    });
    assert_eq!(ticks[1..], ["1 Err, 1 Returned(Failure)", "", "1 Returned(Failure)"]);
}

#[test]
fn a_suspended_node_still_runs() {
    let [_, leaf] = root_and_leaf();
    let mut monitor = Monitor::<2>::new(&Pair::new());
    let mut changes = ChangesOnly::<2, _>::new(&Pair::new(), Lines::default());
    // A restored tree begins with `Resumed`.
    for event in [Event::Resumed, Event::Returned(Status::Running), Event::Suspended] {
        (&mut monitor, &mut changes).on_event(leaf, event);
        assert_eq!(monitor.state(leaf), NodeState::Running);
    }
    assert_eq!(changes.inner().0, ["1 Resumed", "1 Suspended"]);
}

#[test]
fn the_outline_has_the_text_of_an_else() {
    let tree = bt! {
        for () { OnError(|(), _: Option<u8>| ()) { Condition(|()| false, else = Some(1 + 2)) } }
    };
    let texts: Vec<_> = tree.outline().nodes().map(bt_core::outline::NodeInfo::else_text).collect();
    assert_eq!(texts, [None, None, Some("Some(1 + 2)")]);
}

#[test]
fn an_error_stays_with_its_node_while_that_halts_its_children() {
    let mut tree = bt! { for Result<bool, ()> { Suspend(while = |asks| *asks) { AlwaysRunning } } };
    let mut changes = ChangesOnly::<3, _>::new(&tree, Lines::default());
    for mut asks in [Ok(false), Err(())] {
        let _ = tree.tick_observed(&mut asks, &mut changes);
    }
    let end = ["2 Halting", "2 Halted", "1 Err", "1 Returned(Failure)", "0 Returned(Failure)"];
    assert_eq!(changes.inner().0[3..], end);
}
