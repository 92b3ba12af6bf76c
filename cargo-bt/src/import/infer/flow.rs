//! Follows which keys are sure to be set at each node.
//!
//! Only the trees' own assignments count: a port need not write its key.

use crate::import::program::{Expr, Key, KeyId, Kind, Node, Outcome, Program, Value};
use crate::import::report::Place;
use crate::import::source::Format;

pub struct Flow<'a> {
    /// For each key, whether something may look at it while it has no value.
    pub may_be_unset: Vec<bool>,
    /// The assignments that may give a key its first value.
    pub first_values: Vec<(KeyId, &'a Expr, &'a Place)>,
    is_set: Vec<bool>,
    set_in_order: Vec<KeyId>,
}

impl<'a> Flow<'a> {
    pub fn of(keys: &[Key], roots: &'a [Node]) -> Self {
        let mut flow = Self {
            may_be_unset: vec![false; keys.len()],
            first_values: Vec::new(),
            is_set: keys.iter().map(|key| key.initial.is_some()).collect(),
            set_in_order: Vec::new(),
        };
        // `haltTree` runs every `_onHalted`, even before the first tick.
        for node in Program::nodes(roots) {
            flow.each(node.conditions.on_halted.iter(), &node.place);
        }
        for root in roots {
            flow.perhaps(|flow| flow.node(root));
        }
        flow
    }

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

    fn read(&mut self, key: KeyId) {
        self.may_be_unset[key] |= !self.is_set[key];
    }

    fn script(&mut self, script: &'a Expr, place: &'a Place) {
        match script {
            Expr::Key(key) | Expr::Exists(key) => self.read(*key),
            Expr::Choose(parts) => {
                self.script(&parts[0], place);
                parts[1..].iter().for_each(|part| self.perhaps(|flow| flow.script(part, place)));
            }
            _ => script.operands().into_iter().for_each(|operand| self.script(operand, place)),
        }
        if let Expr::Assign(key, value) = script {
            if !self.is_set[*key] && !value.mentions(*key) {
                self.first_values.push((*key, value, place));
            }
            self.set(*key);
        }
    }

    fn each(&mut self, scripts: impl Iterator<Item = &'a Expr>, place: &'a Place) {
        scripts.for_each(|script| self.perhaps(|flow| flow.script(script, place)));
    }

    /// Leaves set what is set whenever the node has succeeded or was skipped.
    fn node(&mut self, node: &'a Node) {
        let (conditions, place) = (&node.conditions, &node.place);
        self.each(conditions.before(), place);
        let unsuccessful = [&conditions.on_failure, &conditions.post];
        self.each(unsuccessful.into_iter().flatten(), place);
        if conditions.before().next().is_some() {
            self.each(conditions.on_success.iter(), place);
            self.perhaps(|flow| flow.body(node));
            return;
        }
        self.body(node);
        for script in conditions.on_success.iter().chain(&conditions.post) {
            if node.skips_within {
                self.each([script].into_iter(), place);
            } else {
                self.script(script, place);
            }
        }
    }

    fn body(&mut self, node: &'a Node) {
        let place = &node.place;
        node.values().filter_map(Value::key).for_each(|key| self.read(key));
        match &node.kind {
            Kind::Script(script) | Kind::Set { script, .. } | Kind::Condition(script) => {
                self.script(script, place);
            }
            Kind::Gate { condition, .. } => self.each([condition].into_iter(), place),
            Kind::Copy { script, format: Format::Four, .. } => self.script(script, place),
            Kind::Copy { script, to, .. } => {
                self.each([script].into_iter(), place);
                self.may_be_unset[*to] = true;
            }
            Kind::Unset(key) => self.may_be_unset[*key] = true,
            Kind::Own { ports, .. } => {
                ports.iter().filter_map(|(_, value)| value.key()).for_each(|key| self.read(key));
            }
            _ => {}
        }
        let needs_every_child = match &node.kind {
            Kind::Series(series) => series.goes_on_after == Outcome::Success,
            Kind::RunOnce { .. } => {
                matches!(node.children[0].kind, Kind::Script(_) | Kind::Set { .. })
            }
            kind => matches!(kind, Kind::Tree { .. } | Kind::Timeout(..) | Kind::Delay(_)),
        };
        self.perhaps_unless(needs_every_child, node);
    }

    fn perhaps_unless(&mut self, is_sure: bool, parent: &'a Node) {
        for child in &parent.children {
            if is_sure {
                self.node(child);
                continue;
            }
            self.perhaps(|flow| {
                if let Kind::Loop { value: Some(value), .. } = parent.kind {
                    flow.set(value);
                }
                flow.node(child);
            });
        }
    }
}
