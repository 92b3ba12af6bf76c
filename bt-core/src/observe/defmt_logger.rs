use crate::outline::{NodeInfo, Outline};
use crate::{Event, NodeId, Observer, Status, Value};

/// Writes events to `defmt`, as `#3 "Grip" Started`.
///
/// `Returned(Running)` and the values of a `Watch` come on every tick, so they are logged at
/// `trace`. The rest are at `debug`: build with `DEFMT_LOG=info,bt_core=debug` to see them beside
/// your own logs. For changes only, put it in a [`ChangesOnly`](super::ChangesOnly).
#[derive(Clone, Copy, Debug)]
pub struct DefmtLogger(Outline);

impl DefmtLogger {
    /// A logger that takes its labels from `outline`.
    #[must_use]
    pub const fn new(outline: Outline) -> Self {
        Self(outline)
    }
}

impl Observer for DefmtLogger {
    fn on_event(&mut self, node: NodeId, event: Event) {
        // `:?` makes the decoder escape the label.
        let label = || self.0.get(node).map_or("", NodeInfo::label);
        if event == Event::Returned(Status::Running) {
            defmt::trace!("#{=usize} {=str:?} {}", node.index(), label(), event);
        } else {
            defmt::debug!("#{=usize} {=str:?} {}", node.index(), label(), event);
        }
    }

    fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
        let name = || self.0.get(node).and_then(|node| node.value_names().get(index));
        defmt::trace!("#{=usize} {=str} = {}", node.index(), name().unwrap_or(&"?"), value);
    }

    fn on_error(&mut self, node: NodeId) {
        let label = || self.0.get(node).map_or("", NodeInfo::label);
        defmt::debug!("#{=usize} {=str:?} gave an Err", node.index(), label());
    }
}
