//! Translates `haltTree`. After it has halted the root, it visits every node, running or not.

use anyhow::Result;

use super::{Draft, Helper, Translator};
use crate::import::program::{Expr, Kind, Node, Pace, Program};
use crate::import::report::Difference;

/// What a root's `halt_tree` does beyond `halt`.
#[derive(Clone, Default, PartialEq)]
pub struct HaltTree {
    /// Every `SequenceStar` starts over, even one that has failed.
    pub resets: bool,
    /// Closures over the context, for the nodes that do something when they are visited.
    pub visits: Vec<String>,
    /// How many of those are the root's.
    pub of_root: usize,
}

pub fn has_star(root: &Node) -> bool {
    Program::nodes(&root.children).any(|node| {
        matches!(node.kind, Kind::Series(series) if series.pace == Pace::Star)
            && node.children.len() > 1
    })
}

impl Translator<'_> {
    /// Also gives `body` what makes a plain `halt` of the running tree do the same, scripts aside.
    pub(super) fn halt_tree(&mut self, root: &Node, mut body: Draft) -> Result<(HaltTree, Draft)> {
        let mut halt = HaltTree { resets: self.has_star, ..HaltTree::default() };
        let (mut left, mut has_scripts) = (Vec::new(), false);
        for (index, node) in Program::nodes(&root.children).enumerate() {
            if let Some(slot) = self.slot_of(node) {
                left.push(format!("cpp::halt_left(|c| {slot}, c)"));
                halt.visits.push(format!("|c| cpp::halt_left(|c| {slot}, c)"));
            }
            if let Some(script) = &node.conditions.on_halted {
                if self.can_run_early(node, script) {
                    halt.visits.push(self.procedure(&node.place, &[script], None)?);
                }
                has_scripts = true;
            }
            if index == 0 {
                halt.of_root = halt.visits.len();
            }
        }
        if !left.is_empty() && !has_scripts {
            let mut scribe = self.scribe(&root.place);
            scribe.uses_context = true;
            let on_halted = scribe.procedure(&left, None);
            body = Draft::new(format!("Scope(on_halted = {on_halted})"), [body]);
        }
        if halt.resets {
            body = self.helper(Helper::HaltAll, "HaltAll::new()", [body]);
        }
        Ok((halt, body))
    }

    /// A subtree's literal arguments are stored when it first starts, which may be after a halt.
    fn can_run_early(&mut self, node: &Node, script: &Expr) -> bool {
        let mut argument = None;
        script.visit(&mut |expr| {
            if let Expr::Key(key) | Expr::Assign(key, _) = expr {
                let key = &self.program.keys[*key];
                argument = argument.or((key.initial.is_some() && key.has_field()).then_some(key));
            }
        });
        let Some(key) = argument else { return true };
        let message = format!(
            "`haltTree` runs this `_onHalted` even before its subtree has started, and here `{}` gets \
             its literal only then; pass the subtree a key in braces",
            key.name
        );
        self.report.differ(&node.place, Difference::EarlyHalt, message);
        false
    }
}
