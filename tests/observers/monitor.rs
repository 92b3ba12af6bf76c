use std::fmt::{self, Write};

use bt_core::NodeState::{self, Failure, Idle, Running, Success};
use bt_core::observe::{Monitor, Recorder};
use bt_core::outline::Style;
use bt_core::prelude::*;

use crate::{Arm, Pick};

type PickMonitor = Monitor<{ Pick::NODE_COUNT }>;

fn picking() -> (Pick, Arm, PickMonitor) {
    let (mut tree, mut arm) = (Pick::new(), Arm::default());
    let mut monitor = Monitor::new(&tree);
    assert_eq!(states(&monitor), [Idle; 8]);
    assert_eq!(tree.tick_observed(&mut arm, &mut monitor), Status::Running);
    (tree, arm, monitor)
}

fn states(monitor: &PickMonitor) -> Vec<NodeState> {
    Pick::new().outline().nodes().map(|node| monitor.state(node.id())).collect()
}

#[test]
fn prints_each_nodes_state() {
    let (mut tree, mut arm, mut monitor) = picking();
    assert_eq!(tree.tick_observed(&mut arm, &mut monitor), Status::Running);
    assert_eq!(
        monitor.to_string(),
        "\
Pick: Root [Running]
└── → ReactiveSequence [Running]
    ├── IsSafe: Condition [Success]
    └── → Sequence [Running]
        ├── MoveToA: Action [Success]
        └── ⇉ Parallel [Running]
            ├── Monitor: Action [Running]
            └── PickObject: Action [Running]
"
    );
}

#[test]
fn halted_nodes_become_idle_and_finished_ones_keep_their_result() {
    let (mut tree, mut arm, mut monitor) = picking();
    tree.halt_observed(&mut arm, &mut monitor);
    assert_eq!(states(&monitor), [Idle, Idle, Success, Idle, Success, Idle, Idle, Idle]);

    monitor.clear();
    assert_eq!(states(&monitor), [Idle; 8]);
}

#[test]
fn a_new_run_forgets_the_results_of_the_last() {
    let (mut tree, mut arm, mut monitor) = picking();
    arm.stopped = true;
    assert_eq!(tree.tick_observed(&mut arm, &mut monitor), Status::Failure);
    assert_eq!(states(&monitor), [Failure, Failure, Failure, Idle, Success, Idle, Idle, Idle]);
    assert_eq!(tree.tick_observed(&mut arm, &mut monitor), Status::Failure);
    assert_eq!(states(&monitor), [Failure, Failure, Failure, Idle, Idle, Idle, Idle, Idle]);
}

#[test]
fn picks_up_a_tree_that_is_running_already() {
    let (mut tree, mut arm, _) = picking();
    let mut late = Monitor::new(&tree);
    assert_eq!(tree.tick_observed(&mut arm, &mut late), Status::Running);
    assert_eq!(
        states(&late),
        [Running, Running, Success, Running, Idle, Running, Running, Running]
    );
}

#[test]
fn ignores_ids_that_it_has_no_room_for() {
    let mut small = Monitor::<2>::new(&bt! { for () { AlwaysSuccess } });
    let mut tree = Pick::new();
    assert_eq!(tree.tick_observed(&mut Arm::default(), &mut small), Status::Running);
    assert_eq!(small.state(tree.outline().find("PickObject").unwrap().id()), Idle);
}

#[test]
fn watching_and_drawing_allocate_nothing() {
    struct Length(usize);
    impl Write for Length {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.len();
            Ok(())
        }
    }

    let (mut tree, mut arm) = (Pick::new(), Arm::default());
    let mut length = Length(0);
    let allocations = allocation_counter::measure(|| {
        let (mut monitor, mut recorder) = (PickMonitor::new(&tree), Recorder::<4>::new());
        let _ = tree.tick_observed(&mut arm, &mut (&mut monitor, &mut recorder));
        for style in [Style::Text, Style::Ansi, Style::Mermaid, Style::Dot] {
            write!(length, "{}{recorder:?}", monitor.picture(style)).unwrap();
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(length.0 > 1_000);
}
