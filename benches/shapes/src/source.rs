//! A shape as Rust source. It expects the items of `machines::world` to be in scope.

use crate::Shape::{self, Condition, Inner, Quick, Slow, Switch};

/// Makes a library compile the tree `Ours`.
pub const ENTRY_POINTS: &str = "
pub fn tick(tree: &mut Ours, world: &mut World) -> bt_core::Status { bt_core::Tree::tick(tree, world) }
pub fn halt(tree: &mut Ours, world: &mut World) { bt_core::Tree::halt(tree, world) }
";

/// The function that a leaf calls.
fn function(leaf: &Shape) -> String {
    let (name, first, offset, id) = match leaf {
        Condition(id) => ("check", "GUARD", id / 10 % 8, id),
        Quick(id) => ("act", "QUICK", id % 8, id),
        Slow(id) => ("act", "SLOW", id % 8, id),
        Inner(..) | Switch(_) => unreachable!("not a leaf"),
    };
    // Clippy rejects `+ 0`.
    match offset {
        0 => format!("{name}::<{first}, {id}>"),
        _ => format!("{name}::<{{ {first} + {offset} }}, {id}>"),
    }
}

fn list(children: &[Shape], write: impl FnMut(&Shape) -> String) -> String {
    children.iter().map(write).collect::<Vec<_>>().join(",\n")
}

/// A named tree, `Ours`.
pub fn bt(shape: &Shape) -> String {
    fn node(shape: &Shape) -> String {
        match shape {
            Inner(kind, children) => format!("{kind} {{ {} }}", list(children, node)),
            Switch(arms) => {
                let arm = |(index, child)| {
                    let pattern =
                        if index + 1 < arms.len() { format!("{index}") } else { "_".into() };
                    format!("{pattern} => {},\n", node(child))
                };
                let arms: String = arms.iter().enumerate().map(arm).collect();
                format!("Switch(|w| w.millis) {{ {arms} }}")
            }
            Condition(_) => format!("Condition(|w| {}(w))", function(shape)),
            Quick(id) | Slow(id) => {
                format!("Action(|w| {}(w), on_halted = |w| stop::<{id}>(w))", function(shape))
            }
        }
    }
    format!("bt_core::bt! {{ pub const tree Ours for World {{ {} }} }}\n", node(shape))
}

/// The closures of [`bt`] as functions, with no tree around them.
pub fn plain_functions(shape: &Shape) -> String {
    match shape {
        Inner(_, children) | Switch(children) => children.iter().map(plain_functions).collect(),
        Condition(id) => {
            format!("pub fn leaf_{id}(w: &World) -> bool {{ {}(w) }}\n", function(shape))
        }
        Quick(id) | Slow(id) => format!(
            "pub fn leaf_{id}(w: &mut World) -> bt_core::Status {{ {}(w) }}\n\
             pub fn halted_{id}(w: &mut World) {{ stop::<{id}>(w) }}\n",
            function(shape)
        ),
    }
}

/// A constant `PLAN`, from which the peers that interpret a tree build theirs.
pub fn plan(shape: &Shape) -> String {
    fn node(shape: &Shape) -> String {
        match shape {
            Inner(kind, children) => format!("Plan::{kind}(&[{}])", list(children, node)),
            Switch(_) => unreachable!("no peer is given a `Switch`"),
            Condition(_) => format!("Plan::Condition({})", function(shape)),
            Quick(id) | Slow(id) => format!("Plan::Action({}, stop::<{id}>)", function(shape)),
        }
    }
    format!("pub const PLAN: Plan = {};\n", node(shape))
}

/// A type `Static`, made of the items in `machines::peers::stackbt`.
pub fn stackbt(shape: &Shape) -> String {
    fn node(shape: &Shape, enums: &mut Vec<String>) -> String {
        let Inner(kind, children) = shape else {
            let wrapper = if matches!(shape, Condition(_)) { "Check" } else { "Act" };
            return function(shape).replace("check", wrapper).replace("act", wrapper);
        };
        let types: Vec<_> = children.iter().map(|child| node(child, enums)).collect();
        if *kind != "Sequence" {
            return format!("{kind}<{}>", types.join(", "));
        }
        let name = format!("Steps{}", enums.len());
        let variants: Vec<_> =
            types.iter().enumerate().map(|(index, ty)| format!("{index} V{index}({ty})")).collect();
        enums.push(format!("steps!({name}: {});\n", variants.join(", ")));
        format!("Sequence<{name}>")
    }
    let mut enums = Vec::new();
    let root = node(shape, &mut enums);
    format!("{}pub type Static = {root};\n", enums.concat())
}
