//! Users' nodes, futures and subtrees in suspended work. Mode 1 suspends.

use bt_core::prelude::*;

use crate::script::journal::record;
use crate::script::{Act, Job, Part, World, case, made, play};

/// Does as its child does, and records its hooks.
struct Hooked(usize);

impl<C> Decorator<C> for Hooked {
    const CAN_SUSPEND: bool = true;

    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        record("running", child.is_running().into(), None);
        child.tick(context)
    }

    fn on_suspended(&mut self, _: &mut C) {
        record("suspend", self.0, None);
    }

    fn on_resumed(&mut self, _: &mut C) {
        record("wake", self.0, None);
    }

    fn on_halted(&mut self, _: &mut C) {
        record("halted", self.0, None);
    }
}

case! {
    a_users_node_is_suspended_after_its_child_which_still_counts_as_running {
        Suspend(while = |w| w.mode == 1) {
            Decorator(Hooked(9)) { Finally { Action(Act(0)), Action(Act(1)) } }
        }
    } [
        "tick 0 0: running0 start0R =R",
        "tick 0 1: halted0 start1R =R",
        "tick: run1S suspend9 =R",
        "tick 0 0: wake9 running1 again0R =R",
        "tick 0 1: halted0 start1S suspend9 =R",
        "halt: halted9",
        "tick 0 0: running0 start0R =R",
    ]

    a_cancel_in_the_middle_of_a_stop_lets_that_end_first {
        Suspend(while = |w| w.mode == 1) {
            Decorator(Hooked(9)) { Finally { Action(Act(0)), Action(Act(1)) } }
        }
    } [
        "tick 0 0: running0 start0R =R",
        "tick 0 1: halted0 start1R =R",
        "cancel:",
        "tick: run1S suspend9 halted9 =F",
    ]

    a_subtree_that_is_made_at_its_start_is_kept {
        Suspend(while = |w| w.mode == 1) {
            SubTree(
                |_| {
                    made(9);
                    bt! { for Part { Sequence { Action(Act(0)), Action(Act(1)) } } }
                },
                context = |w| &mut w.part,
            )
        }
    } ["tick 0 0: made9 start0S start1R =R", "tick 0 1: halted1 =R", "tick 0 0: again1S =S"]
}

#[test]
fn a_future_is_dropped_and_made_anew() {
    bt! {
        tree Fetch for World {
            Suspend(while = |w| w.mode == 1) {
                Async(|_| Job::new(0), on_halted = |_| record("after", 0, None)),
            }
        }
    }
    let steps = ["tick 0 0: start0R =R", "tick 0 1: halted0 after0 =R", "tick 0 0: start0S =S"];
    play(&mut Box::pin(Fetch::new().with_futures()), &steps);
}

#[test]
fn each_subtree_keeps_the_time_of_its_work_through_its_wind_down() {
    bt! { tree Short for World { Finally { Sleep(100ms), Sleep(5ms) } } }
    bt! { tree Long for World { Finally { Sleep(200ms), Sleep(10ms) } } }
    bt! {
        tree Host for World {
            Suspend(while = |w| w.mode == 1) {
                Parallel {
                    // The first has gone by the time of the stop.
                    Sequence { SubTree(|_| Short::new()), SubTree(Long::new()), Action(Act(0)) },
                    Sequence { Sleep(150ms), SubTree(|_| Short::new()), Action(Act(1)) },
                },
            }
        }
    }
    let before = ["tick 0 0: =R", "tick 100: =R", "tick 105: =R", "tick 150: =R"];
    let stop = ["tick 160 1: =R", "tick 165: =R", "tick 170: =R", "tick 1000 0: =R"];
    let short = ["tick 1089: =R", "tick 1090: =R", "tick 1094: =R", "tick 1095: start1S =R"];
    let long = ["tick 1144: =R", "tick 1145: =R", "tick 1154: =R", "tick 1155: start0S =S"];
    play(&mut Host::new(), &[before, stop, short, long].concat());
}
