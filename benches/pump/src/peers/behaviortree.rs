//! behaviortree-rs's leaves reach the pump through a thread-local, which is cheaper than its
//! blackboard.

#![allow(clippy::unused_async, reason = "`bt_node` needs async methods")]

use std::cell::RefCell;

use behaviortree_rs::basic_types::NodeCategory;
use behaviortree_rs::prelude::*;
use behaviortree_rs::sync::block_on;
use behaviortree_rs::tree::AsyncTree;
use bt_core::{IntoStatus, Status};

use super::{Leaf, Memory, Plan, Question, firmware};
use crate::model::{FRAME, Pump, Retained};
use crate::simulation::{Control, ORDER};

thread_local! {
    static STATE: RefCell<(Pump, Memory)> =
        RefCell::new((Pump::new(&ORDER, Retained::NEW), Memory::default()));
}

fn result(status: Status) -> NodeStatus {
    match status {
        Status::Success => NodeStatus::Success,
        Status::Failure => NodeStatus::Failure,
        Status::Running => NodeStatus::Running,
    }
}

#[bt_node(SyncActionNode)]
struct Condition {
    question: Question,
}

#[bt_node(SyncActionNode, tick = tick)]
impl Condition {
    async fn tick(&mut self) -> NodeResult {
        Ok(result(STATE.with_borrow_mut(|(pump, _)| (self.question)(pump)).into_status()))
    }
}

#[bt_node(StatefulActionNode)]
struct Action {
    leaf: Leaf,
}

#[bt_node(StatefulActionNode, on_start = on_start, on_running = on_running)]
impl Action {
    async fn on_start(&mut self) -> NodeResult {
        Ok(result(STATE.with_borrow_mut(|(pump, memory)| (self.leaf)(pump, memory))))
    }

    async fn on_running(&mut self) -> NodeResult {
        Ok(result(STATE.with_borrow_mut(|(pump, memory)| (self.leaf)(pump, memory))))
    }
}

pub fn behaviortree() -> impl Control {
    STATE.with_borrow_mut(|(_, memory)| *memory = Memory::default());
    let mut factory = Factory::new();
    let nodes = element(firmware(), &mut factory, &mut 0);
    let xml = format!(r#"<root><BehaviorTree ID="main">{nodes}</BehaviorTree></root>"#);
    block_on(factory.create_async_tree_from_text(xml, &Blackboard::create())).expect("valid XML")
}

/// Gives the XML of `plan`, and registers each leaf as a kind of its own.
fn element(plan: Plan, factory: &mut Factory, leaves: &mut usize) -> String {
    *leaves += 1;
    let name = format!("Leaf{leaves}");
    let (tag, mut inside, children) = match plan {
        Plan::Action(leaf) => {
            let create = move |config, _| build_node_ptr!(config, "leaf", Action, leaf);
            factory.register_node(&name, create, NodeCategory::Action);
            return format!("<{name}/>");
        }
        Plan::WhileDoElse(question, branches) => {
            let create = move |config, _| build_node_ptr!(config, "leaf", Condition, question);
            factory.register_node(&name, create, NodeCategory::Action);
            ("WhileDoElse", format!("<{name}/>"), Vec::from(*branches))
        }
        Plan::Sequence(children) => ("Sequence", String::new(), children),
        Plan::Fallback(children) => ("Fallback", String::new(), children),
        Plan::Parallel(children) => ("Parallel", String::new(), children),
        Plan::Forever(child) => ("KeepRunningUntilFailure", String::new(), vec![*child]),
    };
    inside.extend(children.into_iter().map(|child| element(child, factory, leaves)));
    format!("<{tag}>{inside}</{tag}>")
}

impl Control for AsyncTree {
    fn tick(&mut self, pump: &mut Pump) -> u32 {
        let mut swap = || STATE.with_borrow_mut(|(own, _)| std::mem::swap(own, pump));
        swap();
        block_on(self.tick_exactly_once()).expect("no leaf returns an error");
        swap();
        FRAME
    }
}
