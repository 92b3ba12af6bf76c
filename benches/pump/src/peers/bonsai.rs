//! bonsai-bt asks a question once, so a branch races a guard that ends when the answer changes.

use bonsai_bt::{ActionArgs, BT, Behavior, Event, UpdateArgs};
use bt_core::{IntoStatus, Status};

use super::{Leaf, Memory, Plan, Question, firmware, until};
use crate::model::{FRAME, Pump};
use crate::simulation::Control;

#[derive(Clone, Copy)]
enum Node {
    Action(Leaf),
    Condition(Question),
    Until(Question, bool),
}

pub fn bonsai() -> impl Control {
    BT::new(behavior(firmware()), Memory::default())
}

fn behavior(plan: Plan) -> Behavior<Node> {
    let each = |children: Vec<Plan>| children.into_iter().map(behavior).collect();
    match plan {
        Plan::Action(leaf) => Behavior::Action(Node::Action(leaf)),
        Plan::Sequence(children) => Behavior::Sequence(each(children)),
        Plan::Fallback(children) => Behavior::Select(each(children)),
        Plan::Parallel(children) => Behavior::WhenAll(each(children)),
        Plan::Forever(child) => Behavior::While(Behavior::WaitForever.into(), each(vec![*child])),
        Plan::WhileDoElse(question, branches) => {
            let guarded = |branch, answer: bool| {
                let guard = Behavior::Action(Node::Until(question, !answer));
                Box::new(Behavior::Race(vec![guard, behavior(branch)]))
            };
            let ([then, otherwise], ask) = (*branches, Behavior::Action(Node::Condition(question)));
            Behavior::If(ask.into(), guarded(then, true), guarded(otherwise, false))
        }
    }
}

impl Control for BT<Node, Memory> {
    fn tick(&mut self, pump: &mut Pump) -> u32 {
        let mut call = |args: ActionArgs<Event, Node>, memory: &mut Memory| {
            let status = match *args.action {
                Node::Action(leaf) => leaf(pump, memory),
                Node::Condition(question) => question(pump).into_status(),
                Node::Until(question, answer) => until(question(pump) == answer),
            };
            let status = match status {
                Status::Success => bonsai_bt::Success,
                Status::Failure => bonsai_bt::Failure,
                Status::Running => bonsai_bt::Running,
            };
            (status, args.dt)
        };
        BT::tick(self, &Event::from(UpdateArgs { dt: 0.0 }), &mut call);
        FRAME
    }
}
