//! behaviortree-rs reads XML into boxed async nodes. Its leaves reach the world through a
//! thread-local, which is cheaper than its blackboard.

#![allow(clippy::unused_async, reason = "`bt_node` needs async methods")]

use std::cell::RefCell;

use behaviortree_rs::basic_types::NodeCategory;
use behaviortree_rs::prelude::*;
use behaviortree_rs::sync::block_on;
use behaviortree_rs::tree::AsyncTree;
use bt_core::{IntoStatus, Status};

use super::Plan;
use crate::Machine;
use crate::world::World;

thread_local! {
    static WORLD: RefCell<World> = RefCell::default();
}

type Check = fn(&World) -> bool;
type ActAndStop = (fn(&World) -> Status, fn(&World));

fn result(status: Status) -> NodeStatus {
    match status {
        Status::Success => NodeStatus::Success,
        Status::Failure => NodeStatus::Failure,
        Status::Running => NodeStatus::Running,
    }
}

#[bt_node(SyncActionNode)]
struct Condition {
    check: Check,
}

#[bt_node(SyncActionNode, tick = tick)]
impl Condition {
    async fn tick(&mut self) -> NodeResult {
        Ok(result(WORLD.with_borrow(self.check).into_status()))
    }
}

#[bt_node(StatefulActionNode)]
struct Action {
    leaves: ActAndStop,
}

#[bt_node(StatefulActionNode, on_start = on_start, on_running = on_running, halt = halt)]
impl Action {
    async fn on_start(&mut self) -> NodeResult {
        Ok(result(WORLD.with_borrow(self.leaves.0)))
    }

    async fn on_running(&mut self) -> NodeResult {
        Ok(result(WORLD.with_borrow(self.leaves.0)))
    }

    async fn halt(&mut self) {
        WORLD.with_borrow(self.leaves.1);
    }
}

pub fn machine(plan: &Plan) -> impl Machine {
    let mut factory = Factory::new();
    let nodes = element(plan, &mut factory, &mut 0);
    let xml = format!(r#"<root><BehaviorTree ID="main">{nodes}</BehaviorTree></root>"#);
    block_on(factory.create_async_tree_from_text(xml, &Blackboard::create())).expect("valid XML")
}

/// Gives the XML of `plan`, and registers each leaf as a kind of its own.
fn element(plan: &Plan, factory: &mut Factory, leaves: &mut usize) -> String {
    let mut parent = |tag: &str, children: &[Plan]| {
        let inside: String = children.iter().map(|child| element(child, factory, leaves)).collect();
        format!("<{tag}>{inside}</{tag}>")
    };
    match *plan {
        Plan::Sequence(children) => return parent("Sequence", children),
        Plan::ReactiveSequence(children) => return parent("ReactiveSequence", children),
        Plan::Parallel(children) => return parent("Parallel", children),
        Plan::Condition(check) => {
            let create = move |config, _| build_node_ptr!(config, "leaf", Condition, check);
            factory.register_node(format!("Leaf{leaves}"), create, NodeCategory::Action);
        }
        Plan::Action(act, stop) => {
            let create = move |config, _| build_node_ptr!(config, "leaf", Action, (act, stop));
            factory.register_node(format!("Leaf{leaves}"), create, NodeCategory::Action);
        }
    }
    *leaves += 1;
    format!("<Leaf{}/>", *leaves - 1)
}

impl Machine for AsyncTree {
    fn tick(&mut self, world: &mut World) -> Status {
        WORLD.set(world.clone());
        match block_on(self.tick_exactly_once()).expect("no leaf returns an error") {
            NodeStatus::Running => Status::Running,
            status => (status == NodeStatus::Success).into_status(),
        }
    }

    fn halt(&mut self, _: &mut World) {
        block_on(self.halt_tree());
    }
}
