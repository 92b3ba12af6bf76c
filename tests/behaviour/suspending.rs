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
