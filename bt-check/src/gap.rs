//! What a tree can do and the check cannot explore, each with its way out.

use bt_core::NodeId;

use crate::plan::{Plan, Sort};
use crate::{Error, ErrorKind};

#[derive(Clone, Copy)]
pub(crate) enum Gap {
    /// A user's node has asked for `NextTick::In`.
    OwnTimer(NodeId),
    /// A node's code has ticked another tree, whose timers the checker cannot end.
    InnerTree(NodeId),
    /// So has this event.
    TreeInEvent(usize),
    /// A timer has read the second time on a clock that had shown the first.
    MovingClock(NodeId, [u32; 2]),
    /// An `any_result` leaf can give an error of this type to a handler.
    UnknownErrors(NodeId, &'static str),
    /// The same, where the type is generic.
    GenericErrors(NodeId, &'static str),
    /// A future with this output has no outcome.
    UnknownOutcomes(NodeId, &'static str),
    /// A future has outcomes, but has run by itself.
    UnplayedOutcomes(NodeId),
    /// An outcome of this future could not be given the fake.
    FakeOutOfReach(NodeId),
    /// This ending is not of the type that its leaf needs.
    WrongType(NodeId, usize, &'static str),
}

const STILL_CLOCK: &str = "The fake's clock stands still, so that time would never come.";

impl Gap {
    pub(crate) fn explain(self, plan: &Plan) -> Error {
        let label = |node: NodeId| plan.nodes[node.index()].label();
        let (node, fault, way_out) = match self {
            Self::OwnTimer(node) => (
                plan.name(node),
                "keeps a time of its own, and asks for `NextTick::In`".into(),
                timer_remedies(plan, node, "Let a built-in timer, such as `Sleep`, keep the time"),
            ),
            Self::InnerTree(node) => (
                plan.name(node),
                "ticks another tree, which waits for a time".into(),
                timer_remedies(plan, node, "Embed that tree with `SubTree`"),
            ),
            Self::TreeInEvent(event) => (
                format!("the event {:?}", plan.request.events[event]),
                "ticks another tree, which waits for a time".into(),
                format!(
                    "{STILL_CLOCK}\nCheck both trees as `SubTree`s of a `Parallel`. {}",
                    waiver(&plan.request.events[event])
                ),
            ),
            Self::MovingClock(node, [first, second]) => (
                format!("the clock of {}", plan.timer_name(node)),
                format!("has moved from {first} to {second}"),
                "The checker ends timers itself, in every order.\n\
                 Let `Clock::now` give a constant in the fake, and leave out events that pass time."
                    .into(),
            ),
            Self::UnknownErrors(leaf, error) => (
                plan.name(leaf),
                "can give an `Err` to a handler, but `any_result` has none to give".into(),
                format!(
                    "Declare each `{error}` that it can give with `error({0:?}, name, || …)`, or \
                     say `no_error({0:?})`.",
                    label(leaf)
                ),
            ),
            Self::GenericErrors(leaf, error) => (
                plan.name(leaf),
                "can give an `Err` to a handler, but `any_result` cannot make one".into(),
                format!(
                    "The handler's type, `{error}`, depends on the tree's generics.\n\
                     Drop `any_result` and let the fake fail, give the leaf an `else`, or say \
                     `no_error({:?})`.",
                    label(leaf)
                ),
            ),
            Self::UnknownOutcomes(leaf, output) => (
                plan.name(leaf),
                "awaits a future, and the check does not say how that can end".into(),
                format!(
                    "Declare each way with `outcome({0:?}, name, |fake| …)`, which gives a \
                     `{output}`, or use `any_result({0:?})`.",
                    label(leaf)
                ),
            ),
            Self::UnplayedOutcomes(leaf) => (
                plan.name(leaf),
                "keeps its future in the tree, where outcomes cannot replace it".into(),
                "Write `Async(…)` without the future's type.".into(),
            ),
            Self::FakeOutOfReach(leaf) => (
                plan.name(leaf),
                "awaits a future whose outcomes cannot get at the fake".into(),
                format!(
                    "A `Control` or `Decorator` above it holds only a part of the context.\n\
                     Check the subtree that it is in by itself, or use `any_result({:?})`.",
                    label(leaf)
                ),
            ),
            Self::WrongType(leaf, ending, wanted) => return wrong_type(plan, leaf, ending, wanted),
        };
        let message = format!("{node} {fault}, so nothing is proved.\n\n{way_out}");
        Error::new(ErrorKind::Uncovered, message)
    }
}

fn timer_remedies(plan: &Plan, node: NodeId, built_in: &str) -> String {
    let label = plan.nodes[node.index()].label();
    let stand_in = if plan.is_leaf(node) {
        format!(", or use `any_result({label:?})`")
    } else {
        String::new()
    };
    format!("{STILL_CLOCK}\n{built_in}{stand_in}. {}", waiver(label))
}

fn waiver(name: &str) -> String {
    format!("If no property depends on that time, say `time_does_not_matter({name:?})`.")
}

fn wrong_type(plan: &Plan, leaf: NodeId, ending: usize, wanted: &str) -> Error {
    let ending = &plan.request.endings[ending];
    let (method, need) = match ending.sort {
        Sort::Outcome => ("outcome", "its future gives"),
        Sort::Error => ("error", "its handler takes"),
    };
    let message = format!(
        "the {method} {:?} of {} is a `{}`, but {need} a `{wanted}`: write that as the closure's \
         return type",
        ending.name,
        plan.name(leaf),
        ending.type_name,
    );
    Error::new(ErrorKind::WrongType, message)
}
