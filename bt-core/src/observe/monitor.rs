use core::fmt;

use crate::outline::{NodeInfo, Outline, Picture, Style};
use crate::runtime::code::Layout;
use crate::{Event, Node, NodeId, NodeState, Observer};

/// Keeps the state of every node of a tree with at most `N` nodes, in one byte each.
///
/// It prints as the tree with each node's state beside it. When a node starts, those below it go
/// back to `Idle`, so what shows belongs to the current run.
///
/// ```
/// use bt_core::{observe::Monitor, prelude::*};
///
/// let mut tree = bt! { for () { Sequence { AlwaysSuccess, AlwaysRunning, AlwaysFailure } } };
/// let mut monitor = Monitor::<8>::new(&tree);
/// let _ = tree.tick_observed(&mut (), &mut monitor);
/// assert_eq!(
///     monitor.to_string(),
///     "\
/// Root [Running]
/// └── → Sequence [Running]
///     ├── AlwaysSuccess [Success]
///     ├── AlwaysRunning [Running]
///     └── AlwaysFailure [Idle]
/// "
/// );
/// ```
#[derive(Clone, Debug)]
pub struct Monitor<const N: usize> {
    outline: Outline,
    states: [NodeState; N],
}

impl<const N: usize> Monitor<N> {
    /// A monitor for `tree`, with every node `Idle`.
    ///
    /// It does not build if the tree has more than `N` nodes. A named tree's `NODE_COUNT` is the
    /// exact number.
    ///
    /// ```compile_fail,E0080
    /// # use bt_core::{observe::Monitor, prelude::*};
    /// let root_and_leaf = bt! { for () { AlwaysSuccess } };
    /// let monitor = Monitor::<1>::new(&root_and_leaf);
    /// ```
    #[must_use]
    #[allow(unused_variables, reason = "only the tree's type is needed")]
    pub const fn new<C, T: Node<C>>(tree: &T) -> Self {
        const {
            assert!(
                T::Layout::NODES <= N,
                "the tree has more nodes than this `Monitor<N>` holds; raise `N`"
            );
        }
        Self { outline: Outline::new(T::Layout::SHAPE), states: [NodeState::Idle; N] }
    }

    /// What the node last did.
    #[must_use]
    pub fn state(&self, node: NodeId) -> NodeState {
        self.states.get(node.index()).copied().unwrap_or_default()
    }

    /// Makes every node `Idle`. Call it after [`Tree::reset`](crate::Tree::reset), which has no
    /// events.
    pub fn clear(&mut self) {
        self.states = [NodeState::Idle; N];
    }

    /// The tree drawn in a style, with the states.
    pub fn picture(&self, style: Style) -> Picture<'_> {
        Picture::new(self.outline, &self.states, style)
    }
}

impl<const N: usize> Observer for Monitor<N> {
    fn on_event(&mut self, node: NodeId, event: Event) {
        let state = match event {
            Event::Started => {
                let end = self.outline.get(node).map_or(0, NodeInfo::end);
                self.states.get_mut(node.index()..end).unwrap_or_default().fill(NodeState::Idle);
                NodeState::Running
            }
            Event::Returned(status) => status.into(),
            Event::Halting => return,
            Event::Suspended | Event::Resumed => NodeState::Running,
            Event::Halted => NodeState::Idle,
        };
        if let Some(slot) = self.states.get_mut(node.index()) {
            *slot = state;
        }
    }
}

impl<const N: usize> fmt::Display for Monitor<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture(Style::Text).fmt(formatter)
    }
}
