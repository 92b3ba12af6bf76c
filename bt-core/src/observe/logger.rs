use log::Level;

use crate::outline::Outline;
use crate::{Event, NodeId, Observer, Status};

/// Writes events to the `log` crate under the target `bt_core`, as `#3 Grip: Action Started`.
///
/// `Returned(Running)` comes on every tick, so it is logged at `Trace`. The rest are at `Debug`.
/// For changes only, put it in a [`ChangesOnly`](super::ChangesOnly).
#[derive(Clone, Copy, Debug)]
pub struct Logger(Outline);

impl Logger {
    /// A logger that takes its labels from `outline`.
    #[must_use]
    pub const fn new(outline: Outline) -> Self {
        Self(outline)
    }
}

impl Observer for Logger {
    fn on_event(&mut self, node: NodeId, event: Event) {
        let level =
            if event == Event::Returned(Status::Running) { Level::Trace } else { Level::Debug };
        if !log::log_enabled!(target: "bt_core", level) {
            return;
        }
        match self.0.get(node) {
            Some(info) => log::log!(target: "bt_core", level, "#{} {info} {event:?}", node.index()),
            None => log::log!(target: "bt_core", level, "#{} {event:?}", node.index()),
        }
    }
}
