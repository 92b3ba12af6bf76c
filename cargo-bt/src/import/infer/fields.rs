//! Settles each key's field: wide enough for what BehaviorTree.CPP would hold, and an `Option`
//! unless it is surely set.

use super::facts::{Facts, MAX_ROUNDS};
use super::flow::Flow;
use super::hazards;
use super::ports::Typed;
use crate::import::existing::Existing;
use crate::import::program::{Home, Key, Kind, Node, Origin, Program, Storage, Value};
use crate::import::report::Report;
use crate::import::source::Direction;
use crate::import::types::{F64, I64, Type};

pub fn settle(
    (roots, keys): (&[Node], &mut [Key]),
    ports: &[Vec<Typed<'_>>],
    facts: &Facts,
    existing: &Existing,
    report: &mut Report,
) {
    let flow = Flow::of(keys, roots);
    let storages = storages(roots, keys, ports, &flow);
    hazards::lost_texts(roots, keys, report);
    hazards::copied_numbers(roots, keys, ports, &storages, report);
    hazards::named_keys(roots, keys, report);
    hazards::unset_updates(roots, keys, report);
    let is_looked_up = looked_up(roots, keys);
    for (id, key) in keys.iter_mut().enumerate() {
        let inferred = key.ty.clone();
        key.storage = storages[id].unwrap_or(Storage::of(&key.ty));
        // A port that is also written needs the field to have its own type.
        let is_shared = ports[id].iter().any(|port| port.direction == Direction::InOut);
        key.is_assigned = facts.is_computed(id) || facts.has_literal(id);
        let needs_room = key.is_read_by_script && key.is_assigned && !is_shared;
        key.ty = match &inferred {
            Type::Real(_) if needs_room => F64,
            Type::Integer(_) if is_shared || !facts.is_computed(id) => inferred.clone(),
            Type::Integer(_) if key.storage == Storage::Double && ports[id].is_empty() => F64,
            Type::Integer(name) if *name != "u64" => I64,
            other => other.clone(),
        };

        let is_blank = key.initial.as_ref().is_some_and(|it| key.ty.literal(it.text()).is_none());
        let is_safe = !flow.may_be_unset[id] && !is_blank;
        let present = existing.fields("Context").and_then(|fields| fields.get(&key.field));
        key.home = match present {
            _ if matches!(key.origin, Origin::Flag(_)) => Home::Plain,
            _ if key.is_tracked() => Home::Optional,
            // A key that only the user's nodes read may always have a value, if they wish.
            Some(present) if !present.is_option && (is_safe || !is_looked_up[id]) => Home::Plain,
            None if is_safe && key.is_required => Home::Plain,
            _ => Home::Optional,
        };
        // The user may choose another size of number.
        let settled = key.ty.clone();
        match present.and_then(|present| present.value.clone()) {
            Some(chosen @ Type::Integer(_)) if inferred.is_integer() => key.ty = chosen,
            Some(F64) if inferred.is_integer() && !key.is_written => key.ty = F64,
            Some(chosen @ Type::Real(_)) if matches!(key.ty, Type::Real(_)) && !needs_room => {
                key.ty = chosen;
            }
            _ => {}
        }
        key.is_resized = key.ty != settled;
        let may_be_constant = matches!(key.origin, Origin::Enumerator | Origin::Word);
        if let Some(constant) = existing.constant(&key.name).filter(|_| may_be_constant) {
            if !constant.is_marked_to_do {
                key.home = Home::Constant;
                key.ty = constant.ty.clone().unwrap_or(inferred);
            }
        }
    }
    hazards::fractions(roots, keys, ports, facts, &flow, report);
}

/// For each key, whether a script or a built-in node minds that it is unset.
fn looked_up(roots: &[Node], keys: &[Key]) -> Vec<bool> {
    let mut is_looked_up: Vec<_> = keys.iter().map(|key| key.is_required).collect();
    for node in Program::nodes(roots) {
        let others = match node.kind {
            Kind::Copy { from, to, .. } => vec![from, to],
            Kind::Unset(key) => vec![key],
            _ => Vec::new(),
        };
        node.values().filter_map(Value::key).chain(others).for_each(|key| is_looked_up[key] = true);
    }
    is_looked_up
}

/// `None` for a key whose first value does not come from the trees.
fn storages(
    roots: &[Node],
    keys: &[Key],
    ports: &[Vec<Typed<'_>>],
    flow: &Flow<'_>,
) -> Vec<Option<Storage>> {
    let given = keys.iter().zip(ports).map(|(key, ports)| {
        let number = key.initial.as_ref().and_then(|it| it.number.as_deref()).map(Type::guess);
        let writer = ports.iter().find(|port| port.direction != Direction::Input);
        match (number, &key.origin) {
            (Some(ty), _) => Some(Storage::of(&ty)),
            (_, Origin::Enumerator | Origin::Word) => Some(Storage::Double),
            _ => writer.filter(|_| key.initial.is_none()).map(|port| Storage::of(port.ty)),
        }
    });
    let mut storages: Vec<_> = given.collect();
    for node in Program::nodes(roots) {
        if let Kind::Loop { value: Some(value), item, .. } = &node.kind {
            storages[*value] = Some(Storage::of(item));
        }
    }
    let mut has_source: Vec<_> = storages.iter().map(Option::is_some).collect();
    flow.first_values.iter().for_each(|(key, ..)| has_source[*key] = true);
    for _ in 0..MAX_ROUNDS {
        let mut changed = false;
        for (key, value, _) in &flow.first_values {
            let outside = |key: usize| (!has_source[key]).then(|| Storage::of(&keys[key].ty));
            let Some(new) = value.storage(&|key| storages[key].or_else(|| outside(key))) else {
                continue;
            };
            let joined = Some(storages[*key].map_or(new, |old| old.join(new)));
            changed |= std::mem::replace(&mut storages[*key], joined) != joined;
        }
        if !changed {
            break;
        }
    }
    storages
}
