//! Where a late clean-up could undo a new command, the tree must say which comes first.

use bt_syntax::catalog::{FIRST, Kind};
use bt_syntax::errors::Errors;
use bt_syntax::snippet::Snippet;
use bt_syntax::tokens::trees;

use super::paths::{self, Path};
use crate::model::{Operand, ValidNode};

pub fn check(node: &ValidNode, errors: &mut Errors) {
    let is_chosen =
        ["halt_first", "start_first"].iter().any(|flag| node.arguments.get(flag).is_some());
    if let Some(conflict) = conflict(node).filter(|_| !is_chosen) {
        conflict.report(node.kind, errors);
    }
    node.children.iter().for_each(|child| check(child, errors));
}

struct Conflict<'a> {
    command: &'a ValidNode,
    /// Whether the later child is ticked only after the command, which `halt_first` would then
    /// restart on every tick.
    is_guard: bool,
    later: &'a ValidNode,
    clean_up: String,
}

fn conflict(node: &ValidNode) -> Option<Conflict<'_>> {
    let (goes_on_after, guards) = match node.kind {
        Kind::ReactiveSequence => (Some(true), usize::MAX),
        Kind::ReactiveFallback => (Some(false), usize::MAX),
        Kind::WhileDoElse => (None, 1),
        _ => return None,
    };
    let has_clean_up = |node: &ValidNode| clean_up(node).is_some();
    let last = node.children.iter().rposition(|child| child.find(&has_clean_up).is_some())?;
    let mut earlier = node.children.iter().take(last.min(guards)).enumerate();
    let guard =
        earlier.clone().find_map(|(index, child)| match paths::of(child).to(goes_on_after) {
            Path::Through(command) => Some((index, command)),
            Path::Free | Path::Never => None,
        });
    let may_be_command = |node: &ValidNode| node.is_command() || node.kind == Kind::SubTree;
    let (index, command) = guard.or_else(|| {
        earlier.find_map(|(index, child)| Some((index, child.find(&may_be_command)?)))
    })?;
    let later = node.children.iter().skip(index + 1).find_map(|child| child.find(&has_clean_up))?;
    Some(Conflict { command, is_guard: guard.is_some(), later, clean_up: clean_up(later)? })
}

/// What a halt of this node may run, for an error.
fn clean_up(node: &ValidNode) -> Option<String> {
    let kind = node.kind;
    if let Some(hook) = ["on_halted", "exit"].iter().find(|hook| node.arguments.get(hook).is_some())
    {
        return Some(format!("the `{hook}` of this `{kind}`"));
    }
    Some(match (kind, node.arguments.operand(FIRST)) {
        (Kind::Finally | Kind::Using, _) => format!("the wind-down of this `{kind}`"),
        (Kind::Async, _) => "the drop of this future".to_owned(),
        (Kind::Let, _) => "the drop of this `Let`'s value".to_owned(),
        (Kind::SubTree, _) => "any clean-up in this `SubTree`".to_owned(),
        (Kind::Control | Kind::Decorator, _) => format!("any `on_halted` of this `{kind}`"),
        (Kind::Action, Some(Operand::Value(value)))
            if Snippet::new(&trees(value.expression.clone())).closure().is_none() =>
        {
            "any `on_halted` of this `Action`, which is not written as a closure,".to_owned()
        }
        _ => return None,
    })
}

impl Conflict<'_> {
    fn report(&self, parent: Kind, errors: &mut Errors) {
        let (command, can_halt_first) = (self.command.kind, parent != Kind::WhileDoElse);
        let rival = if can_halt_first { "a later child" } else { "its old branch" };
        let when = if self.is_guard { "starts on every tick," } else { "can start" };
        let mut fixes = Vec::new();
        if self.is_guard || !can_halt_first {
            fixes.push(self.as_a_reading());
        }
        fixes.push(match (can_halt_first, self.is_guard) {
            (true, false) => format!("write `{parent}(halt_first)` to halt that child before the command starts"),
            (true, true) => format!("if it is a command, write `{parent}(halt_first)` and put a `Condition` in front that skips it, as in `{} {{ Condition(…), … }}`; without one, the later child would restart on every tick",
                if parent == Kind::ReactiveSequence { "Fallback" } else { "Sequence" }),
            (false, _) => "if it is a command, move it into the branch that it is for".to_owned(),
        });
        fixes.push(format!(
            "if the clean-up cannot undo it, write `{parent}(start_first)` to keep this order"
        ));
        errors.at(self.command.span, format!(
            "this `{command}` {when} before `{parent}` halts {rival}, whose clean-up could undo it\n- {}",
            fixes.join("\n- "),
        ));
        errors.at(self.later.span, format!(
            "{} would run after the earlier `{command}` has started; the error there says how to choose the order",
            self.clean_up,
        ));
    }

    /// How to write the command if it is only meant to decide.
    fn as_a_reading(&self) -> String {
        let kind = self.command.kind;
        let fix = match kind {
            Kind::Async | Kind::PollFn => {
                "take the reading in a branch of its own under a `Parallel`, store it in the context, and guard with a `Condition`"
            }
            Kind::Let => "give it `preempts = false`, or use a `Probe` in its place",
            _ if kind.row().parameter("preempts").is_some() => {
                "write it as a `Probe`, or give it `preempts = false`"
            }
            _ => "write it as a `Probe`, or as an `Action` with `preempts = false`",
        };
        format!("if it only reads or checks, {fix}")
    }
}
