//! When a `Watch` reads its values, and what an observer gets.

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_core::{Event, NodeId, Observer, Value};

use crate::everywhere::Forward;

#[derive(Default)]
struct Pump {
    speed: u8,
    fault: Option<String>,
    stop: bool,
}

/// The values, each as `node.index=value`.
#[derive(Default)]
struct Readings(Vec<String>);

impl Observer for Readings {
    fn on_event(&mut self, _: NodeId, _: Event) {}

    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        self.0.push(format!("{}.{index}={value}", node.index()));
    }
}

fn tick(tree: &mut impl Tree<Pump>, pump: &mut Pump) -> (Status, String) {
    let mut readings = Readings::default();
    (tree.tick_observed(pump, &mut readings), readings.0.join(" "))
}

bt! {
    tree Spin for Pump {
        Watch(speed = |p| p.speed) {
            Finally {
                WaitUntil(|p| {
                    p.speed += 1;
                    p.speed == 9
                }),
                WaitUntil(|p| {
                    p.speed -= 1;
                    p.speed == 0
                }),
            },
        }
    }
}

#[test]
fn it_reads_before_its_child_starts_after_each_tick_and_during_a_wind_down() {
    let (mut tree, mut pump) = (Spin::new(), Pump::default());
    assert_eq!(tick(&mut tree, &mut pump), (Running, "1.0=0 1.0=1".into()));
    assert_eq!(tick(&mut tree, &mut pump), (Running, "1.0=2".into()));
    let mut readings = Readings::default();
    tree.cancel_observed(&mut pump, &mut readings);
    assert_eq!(readings.0, [""; 0]);
    assert_eq!(tick(&mut tree, &mut pump), (Running, "1.0=1".into()));
    assert_eq!(tick(&mut tree, &mut pump), (Failure, "1.0=0".into()));
}

#[test]
fn in_a_subtree_it_has_the_hosts_numbering() {
    let mut tree = bt! {
        for Pump {
            ReactiveSequence {
                Condition(|p| !p.stop),
                Decorator(Forward) { SubTree(Spin::new()) },
            }
        }
    };
    let mut pump = Pump { speed: 1, ..Pump::default() };
    assert_eq!(tick(&mut tree, &mut pump), (Running, "5.0=1 5.0=2".into()));
    pump.stop = true;
    assert_eq!(tick(&mut tree, &mut pump), (Running, "5.0=1".into()));
    assert_eq!(tick(&mut tree, &mut pump), (Failure, "5.0=0".into()));
}

#[test]
fn a_value_may_borrow_the_context_or_come_from_a_function_or_a_local() {
    fn stops(pump: &Pump) -> bool {
        pump.stop
    }
    macro_rules! with_node {
        ($($header:tt)+) => {
            bt! {
                $($header)+ {
                    Let(dose: i64 = |_| -1) {
                        Watch(fault = |p| p.fault.as_deref(), stop = stops, dose = |_| *dose) {
                            Action(|p| (p.fault, *dose) = (Some("dry".into()), 2))
                        }
                    }
                }
            }
        };
    }
    with_node!(tree Named for Pump);
    let expected = (Success, r#"2.0=None 2.1=false 2.2=-1 2.0="dry" 2.1=false 2.2=2"#.into());
    assert_eq!(tick(&mut Named::new(), &mut Pump::default()), expected);
    assert_eq!(tick(&mut with_node!(for Pump), &mut Pump::default()), expected);
}

#[test]
fn a_plain_tick_reads_nothing() {
    fn never(_: &Pump) -> f32 {
        panic!("it was read")
    }
    let mut tree = bt! { for Pump { Watch(flow = never) { SubTree(Spin::new()) } } };
    let mut pump = Pump::default();
    assert_eq!(tree.tick(&mut pump), Running);
    tree.cancel(&mut pump);
    assert_eq!(tree.tick(&mut pump), Failure);
}
