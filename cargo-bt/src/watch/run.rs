//! Turns the frames of one tree into a recording, through losses and restarts.

use anyhow::Result;

use super::frames::{Frame, LATEST_TIME};
use super::pieces::Pieces;
use crate::replay::reading::Reading;
use crate::replay::recording::{
    Change, Loss, Moment, News, Recording, State, drop_instant_halting,
};

/// How many changes are kept. The oldest go when there are a quarter more.
const KEPT: usize = 1_000_000;
const FULL: usize = KEPT + KEPT / 4;
/// The seconds of the device's time for which a run waits for its states and its outline.
const PATIENCE: u64 = 15;

pub struct Run {
    pub recording: Recording,
    /// How many changes came before the recording's, and were let go.
    pub first: usize,
    pub began_late: bool,
    has_labels: bool,
    /// Present until the run can be shown: for each node and then each value, whether it is known.
    known: Option<Vec<bool>>,
    pieces: Pieces,
    /// The changes of the latest time, in which a `Halting` may yet turn out to be over at once.
    pending: Vec<Change>,
    /// After `pending`.
    latest: Moment,
    weight: usize,
    /// The device's time at the first frame.
    joined: u64,
    /// What the last frame said.
    position: u32,
    now: u64,
}

impl Run {
    /// It is yet to [`accept`](Self::accept) the frame.
    pub fn new(frame: &Frame) -> Self {
        let (identity, start, [position, _]) =
            (frame.identity, frame.first_time(), frame.positions);
        let (initial, began_late) = (Moment::blank(identity), position != 0);
        let (outline, changes, warnings) = Default::default();
        Self {
            latest: initial.clone(),
            recording: Recording {
                identity,
                outline,
                start,
                end: start,
                initial,
                changes,
                warnings,
            },
            first: 0,
            began_late,
            has_labels: frame.has_labels,
            known: Some(vec![!began_late; identity.nodes + identity.values]),
            pieces: Pieces::new(),
            pending: Vec::new(),
            weight: 0,
            joined: frame.now,
            position,
            now: frame.now,
        }
    }

    /// Until then, what it learns of states is put before its first change.
    pub fn is_ready(&self) -> bool {
        self.known.is_none()
    }

    /// Shows what there is, since no more may come.
    pub fn stop_waiting(&mut self) {
        self.settle();
        self.known = None;
    }

    /// An error is about the outline alone.
    pub fn accept(&mut self, frame: Frame) -> Result<()> {
        let [position, after] = frame.positions;
        let has_gone_back = position.wrapping_sub(self.position) > u32::MAX / 2;
        if has_gone_back || frame.now < self.now {
            self.restart(frame.first_time());
        }
        self.pass_to(frame.first_time());
        let is_first = self.first + self.recording.changes.len() + self.pending.len() == 0;
        if position != self.position || (frame.was_overtaken && is_first) {
            self.push(News::Lost(if frame.was_overtaken { Loss::SlowLink } else { Loss::Damage }));
        }
        (self.position, self.now) = (after, frame.now);

        for (node, state) in frame.states {
            self.learn(node, News::Found { node, state });
        }
        for (slot, reading) in frame.values {
            self.learn(frame.identity.nodes + slot, News::Value { slot, reading });
        }
        for (time, news) in frame.changes {
            self.pass_to(time);
            self.push(news);
        }
        if frame.is_up_to_date || self.pending.len() > KEPT / 10 {
            self.settle();
        }
        if frame.is_up_to_date {
            self.pass_to(frame.now);
        }

        let (offset, piece) = frame.outline;
        if self.recording.outline.is_none() && !piece.is_empty() {
            self.recording.outline = self.pieces.add(offset, &piece, frame.identity)?;
        }
        Ok(())
    }

    /// Makes the run ready, if it has all that it waits for, or has waited long enough.
    pub fn check_readiness(&mut self) {
        let Some(known) = &self.known else { return };
        let Recording { outline, identity, .. } = &self.recording;
        let has_waited = self.now.saturating_sub(self.joined) > PATIENCE * u64::from(identity.hz);
        let is_described = (outline.is_some() || !self.has_labels) && !known.contains(&false);
        if is_described || has_waited || self.weight > KEPT {
            self.known = None;
        }
    }

    /// The recording goes on one count later, with every node idle.
    fn restart(&mut self, clock: u64) {
        self.settle();
        self.recording.end = (self.recording.end + 1).min(LATEST_TIME);
        self.position = 0;
        self.push(News::Restart { clock });
        for node in 0..self.latest.states.len() {
            self.correct(News::Found { node, state: State::Idle });
        }
        for slot in 0..self.latest.values.len() {
            self.correct(News::Value { slot, reading: Reading::unknown() });
        }
    }

    /// Lets the oldest changes go, if there are too many.
    pub fn trim(&mut self) {
        if self.weight <= FULL {
            return;
        }
        let Recording { changes, initial, start, .. } = &mut self.recording;
        let mut count = 0;
        while let Some(change) = changes.get(count).filter(|_| self.weight > KEPT) {
            initial.apply(change);
            (*start, count) = (change.time, count + 1);
            self.weight -= weight(change);
        }
        changes.drain(..count);
        self.first += count;
    }

    /// Takes in one item of the description.
    fn learn(&mut self, place: usize, news: News) {
        match &mut self.known {
            Some(known) if !known[place] => {
                known[place] = true;
                let change = Change { time: self.recording.start, news };
                self.recording.initial.apply(&change);
                self.latest.apply(&change);
            }
            _ => self.correct(news),
        }
    }

    fn correct(&mut self, news: News) {
        let is_known = match &news {
            &News::Found { node, state } => self.latest.states[node] == state,
            News::Value { slot, reading } => self.latest.values[*slot] == *reading,
            _ => false,
        };
        if !is_known {
            self.push(news);
        }
    }

    fn push(&mut self, news: News) {
        if let Some(known) = &mut self.known {
            match news {
                News::Node { node, .. } | News::Found { node, .. } => known[node] = true,
                News::Value { slot, .. } => known[self.latest.states.len() + slot] = true,
                // What a later frame says no longer holds for the start.
                News::Lost(_) | News::Restart { .. }
                    if self.recording.end > self.recording.start =>
                {
                    known.fill(true);
                }
                News::Lost(_) | News::Restart { .. } => {}
            }
        }
        let change = Change { time: self.recording.end, news };
        self.latest.apply(&change);
        self.pending.push(change);
    }

    /// Moves the end of the recording on to a time of the device's clock.
    fn pass_to(&mut self, clock: u64) {
        let counts = clock.saturating_sub(self.latest.clock(self.recording.end));
        if counts > 0 {
            self.settle();
            self.recording.end = (self.recording.end + counts).min(LATEST_TIME);
        }
    }

    fn settle(&mut self) {
        drop_instant_halting(&mut self.pending);
        self.weight += self.pending.iter().map(weight).sum::<usize>();
        self.recording.changes.append(&mut self.pending);
    }
}

/// A long text counts as several changes, so that a dump of them all stays within its limit.
fn weight(change: &Change) -> usize {
    match &change.news {
        News::Value { reading, .. } => 1 + reading.bytes().len() / 16,
        _ => 1,
    }
}
