//! What the next frame of a stream holds. `docs/stream-format.md` specifies the frames.

use core::fmt;

use super::cursor::{Cursor, wrap};
use super::frame::Frame;
use super::header::{Header, VERSION};
use super::labels::Labels;
use super::reading;
use super::ring::Ring;
use crate::outline::Outline;

const HAS_LABELS: u32 = 1;
const WAS_OVERTAKEN: u32 = 2;

const REPEAT_SECONDS: u32 = 5;
/// How many bytes of a frame go to the description, and how many while the link is busy.
const SHARE: usize = 80;
const BUSY_SHARE: usize = 12;
/// The link is busy when more bytes of records than this wait.
const BUSY: u32 = 64;

/// How much of a [`FlightRecorder`](super::FlightRecorder) has been sent to `cargo bt watch`. It is
/// for [`drain`](super::FlightRecorder::drain), and has the recorder's `NODES` and `VALUES`.
#[derive(Clone)]
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Stream<const NODES: usize, const VALUES: usize = 0> {
    has_described: bool,
    /// The next item of the description: the nodes' states, the values, and the outline's bytes.
    place: usize,
    /// The low half of the recorder's time, at the last frame and when the description began.
    last_frame: u32,
    last_description: u32,
    labels: Labels,
    /// After the last record that went into a frame.
    cursor: Cursor<NODES, VALUES>,
    pub(super) frame: Frame,
}

impl<const NODES: usize, const VALUES: usize> Stream<NODES, VALUES> {
    /// A stream that will begin with the oldest change that its recorder holds.
    #[must_use]
    #[inline]
    pub const fn new() -> Self {
        // A constant of zeros is cleared in place. Built in steps, it would be copied on the stack.
        const {
            Self {
                has_described: false,
                place: 0,
                last_frame: 0,
                last_description: 0,
                labels: Labels::START,
                cursor: Cursor::START,
                frame: Frame::EMPTY,
            }
        }
    }

    /// Builds the next frame, unless there is nothing to say.
    ///
    /// `outline` is a closure so that a stream without one gets a copy that links no labels.
    #[expect(
        clippy::cast_possible_truncation,
        reason = "times are split in two, and the rest fits"
    )]
    // Within the loop of `drain`, its loads would be hoisted and spilled, which takes more flash.
    #[inline(never)]
    pub(super) fn next_frame<const BYTES: usize>(
        &mut self,
        header: &Header<VALUES>,
        outline: impl Fn() -> Option<Outline>,
        ring: &Ring<NODES, BYTES, VALUES>,
    ) -> bool {
        let mut flags = if outline().is_some() { HAS_LABELS } else { 0 };
        if ring.head.wrapping_sub(self.cursor.position) > ring.head.wrapping_sub(ring.tail.position)
        {
            self.cursor.jump_to(&ring.tail);
            flags |= WAS_OVERTAKEN;
        }
        let waiting = ring.head.wrapping_sub(self.cursor.position);

        let (now, second) = (ring.now as u32, header.hz.clamp(1, u32::MAX / REPEAT_SECONDS));
        let is_due = now.wrapping_sub(self.last_description) >= second * REPEAT_SECONDS;
        if self.has_described {
            if is_due || flags & WAS_OVERTAKEN != 0 {
                (self.has_described, self.place) = (false, 0);
                self.labels.rewind();
            } else if waiting == 0 && now.wrapping_sub(self.last_frame) < second {
                // After a second, even an empty frame says that the link is up, and the time.
                return false;
            }
        }
        self.last_frame = now;
        if self.place == 0 {
            self.last_description = now;
        }

        let (time, since) = (self.cursor.time, ring.now.wrapping_sub(self.cursor.time));
        self.frame.begin(&[
            VERSION.into(),
            flags,
            header.fingerprint,
            header.nodes as u32,
            header.values() as u32,
            header.hz,
            self.cursor.position,
            waiting,
            time as u32,
            (time >> 32) as u32,
            since as u32,
            (since >> 32) as u32,
            self.place as u32,
        ]);
        let end = self.frame.len() + if waiting > BUSY { BUSY_SHARE } else { SHARE };
        while !self.has_described && self.frame.len() < end {
            self.has_described = self.write_item(header, outline()).is_none();
        }
        let records_begin = self.frame.len();
        self.write_records(ring);
        self.frame.finish(records_begin);
        true
    }

    /// Writes the next item of the description, if there is one.
    #[inline]
    fn write_item(&mut self, header: &Header<VALUES>, outline: Option<Outline>) -> Option<()> {
        match self.place.checked_sub(header.nodes) {
            None => self.frame.push(*self.cursor.states.get(self.place)?),
            Some(slot) if slot < header.values() => {
                self.frame.push_all(reading::bytes(self.cursor.values.get(slot)?));
            }
            Some(_) => self.frame.push(self.labels.next(outline?)?),
        }
        self.place += 1;
        Some(())
    }

    fn write_records<const BYTES: usize>(&mut self, ring: &Ring<NODES, BYTES, VALUES>) {
        while self.cursor.position != ring.head && self.frame.has_room() {
            let mut index = self.cursor.index;
            self.cursor.advance(&ring.bytes);
            while let Some(&byte) = ring.bytes.get(index) {
                self.frame.push(byte);
                index = wrap::<BYTES>(index + 1);
                if index == self.cursor.index {
                    break;
                }
            }
        }
    }
}

impl<const NODES: usize, const VALUES: usize> Default for Stream<NODES, VALUES> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const NODES: usize, const VALUES: usize> fmt::Debug for Stream<NODES, VALUES> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Stream").finish_non_exhaustive()
    }
}
