//! A recording as Chrome's trace JSON, with one track for each node, which Perfetto opens.

use serde_json::{Value, json};

use super::recording::{Change, Moment, News, Recording, State};
use super::timeline::{loss_text, node_name, value_name};

pub fn json(recording: &Recording) -> Vec<u8> {
    let moment = recording.initial.clone();
    let began = vec![recording.start; moment.states.len()];
    let mut trace = Trace { recording, moment, began, out: Vec::new() };
    trace.name_tracks();
    for slot in 0..recording.initial.values.len() {
        let news = News::Value { slot, reading: recording.initial.values[slot].clone() };
        trace.add(&Change { time: recording.start, news });
    }
    for change in &recording.changes {
        trace.add(change);
    }
    for node in 0..trace.began.len() {
        trace.end_slice(node, recording.end, &json!({ "result": "unfinished" }));
    }
    [b"{\"traceEvents\":[\n", &*trace.out, b"\n]}\n"].concat()
}

struct Trace<'a> {
    recording: &'a Recording,
    moment: Moment,
    /// When each node came into its state.
    began: Vec<u64>,
    out: Vec<u8>,
}

impl Trace<'_> {
    fn name_tracks(&mut self) {
        let root = self.recording.outline.as_ref().map_or("Tree", |tree| &tree.nodes()[0].label);
        self.event(0, 0, json!({ "ph": "M", "name": "process_name", "args": { "name": root } }));
        for node in 0..self.began.len() {
            let name = json!({ "name": node_name(self.recording, node) });
            self.event(node, 0, json!({ "ph": "M", "name": "thread_name", "args": name }));
            let order = json!({ "sort_index": node });
            self.event(node, 0, json!({ "ph": "M", "name": "thread_sort_index", "args": order }));
        }
    }

    fn add(&mut self, change: &Change) {
        let (recording, time) = (self.recording, change.time);
        let everywhere = |name| json!({ "ph": "i", "s": "g", "name": name });
        match change.news {
            News::Node { node, state } => {
                let mut details = json!({ "result": state.name() });
                if let Some(reason) = recording.reason(node, state, &self.moment) {
                    details["reason"] = reason.into();
                }
                self.end_slice(node, time, &details);
                if !state.is_active() {
                    let end = json!({ "ph": "i", "s": "t", "name": state.name(), "args": details });
                    self.event(node, time, end);
                }
            }
            News::Found { node, .. } => self.end_slice(node, time, &json!({ "result": "unknown" })),
            News::Value { slot, ref reading } if reading.is_known() => {
                let node = recording.outline.as_ref().map_or(0, |tree| tree.values()[slot].0);
                let name = value_name(recording, slot);
                let event = match reading.number() {
                    Some(number) => json!({ "ph": "C", "name": name, "args": { "value": number } }),
                    None => json!({ "ph": "i", "s": "t", "name": format!("{name} = {reading}") }),
                };
                self.event(node, time, event);
            }
            News::Value { .. } => {}
            News::Lost(loss) => {
                self.event(0, time, everywhere(format!("lost {}", loss_text(loss))));
            }
            News::Restart { .. } => self.event(0, time, everywhere("restarted".to_owned())),
        }
        self.moment.apply(change);
    }

    /// Writes the time that a node has spent in its state, if it was active.
    fn end_slice(&mut self, node: usize, time: u64, details: &Value) {
        let (began, state) =
            (std::mem::replace(&mut self.began[node], time), self.moment.states[node]);
        let label = self.recording.outline.as_ref().map(|tree| tree.nodes()[node].label.as_str());
        let name = match state {
            State::Running | State::Resumed => label.unwrap_or(state.name()),
            State::Halting | State::Suspended => state.name(),
            _ => return,
        };
        let duration = (self.nanos(time) - self.nanos(began)) / 1e3;
        self.event(
            node,
            began,
            json!({ "ph": "X", "name": name, "dur": duration, "args": details }),
        );
    }

    /// Whole, so that one slice ends exactly where the next begins.
    #[expect(clippy::cast_precision_loss, reason = "the format has floats")]
    fn nanos(&self, time: u64) -> f64 {
        (u128::from(time) * 1_000_000_000 / u128::from(self.recording.identity.hz)) as f64
    }

    fn event(&mut self, node: usize, time: u64, mut event: Value) {
        // A thread 0 is the kernel's idle task to Perfetto.
        (event["pid"], event["tid"]) = (1.into(), (node + 1).into());
        event["ts"] = (self.nanos(time) / 1e3).into();
        if !self.out.is_empty() {
            self.out.extend(b",\n");
        }
        self.out.extend(event.to_string().bytes());
    }
}
