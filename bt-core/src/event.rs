use crate::{Status, Value};

/// A node's place in its tree. [`Outline::get`](crate::outline::Outline::get) describes the node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NodeId(pub(crate) usize);

impl NodeId {
    /// Counts in pre-order through subtrees, with the root as 0. An embedded tree's root is the
    /// `SubTree` node.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0
    }
}

/// Something that happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A run begins: the node is about to get its first tick.
    Started,
    /// A tick of the node ended with this status.
    Returned(Status),
    /// A halt reached the node on its way down, before its children or its `on_halted`.
    Halting,
    /// The node and everything below it has stopped. Above a wind-down, that can be many ticks
    /// after `Halting`.
    Halted,
    /// A `Suspend` above the node has stopped it, and it keeps its place. A leaf other than `Sleep`
    /// keeps none, so it is halted instead.
    Suspended,
    /// A suspended node is about to get its next tick.
    Resumed,
}

/// Receives the events of [`tick_observed`](crate::Tree::tick_observed) and its relatives.
///
/// Any `FnMut(NodeId, Event)` is one, and [`observe`](crate::observe) has ready-made ones. To use
/// several, pass `&mut (&mut first, &mut second)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an observer",
    note = "implement `Observer` for it, or pass a closure: `&mut |node: NodeId, event: Event| …`"
)]
pub trait Observer {
    /// Called for every event, in order.
    fn on_event(&mut self, node: NodeId, event: Event);

    /// Called with each reading of a `Watch` node, whether or not it has changed. `index` is its
    /// place among the node's [names](crate::outline::NodeInfo::value_names).
    #[inline]
    #[allow(unused_variables, reason = "the names are documentation")]
    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {}

    /// Called before the `Returned(Failure)` of a node whose closure or future gave an `Err`. A node
    /// with children under way halts them in between.
    #[inline]
    #[allow(unused_variables, reason = "the name is documentation")]
    fn on_error(&mut self, node: NodeId) {}
}

#[diagnostic::do_not_recommend]
impl<F: FnMut(NodeId, Event) + ?Sized> Observer for F {
    #[inline]
    fn on_event(&mut self, node: NodeId, event: Event) {
        self(node, event);
    }
}
