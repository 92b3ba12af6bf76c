//! What the user asked for, without their closures and with labels looked up.

use std::any::{TypeId, type_name};
use std::iter;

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    /// The output of a future.
    Outcome,
    /// An error of an `any_result` leaf.
    Error,
}

/// A value with which a leaf can end.
pub(crate) struct Ending {
    pub(crate) sort: Sort,
    pub(crate) label: String,
    pub(crate) name: String,
    /// The type of the place that takes it, which is an `Option`.
    pub(crate) place: TypeId,
    pub(crate) type_name: &'static str,
}

impl Ending {
    pub(crate) fn of<V: 'static>(sort: Sort, label: String, name: String) -> Self {
        Self { sort, label, name, place: TypeId::of::<Option<V>>(), type_name: type_name::<V>() }
    }
}

/// Events, properties and endings are in the order of their closures in the `Machine`.
#[derive(Default)]
pub(crate) struct Request {
    pub(crate) events: Vec<String>,
    /// The numbers of the events that are restarts.
    pub(crate) restarts: Vec<usize>,
    pub(crate) properties: Vec<Property>,
    pub(crate) endings: Vec<Ending>,
    pub(crate) stand_ins: Vec<String>,
    pub(crate) errorless: Vec<String>,
    /// Labels, and names of events.
    pub(crate) timeless: Vec<String>,
    pub(crate) exclusions: Vec<[String; 2]>,
    pub(crate) max_states: Option<usize>,
    pub(crate) max_transitions: Option<u64>,
    pub(crate) goes_on_after_stops: bool,
    pub(crate) is_inspected: bool,
}

impl Request {
    fn labels(&self) -> impl Iterator<Item = &String> {
        let timeless = self.timeless.iter().filter(|name| !self.events.contains(name));
        let endings = self.endings.iter().map(|ending| &ending.label);
        let lists = self.stand_ins.iter().chain(&self.errorless);
        lists.chain(self.exclusions.iter().flatten()).chain(timeless).chain(endings)
    }

    pub(crate) fn is_timeless(&self, name: &str) -> bool {
        has(&self.timeless, name)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Inner,
    Leaf,
    /// A leaf that gives any of these in place of running its code.
    StandIn(&'static [Status]),
}

/// What the request says of one node.
pub(crate) struct Part {
    pub(crate) role: Role,
    /// The numbers of its outcomes or, for a stand-in, of its errors.
    pub(crate) endings: Vec<usize>,
    pub(crate) is_errorless: bool,
    pub(crate) is_timeless: bool,
    /// The root or `SubTree` whose clock it reads.
    pub(crate) tree: NodeId,
}

pub(crate) struct Plan {
    pub(crate) request: Request,
    /// Like `parts`, by the index of a `NodeId`.
    pub(crate) nodes: Vec<NodeInfo>,
    pub(crate) parts: Vec<Part>,
}

impl Plan {
    pub(crate) fn new(request: Request, outline: Outline) -> Result<Self, Error> {
        if let Some(label) = request.labels().find(|label| outline.find(label).is_none()) {
            let message = format!("no node has the label {label:?}. The tree is:\n\n{outline}");
            return Err(Error::new(ErrorKind::Label, message));
        }
        let mut plan = Self { request, nodes: outline.nodes().collect(), parts: Vec::new() };
        let parts = plan.nodes.iter().map(|&node| plan.part(node)).collect::<Result<_, _>>();
        plan.parts = parts.map_err(|message| Error::new(ErrorKind::Label, message))?;
        Ok(plan)
    }

    fn part(&self, node: NodeInfo) -> Result<Part, String> {
        let (request, label, kind) = (&self.request, node.label(), node.kind());
        let endings: Vec<_> =
            (0..request.endings.len()).filter(|&at| request.endings[at].label == label).collect();
        let declares = |sort| endings.iter().any(|&at| request.endings[at].sort == sort);
        let is_replaced = has(&request.stand_ins, label);
        let is_errorless = has(&request.errorless, label);
        if is_replaced && !node.is_leaf() {
            return Err(format!(
                "`any_result` takes leaves, but {label:?} is a `{kind}`: name those below it"
            ));
        }
        if declares(Sort::Outcome) && kind != Kind::Async {
            return Err(format!("`outcome` takes `Async` leaves, but {label:?} is a `{kind}`"));
        }
        if declares(Sort::Outcome) && is_replaced {
            return Err(format!("{label:?} has both an `outcome` and `any_result`: keep one"));
        }
        if (declares(Sort::Error) || is_errorless) && !is_replaced {
            return Err(format!(
                "`error` and `no_error` describe a leaf that is replaced: add \
                 `any_result({label:?})`"
            ));
        }
        if declares(Sort::Error) && is_errorless {
            return Err(format!("{label:?} has both an `error` and `no_error`: keep one"));
        }
        let mut trees = self.lineage(node.id()).filter(|node| node.kind() == Kind::SubTree);
        Ok(Part {
            role: role(node, is_replaced),
            endings,
            is_errorless,
            is_timeless: request.is_timeless(label),
            tree: trees.next().unwrap_or(self.nodes[0]).id(),
        })
    }

    /// A node, its parent, and so on.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeInfo> {
        let parent = |node: &NodeInfo| node.parent().map(|parent| self.nodes[parent.index()]);
        iter::successors(Some(self.nodes[node.index()]), parent)
    }

    pub(crate) fn is_leaf(&self, node: NodeId) -> bool {
        !matches!(self.parts[node.index()].role, Role::Inner)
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

    /// A node's label in quotes.
    pub(crate) fn name(&self, node: NodeId) -> String {
        self.distinguished(node, |node| format!("{:?}", node.label()))
    }

    /// With its arguments, which say how far a unit test must move the clock.
    pub(crate) fn timer_name(&self, node: NodeId) -> String {
        self.distinguished(node, |node| format!("`{node}`"))
    }

    /// Adds a node's place to a name that others share.
    fn distinguished(&self, node: NodeId, name_of: impl Fn(NodeInfo) -> String) -> String {
        let name = name_of(self.nodes[node.index()]);
        let namesakes: Vec<_> =
            self.nodes.iter().filter(|&&other| name_of(other) == name).collect();
        if namesakes.len() == 1 {
            return name;
        }
        let place = namesakes.partition_point(|other| other.id() <= node);
        format!("{name} ({place} of {})", namesakes.len())
    }
}

fn has(names: &[String], name: &str) -> bool {
    names.iter().any(|other| other == name)
}

fn role(node: NodeInfo, is_replaced: bool) -> Role {
    match node.kind() {
        _ if !node.is_leaf() => Role::Inner,
        _ if !is_replaced => Role::Leaf,
        Kind::AlwaysSuccess | Kind::AlwaysFailure | Kind::AlwaysRunning => Role::Leaf,
        Kind::Condition | Kind::Probe => Role::StandIn(&[Success, Failure]),
        Kind::Sleep => Role::StandIn(&[Success, Running]),
        _ => Role::StandIn(&[Success, Failure, Running]),
    }
}
