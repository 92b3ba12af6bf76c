//! bonsai-bt has no halts, so it never calls an `on_halted`.

use bonsai_bt::{ActionArgs, BT, Behavior, Event, UpdateArgs};
use bt_core::Status;

use super::Plan;
use crate::Machine;
use crate::world::World;

#[derive(Clone, Copy)]
enum Leaf {
    /// Runs for as long as the condition holds.
    Guard(fn(&World) -> bool),
    Action(fn(&World) -> Status),
}

pub fn machine(plan: &Plan) -> impl Machine {
    BT::new(behavior(plan), ())
}

fn behavior(plan: &Plan) -> Behavior<Leaf> {
    let each = |children: &[Plan]| children.iter().map(behavior).collect();
    match *plan {
        Plan::Condition(check) => Behavior::Action(Leaf::Guard(check)),
        Plan::Action(act, _) => Behavior::Action(Leaf::Action(act)),
        Plan::Sequence(children) => Behavior::Sequence(each(children)),
        // Its sequence without memory would also restart the running child on every tick.
        Plan::ReactiveSequence(children) => Behavior::Race(each(children)),
        Plan::Parallel(children) => Behavior::WhenAll(each(children)),
    }
}

impl Machine for BT<Leaf, ()> {
    fn tick(&mut self, world: &mut World) -> Status {
        let mut call = |args: ActionArgs<Event, Leaf>, (): &mut ()| {
            let status = match *args.action {
                Leaf::Guard(check) if check(world) => bonsai_bt::Running,
                Leaf::Guard(_) => bonsai_bt::Failure,
                Leaf::Action(act) => match act(world) {
                    Status::Success => bonsai_bt::Success,
                    Status::Failure => bonsai_bt::Failure,
                    Status::Running => bonsai_bt::Running,
                },
            };
            (status, args.dt)
        };
        let status = match BT::tick(self, &Event::from(UpdateArgs { dt: 0.0 }), &mut call) {
            Some((bonsai_bt::Running, _)) => return Status::Running,
            Some((bonsai_bt::Success, _)) => Status::Success,
            _ => Status::Failure,
        };
        self.reset_bt();
        status
    }

    fn halt(&mut self, _: &mut World) {
        self.reset_bt();
    }
}
