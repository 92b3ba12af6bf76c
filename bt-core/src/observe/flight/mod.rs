//! The flight recorder. `docs/dump-format.md` and `docs/stream-format.md` specify what it writes.

mod cursor;
mod dump;
mod frame;
mod header;
mod labels;
mod reading;
mod record;
mod ring;
mod stream;

use core::fmt;
use core::ops::Deref;

use super::ChangesOnly;
use crate::outline::Outline;
use crate::runtime::code::Layout;
use crate::{Event, Node, NodeId, Observer, Value};
use header::Header;
use ring::Ring;
pub use stream::Stream;

/// Keeps the latest changes of a tree with at most `NODES` nodes, and their times, in a ring of
/// `BYTES` bytes. `cargo bt replay` shows a [dump](Self::dump) of it, and `cargo bt watch` a
/// [stream](Self::drain). It has room for `VALUES` values of `Watch` nodes.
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
pub struct FlightRecorder<const NODES: usize, const BYTES: usize, const VALUES: usize = 0> {
    header: Header<VALUES>,
    changes: ChangesOnly<NODES, Ring<NODES, BYTES, VALUES>>,
}

impl<const NODES: usize, const BYTES: usize, const VALUES: usize>
    FlightRecorder<NODES, BYTES, VALUES>
{
    /// An empty recorder for `tree`, whose times will count `hz` to the second.
    ///
    /// It does not build if the tree has more than `NODES` nodes or more than `VALUES` values, or
    /// if `BYTES` is below 16. A named tree's `NODE_COUNT` is its exact number of nodes.
    ///
    /// ```compile_fail,E0080
    /// # use bt_core::{observe::FlightRecorder, prelude::*};
    /// let recorder = FlightRecorder::<2, 15>::new(&bt! { for () { AlwaysSuccess } }, 1_000);
    /// ```
    ///
    /// ```compile_fail,E0080
    /// # use bt_core::{observe::FlightRecorder, prelude::*};
    /// let tree = bt! { for u8 { Watch(level = |n| *n, is_low = |n| *n < 5) { AlwaysSuccess } } };
    /// let recorder = FlightRecorder::<3, 64, 1>::new(&tree, 1_000);
    /// ```
    #[must_use]
    #[inline]
    #[allow(unused_variables, reason = "only the tree's type is needed")]
    pub const fn new<C, T: Node<C>>(tree: &T, hz: u32) -> Self {
        let mut header = const { Header::new(T::Layout::SHAPE) };
        header.hz = hz;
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
    pub fn timed_by<F: FnMut() -> u32>(&mut self, clock: F) -> Timed<'_, NODES, BYTES, F, VALUES> {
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

    /// Offers the next bytes of a stream for `cargo bt watch` to `sink`, which says how many of them
    /// it has taken. It goes on until the sink takes none, or nothing is left to send.
    ///
    /// Call it between ticks, with a sink that does not wait. The stream repeats the tree's
    /// `outline`. The recorder keeps what it holds, so it can still be dumped.
    ///
    /// ```
    /// use bt_core::observe::{FlightRecorder, Stream};
    /// use bt_core::prelude::*;
    ///
    /// let mut tree = bt! { for () { AlwaysRunning } };
    /// let mut recorder = FlightRecorder::<2, 256>::new(&tree, 1_000);
    /// let (mut stream, mut sent) = (Stream::new(), Vec::new());
    /// for now in 0..20 {
    ///     let _ = tree.tick_observed(&mut (), recorder.at(now));
    ///     // This link takes one byte a tick.
    ///     let mut room = 1;
    ///     recorder.drain(&mut stream, tree.outline(), |bytes| {
    ///         sent.extend_from_slice(&bytes[..room]);
    ///         std::mem::take(&mut room)
    ///     });
    /// }
    /// assert_eq!(sent.len(), 20);
    /// ```
    pub fn drain(
        &self,
        stream: &mut Stream<NODES, VALUES>,
        outline: Outline,
        sink: impl FnMut(&[u8]) -> usize,
    ) {
        self.send(stream, move || Some(outline), sink);
    }

    /// [`drain`](Self::drain) with only the outline's fingerprint, which keeps the labels out of
    /// the program. `cargo bt watch --outline` takes them from a full dump of the same tree.
    pub fn drain_without_labels(
        &self,
        stream: &mut Stream<NODES, VALUES>,
        sink: impl FnMut(&[u8]) -> usize,
    ) {
        self.send(stream, || None, sink);
    }

    #[inline]
    fn send(
        &self,
        stream: &mut Stream<NODES, VALUES>,
        outline: impl Fn() -> Option<Outline> + Copy,
        mut sink: impl FnMut(&[u8]) -> usize,
    ) {
        loop {
            let bytes = stream.frame.unsent();
            if bytes.is_empty() {
                if !stream.next_frame(&self.header, outline, self.changes.inner()) {
                    return;
                }
            } else {
                match sink(bytes) {
                    0 => return,
                    taken => stream.frame.mark_sent(taken),
                }
            }
        }
    }
}

impl<const NODES: usize, const BYTES: usize, const VALUES: usize> Observer
    for FlightRecorder<NODES, BYTES, VALUES>
{
    // Every node of the tree calls this in several places.
    #[inline(never)]
    fn on_event(&mut self, node: NodeId, event: Event) {
        if node.0 < self.header.nodes {
            self.changes.on_event(node, event);
        }
    }

    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        if let Some(slot) = self.header.slot(node.0, index) {
            self.changes.inner_mut().push_value(slot, value);
        }
    }

    #[inline]
    fn on_error(&mut self, node: NodeId) {
        if node.0 < self.header.nodes {
            self.changes.on_error(node);
        }
    }
}

impl<const NODES: usize, const BYTES: usize, const VALUES: usize> fmt::Debug
    for FlightRecorder<NODES, BYTES, VALUES>
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("FlightRecorder");
        fields.field("bytes_used", &self.bytes_used()).finish_non_exhaustive()
    }
}

/// A [`FlightRecorder`] with a clock, from [`timed_by`](FlightRecorder::timed_by). It dereferences
/// to the recorder, so it can be dumped between two ticks.
pub struct Timed<'a, const NODES: usize, const BYTES: usize, F, const VALUES: usize = 0> {
    recorder: &'a mut FlightRecorder<NODES, BYTES, VALUES>,
    clock: F,
    is_between_ticks: bool,
}

impl<const NODES: usize, const BYTES: usize, F: FnMut() -> u32, const VALUES: usize> Observer
    for Timed<'_, NODES, BYTES, F, VALUES>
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

    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        if self.is_between_ticks || self.recorder.changes.root_is_halting() {
            self.recorder.at((self.clock)());
        }
        self.is_between_ticks = false;
        self.recorder.on_value(node, index, value);
    }

    fn on_error(&mut self, node: NodeId) {
        self.recorder.on_error(node);
    }
}

impl<const NODES: usize, const BYTES: usize, F, const VALUES: usize> Deref
    for Timed<'_, NODES, BYTES, F, VALUES>
{
    type Target = FlightRecorder<NODES, BYTES, VALUES>;

    fn deref(&self) -> &Self::Target {
        self.recorder
    }
}

impl<const NODES: usize, const BYTES: usize, F, const VALUES: usize> fmt::Debug
    for Timed<'_, NODES, BYTES, F, VALUES>
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Timed").field(self.recorder).finish()
    }
}
