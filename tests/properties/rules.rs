//! The halting rules, checked on a tree's calls alone, without the reference interpreter.

use std::collections::BTreeSet;

use bt_core::{NodeState, Status};

use crate::description::Description;
use crate::script::journal::Call;
use crate::step::{Command, Step};

/// The nodes whose run has begun and not ended.
#[derive(Default)]
pub struct Runs {
    actions: BTreeSet<usize>,
    users_nodes: BTreeSet<usize>,
    /// Those of the users' nodes that are suspended.
    suspended: BTreeSet<usize>,
    scopes: BTreeSet<usize>,
    locals: BTreeSet<usize>,
    /// The scopes that have an `enter` and an `exit`.
    whole_scopes: BTreeSet<usize>,
}

impl Runs {
    pub fn of(tree: &Description) -> Self {
        let mut runs = Self::default();
        runs.find_whole_scopes(tree);
        runs
    }

    fn find_whole_scopes(&mut self, node: &Description) {
        if node.argument("enter").and(node.argument("exit")).is_some() {
            self.whole_scopes.insert(node.number());
        }
        node.children.iter().for_each(|child| self.find_whole_scopes(child));
    }

    /// Follows one step, and names the rule that it breaks.
    pub fn follow(&mut self, step: &Step) -> Result<(), String> {
        if matches!(step.command, Command::Halt | Command::Reset) {
            let halted = step.calls.iter().filter(|call| call.name == "halted");
            if !halted.map(|call| &call.node).eq(&self.actions) {
                return Err(format!("a halt must reach {:?}, in that order", self.actions));
            }
        }
        let tick = step.calls.iter().find(|call| call.answer.is_some());
        if let Some(call) = tick.filter(|_| step.command != Command::Tick) {
            return Err(format!("a halt ticks nothing, but made `{call}`"));
        }
        if let Some(call) = step.calls.iter().find(|&&call| !self.allows(call)) {
            return Err(format!("every run starts once and ends once, unlike at `{call}`"));
        }
        let nothing_runs = [&self.actions, &self.users_nodes, &self.scopes, &self.locals]
            .map(BTreeSet::len)
            == [0; 4];
        if step.state != NodeState::Running && !nothing_runs {
            return Err("the tree stopped and left a node running".into());
        }
        Ok(())
    }

    fn allows(&mut self, Call { name, node, answer }: Call) -> bool {
        let goes_on = answer == Some(Status::Running);
        match name {
            "start" | "again" if goes_on => self.actions.insert(node),
            "start" | "again" => !self.actions.contains(&node),
            "run" if goes_on => self.actions.contains(&node),
            "run" | "halted" => self.actions.remove(&node),
            "begin" => self.users_nodes.insert(node),
            "suspend" => self.users_nodes.contains(&node) && self.suspended.insert(node),
            "wake" => self.suspended.remove(&node),
            "stopped" if self.suspended.remove(&node) => self.users_nodes.remove(&node),
            "resume" if self.suspended.contains(&node) => false,
            "resume" | "return" if goes_on || answer.is_none() => self.users_nodes.contains(&node),
            "return" | "stopped" => self.users_nodes.remove(&node),
            "enter" | "abort" | "exit" if !self.whole_scopes.contains(&node) => true,
            "enter" if answer == Some(Status::Success) => self.scopes.insert(node),
            "enter" => !self.scopes.contains(&node),
            "abort" => self.scopes.contains(&node),
            "exit" => self.scopes.remove(&node),
            "make" => self.locals.insert(node),
            "local" => self.locals.contains(&node),
            "dropped" => self.locals.remove(&node),
            "reset" => !self.actions.contains(&node) && !self.users_nodes.contains(&node),
            _ => true,
        }
    }
}
