//! What only the outermost tree does: its root's events, and news for all nodes.

use core::pin::Pin;
use core::task::Waker;

use super::channel::{
    Alarm, Channel, Deadline, Listener, send, send_halted, send_halting, send_started,
};
use super::env::Outside;
use super::rivals::NoRivals;
use super::root::{Drive, Layout, Top};
use super::siblings::Notice;
use crate::{Event, NextTick, Node, NodeState, Status};

const ROOT: usize = 0;

/// Shared by `tick` and `poll_tick`, so that a program using both holds the tree's code once.
#[inline]
pub fn tick<C, T: Node<C> + Unpin>(
    tree: &mut T,
    context: &mut C,
    waker: &Waker,
    listener: &mut impl Listener,
    alarm: &mut impl Alarm,
) -> Status {
    let mut root = Pin::new(tree).__drive();
    let was_cancelled = root.winds_down();
    // Even an unused read of the state costs a plain tick of a large tree a few instructions.
    let starts = listener.listens() && root.state() != NodeState::Running;
    send_started(listener, ROOT, starts);
    let outside = Outside { context, channel: Channel { listener, alarm, waker } };
    let status = root.as_mut().tick(ROOT, outside, NoRivals);
    root.as_mut().notice(Notice::TickEnded);
    if !(const { T::Layout::FACTS.has.wind_downs } && was_cancelled) {
        send(listener, ROOT, Event::Returned(status));
    } else if status != Status::Running {
        root.halt_strays(ROOT, context, listener);
        send_halted(listener, ROOT);
    }
    status
}

/// A tick that says when the next is due, in the counts of a clock with the rate `hz`.
#[inline]
pub fn tick_scheduled<C>(
    tree: &mut (impl Node<C> + Unpin),
    context: &mut C,
    waker: &Waker,
    listener: &mut impl Listener,
    hz: u32,
) -> (Status, NextTick) {
    let mut deadline = Deadline::new(hz);
    let status = tick(tree, context, waker, listener, &mut deadline);
    (status, deadline.next_tick())
}

/// `cancel` if it is graceful, and else `halt`.
#[inline]
pub fn halt<C>(
    tree: &mut (impl Node<C> + Unpin),
    is_graceful: bool,
    context: &mut C,
    listener: &mut impl Listener,
) {
    let mut root = Pin::new(tree).__drive();
    let runs = root.state() == NodeState::Running;
    if runs {
        if !root.winds_down() {
            send_halting(listener, ROOT);
        }
        root.as_mut().halt(is_graceful, ROOT, context, listener);
    }
    root.as_mut().notice(Notice::TreeHalted);
    if root.is_halting() {
        return root.disown();
    }
    root.halt_strays(ROOT, context, listener);
    if runs {
        send_halted(listener, ROOT);
    }
}

/// For bt-check: a scheduled tick that needs no clock.
pub fn tick_with<C>(
    tree: &mut (impl Node<C> + Unpin),
    context: &mut C,
    listener: &mut impl Listener,
) -> (Status, NextTick) {
    tick_scheduled(tree, context, Waker::noop(), listener, 0)
}

/// For bt-check: a halt.
pub fn halt_with<C>(
    tree: &mut (impl Node<C> + Unpin),
    context: &mut C,
    listener: &mut impl Listener,
) {
    halt(tree, false, context, listener);
}

/// For bt-check: a `cancel`.
pub fn cancel_with<C>(
    tree: &mut (impl Node<C> + Unpin),
    context: &mut C,
    listener: &mut impl Listener,
) {
    halt(tree, true, context, listener);
}
