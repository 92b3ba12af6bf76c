//! The flight recorder. `docs/dump-format.md` specifies what it dumps.

mod dump;
mod ring;

use core::fmt;
use core::ops::Deref;

use super::ChangesOnly;
use crate::outline::Outline;
use crate::runtime::code::Layout;
use crate::{Event, Node, NodeId, Observer};
use dump::Header;
use ring::Ring;

/// Keeps the latest changes of a tree with at most `NODES` nodes, and their times, in a ring of
/// `BYTES` bytes. `cargo bt replay` shows a [dump](Self::dump) of it.
///
/// It keeps what [`ChangesOnly`] passes on, so a steady tick adds nothing. What gives way to newer
/// changes is folded into a state for each node, so a replay always knows what was running.
///
/// ```
/// use bt_core::{observe::FlightRecorder, prelude::*};
/// use std::io::Write;
///
/// bt! { tree Heat for u32 { ReactiveSequence { Condition(|ms| *ms < 500), AlwaysRunning } } }
///
/// let mut tree = Heat::new();
/// let mut recorder = FlightRecorder::<{ Heat::NODE_COUNT }, 256>::new(&tree, 1_000);
/// for now in 0..=500 {
///     let _ = tree.tick_observed(&mut { now }, recorder.at(now));
/// }
///
/// let mut file = Vec::new();
/// recorder.dump(tree.outline(), |bytes| file.write_all(bytes))?;
/// # std::io::Result::Ok(())
/// ```
#[derive(Clone)]
#[repr(C)]
pub struct FlightRecorder<const NODES: usize, const BYTES: usize> {
    header: Header,
    changes: ChangesOnly<NODES, Ring<NODES, BYTES>>,
}

impl<const NODES: usize, const BYTES: usize> FlightRecorder<NODES, BYTES> {
    /// An empty recorder for `tree`, whose times will count `hz` to the second.
    ///
    /// It does not build if the tree has more than `NODES` nodes, or if `BYTES` is below 16. A
    /// named tree's `NODE_COUNT` is the exact number.
    ///
    /// ```compile_fail,E0080
    /// # use bt_core::{observe::FlightRecorder, prelude::*};
    /// let recorder = FlightRecorder::<2, 15>::new(&bt! { for () { AlwaysSuccess } }, 1_000);
    /// ```
    #[must_use]
    #[inline]
    #[allow(unused_variables, reason = "only the tree's type is needed")]
    pub const fn new<C, T: Node<C>>(tree: &T, hz: u32) -> Self {
        // Worked out by the compiler, so that the program needs no labels for it.
        let fingerprint = const { dump::fingerprint(Outline::new(T::Layout::SHAPE)) };
        let header = Header { fingerprint, nodes: T::Layout::NODES, hz };
        // A constant of zeros is cleared in place. Built in steps, it would be copied on the stack.
        Self { header, changes: const { ChangesOnly::for_tree::<C, T>(Ring::new()) } }
    }

    /// Sets the time of the events that follow. Call it before each tick, halt or cancel.
    ///
    /// `now` is a free-running counter, such as [`Clock::now`](crate::Clock::now). It may wrap, as
    /// long as two calls are less than 2³² counts apart.
    #[inline]
    pub fn at(&mut self, now: u32) -> &mut Self {
        self.changes.inner_mut().set_time(now);
        self
    }

    /// An observer that reads `clock` at each tick, in place of [`at`](Self::at). It is for a
    /// runner, which borrows its observer for many ticks.
    pub fn timed_by<F: FnMut() -> u32>(&mut self, clock: F) -> Timed<'_, NODES, BYTES, F> {
        Timed { recorder: self, clock, is_between_ticks: true }
    }

    /// How many bytes of the ring are in use.
    #[must_use]
    pub const fn bytes_used(&self) -> usize {
        self.changes.inner().len()
    }

    /// Writes the recording with the tree's `outline` to `sink`, a few bytes at a time.
    ///
    /// The recorder keeps what it holds.
    ///
    /// # Errors
    ///
    /// It stops at the sink's first error, and returns it.
    pub fn dump<E>(
        &self,
        outline: Outline,
        sink: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        dump::write(&self.header, Some(outline), self.changes.inner(), sink)
    }

    /// [`dump`](Self::dump) with only the outline's fingerprint, which keeps the labels out of the
    /// program. `cargo bt replay --outline` takes them from a full dump of the same tree.
    ///
    /// # Errors
    ///
    /// It stops at the sink's first error, and returns it.
    pub fn dump_without_labels<E>(
        &self,
        sink: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        dump::write(&self.header, None, self.changes.inner(), sink)
    }
}

impl<const NODES: usize, const BYTES: usize> Observer for FlightRecorder<NODES, BYTES> {
    // Every node of the tree calls this in several places.
    #[inline(never)]
    fn on_event(&mut self, node: NodeId, event: Event) {
        if node.0 < self.header.nodes {
            self.changes.on_event(node, event);
        }
    }
}

impl<const NODES: usize, const BYTES: usize> fmt::Debug for FlightRecorder<NODES, BYTES> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("FlightRecorder");
        fields.field("bytes_used", &self.bytes_used()).finish_non_exhaustive()
    }
}

/// A [`FlightRecorder`] with a clock, from [`timed_by`](FlightRecorder::timed_by). It dereferences
/// to the recorder, so it can be dumped between two ticks.
pub struct Timed<'a, const NODES: usize, const BYTES: usize, F> {
    recorder: &'a mut FlightRecorder<NODES, BYTES>,
    clock: F,
    is_between_ticks: bool,
}

impl<const NODES: usize, const BYTES: usize, F: FnMut() -> u32> Observer
    for Timed<'_, NODES, BYTES, F>
{
    #[inline(never)]
    fn on_event(&mut self, node: NodeId, event: Event) {
        // The ticks after `cancel` have no root events, so any event of a tick may be its first.
        let winds_down = self.recorder.changes.root_is_halting()
            && matches!(event, Event::Started | Event::Returned(_));
        if self.is_between_ticks || winds_down {
            self.recorder.at((self.clock)());
        }
        self.is_between_ticks = node.0 == 0 && matches!(event, Event::Returned(_) | Event::Halted);
        self.recorder.on_event(node, event);
    }
}

impl<const NODES: usize, const BYTES: usize, F> Deref for Timed<'_, NODES, BYTES, F> {
    type Target = FlightRecorder<NODES, BYTES>;

    fn deref(&self) -> &Self::Target {
        self.recorder
    }
}

impl<const NODES: usize, const BYTES: usize, F> fmt::Debug for Timed<'_, NODES, BYTES, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Timed").field(self.recorder).finish()
    }
}
