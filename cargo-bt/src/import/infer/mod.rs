//! Finds a type for each key and port: from the models, or else from scripts and literals.

mod facts;

use std::collections::HashMap;

use super::names::TypeNames;
use super::program::{Key, KeyId, Kind, Node, Placeholder, Port, Program, Stub, Value};
use super::report::Report;
use super::script::Expr;
use super::types::{F64, Type};
use facts::{Facts, Reason};

pub fn types(program: &mut Program, names: &mut TypeNames, report: &mut Report) {
    let Program { roots, keys, stubs, placeholders } = program;
    let declared = declared_types(stubs, names, placeholders);
    let ports: Vec<_> = stubs.iter().flat_map(|stub| &stub.ports).zip(&declared).collect();
    let mut facts = Facts::gather(roots, keys, &ports);
    let mut copies = Vec::new();
    for node in Program::nodes(roots) {
        scripts(node).for_each(|script| script.visit(&mut |expr| copies.extend(paired_keys(expr))));
    }

    // Keys that are still untyped share a placeholder if they meet in a port or a script.
    let mut neighbours = vec![Vec::new(); keys.len()];
    for (port, _) in ports.iter().filter(|(port, _)| port.model.cpp_type.is_none()) {
        let untyped: Vec<_> = port_keys(port).filter(|key| facts.of(*key).is_none()).collect();
        copies.extend(untyped.windows(2).map(|pair| (pair[0], pair[1])));
    }
    for (a, b) in copies {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut new_placeholder = |name: &str, description: String| {
        let name = names.claim(name, "Value");
        placeholders.push(Placeholder { name: name.clone(), description });
        Type::Placeholder(name)
    };
    for (id, key) in keys.iter_mut().enumerate() {
        key.ty = facts.of(id).unwrap_or_else(|| {
            let ty = new_placeholder(&key.name, format!("What the key `{}` holds.", key.name));
            let mut pending = vec![id];
            while let Some(next) = pending.pop() {
                if facts.types[next].is_none() {
                    facts.types[next] = Some((ty.clone(), Reason::Used));
                    pending.extend(&neighbours[next]);
                }
            }
            ty
        });
    }

    warn_of_fractions(roots, keys, &facts, report);

    let mut declared = declared.into_iter();
    for Stub { id, ports, .. } in stubs {
        for (port, declared) in ports.iter_mut().zip(&mut declared) {
            port.ty = port_type(port, declared.as_ref(), keys);
            let misfit = declared.and_then(|ty| Some((first_misfit(port, &ty, keys)?, ty)));
            if let Some((index, ty)) = misfit {
                let warning = format!(
                    "the model makes `{}` of `{id}` a `{ty}`, which this value is not; the stub gets \
                     it unconverted",
                    port.model.name
                );
                report.warn(&port.uses[index].1, warning);
            }
        }
    }
}

/// In BehaviorTree.CPP a key keeps the type of its first value.
fn warn_of_fractions(roots: &[Node], keys: &[Key], facts: &Facts, report: &mut Report) {
    for node in Program::nodes(roots) {
        let mut check = |expr: &Expr| {
            let Expr::Assign(key, value) = expr else { return };
            if matches!(**value, Expr::Integer(_))
                && facts.types[*key] == Some((F64, Reason::Assigned))
            {
                let warning = format!(
                    "`{}` holds fractions here; BehaviorTree.CPP throws on one if this is its first value",
                    keys[*key].name
                );
                report.warn(&node.place, warning);
            }
        };
        scripts(node).for_each(|script| script.visit(&mut check));
    }
}

/// The type that the model gives each port of each stub.
fn declared_types(
    stubs: &[Stub],
    names: &mut TypeNames,
    placeholders: &mut Vec<Placeholder>,
) -> Vec<Option<Type>> {
    let mut known = HashMap::new();
    let mut declare = |cpp: &str| {
        let mut ty = Type::from_cpp(cpp)?;
        let mut innermost = &mut ty;
        while let Type::Queue(item) = innermost {
            innermost = item;
        }
        if let Type::Placeholder(name) = innermost {
            let claimed = known.entry(name.trim_end_matches('_').to_owned()).or_insert_with(|| {
                let (name, description) = (names.claim(name, "Value"), format!("C++'s `{cpp}`."));
                placeholders.push(Placeholder { name: name.clone(), description });
                name
            });
            name.clone_from(claimed);
        }
        Some(ty)
    };
    let ports = stubs.iter().flat_map(|stub| &stub.ports);
    ports.map(|port| declare(port.model.cpp_type.as_deref()?)).collect()
}

/// `None` if no one type fits all of the port's values.
fn port_type(port: &Port, declared: Option<&Type>, keys: &[Key]) -> Option<Type> {
    let of_key = port_keys(port).find(|key| keys[*key].has_field()).map(|key| keys[key].ty.clone());
    let literals = port.uses.iter().filter_map(|(value, _)| literal(value, keys));
    let guess = guess(literals.chain(port.literal_default())).unwrap_or(Type::Text);
    let mut candidates = declared.cloned().into_iter().chain([of_key.unwrap_or(guess)]);
    candidates.find(|ty| first_misfit(port, ty, keys).is_none())
}

fn first_misfit(port: &Port, ty: &Type, keys: &[Key]) -> Option<usize> {
    port.uses.iter().position(|(value, _)| match (literal(value, keys), value) {
        (Some(text), _) => !text.is_empty() && ty.literal(text).is_none(),
        (None, Value::Key(key)) => keys[*key].ty != *ty,
        (None, Value::Literal(_)) => false,
    })
}

/// The value's text, if it is known before the tree runs.
pub fn literal<'a>(value: &'a Value, keys: &'a [Key]) -> Option<&'a str> {
    match value {
        Value::Literal(text) => Some(text),
        Value::Key(key) => keys[*key].constant(),
    }
}

fn guess<'a>(literals: impl Iterator<Item = &'a str>) -> Option<Type> {
    literals.filter(|text| !text.is_empty()).map(Type::guess).reduce(|a, b| a.join(&b))
}

fn port_keys(port: &Port) -> impl Iterator<Item = KeyId> {
    port.uses
        .iter()
        .filter_map(|(value, _)| if let Value::Key(key) = value { Some(*key) } else { None })
}

fn paired_keys(expr: &Expr) -> Option<(KeyId, KeyId)> {
    match (expr, &expr.operands()[..]) {
        (Expr::Assign(a, _), [Expr::Key(b)]) | (Expr::Binary(..), [Expr::Key(a), Expr::Key(b)]) => {
            Some((*a, *b))
        }
        _ => None,
    }
}

/// The node's scripts that decide something.
fn questions(node: &Node) -> impl Iterator<Item = &Expr> {
    let own = match &node.kind {
        Kind::Condition(condition)
        | Kind::Gate { condition, .. }
        | Kind::Check { condition, .. } => Some(condition),
        _ => None,
    };
    node.conditions.before().chain(own)
}

fn scripts(node: &Node) -> impl Iterator<Item = &Expr> {
    let own = if let Kind::Script(script) = &node.kind { Some(script) } else { None };
    questions(node).chain(own).chain(node.conditions.after())
}
