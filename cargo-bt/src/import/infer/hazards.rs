//! Refuses what BehaviorTree.CPP's blackboard does in ways that a field cannot.

use std::collections::HashSet;

use super::facts::Facts;
use super::flow::Flow;
use super::ports::Typed;
use crate::import::program::{Expr, Key, Kind, Node, Program, Storage};
use crate::import::report::{Difference, Report};
use crate::import::source::{Direction, Format};
use crate::import::types::{F64, I64, Type};

/// In BehaviorTree.CPP a key that starts as `0` throws when it is given `0.5`.
pub fn fractions(
    roots: &[Node],
    keys: &[Key],
    ports: &[Vec<Typed<'_>>],
    facts: &Facts,
    flow: &Flow<'_>,
    report: &mut Report,
) {
    let writes_reals =
        |port: &Typed<'_>| port.direction != Direction::Input && matches!(port.ty, Type::Real(_));
    let mut gets_fraction: Vec<_> =
        ports.iter().map(|ports| ports.iter().any(writes_reals)).collect();
    for script in Program::nodes(roots).flat_map(Node::scripts) {
        script.assignments(&mut |key, value| {
            let is_whole = matches!(value, Expr::Real(real) if real.fract() == 0.0);
            gets_fraction[key] |= !is_whole && matches!(facts.type_of(value), Some(Type::Real(_)));
        });
    }
    let mut refuse = |key: usize, place, number: Option<String>| {
        if gets_fraction[key] && keys[key].ty.is_numeric() {
            let edit = number
                .as_ref()
                .map_or("multiply it by `1.0`".into(), |it| format!("write `{it}.0`"));
            let message = format!(
                "if {} is the first value of `{}`, BehaviorTree.CPP throws when it gets a fraction; \
                 {edit}",
                number.as_deref().unwrap_or("a whole number"),
                keys[key].name
            );
            report.differ(place, Difference::FirstValue, message);
        }
    };
    // What `SetBlackboard` copies is `copied_numbers`' concern.
    let copies = Program::nodes(roots)
        .filter(|node| matches!(node.kind, Kind::Copy { .. } | Kind::Set { .. }));
    let copies: HashSet<_> = copies.map(|node| &node.place).collect();
    for (key, value, place) in &flow.first_values {
        let may_be_whole = !copies.contains(place)
            && facts.type_of(value).is_some_and(|ty| ty.is_numeric())
            && value
                .storage(&|key| Some(keys[key].storage))
                .is_some_and(|it| it != Storage::Double);
        match value {
            Expr::Integer(number) => refuse(*key, *place, Some(number.to_string())),
            _ if may_be_whole => refuse(*key, *place, None),
            _ => {}
        }
    }
    for node in Program::nodes(roots) {
        let Kind::Tree { arguments, .. } = &node.kind else { continue };
        for key in arguments {
            let number = keys[*key].initial.as_ref().and_then(|it| it.number.as_ref());
            if let Some(number) = number.filter(|number| Type::guess(number) == I64) {
                refuse(*key, &node.place, Some(number.clone()));
            }
        }
    }
}

/// Format 3's `SetBlackboard output_key="{k}"` throws while `k` is unset. After that the versions
/// differ, but only the earlier make sense of a number that comes from outside.
pub fn named_keys(roots: &[Node], keys: &[Key], report: &mut Report) {
    for node in Program::nodes(roots) {
        let Kind::Set { to, script: Expr::Block(_), .. } = node.kind else { continue };
        if keys[to].is_written || !keys[to].ty.is_numeric() {
            let message = format!(
                "up to version 3.8.6 this writes `{0}`, and since then the key whose name is stored \
                 in `{0}`; write `output_key=\"{0}\"`, or a `Switch` over the names",
                keys[to].name
            );
            report.differ(&node.place, Difference::NamedKey, message);
        }
    }
}

pub fn unset_updates(roots: &[Node], keys: &[Key], report: &mut Report) {
    for node in Program::nodes(roots) {
        let Kind::Unset(key) = node.kind else { continue };
        if keys[key].is_tracked() {
            let message = format!(
                "after `{}` is unset, BehaviorTree.CPP counts its updates anew and may miss one; \
                 give it a value that means none",
                keys[key].name
            );
            report.differ(&node.place, Difference::UnsetUpdate, message);
        }
    }
}

/// Version 4.10's `SetBlackboard` parses a text by the entry's type, and loses it if there is none.
pub fn lost_texts(roots: &[Node], keys: &[Key], report: &mut Report) {
    let has_text = |key: &Key| key.initial.as_ref().is_some_and(|it| it.number.is_none());
    let mut is_untyped: Vec<_> = keys.iter().map(|key| key.is_untyped || has_text(key)).collect();
    let mut is_scripted = vec![false; keys.len()];
    let scripts = Program::nodes(roots).flat_map(|node| {
        let own = if let Kind::Script(script) = &node.kind { Some(script) } else { None };
        node.questions().chain(own).chain(node.conditions.after())
    });
    for script in scripts {
        script.assignments(&mut |key, _| {
            is_scripted[key] = true;
            is_untyped[key] |= !keys[key].is_on_port;
        });
    }
    for node in Program::nodes(roots) {
        let to = match node.kind {
            Kind::Set { to, format: Format::Four, .. } if is_untyped[to] => to,
            // A copy that makes the entry gives it the type of its source, which shows the next time.
            Kind::Copy { from, to, format: Format::Four, .. }
                if keys[from].ty == Type::Text
                    && (is_untyped[to]
                        || (!keys[to].is_on_port && is_untyped[from] && is_scripted[from])) =>
            {
                to
            }
            _ => continue,
        };
        let message = format!(
            "no port gives `{0}` a type first, so BehaviorTree.CPP 4.10 loses this text or throws; \
             write `<Script code=\"{0} := …\"/>`",
            keys[to].name
        );
        report.differ(&node.place, Difference::EntryType, message);
    }
}

/// Version 4.10's `SetBlackboard` converts no number, so a copy must have just the type of its port.
pub fn copied_numbers(
    roots: &[Node],
    keys: &[Key],
    ports: &[Vec<Typed<'_>>],
    storages: &[Option<Storage>],
    report: &mut Report,
) {
    for node in Program::nodes(roots) {
        let Kind::Copy { from, to, format: Format::Four, .. } = node.kind else { continue };
        let held = match (ports[from].first(), storages[from]) {
            (Some(port), _) => port.ty,
            (None, Some(Storage::Double)) => &F64,
            (None, Some(Storage::Whole)) if keys[from].initial.is_some() => &Type::Integer("i32"),
            (None, Some(Storage::Whole)) if keys[from].is_written => &I64,
            _ => continue,
        };
        if let Some(port) =
            ports[to].first().filter(|port| keys[from].ty.is_numeric() && port.ty != held)
        {
            let (from, to) = (&keys[from].name, &keys[to].name);
            let message = format!(
                "`{from}` holds `{held}` and `{to}` takes `{}`, so BehaviorTree.CPP 4.10 throws; \
                 write `<Script code=\"{to} := {from}\"/>`",
                port.ty
            );
            report.differ(&node.place, Difference::EntryType, message);
        }
    }
}
