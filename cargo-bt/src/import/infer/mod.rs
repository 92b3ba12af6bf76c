//! Finds a type for each key and port: from the models, or else from scripts and literals.

mod facts;
mod fields;
mod flow;
mod hazards;
mod ports;
mod reach;

use anyhow::Result;

use super::existing::Existing;
use super::names::{TypeNames, camel_case};
use super::program::{Expr, KeyId, Node, Placeholder, Program};
use super::report::Report;
use super::types::Type;
use facts::Facts;

pub fn types(
    program: &mut Program,
    existing: &Existing,
    names: &mut TypeNames,
    report: &mut Report,
) -> Result<()> {
    let Program { roots, keys, stubs, placeholders, .. } = program;
    let declared = ports::declared_types((roots, stubs), names, placeholders);
    let typed = ports::by_key(stubs, &declared, keys)?;
    ports::check_texts(roots, keys, &typed)?;
    let all = stubs.iter().flat_map(|stub| &stub.ports);
    let untyped: Vec<_> = all.filter(|port| port.model.cpp_type.is_none()).collect();
    let mut facts = Facts::gather(roots, keys, &typed, &untyped);

    // Keys that are still untyped share a placeholder if they meet in a port or a script.
    let mut pairs = Vec::new();
    for script in Program::nodes(roots).flat_map(Node::scripts) {
        script.visit(&mut |expr| pairs.extend(paired_keys(expr)));
    }
    for port in untyped {
        let keys: Vec<_> = port.keys().filter(|key| facts.of(*key).is_none()).collect();
        pairs.extend(keys.windows(2).map(|pair| (pair[0], pair[1])));
    }
    let mut neighbours = vec![Vec::new(); keys.len()];
    for (a, b) in pairs {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let spread = |facts: &mut Facts, key: KeyId, ty: &Type| {
        let mut pending = vec![key];
        while let Some(next) = pending.pop() {
            if facts.assume(next, ty) {
                pending.extend(&neighbours[next]);
            }
        }
    };
    // The user may have put a number or a text in place of a placeholder.
    let fields = existing.fields("Context");
    for (id, key) in keys.iter().enumerate() {
        if let Some(chosen) = fields.and_then(|fields| fields.get(&key.field)?.value.as_ref()) {
            spread(&mut facts, id, chosen);
        }
    }
    // A shared placeholder keeps the name that it has, even if another of its keys now comes first.
    let mut in_turn: Vec<_> = keys.iter_mut().enumerate().collect();
    in_turn.sort_by_cached_key(|(_, key)| {
        let field = fields.and_then(|fields| fields.get(&key.field));
        !field.is_some_and(|field| field.name.starts_with(&camel_case(&key.name)))
    });
    for (id, key) in in_turn {
        key.ty = facts.of(id).unwrap_or_else(|| {
            let name = names.claim(&key.name, "Value");
            let description = format!("What the key `{}` holds.", key.name);
            placeholders.push(Placeholder { name: name.clone(), description });
            let ty = Type::Placeholder(name);
            spread(&mut facts, id, &ty);
            ty
        });
    }
    reach::settle(roots, keys);
    fields::settle((roots, keys), &typed, &facts, existing, report);

    for (port, declared) in stubs.iter_mut().flat_map(|stub| &mut stub.ports).zip(&declared) {
        port.ty = ports::type_of(port, declared.as_ref(), keys, report)?;
    }
    Ok(())
}

fn paired_keys(expr: &Expr) -> Option<(KeyId, KeyId)> {
    match (expr, &expr.operands()[..]) {
        (Expr::Assign(a, _), [Expr::Key(b)]) | (Expr::Binary(..), [Expr::Key(a), Expr::Key(b)]) => {
            Some((*a, *b))
        }
        _ => None,
    }
}
