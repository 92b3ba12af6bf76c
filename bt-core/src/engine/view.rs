//! A subtree on a struct that is made anew at each use.
//!
//! A view that borrows has a type that no signature can name, so it cannot leave the closure that
//! makes it. The work goes to it instead, as an [`Errand`]. A closure cannot be generic, so an
//! errand has no type parameters; once it is inlined, only the arm that it asks for is left.

use core::pin::Pin;
use core::task::Waker;

use super::channel::{Alarm, Channel, Deadline, Deaf, Listener, NoAlarm};
use super::env::{Env, Outside, Source};
use super::frame::Setting;
use super::rivals::{NoRivals, Rivals};
use super::root::Drive;
use super::ways::{self, Access, Manner, Way};
use crate::{Event, Node, NodeId, Status};

/// The subtree has the view that a [`Viewer`] makes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ViewOf<V>(pub V);

pub trait Viewer<S: Setting, T> {
    /// Makes the view if there is a context, and calls [`Errand::run`].
    fn send(
        &mut self,
        params: &S::Params,
        context: Option<&mut S::Context>,
        tree: Pin<&mut T>,
        errand: Errand<'_>,
    ) -> Status;
}

#[derive(Clone, Copy)]
enum Task {
    Tick,
    WindDown,
    Halt(Manner),
    Reset,
}

pub struct Errand<'a> {
    task: Task,
    id: usize,
    outer_hz: u32,
    listener: Option<Erased<'a>>,
    deadline: Option<&'a mut Deadline>,
    waker: &'a Waker,
}

impl<'a> Errand<'a> {
    #[inline(always)]
    fn new<S: Setting>(
        task: Task,
        id: usize,
        Channel { listener, alarm, waker }: Channel<'a, impl Listener, impl Alarm>,
    ) -> Self {
        let listener = if listener.listens() { Some(Erased(listener)) } else { None };
        Self { task, id, outer_hz: S::HZ, listener, deadline: alarm.deadline(), waker }
    }

    /// The status means something only after a tick.
    #[inline(always)]
    pub fn run<V>(self, tree: Pin<&mut impl Node<V>>, view: Option<&mut V>) -> Status {
        let Self { task, id, outer_hz, listener, deadline, waker } = self;
        let root = tree.__drive();
        let Some(context) = view else {
            root.reset();
            return Status::Failure;
        };
        macro_rules! with {
            ($listener:expr, $alarm:expr) => {{
                let channel = Channel { listener: $listener, alarm: $alarm, waker };
                perform(task, root, id, outer_hz, Outside { context, channel })
            }};
        }
        match (listener, deadline) {
            (None, None) => with!(&mut Deaf, &mut NoAlarm),
            (None, Some(deadline)) => with!(&mut Deaf, deadline),
            (Some(mut listener), None) => with!(&mut listener, &mut NoAlarm),
            (Some(mut listener), Some(deadline)) => with!(&mut listener, deadline),
        }
    }
}

#[inline(always)]
fn perform<V>(
    task: Task,
    root: Pin<&mut impl Drive<V>>,
    id: usize,
    outer_hz: u32,
    outside: Outside<'_, V, impl Listener, impl Alarm>,
) -> Status {
    match task {
        Task::Tick => return ways::tick(root, id, outer_hz, outside, NoRivals),
        Task::WindDown => ways::wind_down(root, id, outer_hz, outside),
        Task::Halt(manner) => {
            ways::halt(root, manner, id, outside.context, outside.channel.listener);
        }
        Task::Reset => {}
    }
    Status::Failure
}

impl<V> Access for ViewOf<V> {
    // The view holds the context while the subtree ticks, so this is the last chance to preempt.
    const IS_COMMAND: bool = true;
}

impl<S: Setting, T, V: Viewer<S, T>> Way<S, T> for ViewOf<V> {
    #[inline(always)]
    fn tick(
        &mut self,
        tree: Pin<&mut T>,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> Status {
        let Outside { context, channel } = env.source.outside();
        self.0.send(env.home.params, Some(context), tree, Errand::new::<S>(Task::Tick, id, channel))
    }

    #[inline(always)]
    fn halt(
        &mut self,
        tree: Pin<&mut T>,
        manner: Manner,
        id: usize,
        params: &S::Params,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        let channel = Channel { listener, alarm: &mut NoAlarm, waker: Waker::noop() };
        let errand = Errand::new::<S>(Task::Halt(manner), id, channel);
        _ = self.0.send(params, Some(context), tree, errand);
    }

    #[inline(always)]
    fn wind_down(
        &mut self,
        tree: Pin<&mut T>,
        id: usize,
        params: &S::Params,
        Outside { context, channel }: Outside<'_, S::Context, impl Listener, impl Alarm>,
    ) {
        _ = self.0.send(params, Some(context), tree, Errand::new::<S>(Task::WindDown, id, channel));
    }

    #[inline(always)]
    fn reset(&mut self, tree: Pin<&mut T>, params: &S::Params) {
        let channel = Channel { listener: &mut Deaf, alarm: &mut NoAlarm, waker: Waker::noop() };
        _ = self.0.send(params, None, tree, Errand::new::<S>(Task::Reset, 0, channel));
    }
}

struct Erased<'a>(&'a mut dyn Listener);

impl Listener for Erased<'_> {
    #[inline]
    fn hear(&mut self, node: NodeId, event: Event) {
        self.0.hear(node, event);
    }

    #[inline]
    fn replaces(&self, leaf: NodeId) -> bool {
        self.0.replaces(leaf)
    }

    #[inline]
    fn stand_in(&mut self, leaf: NodeId) -> Status {
        self.0.stand_in(leaf)
    }

    #[inline]
    fn ends_timer(&mut self, node: NodeId) -> bool {
        self.0.ends_timer(node)
    }
}
