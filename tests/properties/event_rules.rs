//! The rules of runs, wind-downs and preemption, checked on a tree's events, without the reference.

use bt_core::Status;

use crate::description::Description;
use crate::script::journal::Call;
use crate::step::{Command, Step};

#[derive(Clone, Copy, PartialEq)]
enum Run {
    None,
    Started,
    Halting,
    Suspended,
}

struct Watched<'a> {
    text: &'a Description,
    parent: Option<usize>,
    children: Vec<usize>,
    run: Run,
    /// A `Finally` or `Using` whose work has started or been resumed, and whose wind-down has not.
    owes_wind_down: bool,
}

/// A tree's nodes, by id.
pub struct Watch<'a>(Vec<Watched<'a>>);

fn require(holds: bool, rule: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(rule) }
}

impl<'a> Watch<'a> {
    pub fn of(tree: &'a Description) -> Self {
        let mut watch = Self(Vec::new());
        watch.add(tree, None);
        watch
    }

    fn add(&mut self, text: &'a Description, parent: Option<usize>) -> usize {
        let id = self.0.len();
        let children = Vec::new();
        self.0.push(Watched { text, parent, children, run: Run::None, owes_wind_down: false });
        self.0[id].children = text.children.iter().map(|child| self.add(child, Some(id))).collect();
        id
    }

    /// Follows one step, and names the rule that it breaks.
    pub fn follow(&mut self, step: &Step) -> Result<(), String> {
        let at_once = matches!(step.command, Command::Halt | Command::Reset);
        for &call in &step.calls {
            self.follow_call(call, at_once)
                .map_err(|rule| format!("{rule}, unlike at `{call}`"))?;
        }
        Ok(())
    }

    fn follow_call(&mut self, call: Call, at_once: bool) -> Result<(), &'static str> {
        let id = call.node;
        match call.name {
            "Started#" => self.start(id, Run::None),
            "Resumed#" => self.start(id, Run::Suspended),
            "Suspended#" => {
                require(self.0[id].run == Run::Started, "only a running node is suspended")?;
                self.0[id].run = Run::Suspended;
                require(at_once || !self.0[id].owes_wind_down, "a stop runs the wind-down")?;
                require(self.all_stand_still(&self.0[id].children), "leaves stop first")
            }
            "Returned#" => {
                require(self.0[id].run == Run::Started, "only a running node has a result")?;
                if call.answer == Some(Status::Running) { Ok(()) } else { self.end(id, false) }
            }
            "Halting#" => {
                let is_under_way = matches!(self.0[id].run, Run::Started | Run::Suspended);
                require(is_under_way, "a run is sent `Halting` once")?;
                self.0[id].run = Run::Halting;
                let is_wind_down = matches!(self.part_of_finally(id), Some((_, true)));
                require(at_once || !is_wind_down, "only `halt` and `reset` cut a wind-down short")
            }
            "Halted#" => {
                require(self.0[id].run == Run::Halting, "`Halted` follows `Halting`")?;
                self.end(id, at_once)
            }
            "abort" | "exit" => {
                let is_it = |node: &&Watched| node.text.kind == "Scope" && node.text.number() == id;
                let scope = self.0.iter().find(is_it).unwrap();
                require(self.all_stand_still(&scope.children), "a scope ends after its child")
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, id: usize, from: Run) -> Result<(), &'static str> {
        let node = &self.0[id];
        require(node.run == from, "a run ends before the next starts")?;
        require(!node.text.is_command() || self.way_is_clear(id), "a command waits for the halt")?;
        let parent_run = node.parent.map_or(Run::Started, |parent| self.0[parent].run);
        if let Some(suspend) = node.parent.filter(|&parent| self.0[parent].text.kind == "Suspend") {
            require(self.all_stand_still(&self.0[suspend].children), "its children take turns")?;
        }
        self.0[id].run = Run::Started;
        match self.part_of_finally(id) {
            Some((finally, true)) => {
                let finally = &mut self.0[finally];
                let work = finally.children[..finally.children.len() - 1].to_vec();
                require(std::mem::take(&mut finally.owes_wind_down), "work has one wind-down")?;
                return require(self.all_stand_still(&work), "a wind-down starts after its work");
            }
            Some((finally, _)) => self.0[finally].owes_wind_down = true,
            None => {}
        }
        require(parent_run == Run::Started, "only a running node starts a child")
    }

    fn end(&mut self, id: usize, at_once: bool) -> Result<(), &'static str> {
        self.0[id].run = Run::None;
        let owed = std::mem::take(&mut self.0[id].owes_wind_down);
        require(at_once || !owed, "work that started is followed by its wind-down")?;
        require(self.all_rest(&self.0[id].children), "leaves end first")
    }

    fn all_rest(&self, nodes: &[usize]) -> bool {
        nodes.iter().all(|&id| self.0[id].run == Run::None)
    }

    fn all_stand_still(&self, nodes: &[usize]) -> bool {
        nodes.iter().all(|&id| matches!(self.0[id].run, Run::None | Run::Suspended))
    }

    /// A node's parent, and which child of it the node is.
    fn position(&self, id: usize) -> Option<(usize, usize)> {
        let parent = self.0[id].parent?;
        Some((parent, self.0[parent].children.iter().position(|&child| child == id)?))
    }

    /// The `Finally` or `Using` just above a node, and whether the node is its wind-down.
    fn part_of_finally(&self, id: usize) -> Option<(usize, bool)> {
        let parent = self.0[id].parent?;
        let Watched { text, children, .. } = &self.0[parent];
        matches!(text.kind.as_str(), "Finally" | "Using")
            .then_some((parent, children.last() == Some(&id)))
    }

    /// Whether no `halt_first` node above has a later child that runs or winds down.
    fn way_is_clear(&self, id: usize) -> bool {
        let Some((parent, place)) = self.position(id) else { return true };
        let Watched { text, children, .. } = &self.0[parent];
        (!text.halts_first() || self.all_rest(&children[place + 1..])) && self.way_is_clear(parent)
    }
}
