//! Users' own `Control` and `Decorator` nodes.

use bt_core::prelude::*;

use crate::script::journal::{ask, record};
use crate::script::{Act, Check, World, case, play};

/// Ticks every child from right to left, halts none, and returns what the script says.
pub struct StartAll(pub usize);

impl<C> Control<C> for StartAll {
    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        for index in (0..children.len()).rev() {
            let _ = children.tick(index, context);
        }
        ask("return", self.0, |_| true)
    }

    fn on_halted(&mut self, _: &mut C) {
        record("halted", self.0, None);
    }

    fn on_reset(&mut self) {
        record("reset", self.0, None);
    }
}

impl<C> Decorator<C> for StartAll {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        let _ = child.tick(context);
        ask("return", self.0, |_| true)
    }

    fn on_halted(&mut self, context: &mut C) {
        Control::on_halted(self, context);
    }

    fn on_reset(&mut self) {
        Control::<C>::on_reset(self);
    }
}

/// Does to the child at this index what `mode` says, and then goes on running.
pub struct Remote(pub usize);

const TICK: i32 = 0;
const HALT: i32 = 1;
const RESET: i32 = 2;

impl Control<World> for Remote {
    fn on_running(&mut self, children: &mut impl Children<World>, world: &mut World) -> Status {
        let order = world.mode;
        match order {
            TICK if children.tick(self.0, world) == Status::Failure => return Status::Failure,
            TICK => {}
            HALT => children.halt(self.0, world),
            RESET => children.reset(self.0, world),
            _ => record("running", children.is_running(self.0).into(), None),
        }
        Status::Running
    }
}

case! {
    a_control_is_halted_and_reset_after_its_children {
        Control(StartAll(9)) { Action(Act(0)), Action(Act(1)), Action(Act(2)) }
    } [
        "tick: start2R start1S start0R return9R =R",
        "halt: halted0 halted2 halted9",
        "tick: start2S start1R start0F return9R =R",
        "reset: halted1 halted9 reset0 reset1 reset2 reset9",
    ]

    a_control_resumes_running_children_and_restarts_finished_ones {
        Control(StartAll(9)) { Action(Act(0)), Action(Act(1)) }
    } [
        "tick: start1R start0S return9R =R",
        "tick: run1R start0R return9F halted0 halted1 =F",
        "halt:",
    ]

    a_control_that_runs_over_conditions_is_halted_too {
        Control(StartAll(9)) { Condition(Check(0)), AlwaysFailure }
    } ["tick: check0S return9R =R", "halt: halted9"]

    a_decorator_has_the_same_guarantees { Decorator(StartAll(9)) { Action(Act(0)) } } [
        "tick: start0R return9R =R",
        "tick: run0R return9S halted0 =S",
        "tick: start0R return9R =R",
        "reset: halted0 halted9 reset0 reset9",
    ]

    a_child_is_halted_only_while_it_is_running {
        Control(Remote(1)) { Action(Act(0)), Action(Act(1)) }
    } [
        "tick 0 1: =R",
        "tick 0 3: running0 =R",
        "tick 0 0: start1R =R",
        "tick 0 3: running1 =R",
        "tick 0 1: halted1 =R",
        "tick 0 3: running0 =R",
        "halt:",
    ]

    resetting_a_child_halts_it_and_makes_only_it_forget {
        Control(Remote(0)) { RunOnce { Action(Act(0)) }, Action(Act(1)) }
    } [
        "tick 0 0: start0S =R",
        "tick 0 0: =R",
        "tick 0 2: reset0 =R",
        "tick 0 0: start0R =R",
        "tick 0 2: halted0 reset0 =R",
    ]
}

#[test]
fn on_start_begins_each_run_and_fields_last_between_runs() {
    struct Runs(u8);
    impl Decorator<Vec<u8>> for Runs {
        fn on_start(&mut self, _: &mut impl Child<Vec<u8>>, _: &mut Vec<u8>) -> Status {
            self.0 += 1;
            Status::Running
        }

        fn on_running(&mut self, child: &mut impl Child<Vec<u8>>, log: &mut Vec<u8>) -> Status {
            log.push(self.0);
            child.tick(log)
        }
    }
    let (mut tree, mut log) =
        (bt! { for Vec<u8> { Decorator(Runs(0)) { AlwaysSuccess } } }, vec![]);
    let statuses = [(); 4].map(|()| tree.tick(&mut log));
    assert_eq!(statuses, [Status::Running, Status::Success, Status::Running, Status::Success]);
    assert_eq!(log, [1, 2]);
}

/// Declares tests that expect a panic in a debug build, and these steps in a release build.
macro_rules! out_of_range {
    ($($name:ident: $step:literal;)+) => {$(
        #[test]
        #[cfg_attr(debug_assertions, should_panic = "out of range")]
        fn $name() {
            // The later ones would be child 0 if the index were cut to a byte or a word.
            for index in [2, 256, usize::MAX / 2 + 1] {
                let mut tree =
                    bt! { for World { Control(Remote(index)) { Action(Act(0)), Action(Act(1)) } } };
                play(&mut tree, &[$step, "halt:"]);
            }
        }
    )+};
}

out_of_range! {
    ticking_a_child_out_of_range_fails: "tick 0 0: =F";
    halting_a_child_out_of_range_does_nothing: "tick 0 1: =R";
    resetting_a_child_out_of_range_does_nothing: "tick 0 2: =R";
    a_child_out_of_range_is_not_running: "tick 0 3: running0 =R";
}
