use crate::runtime::code::Layout;
use crate::{Event, Node, NodeId, Observer, Status, Value};

/// Passes only what changed on to another observer, for a tree with at most `N` nodes.
///
/// A tick that repeats the one before passes nothing on, even where guards run again.
///
/// | Event | Passed on |
/// | --- | --- |
/// | `Started` | If the node stays running. Also before a change below it, unless it is a guard: a node that ended in the last tick too |
/// | `Returned(Running)` | Never |
/// | `Returned(Success)`, `Returned(Failure)` | Unless the node only repeats its result of the last tick |
/// | `Halting`, `Halted`, `Suspended`, `Resumed` | Always |
/// | [An `Err`](Observer::on_error) | With its failure. A failure with one does not repeat a failure without |
/// | [A value](Observer::on_value) | Always, since it has no room to remember one |
///
/// Nodes that a halt or `reset` stopped unobserved get their `Halted` when the tree next starts.
///
/// ```
/// use bt_core::observe::{ChangesOnly, Recorder};
/// use bt_core::prelude::*;
///
/// let mut tree = bt! { for () { ReactiveSequence { Condition(|_| true), AlwaysRunning } } };
/// let mut changes = ChangesOnly::<4, _>::new(&tree, Recorder::<16>::new());
/// for _ in 0..1_000 {
///     let _ = tree.tick_observed(&mut (), &mut changes);
/// }
/// // Three nodes started, and the condition succeeded.
/// assert_eq!(changes.inner().events().count(), 4);
/// ```
#[derive(Clone, Debug)]
// The small fields of `inner` come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct ChangesOnly<const N: usize, O> {
    inner: O,
    /// One more than the index of the node whose failure will be for an `Err`, or 0. It may first
    /// halt its children.
    erring: usize,
    nodes: [Seen; N],
}

impl<const N: usize, O> ChangesOnly<N, O> {
    /// Filters the events of `tree` for `inner`.
    ///
    /// It does not build if the tree has more than `N` nodes. A named tree's `NODE_COUNT` is the
    /// exact number.
    ///
    /// ```compile_fail,E0080
    /// # use bt_core::{observe::{ChangesOnly, Recorder}, prelude::*};
    /// let root_and_leaf = bt! { for () { AlwaysSuccess } };
    /// let changes = ChangesOnly::<1, _>::new(&root_and_leaf, Recorder::<8>::new());
    /// ```
    #[must_use]
    #[allow(unused_variables, reason = "only the tree's type is needed")]
    pub const fn new<C, T: Node<C>>(tree: &T, inner: O) -> Self {
        Self::for_tree::<C, T>(inner)
    }

    pub(super) const fn for_tree<C, T: Node<C>>(inner: O) -> Self {
        const {
            assert!(
                T::Layout::NODES <= N,
                "the tree has more nodes than this observer holds; raise its first parameter"
            );
        }
        Self { inner, erring: 0, nodes: [Seen::NOTHING; N] }
    }

    /// The observer that gets the changes.
    pub const fn inner(&self) -> &O {
        &self.inner
    }

    /// The observer that gets the changes, to change it.
    pub const fn inner_mut(&mut self) -> &mut O {
        &mut self.inner
    }

    /// Whether the whole tree is being halted. After `cancel` that lasts for many ticks.
    pub(super) fn root_is_halting(&self) -> bool {
        self.nodes.first().is_some_and(|root| root.has(Seen::HALTING))
    }

    /// The ticks after `cancel` have no root events. One is over when every wind-down has returned.
    fn wind_downs_have_returned(&self) -> bool {
        !self.nodes.iter().any(|seen| seen.has(Seen::STARTING) || seen.0 == Seen::DUE)
    }

    #[inline(never)]
    fn end_tick(&mut self) {
        for seen in &mut self.nodes {
            *seen = seen.a_tick_later();
        }
    }
}

impl<const N: usize, O: Observer> ChangesOnly<N, O> {
    fn report_missed_halt(&mut self) {
        for (index, seen) in self.nodes.iter_mut().enumerate().rev() {
            if seen.has(Seen::RUNNING) {
                self.inner.on_event(NodeId(index), Event::Halted);
            }
            *seen = Seen::NOTHING;
        }
    }

    /// Passes on the starts that were held back above `node`, except of nodes with a bit of `but`.
    fn report_starts_above(&mut self, node: NodeId, but: u8) {
        for (index, seen) in self.nodes.iter_mut().enumerate().take(node.0) {
            if seen.0 & (Seen::STARTING | but) == Seen::STARTING {
                *seen = Seen(Seen::DUE);
                self.inner.on_event(NodeId(index), Event::Started);
            }
        }
    }
}

impl<const N: usize, O: Observer> Observer for ChangesOnly<N, O> {
    // Every node of the tree calls this in several places.
    #[inline(never)]
    fn on_event(&mut self, node: NodeId, event: Event) {
        let Some(&before) = self.nodes.get(node.0) else { return };
        let is_root = node.0 == 0;
        let has_error = self.erring == node.0 + 1 && event != Event::Returned(Status::Running) && {
            self.erring = 0;
            event == Event::Returned(Status::Failure)
        };
        let (after, is_change) = match event {
            Event::Started if is_root && before.has(Seen::RUNNING) => {
                self.report_missed_halt();
                (Seen::STARTING, false)
            }
            Event::Started => (before.0 | Seen::STARTING, false),
            Event::Returned(Status::Running) => {
                // A user's node left a running child out, so the last tick's end went unnoticed.
                if before.0 == Seen::RUNNING | Seen::THIS_TICK && self.root_is_halting() {
                    self.end_tick();
                }
                let halting = before.0 & Seen::HALTING;
                (Seen::RUNNING | Seen::THIS_TICK | halting, !before.has(Seen::RUNNING))
            }
            Event::Returned(status) => {
                let result = match status {
                    Status::Success => Seen::SUCCEEDED,
                    _ if has_error => Seen::GAVE_ERROR,
                    _ => Seen::FAILED,
                };
                let ended_last_tick =
                    if before.has(Seen::RUNNING) { 0 } else { before.0 & Seen::LAST_TICK };
                let is_repeat = before.has(result) && before.has(Seen::LAST_TICK);
                (result | Seen::THIS_TICK | ended_last_tick, !is_repeat)
            }
            Event::Halting => (Seen::RUNNING | Seen::HALTING, true),
            Event::Halted => (0, true),
            Event::Suspended => (Seen::RUNNING, true),
            Event::Resumed => (Seen::DUE, true),
        };
        if let Some(seen) = self.nodes.get_mut(node.0) {
            *seen = Seen(after);
        }
        if is_change {
            let runs = event == Event::Returned(Status::Running);
            self.report_starts_above(node, if runs { 0 } else { Seen::LAST_TICK });
            if has_error {
                self.inner.on_error(node);
            }
            self.inner.on_event(node, if runs { Event::Started } else { event });
        }
        let ends_tick = match event {
            Event::Returned(_) => {
                is_root || self.root_is_halting() && self.wind_downs_have_returned()
            }
            _ => is_root && event == Event::Halted,
        };
        if ends_tick {
            self.end_tick();
        }
    }

    #[inline]
    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        self.inner.on_value(node, index, value);
    }

    #[inline]
    fn on_error(&mut self, node: NodeId) {
        self.erring = node.0.wrapping_add(1);
    }
}

/// What is known of one node, as bits.
#[derive(Clone, Copy, Debug)]
struct Seen(u8);

impl Seen {
    const NOTHING: Self = Self(0);

    /// It returned in the last tick.
    const LAST_TICK: u8 = 1;
    /// It has returned in this tick.
    const THIS_TICK: u8 = 2;
    /// It is in its first tick, and its `Started` is held back.
    const STARTING: u8 = 4;
    const RUNNING: u8 = 8;
    /// Only together with `RUNNING`.
    const HALTING: u8 = 16;
    const SUCCEEDED: u8 = 32;
    const FAILED: u8 = 64;
    const GAVE_ERROR: u8 = 128;
    /// It runs, and is yet to return in this tick.
    const DUE: u8 = Self::RUNNING | Self::LAST_TICK;

    const fn has(self, any_of: u8) -> bool {
        self.0 & any_of != 0
    }

    const fn a_tick_later(self) -> Self {
        Self(self.0 & !(Self::LAST_TICK | Self::THIS_TICK) | (self.0 & Self::THIS_TICK) >> 1)
    }
}
