//! A recording as text, one line a change.

use std::io::{self, Write};

use super::filter;
use super::recording::{Change, Loss, Moment, News, Recording, State};

/// The words before a list of running nodes, and in place of an empty one.
type Heading = [&'static str; 2];
const RUNNING: Heading = ["Running", "Nothing is running"];
/// A reader that joins late never learns the state of a node that changes before the next repeat.
pub const KNOWN_RUNNING: Heading = ["Known to be running", "Nothing is known to be running"];

/// A timeline that is being written. For a stream, its recording grows meanwhile.
pub struct Timeline {
    moment: Moment,
    shown: Vec<bool>,
    /// Of the column of times.
    width: usize,
}

pub fn write(recording: &Recording, filter: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut timeline = Timeline::new(recording, filter, recording.end);
    if recording.has_wrapped() {
        write!(out, "Earlier changes were overwritten. ")?;
        timeline.write_start(recording, RUNNING, out)?;
    }
    timeline.write_changes(recording, &recording.changes, out)?;
    if recording.changes.is_empty() {
        writeln!(out, "No changes.")?;
    }
    timeline.write_end(recording, out)
}

impl Timeline {
    /// Its times line up as far as `widest`.
    pub fn new(recording: &Recording, filter: &str, widest: u64) -> Self {
        let (moment, shown) = (recording.initial.clone(), filter::matches(filter, recording));
        Self { moment, shown, width: seconds(recording, widest).len() }
    }

    /// For when the outline comes after the first lines.
    pub fn filter_again(&mut self, recording: &Recording, filter: &str) {
        self.shown = filter::matches(filter, recording);
    }

    /// What the changes before the recording's first have left.
    pub fn write_start(
        &self,
        recording: &Recording,
        heading: Heading,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.write_running(recording, heading, recording.start, out)?;
        let known = self.moment.values.iter().enumerate();
        let mut known = known
            .filter(|&(slot, reading)| reading.is_known() && self.shows_value(recording, slot))
            .peekable();
        if known.peek().is_some() {
            writeln!(out, "Values:")?;
        }
        for (slot, reading) in known {
            writeln!(out, "  {} = {reading}", value_name(recording, slot))?;
        }
        writeln!(out)
    }

    pub fn write_changes(
        &mut self,
        recording: &Recording,
        changes: &[Change],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for change in changes {
            let line = self.describe(recording, &change.news);
            self.moment.apply(change);
            if let Some((verb, what)) = line {
                let time = seconds(recording, self.moment.clock(change.time));
                writeln!(out, "{time:>0$} s  {verb:9}  {what}", self.width)?;
            }
        }
        Ok(())
    }

    pub fn write_end(&self, recording: &Recording, out: &mut dyn Write) -> io::Result<()> {
        if self.moment.states.is_empty() {
            return Ok(());
        }
        write!(out, "\nThe recording ends. ")?;
        self.write_running(recording, RUNNING, recording.end, out)
    }

    /// The verb and the rest of its line, if it has one.
    fn describe(&self, recording: &Recording, news: &News) -> Option<(&'static str, String)> {
        Some(match *news {
            News::Node { node, state } if self.shown[node] => {
                let name = node_name(recording, node);
                let reason = recording.reason(node, state, &self.moment);
                (verb(state), reason.map_or(name.clone(), |reason| format!("{name} ({reason})")))
            }
            News::Found { node, state } if self.shown[node] && state != State::Idle => {
                ("found", format!("{} ({})", node_name(recording, node), state.name()))
            }
            News::Value { slot, ref reading }
                if reading.is_known() && self.shows_value(recording, slot) =>
            {
                ("value", format!("{} = {reading}", value_name(recording, slot)))
            }
            News::Lost(loss) => ("lost", loss_text(loss).to_owned()),
            News::Restart { .. } => ("restarted", "the device, with a new recording".to_owned()),
            _ => return None,
        })
    }

    fn shows_value(&self, recording: &Recording, slot: usize) -> bool {
        recording.outline.as_ref().is_none_or(|outline| self.shown[outline.values()[slot].0])
    }

    fn write_running(
        &self,
        recording: &Recording,
        [some, none]: Heading,
        time: u64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let time = seconds(recording, self.moment.clock(time));
        if !self.moment.states.iter().any(|state| state.is_active()) {
            return writeln!(out, "{none} at {time} s.");
        }
        writeln!(out, "{some} at {time} s:")?;
        for (node, &state) in self.moment.states.iter().enumerate() {
            if state.is_active() && self.shown[node] {
                let is_plain = matches!(state, State::Running | State::Resumed);
                let remark = if is_plain { String::new() } else { format!(" ({})", state.name()) };
                writeln!(out, "  {}{remark}", node_name(recording, node))?;
            }
        }
        Ok(())
    }
}

pub fn loss_text(loss: Loss) -> &'static str {
    match loss {
        Loss::SlowLink => "changes that were overwritten before the link could take them",
        Loss::Damage => "changes in bytes that were damaged or did not arrive",
    }
}

fn verb(state: State) -> &'static str {
    match state {
        State::Running => "started",
        State::Resumed => "resumed",
        _ => state.name(),
    }
}

/// In whole numbers, since a float would lose the last counts of a long run.
fn seconds(recording: &Recording, counts: u64) -> String {
    let (hz, decimals) = (u128::from(recording.identity.hz), recording.decimals());
    let scale = 10_u128.pow(decimals);
    let scaled = (u128::from(counts) * scale + hz / 2) / hz;
    format!("{}.{:02$}", scaled / scale, scaled % scale, decimals as usize)
}

/// A node's index, and its path and kind if they are known.
pub fn node_name(recording: &Recording, node: usize) -> String {
    let Some(outline) = &recording.outline else { return format!("#{node}") };
    format!("#{node:<0$} {1}", index_width(recording), outline.name(node))
}

pub fn value_name(recording: &Recording, slot: usize) -> String {
    let Some(outline) = &recording.outline else { return format!("[{slot}]") };
    let (node, name) = &outline.values()[slot];
    format!("#{node:<0$} {1}: {name}", index_width(recording), outline.path(*node))
}

fn index_width(recording: &Recording) -> usize {
    (recording.identity.nodes - 1).checked_ilog10().unwrap_or(0) as usize + 1
}
