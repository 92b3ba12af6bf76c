//! The halting rules, checked on a tree's calls alone, without the reference interpreter.

use std::collections::BTreeSet;

use bt_core::{NodeState, Status};

use crate::script::journal::Call;
use crate::trial::{Command, Step};

/// The nodes whose run has begun and not ended.
#[derive(Default)]
pub struct Runs {
    actions: BTreeSet<usize>,
    users_nodes: BTreeSet<usize>,
}

impl Runs {
    /// Follows one step, and names the rule that it breaks.
    pub fn follow(&mut self, step: &Step) -> Result<(), String> {
        if !matches!(step.command, Command::Tick) {
            let halted = step.calls.iter().filter(|call| call.name == "halted");
            if !halted.map(|call| &call.node).eq(&self.actions) {
                return Err(format!("a halt must reach {:?}, in that order", self.actions));
            }
            if let Some(call) = step.calls.iter().find(|call| is_a_tick(call)) {
                return Err(format!("a halt ticks nothing, but made `{call}`"));
            }
        }
        if let Some(call) = step.calls.iter().find(|&&call| !self.allows(call)) {
            return Err(format!("every run starts once and ends once, unlike at `{call}`"));
        }
        let nothing_runs = self.actions.is_empty() && self.users_nodes.is_empty();
        if step.state != NodeState::Running && !nothing_runs {
            return Err("the tree stopped and left a node running".into());
        }
        Ok(())
    }

    fn allows(&mut self, Call { name, node, answer }: Call) -> bool {
        let goes_on = answer == Some(Status::Running);
        match name {
            "start" if goes_on => self.actions.insert(node),
            "start" => !self.actions.contains(&node),
            "run" if goes_on => self.actions.contains(&node),
            "run" | "halted" => self.actions.remove(&node),
            "begin" => self.users_nodes.insert(node),
            "resume" | "return" if goes_on || answer.is_none() => self.users_nodes.contains(&node),
            "return" | "stopped" => self.users_nodes.remove(&node),
            "reset" => !self.actions.contains(&node) && !self.users_nodes.contains(&node),
            _ => true,
        }
    }
}

fn is_a_tick(call: &Call) -> bool {
    call.answer.is_some()
}
