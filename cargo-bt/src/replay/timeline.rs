//! A recording as text, one line a change.

use std::fmt;
use std::io::{self, Write};

use super::recording::{Recording, State};

pub fn write(recording: &Recording, out: &mut impl Write) -> io::Result<()> {
    let width = seconds(recording, recording.end).len();
    let mut states = recording.initial.clone();
    if recording.has_wrapped() {
        write!(out, "Earlier changes were overwritten. ")?;
        write_running(recording, &states, recording.start, out)?;
        writeln!(out)?;
    }
    for change in &recording.changes {
        let node = change.node as usize;
        let time = seconds(recording, change.time);
        writeln!(out, "{time:>width$} s  {:9}  {}", verb(change.state), Name(recording, node))?;
        states[node] = change.state;
    }
    if recording.changes.is_empty() {
        writeln!(out, "No changes.")?;
    }
    if !states.is_empty() {
        write!(out, "\nThe recording ends. ")?;
        write_running(recording, &states, recording.end, out)?;
    }
    Ok(())
}

fn write_running(
    recording: &Recording,
    states: &[State],
    time: u64,
    out: &mut impl Write,
) -> io::Result<()> {
    let time = seconds(recording, time);
    let is_running = |state: &State| matches!(state, State::Running | State::Halting);
    if !states.iter().any(is_running) {
        return writeln!(out, "Nothing is running at {time} s.");
    }
    writeln!(out, "Running at {time} s:")?;
    for (node, &state) in states.iter().enumerate().filter(|(_, state)| is_running(state)) {
        let remark = if state == State::Halting { " (halting)" } else { "" };
        writeln!(out, "  {}{remark}", Name(recording, node))?;
    }
    Ok(())
}

fn verb(state: State) -> &'static str {
    match state {
        State::Idle => "idle",
        State::Running => "started",
        State::Succeeded => "succeeded",
        State::Failed => "failed",
        State::Halting => "halting",
        State::Halted => "halted",
    }
}

/// In whole numbers, since a float would lose the last counts of a long run.
fn seconds(recording: &Recording, counts: u64) -> String {
    let (hz, decimals) = (u128::from(recording.hz), recording.decimals());
    let scale = 10_u128.pow(decimals);
    let scaled = (u128::from(counts) * scale + hz / 2) / hz;
    format!("{}.{:02$}", scaled / scale, scaled % scale, decimals as usize)
}

/// A node's index, and its path and kind if they are known.
struct Name<'a>(&'a Recording, usize);

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(recording, node) = self;
        let Some(outline) = &recording.outline else { return write!(out, "#{node}") };
        let width = (outline.nodes().len() - 1).checked_ilog10().unwrap_or(0) as usize + 1;
        write!(out, "#{node:<width$} ")?;
        outline.write_name(node, out)
    }
}
