//! Warns of keys that may be read before they are set.
//!
//! A key that a script reads is a plain field, so it always has a value. In BehaviorTree.CPP it has
//! none until it is written.

use super::program::{KeyId, Kind, Node, Origin, Outcome, Program, Value};
use super::report::Report;
use super::script::Expr;
use super::source::Direction;

pub fn warn(program: &Program, report: &mut Report) {
    let is_safe = program.keys.iter().map(|key| {
        let is_flag = matches!(key.origin, Origin::Flag(_));
        !key.is_required || !key.has_field() || key.initial.is_some() || is_flag
    });
    let is_safe = is_safe.collect();
    let is_set = vec![false; program.keys.len()];
    let mut walk = Walk { program, report, is_safe, is_set, set_in_order: Vec::new() };
    program.roots.iter().for_each(|root| walk.perhaps(|walk| walk.node(root)));
}

struct Walk<'a> {
    program: &'a Program,
    report: &'a mut Report,
    /// Needs no warning, or has had it.
    is_safe: Vec<bool>,
    is_set: Vec<bool>,
    set_in_order: Vec<KeyId>,
}

impl Walk<'_> {
    /// Forgets what `steps` set, as they may not happen.
    fn perhaps(&mut self, steps: impl FnOnce(&mut Self)) {
        let before = self.set_in_order.len();
        steps(self);
        self.set_in_order.drain(before..).for_each(|key| self.is_set[key] = false);
    }

    fn set(&mut self, key: KeyId) {
        if !std::mem::replace(&mut self.is_set[key], true) {
            self.set_in_order.push(key);
        }
    }

    fn read(&mut self, key: KeyId, node: &Node) {
        if !self.is_set[key] && !std::mem::replace(&mut self.is_safe[key], true) {
            let warning = format!(
                "if nothing has set `{}` yet, it has its default here, and no value in BehaviorTree.CPP",
                self.program.keys[key].name
            );
            self.report.warn(&node.place, warning);
        }
    }

    fn script(&mut self, script: &Expr, node: &Node) {
        match script {
            Expr::Key(key) => self.read(*key, node),
            Expr::Choose(parts) => {
                self.script(&parts[0], node);
                parts[1..].iter().for_each(|part| self.perhaps(|walk| walk.script(part, node)));
            }
            _ => script.operands().into_iter().for_each(|operand| self.script(operand, node)),
        }
        if let Expr::Assign(key, _) = script {
            self.set(*key);
        }
    }

    /// Leaves set what is set whenever the node has succeeded.
    fn node(&mut self, node: &Node) {
        let conditions = &node.conditions;
        let run = |walk: &mut Self| {
            conditions.before().for_each(|script| walk.script(script, node));
            walk.perhaps(|walk| {
                let unsuccessful = conditions.on_failure.iter().chain(&conditions.on_halted);
                unsuccessful.for_each(|script| walk.script(script, node));
            });
            walk.body(node);
            conditions.on_success.iter().chain(&conditions.post).for_each(|s| walk.script(s, node));
        };
        if conditions.before().next().is_some() { self.perhaps(run) } else { run(self) }
    }

    fn body(&mut self, node: &Node) {
        let mut read = |value: &Value| self.script(&value.to_expr(), node);
        match &node.kind {
            Kind::Again { count: value, .. }
            | Kind::Timeout(value)
            | Kind::Delay(value)
            | Kind::Sleep(value) => read(value),
            Kind::Switch { variable, cases } => cases.iter().chain([variable]).for_each(read),
            Kind::Loop { value, .. } => value.iter().for_each(|value| self.set(*value)),
            Kind::Script(script)
            | Kind::Condition(script)
            | Kind::Gate { condition: script, .. }
            | Kind::Check { condition: script, .. } => self.script(script, node),
            Kind::Own { stub, ports } => {
                for (port, value) in ports {
                    match (value, self.program.stubs[*stub].ports[*port].direction()) {
                        (Value::Key(key), Direction::Input) => self.read(*key, node),
                        (Value::Key(key), _) => self.set(*key),
                        (Value::Literal(_), _) => {}
                    }
                }
            }
            _ => {}
        }
        let needs_every_child = match &node.kind {
            Kind::Series(series) => series.goes_on_after == Outcome::Success,
            kind => matches!(
                kind,
                Kind::Tree { .. }
                    | Kind::Again { .. }
                    | Kind::Timeout(_)
                    | Kind::Delay(_)
                    | Kind::RunOnce { .. }
            ),
        };
        for child in &node.children {
            if needs_every_child { self.node(child) } else { self.perhaps(|walk| walk.node(child)) }
        }
    }
}
