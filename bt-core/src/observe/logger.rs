use core::fmt;

use log::Level;

use crate::outline::Outline;
use crate::{Event, NodeId, Observer, Status, Value};

/// Writes events to the `log` crate under the target `bt_core`, as `#3 Grip: Action Started`.
///
/// `Returned(Running)` and the values of a `Watch` come on every tick, so they are logged at
/// `Trace`. The rest are at `Debug`. For changes only, put it in a
/// [`ChangesOnly`](super::ChangesOnly).
#[derive(Clone, Copy, Debug)]
pub struct Logger(Outline);

impl Logger {
    /// A logger that takes its labels from `outline`.
    #[must_use]
    pub const fn new(outline: Outline) -> Self {
        Self(outline)
    }

    fn log(self, level: Level, node: NodeId, news: fmt::Arguments<'_>) {
        if !log::log_enabled!(target: "bt_core", level) {
            return;
        }
        match self.0.get(node) {
            Some(info) => log::log!(target: "bt_core", level, "#{} {info} {news}", node.index()),
            None => log::log!(target: "bt_core", level, "#{} {news}", node.index()),
        }
    }
}

impl Observer for Logger {
    fn on_event(&mut self, node: NodeId, event: Event) {
        let level =
            if event == Event::Returned(Status::Running) { Level::Trace } else { Level::Debug };
        self.log(level, node, format_args!("{event:?}"));
    }

    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        if log::log_enabled!(target: "bt_core", Level::Trace) {
            let name = self.0.get(node).and_then(|node| node.value_names().get(index));
            self.log(Level::Trace, node, format_args!("{} = {value}", name.unwrap_or(&"?")));
        }
    }

    fn on_error(&mut self, node: NodeId) {
        self.log(Level::Debug, node, format_args!("gave an Err"));
    }
}
