//! Halts, the wind-downs that they begin, and preemption.

use bt_core::Event;
use bt_core::Status::{Failure, Running};

use super::node::{Node, Phase};
use super::pass::Pass;
use crate::script::journal::record;
use crate::script::{abort, exit};
use crate::wild::Wild;

impl<'a> Pass<'a> {
    /// Halts as a parent does, and tells whether all the nodes have stopped.
    pub fn halt(&self, nodes: impl IntoIterator<Item = &'a Node> + Clone) -> bool {
        nodes.clone().into_iter().for_each(|node| self.begin_halt(node));
        self.carry_on(nodes)
    }

    /// Stops all that is neither above a running `Finally` nor in a running wind-down.
    pub fn begin_halt(&self, node: &Node) {
        match node.phase.get() {
            Phase::Idle | Phase::Halting => {}
            Phase::HeldBack => self.enter_phase(node, Phase::Idle),
            _ if node.is_a_stopped_leaf() => self.enter_phase(node, Phase::Idle),
            Phase::Stopping => node.halt_follows.set(true),
            Phase::Running | Phase::Suspended => {
                self.report(node, Event::Halting);
                Self::enter_for_a_wind_down(node);
                self.enter_phase(node, Phase::Halting);
                node.before_wind_down().iter().for_each(|child| self.begin_halt(child));
                if !node.owes_wind_down() && !node.has_unsettled_child() {
                    self.end_halt(node);
                }
            }
        }
    }

    /// Ticks the wind-downs that these nodes wait for, and tells whether all have ended.
    pub fn carry_on(&self, nodes: impl IntoIterator<Item = &'a Node>) -> bool {
        let mut all_ended = true;
        for node in nodes.into_iter().filter(|node| node.is_unsettled()) {
            let earlier = self.deeds.borrow().len();
            let has_ended =
                self.carry_on(&node.children) && (!node.owes_wind_down() || self.wind_down(node));
            // A wind-down that has had its tick is not carried on a second time.
            if self.deeds.borrow().len() > earlier {
                self.read_values(node);
            }
            if has_ended && node.is(Phase::Stopping) {
                self.end_stop(node);
                if node.halt_follows.take() {
                    self.begin_halt(node);
                }
            } else if has_ended {
                self.end_halt(node);
            } else {
                self.ask_for_wind_down(node);
                all_ended = false;
            }
        }
        all_ended
    }

    fn wind_down(&self, finally: &'a Node) -> bool {
        let [.., work, wind_down] = &finally.children[..] else { panic!("it has no wind-down") };
        wind_down.carried_on.set(true);
        if wind_down.is(Phase::Running) && wind_down.ticked.get() {
            return false;
        }
        // It is never held back.
        let to_preempt = self.to_preempt.take();
        let status = self.tick(wind_down);
        self.to_preempt.replace(to_preempt);
        if status != Running && finally.is(Phase::Stopping) {
            let with_its_own = |result| if status == Failure { Failure } else { result };
            finally.verdict.set(work.outcome.get().map(with_its_own));
        }
        status != Running
    }

    /// Halts as `Tree::halt` does, which starts no wind-down and halts one that runs.
    pub fn halt_at_once(&self, node: &Node) {
        if node.is(Phase::Stopping) {
            self.cut_stop_short(node);
        }
        match node.phase.get() {
            Phase::Idle | Phase::HeldBack => return node.phase.set(Phase::Idle),
            _ if node.is_a_stopped_leaf() => return node.phase.set(Phase::Idle),
            Phase::Halting => {}
            _ => self.report(node, Event::Halting),
        }
        node.children.iter().for_each(|child| self.halt_at_once(child));
        self.end_halt(node);
    }

    fn cut_stop_short(&self, node: &Node) {
        for child in &node.children {
            match child.phase.get() {
                Phase::Stopping => self.cut_stop_short(child),
                Phase::Running | Phase::Halting => self.halt_at_once(child),
                _ => {}
            }
        }
        node.halt_follows.set(false);
        self.end_stop(node);
    }

    /// What a halt and a stop have in common, once all below the node has stopped.
    pub fn clean_up(node: &Node) {
        match node.kind() {
            _ if node.has_cleaned_up.replace(true) => {}
            "Action" | "Async" => record("halted", node.text.number(), None),
            "Scope" => {
                node.use_local();
                for (argument, call) in [("on_halted", abort as fn(_)), ("exit", exit)] {
                    if node.text.argument(argument).is_some() {
                        call(node.text.number());
                    }
                }
            }
            _ => {}
        }
    }

    fn end_halt(&self, node: &Node) {
        let has_given_its_result = node.verdict.take().is_some();
        if node.is_users_own() && !has_given_its_result {
            Wild(node.text.number()).halted();
        }
        Self::clean_up(node);
        node.drop_values();
        self.enter_phase(node, Phase::Idle);
        self.report(node, Event::Halted);
        if node.will_forget.take() {
            node.forget();
        }
    }

    /// Halts what the start of this node displaces, and tells whether it may start.
    pub fn preempt_for(&self, node: &Node) -> bool {
        let above = self.to_preempt.borrow().clone();
        let mut way_is_clear = true;
        for (reactive, later) in above.into_iter().rev() {
            if node.is_command_for(reactive) {
                way_is_clear &= self.halt(later);
            }
        }
        way_is_clear
    }
}
