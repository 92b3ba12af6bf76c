//! The shape of a tree's stores, in which what never runs together shares its memory.

use bt_syntax::catalog::{FIRST, Flow, Kind};

use super::plan::Plan;
use crate::model::ValidNode;

/// The members of one `OneOf`.
const VARIANTS: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub enum Store {
    /// The place of the node in this row.
    Place(usize),
    /// That of a local which is a member of a `OneOf`, and so needs no tag of its own.
    Variant(usize),
    /// Stores of which one is in use at a time.
    OneOf(Vec<Store>),
    /// Two stores that may be in use together.
    Both(Vec<Store>),
}

/// The way to one place in a store.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// The members to go through.
    pub steps: Vec<usize>,
    pub ends_in_a_variant: bool,
}

impl Store {
    /// With the row of each place.
    pub fn paths(&self) -> Vec<(usize, Path)> {
        match self {
            Self::Place(row) => vec![(*row, Path::default())],
            Self::Variant(row) => vec![(*row, Path { ends_in_a_variant: true, ..Path::default() })],
            Self::OneOf(members) | Self::Both(members) => {
                let through = |(index, member): (usize, &Self)| {
                    let mut paths = member.paths();
                    for (_, path) in &mut paths {
                        path.steps.insert(0, index);
                    }
                    paths
                };
                members.iter().enumerate().flat_map(through).collect()
            }
        }
    }

    fn with_variants(self) -> Self {
        let in_one_of = |member: Self| match member {
            Self::Place(row) => Self::Variant(row),
            member => member.with_variants(),
        };
        match self {
            Self::OneOf(members) => Self::OneOf(members.into_iter().map(in_one_of).collect()),
            Self::Both(members) => {
                Self::Both(members.into_iter().map(Self::with_variants).collect())
            }
            place => place,
        }
    }
}

/// Those of the futures beside the tree, of the futures in it, and of its locals.
pub fn of(top: &Plan, root: &ValidNode, is_named: bool) -> [Option<Store>; 3] {
    let is_typed = |node: &ValidNode| {
        is_named && node.arguments.future(FIRST).is_some_and(|future| future.ty.is_some())
    };
    let is_beside = |node: &ValidNode| match node.kind {
        Kind::Async => !is_typed(node),
        Kind::SubTree => is_named,
        _ => false,
    };
    let is_local =
        |node: &ValidNode| node.kind == Kind::Let || node.arguments.maker(FIRST).is_some();
    let store = |has_place: &dyn Fn(&ValidNode) -> bool, flow| {
        nest(alternatives(top, root, has_place, flow), VARIANTS, Store::OneOf)
    };
    [
        store(&is_beside, flow_of_futures),
        store(&is_typed, flow_of_futures),
        store(&is_local, Plan::flow_of_places).map(Store::with_variants),
    ]
}

/// A stop drops futures. But a restored `Using` may halt its set-up and its work at once.
fn flow_of_futures(plan: &Plan) -> Flow {
    let set_up = plan.children.first().filter(|_| plan.kind == Kind::Using);
    let overlaps = set_up.is_some_and(|set_up| set_up.below.may_wind_down());
    if overlaps { Flow::FirstBeside } else { plan.kind.row().flow }
}

/// The stores at and below a node, no two of which are in use at once.
fn alternatives(
    plan: &Plan,
    node: &ValidNode,
    has_place: &dyn Fn(&ValidNode) -> bool,
    flow_of: fn(&Plan) -> Flow,
) -> Vec<Store> {
    // Under `halt_first` the old command is gone before the new one starts.
    let spares = |node: &ValidNode| node.kind == Kind::Let && !node.is_command() && has_place(node);
    let halts_first = node.arguments.get("halt_first").is_some() && node.find(&spares).is_none();
    let flow = if halts_first { Flow::InTurn } else { flow_of(plan) };
    let mut children = plan.children.iter().zip(&node.children);
    let mut strands = vec![Vec::from_iter(has_place(node).then_some(Store::Place(plan.row)))];
    for strand in flow.strands(node.children.len()) {
        let members = children.by_ref().take(strand.len());
        strands.push(
            members.flat_map(|(plan, node)| alternatives(plan, node, has_place, flow_of)).collect(),
        );
    }
    strands.retain(|strand| !strand.is_empty());
    if strands.len() == 1 {
        return strands.pop().unwrap_or_default();
    }
    let together = strands.into_iter().filter_map(|strand| nest(strand, VARIANTS, Store::OneOf));
    Vec::from_iter(nest(together.collect(), 2, Store::Both))
}

/// Joins `stores` in as few levels as it can of a container with so many `members`.
fn nest(
    mut stores: Vec<Store>,
    members: usize,
    container: fn(Vec<Store>) -> Store,
) -> Option<Store> {
    while stores.len() > 1 {
        let mut rest = std::mem::take(&mut stores).into_iter().peekable();
        while rest.peek().is_some() {
            let group: Vec<_> = rest.by_ref().take(members).collect();
            match <[Store; 1]>::try_from(group) {
                Ok([only]) => stores.push(only),
                Err(group) => stores.push(container(group)),
            }
        }
    }
    stores.pop()
}
