//! The halting rules, checked on a tree's calls alone, without the reference interpreter.

use std::collections::BTreeSet;

use bt_core::{NodeState, Status};

use crate::description::Description;
use crate::script::journal::Call;
use crate::step::{Command, Step};

/// The nodes whose run has begun and not ended.
#[derive(Clone, Default)]
pub struct Runs {
    actions: BTreeSet<usize>,
    users_nodes: BTreeSet<usize>,
    /// Those of the users' nodes that are suspended.
    suspended: BTreeSet<usize>,
    scopes: BTreeSet<usize>,
    locals: BTreeSet<usize>,
    /// The scopes that have an `enter` and an `exit`.
    whole_scopes: BTreeSet<usize>,
    /// The nodes that were running in a snapshot, and that nothing has reached since.
    restored: BTreeSet<usize>,
    /// Restored scopes whose `enter` failed. A halt still runs their `exit`, and a tick does not.
    doubtful: BTreeSet<usize>,
    saved: Option<Box<Self>>,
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
        match step.command {
            Command::Save if step.outcome == Some((Status::Success, None)) => self.save(),
            Command::Restart(_) => self.restart(),
            _ => {}
        }
        if matches!(step.command, Command::Halt | Command::Reset) {
            let halted = step.calls.iter().filter(|call| call.name == "halted");
            if !halted.map(|call| &call.node).eq(&self.actions) {
                return Err(format!("a halt must reach {:?}, in that order", self.actions));
            }
        }
        let is_owed = |call: &Call| call.name == "enter" && self.saved.is_some();
        let tick = step.calls.iter().find(|call| call.answer.is_some() && !is_owed(call));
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

    fn save(&mut self) {
        let running = self.users_nodes.difference(&self.suspended);
        let restored = running.chain(&self.actions).chain(&self.scopes).copied().collect();
        self.saved = Some(Box::new(Self { restored, saved: None, ..self.clone() }));
    }

    fn restart(&mut self) {
        let (saved, whole_scopes) = (self.saved.take(), self.whole_scopes.clone());
        *self = Self { saved: saved.clone(), whole_scopes, ..*saved.unwrap_or_default() };
    }

    fn allows(&mut self, Call { name, node, answer }: Call) -> bool {
        let goes_on = answer == Some(Status::Running);
        let is_reached = matches!(name, "start" | "again" | "enter" | "wake");
        let is_paid = matches!(name, "halted" | "exit" | "suspend" | "stopped");
        let was_restored = (is_reached || is_paid) && self.restored.remove(&node);
        // Its resumption takes the place of the start that the snapshot knew.
        if was_restored && is_reached {
            self.actions.remove(&node);
            self.suspended.extend((name == "wake").then_some(node));
            if self.scopes.remove(&node) && answer == Some(Status::Failure) {
                self.doubtful.insert(node);
            }
        } else if name == "enter" {
            self.doubtful.remove(&node);
        }
        match name {
            "abort" if self.doubtful.contains(&node) => true,
            "exit" if self.doubtful.remove(&node) => true,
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
