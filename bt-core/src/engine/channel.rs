//! What a tick reports and asks. One [`Channel`] reaches every node, below users' own too.

use core::task::Waker;

use super::mark::{Outcome, status_of};
use crate::{Event, NextTick, NodeId, Observer, Status};

/// Hears a tree's events. Every [`Observer`] is one. bt-check's also steers leaves and timers.
#[allow(unused_variables)]
pub trait Listener {
    fn hear(&mut self, node: NodeId, event: Event);

    /// False only for a plain tick, which then compiles to nothing.
    #[inline(always)]
    fn listens(&self) -> bool {
        true
    }

    /// Whether none of this leaf's code is to be run. Its `else` is still reported.
    #[inline(always)]
    fn replaces(&self, leaf: NodeId) -> bool {
        false
    }

    /// The status of such a leaf in this tick.
    #[inline(always)]
    fn stand_in(&mut self, leaf: NodeId) -> Status {
        Status::Failure
    }

    /// Whether a timer that the clock has not ended ends all the same.
    #[inline(always)]
    fn ends_timer(&mut self, node: NodeId) -> bool {
        false
    }
}

impl<O: Observer> Listener for O {
    #[inline]
    fn hear(&mut self, node: NodeId, event: Event) {
        self.on_event(node, event);
    }
}

/// The listener of a plain tick.
pub struct Deaf;

impl Listener for Deaf {
    #[inline(always)]
    fn hear(&mut self, _: NodeId, _: Event) {}

    #[inline(always)]
    fn listens(&self) -> bool {
        false
    }
}

/// Every node has four places that send events, so the listener's code is kept out of them.
macro_rules! senders {
    ($($send:ident: $event:ident),*) => {$(
        #[inline(always)]
        pub(super) fn $send(listener: &mut impl Listener, id: usize) {
            #[inline(never)]
            fn send(listener: &mut impl Listener, id: usize) {
                tell(listener, id, Event::$event);
            }
            if listener.listens() {
                send(listener, id);
            }
        }
    )*};
}

senders!(send_halting: Halting, send_halted: Halted);

#[inline(always)]
pub(super) fn send_started(listener: &mut impl Listener, id: usize, starts: bool) {
    #[inline(never)]
    fn send(listener: &mut impl Listener, id: usize) {
        tell(listener, id, Event::Started);
    }
    if listener.listens() && starts {
        send(listener, id);
    }
}

/// Gives `outcome` back, so that the caller need not keep it across the call.
///
/// If the node can run, the optimiser is not told that it is the same. It would copy this call,
/// and those of the nodes above, for each status.
#[inline(always)]
pub(super) fn send_returned(
    listener: &mut impl Listener,
    id: usize,
    outcome: Outcome,
    can_run: bool,
) -> Outcome {
    // With this convention the result is widened here, and not after every call.
    #[allow(improper_ctypes_definitions)]
    #[inline(never)]
    extern "C-unwind" fn send(
        outcome: Outcome,
        listener: &mut impl Listener,
        id: usize,
    ) -> Outcome {
        tell(listener, id, Event::Returned(status_of(outcome)));
        core::hint::black_box(outcome)
    }
    let hidden = if listener.listens() { send(outcome, listener, id) } else { outcome };
    if can_run { hidden } else { outcome }
}

#[inline(always)]
pub(super) fn send(listener: &mut impl Listener, id: usize, event: Event) {
    if listener.listens() {
        tell(listener, id, event);
    }
}

#[inline(never)]
fn tell(listener: &mut impl Listener, id: usize, event: Event) {
    listener.hear(NodeId(id), event);
}

/// Half the counter's range: a timer is right if it is read at least this often.
pub const LONGEST_SLEEP: u32 = 1 << 31;

/// Takes what nodes ask about the next tick.
pub trait Alarm {
    /// Nothing in a tick that is not scheduled.
    fn deadline(&mut self) -> Option<&mut Deadline>;

    /// Asks for a tick in so many counts of the context's clock, from zero to [`LONGEST_SLEEP`].
    #[inline(always)]
    fn wake_in(&mut self, counts: u32) {
        if let Some(deadline) = self.deadline() {
            if counts < deadline.soonest {
                deadline.soonest = counts;
            }
        }
    }

    #[inline(always)]
    fn wake_now(&mut self) {
        if let Some(deadline) = self.deadline() {
            deadline.soonest = 0;
        }
    }
}

/// The alarm of a tick that is not scheduled.
pub struct NoAlarm;

impl Alarm for NoAlarm {
    #[inline(always)]
    fn deadline(&mut self) -> Option<&mut Deadline> {
        None
    }
}

/// The soonest tick that any node has asked for.
pub struct Deadline {
    soonest: u32,
    /// The rate of the clock whose counts those are, or zero if none is known.
    hz: u32,
}

impl Deadline {
    const NEVER: u32 = u32::MAX;

    #[inline]
    pub(super) const fn new(hz: u32) -> Self {
        Self { soonest: Self::NEVER, hz }
    }

    #[cfg_attr(merge_ticks, inline(always))]
    pub(super) const fn next_tick(&self) -> NextTick {
        match self.soonest {
            0 => NextTick::Now,
            Self::NEVER => NextTick::OnEvent,
            counts => NextTick::In(counts),
        }
    }

    /// Takes over what a subtree asked in the counts of its own clock, rounding up.
    #[inline]
    fn absorb(&mut self, inner: &Self) {
        if inner.soonest == Self::NEVER {
            return;
        }
        let counts = if self.hz == inner.hz || self.hz == 0 || inner.hz == 0 {
            inner.soonest
        } else {
            let scaled = u64::from(inner.soonest) * u64::from(self.hz);
            scaled.div_ceil(inner.hz.into()).try_into().unwrap_or(u32::MAX)
        };
        self.wake_in(counts.min(LONGEST_SLEEP));
    }
}

impl Alarm for Deadline {
    #[inline(always)]
    fn deadline(&mut self) -> Option<&mut Deadline> {
        Some(self)
    }
}

/// The listener, the alarm, and the waker for futures.
pub struct Channel<'a, L, A> {
    pub(super) listener: &'a mut L,
    pub(super) alarm: &'a mut A,
    pub(super) waker: &'a Waker,
}

impl<L, A: Alarm> Channel<'_, L, A> {
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Channel<'_, L, A> {
        Channel { listener: self.listener, alarm: self.alarm, waker: self.waker }
    }

    /// Switches the alarm to the clock of a subtree. Pass the result to [`Self::leave_clock`].
    ///
    /// Both rates are constants, so a subtree on the same clock costs nothing.
    #[inline(always)]
    pub(super) fn enter_clock(self, outer_hz: u32, inner_hz: u32) -> Option<Deadline> {
        let deadline = self.alarm.deadline().filter(|_| inner_hz != 0 && inner_hz != outer_hz)?;
        Some(core::mem::replace(deadline, Deadline::new(inner_hz)))
    }

    #[inline(always)]
    pub(super) fn leave_clock(self, outer: Option<Deadline>) {
        if let (Some(outer), Some(deadline)) = (outer, self.alarm.deadline()) {
            let inner = core::mem::replace(deadline, outer);
            deadline.absorb(&inner);
        }
    }
}
