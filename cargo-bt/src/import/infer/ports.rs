//! Types the stubs' ports, and checks what the trees connect to them.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use crate::import::names::TypeNames;
use crate::import::program::{Expr, Key, Kind, Node, Placeholder, Port, PortUse, Program, Stub};
use crate::import::report::{Difference, Report};
use crate::import::source::Direction;
use crate::import::types::{F64, I64, Type};

/// A port that its model types, where it is connected to a key.
pub struct Typed<'a> {
    pub ty: &'a Type,
    pub direction: Direction,
    stub: &'a Stub,
    port: &'a Port,
    used: &'a PortUse,
}

impl Typed<'_> {
    fn described(&self) -> String {
        let model = &self.port.model;
        let cpp = model.cpp_type.as_deref().unwrap_or_default();
        format!("`{}` of `{}` is `{cpp}`", model.name, self.stub.id)
    }
}

/// The type that the model gives each port of each stub.
pub fn declared_types(
    (roots, stubs): (&[Node], &[Stub]),
    names: &mut TypeNames,
    placeholders: &mut Vec<Placeholder>,
) -> Vec<Option<Type>> {
    let ports = || stubs.iter().flat_map(|stub| &stub.ports);
    let declared = |port: &Port| Type::from_cpp(port.model.cpp_type.as_deref()?);

    // A vector that a loop runs through cannot be left to the user to define.
    let loops = Program::nodes(roots).filter_map(|node| match &node.kind {
        Kind::Loop { item, queue, .. } => Some((queue.key()?, item)),
        _ => None,
    });
    let loops: HashMap<_, _> = loops.collect();
    let mut known = HashMap::new();
    for port in ports() {
        for item in port.keys().filter_map(|key| loops.get(&key)) {
            let name = format!("{item} list");
            if declared(port) == Some(Type::Placeholder(name.clone())) {
                known.insert(name, Type::Vector(Box::new((*item).clone())));
            }
        }
    }

    let mut declare = |port: &Port| {
        let mut ty = declared(port)?;
        let mut innermost = &mut ty;
        while let Type::Queue(item) = innermost {
            innermost = item;
        }
        if let Type::Placeholder(name) = &*innermost {
            let claimed = known.entry(name.trim_end_matches('_').to_owned()).or_insert_with(|| {
                let cpp = port.model.cpp_type.as_deref().unwrap_or_default();
                let (name, description) = (names.claim(name, "Value"), format!("C++'s `{cpp}`."));
                placeholders.push(Placeholder { name: name.clone(), description });
                Type::Placeholder(name)
            });
            *innermost = claimed.clone();
        }
        Some(ty)
    };
    ports().map(&mut declare).collect()
}

/// The typed ports of each key, in the order that BehaviorTree.CPP meets them.
pub fn by_key<'a>(
    stubs: &'a [Stub],
    declared: &'a [Option<Type>],
    keys: &[Key],
) -> Result<Vec<Vec<Typed<'a>>>> {
    let mut typed: Vec<Vec<_>> = keys.iter().map(|_| Vec::new()).collect();
    let ports = stubs.iter().flat_map(|stub| stub.ports.iter().map(move |port| (stub, port)));
    for ((stub, port), ty) in ports.zip(declared) {
        let Some(ty) = ty else { continue };
        for (key, used) in port.uses.iter().filter_map(|used| Some((used.value.key()?, used))) {
            typed[key].push(Typed { ty, direction: port.direction(), stub, port, used });
        }
    }
    for (key, ports) in keys.iter().zip(&mut typed) {
        ports.sort_by_key(|port| port.used.order);
        let Some((first, later)) = ports.split_first().filter(|_| key.fixed().is_none()) else {
            continue;
        };
        // An input converts a text. Models are often loose about the size of a whole number.
        let agrees = |port: &&Typed<'_>| {
            port.ty == first.ty
                || (*first.ty == Type::Text && port.direction == Direction::Input)
                || (port.ty.is_integer() && first.ty.is_integer())
        };
        if let Some(other) = later.iter().find(|port| !agrees(port)) {
            return Err(other.used.place.error(format!(
                "{}, but at {} {}, and both use the key `{}`; give them two keys, or one type in the model",
                other.described(),
                first.used.place.short(),
                first.described(),
                key.name
            )));
        }
    }
    Ok(typed)
}

/// A text that is assigned to a key is parsed as the type of the key's first port.
pub fn check_texts(roots: &[Node], keys: &[Key], typed: &[Vec<Typed<'_>>]) -> Result<()> {
    for node in Program::nodes(roots) {
        let mut texts = Vec::new();
        node.scripts()
            .for_each(|script| script.assignments(&mut |key, value| texts.push((key, value))));
        for (key, value) in texts.into_iter().filter(|(key, _)| keys[*key].initial.is_none()) {
            let (Expr::Text(text) | Expr::Untyped(text), Some(port)) = (value, typed[key].first())
            else {
                continue;
            };
            if port.ty.literal(text).is_none() {
                return Err(node.place.error(format!(
                    "BehaviorTree.CPP throws when `{}` is given '{text}', since {}; write such a value, or correct the model",
                    keys[key].name,
                    port.described()
                )));
            }
        }
    }
    Ok(())
}

/// The port's type, or `None` if its uses differ and no model says.
pub fn type_of(
    port: &Port,
    declared: Option<&Type>,
    keys: &[Key],
    report: &mut Report,
) -> Result<Option<Type>> {
    let fields = || port.keys().map(|key| &keys[key]).filter(|key| key.has_field());
    let of_key = fields().next().map(|key| key.ty.clone());
    let ty = match (declared, of_key) {
        // Scripts take it for a number, so it is an enumeration.
        (Some(Type::Placeholder(_)), Some(number)) if number.is_numeric() => {
            return Ok(fields().all(|key| key.ty == number).then_some(number));
        }
        (Some(declared), _) => declared,
        (None, of_key) => {
            let literals = || port.uses.iter().filter_map(|used| used.value.literal(keys));
            let ty = of_key.or_else(|| guess(literals())).unwrap_or(Type::Text);
            let fits = fields().all(|key| key.ty == ty)
                && literals().all(|text| text.is_empty() || ty.holds(text))
                && (ty != Type::Text
                    || port.keys().all(|key| changed_number(&keys[key]).is_none()));
            return Ok(fits.then_some(ty));
        }
    };
    let mut checked = HashSet::new();
    for used in &port.uses {
        let key = used.value.key().filter(|key| checked.insert(*key)).map(|key| &keys[key]);
        if let Some(key) = key {
            check_key(port, ty, used, key, report)?;
        }
        if let Some(text) = used.value.literal(keys).filter(|text| !text.is_empty()) {
            check_literal(port, ty, used, text, report);
        }
    }
    Ok(Some(ty.clone()))
}

fn check_key(port: &Port, ty: &Type, used: &PortUse, key: &Key, report: &mut Report) -> Result<()> {
    let (name, cpp) = (&port.model.name, port.model.cpp_type.as_deref().unwrap_or_default());
    if let Some((written, number)) = changed_number(key).filter(|_| *ty == Type::Text) {
        let kind = if Type::guess(number) == I64 { "int" } else { "double" };
        let message = format!(
            "the `SubTree` makes `{}=\"{written}\"` the `{kind}` {number}, but `{name}` is `{cpp}`; \
             pass a key that a script sets to '{written}'",
            key.name
        );
        report.differ(&used.place, Difference::Unloadable, message);
    }
    let is_narrowed = *ty == Type::Real("f32") && key.is_read_by_script && key.is_assigned;
    let connects = match (&key.ty, port.direction()) {
        _ if !key.has_field() => true,
        (_, Direction::InOut) if is_narrowed => false,
        (same, _) if same == ty => true,
        (Type::Text, Direction::Input) => !matches!(ty, Type::Queue(_) | Type::Vector(_)),
        (number, Direction::Input) => number.is_numeric() && (ty.is_numeric() || *ty == Type::Text),
        (wide, Direction::Output) if *wide == F64 || *wide == I64 => {
            ty.is_integer() || (*wide == F64 && *ty == Type::Real("f32"))
        }
        // The user has chosen this size, and gives the stub the same.
        (chosen, _) => key.is_resized && chosen.is_numeric(),
    };
    if connects {
        return Ok(());
    }
    let held = if is_narrowed { &F64 } else { &key.ty };
    Err(used.place.error(format!(
        "`{name}` is `{cpp}`, but the key `{}` holds `{held}`; give it a key of its own, or that type in the model",
        key.name
    )))
}

fn check_literal(port: &Port, ty: &Type, used: &PortUse, text: &str, report: &mut Report) {
    let is_cut = used.value.key().is_some() && Type::guess(text).is_numeric() && !ty.holds(text);
    if ty.literal(text).is_some() && !is_cut {
        return;
    }
    let (name, cpp) = (&port.model.name, port.model.cpp_type.as_deref().unwrap_or_default());
    let (kind, edit) = if used.is_default {
        (Difference::UnreadDefault, "write the default's value in the model")
    } else {
        (Difference::Unloadable, "write one, correct the model")
    };
    report.differ(&used.place, kind, format!("`{name}` is `{text}`, which is no `{cpp}`; {edit}"));
}

/// A subtree's argument that is a number, and as text again would not be what was written.
fn changed_number(key: &Key) -> Option<(&str, &str)> {
    let argument = key.initial.as_ref()?;
    let number = argument.number.as_deref()?;
    (Type::guess(&argument.written) != I64).then_some((&argument.written, number))
}

pub fn guess<'a>(literals: impl Iterator<Item = &'a str>) -> Option<Type> {
    literals.filter(|text| !text.is_empty()).map(Type::guess).reduce(|a, b| a.join(&b))
}
