//! What the user asked for, without their closures and with labels looked up.

use bt_core::NodeId;
use bt_core::Status::{self, Failure, Running, Success};
use bt_core::outline::{Kind, NodeInfo, Outline};

use crate::{Error, ErrorKind};

/// When a property of the context must hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum When {
    AfterTick,
    AfterHalt,
    /// When a cancelled tree has become idle.
    AfterCancel,
    /// After some tick that each state leads to.
    WithinReach,
}

pub(crate) struct Property {
    pub(crate) name: String,
    pub(crate) when: When,
}

/// Events and properties are in the order of their closures in the `Machine`.
#[derive(Default)]
pub(crate) struct Request {
    pub(crate) events: Vec<String>,
    pub(crate) properties: Vec<Property>,
    pub(crate) stand_ins: Vec<String>,
    pub(crate) exclusions: Vec<[String; 2]>,
    pub(crate) max_states: Option<usize>,
    pub(crate) max_transitions: Option<u64>,
    pub(crate) goes_on_after_stops: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Inner,
    Leaf,
    /// A leaf that gives any of these in place of running its code.
    StandIn(&'static [Status]),
}

impl Role {
    pub(crate) fn is_leaf(self) -> bool {
        !matches!(self, Self::Inner)
    }
}

pub(crate) struct Plan {
    pub(crate) request: Request,
    /// Like `roles`, by the index of a `NodeId`.
    pub(crate) nodes: Vec<NodeInfo>,
    pub(crate) roles: Vec<Role>,
}

impl Plan {
    pub(crate) fn new(request: Request, outline: Outline) -> Result<Self, Error> {
        let nodes: Vec<_> = outline.nodes().collect();
        let mut labels = request.stand_ins.iter().chain(request.exclusions.iter().flatten());
        if let Some(label) = labels.find(|label| outline.find(label).is_none()) {
            let message = format!("no node has the label {label:?}. The tree is:\n\n{outline}");
            return Err(Error::new(ErrorKind::Label, message));
        }
        let roles = nodes.iter().map(|&node| role(node, &request)).collect::<Result<_, _>>()?;
        Ok(Self { request, nodes, roles })
    }

    /// The first `never_together` that two of these running nodes break.
    pub(crate) fn clash(&self, running: &[NodeId]) -> Option<usize> {
        let labelled = |node: &NodeId, label| self.nodes[node.index()].label() == label;
        self.request.exclusions.iter().position(|[first, second]| {
            let mut firsts = running.iter().filter(|node| labelled(node, first));
            firsts.any(|one| running.iter().any(|other| other != one && labelled(other, second)))
        })
    }

    /// The numbers of the properties that apply at such a time.
    pub(crate) fn properties(&self, when: When) -> Vec<usize> {
        let properties = &self.request.properties;
        (0..properties.len()).filter(|&index| properties[index].when == when).collect()
    }
}

fn role(node: NodeInfo, request: &Request) -> Result<Role, Error> {
    if !request.stand_ins.iter().any(|label| label == node.label()) {
        return Ok(if node.is_leaf() { Role::Leaf } else { Role::Inner });
    }
    if !node.is_leaf() {
        let (label, kind) = (node.label(), node.kind());
        let message =
            format!("`any_result` takes leaves, but {label:?} is a `{kind}`: name those below it");
        return Err(Error::new(ErrorKind::Label, message));
    }
    Ok(match node.kind() {
        Kind::AlwaysSuccess | Kind::AlwaysFailure | Kind::AlwaysRunning => Role::Leaf,
        Kind::Condition | Kind::Probe => Role::StandIn(&[Success, Failure]),
        Kind::Sleep => Role::StandIn(&[Success, Running]),
        _ => Role::StandIn(&[Success, Failure, Running]),
    })
}
